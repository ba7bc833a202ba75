"""Breaks long lines of generated code at the loosest joints, and tidies blank lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from sapflow.features.translate.rules.context import INDENT

_WIDTH = 120
# Loosest first. A line breaks after a comma or an arrow, and before the others.
_JOINTS = ((", ",), (" => ",), (" ? ", " : "), (" || ",), (" && ",), (" + ",), (").",))
_STRING = r'"(?:\\.|[^"\\])*"'
_TOKEN = re.compile(
    "|".join(
        (
            rf'\$"(?:\\.|\{{\{{|\{{(?:{_STRING}|[^{{}}"$])*\}}|[^"\\{{])*"',
            r'(?P<unread>\$+@?"|@\$?"|""")',
            _STRING,
            r"'(?:\\.|[^'\\])*'|//.*|/\*.*",
            # Type arguments and a lambda's parameters stay whole.
            r"<[\w<>\[\], ?.]*>|(?<![\w>])\([\w, ]*\)(?= [-=]>)",
            r"\)\.|, | (?:[?:+]|&&|\|\||=>) |[()\[\]{}]",
        )
    )
)


def _joints(line: str) -> list[tuple[int, int, int]]:
    """Each one's depth in brackets, rank and offset. None are known in a line whose strings cannot be told apart."""
    depth, joints, has_condition = 0, [], False
    for token in _TOKEN.finditer(line, len(line) - len(line.lstrip())):
        if token["unread"]:
            return []
        text = token[0]
        depth += (text in ("(", "[", "{")) - (text in (")", ").", "]", "}"))
        has_condition |= text == " ? "
        rank = next((rank for rank, each in enumerate(_JOINTS) if text in each), None)
        # Only the arrow of a member or a switch arm is a joint, and only the colon of a conditional.
        if rank is not None and not (text == " => " and depth) and (text != " : " or has_condition):
            joints.append((depth, rank, token.end() if text == " => " else token.start() + 1))
    return joints


def _broken(line: str) -> list[str]:
    if len(line) <= _WIDTH or line.lstrip().startswith(("*", "#")) or not (joints := _joints(line)):
        return [line]
    loosest = min(joints)[:2]
    edges = [*(offset for *kind, offset in joints if tuple(kind) == loosest), len(line)]
    margin = line[: len(line) - len(line.lstrip())] + INDENT
    lines = [line[: edges[0]]]
    for start, end in pairwise(edges):
        # A chain of calls and a conditional read best with one part on each line.
        if _JOINTS[loosest[1]][0] in (").", " ? ") or len(lines[-1]) + end - start > _WIDTH:
            lines.append(margin + line[start:end].lstrip())
        else:
            lines[-1] += line[start:end]
    return [piece for each in lines for piece in _broken(each.rstrip())] if lines[1:] else lines


def wrapped(lines: Iterable[str]) -> Iterator[str]:
    previous, has_blank, is_in_text = "{", False, False
    for line in lines:
        if is_in_text:
            yield line
        elif line.strip():
            if has_blank and not previous.endswith("{") and not line.lstrip().startswith(("{", "}")):
                yield ""
            yield from _broken(line.rstrip())
            previous = line.rstrip()
        has_blank = not is_in_text and not line.strip()
        is_in_text ^= line.endswith((' """', '("""')) or (is_in_text and '"""' in line)

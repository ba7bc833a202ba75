"""Breaks long lines of generated code at the loosest joints, and tidies blank lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from sapflow.features.translate.rules.context import INDENT

_WIDTH = 120
# Loosest first. A line breaks after a comma, and before the others.
_JOINTS = ((", ",), (" ? ", " : "), (" || ",), (" && ",), (" + ",), (").",))
_TOKEN = re.compile(
    r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|//.*|/\*.*|<[\w<>\[\], ?.]*>|\)\.|, | (?:[?:+]|&&|\|\|) |[()\[\]{}]"""
)
# These are not read closely enough here to know where a break is safe.
_UNBREAKABLE = re.compile(r'[$@]"|"""|^\s*(?:\*|#)')


def _broken(line: str) -> list[str]:
    if len(line) <= _WIDTH:
        return [line]
    depth, joints = 0, []
    for token in _TOKEN.finditer(line):
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", ").", "]", "}"))
        if token[0] == " : " and " ? " not in line[: token.start()] and not line.lstrip().startswith("? "):
            continue
        if (
            token.start() > len(line) - len(line.lstrip())
            and (rank := next((rank for rank, each in enumerate(_JOINTS) if token[0] in each), None)) is not None
        ):
            joints.append((depth, rank, token.start() + 1))
    if not joints:
        return [line]
    loosest = min(joints)[:2]
    edges = [0, *(offset for *kind, offset in joints if tuple(kind) == loosest), len(line)]
    margin = line[: len(line) - len(line.lstrip())] + INDENT
    lines = [line[: edges[1]]]
    for start, end in pairwise(edges[1:]):
        # A chain of calls reads best with one on each line.
        if _JOINTS[loosest[1]] == (").",) or len(lines[-1]) + end - start > _WIDTH:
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
            yield from [line.rstrip()] if _UNBREAKABLE.search(line) else _broken(line.rstrip())
            previous = line.rstrip()
        has_blank = not is_in_text and not line.strip()
        is_in_text ^= line.endswith((' """', '("""')) or (is_in_text and '"""' in line)

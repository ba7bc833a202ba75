"""Spaces out translated tokens like the original, and carries its comments over, each once."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

from sapflow.encoding.placeholders import Token

_OPERATOR = re.compile(r"[-+*/%&|^!<>=]?=|[-+*/%&|^?:]|&&|\|\||->|=>")
_SPACED_KEYWORDS = frozenset(
    {"if", "for", "foreach", "while", "switch", "catch", "lock", "synchronized", "in", "return"}
)


def lay_out(source: bytes, tokens: Sequence[Token], keys: Sequence[str], words: Sequence[str]) -> str:
    """`words` is the translation, and `keys` is how each word compares with the keys of `tokens`."""
    gaps = ["", *(source[before.leaf.end : after.leaf.start].decode() for before, after in pairwise(tokens))]
    parts: list[str] = []
    held, was_equal = "", True
    for step in Indel.opcodes([token.key for token in tokens], keys):
        if step.tag == "delete":
            held += "".join(filter(_must_be_kept, gaps[step.src_start : step.src_end]))
            was_equal = False
            continue
        for offset, index in enumerate(range(step.dest_start, step.dest_end)):
            place, original = step.src_start + offset * (step.tag == "equal"), ""
            if place < len(gaps):
                original = gaps[place]
            if _must_be_kept(original):
                gap, gaps[place] = held + original, ""
            elif held:
                gap = held
            elif step.tag == "equal" and (was_equal or offset or (original and words[index - 1] not in "([<.")):
                gap = original
            else:
                gap = _usual_gap(words[index - 1], words[index]) if index else ""
            parts += [gap, words[index]]
            held = ""
        was_equal = step.tag == "equal"
    return "".join(parts) + held


def _must_be_kept(gap: str) -> bool:
    return "\n" in gap or "/" in gap


def _usual_gap(before: str, after: str) -> str:
    if after in (".", ",", ";", ")", "]", "[", "<", ">", "...") or before in (".", "(", "[", "<", "!"):
        return ""
    if after == "(":
        return " " if before in _SPACED_KEYWORDS or before in ",;" or _OPERATOR.fullmatch(before) else ""
    return " "

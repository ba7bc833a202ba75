"""Two copies, line by line and side by side."""

import re
import textwrap
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from sapflow.syntax.text import Position, Span, Text

_MAX_COLUMN_WIDTH = 100
_WORD = re.compile(r"\w+")


class Line(NamedTuple):
    # Counted from 1.
    number: int
    text: str


class Row(NamedTuple):
    left: Line | None
    right: Line | None
    is_same: bool


def lines_of(text: Text, lines: range) -> list[Line]:
    """Without the indentation that they share."""
    span = Span(text.offset(Position(lines.start, 0)), text.offset(Position(lines.stop, 0)))
    raw = (line.decode(errors="replace").expandtabs(4) for line in text.data[span.start : span.end].splitlines())
    return [Line(*each) for each in enumerate(textwrap.dedent("\n".join(raw)).split("\n"), lines.start + 1)]


def aligned(left: list[Line], right: list[Line]) -> Iterator[Row]:
    """Layout is no difference. Words that only one side has are passed over in pairing, so renamed lines line up."""
    left, right = ([line for line in side if line.text.strip()] for side in (left, right))
    own, theirs = ({word for line in side for word in _WORD.findall(line.text)} for side in (left, right))
    shared = own & theirs

    def outline(line: Line) -> str:
        return "".join(_WORD.sub(lambda word: word[0] if word[0] in shared else "_", line.text).split())

    matcher = SequenceMatcher(None, list(map(outline, left)), list(map(outline, right)), autojunk=False)
    for _, start, stop, other_start, other_stop in matcher.get_opcodes():
        for one, other in zip_longest(left[start:stop], right[other_start:other_stop]):
            yield Row(one, other, bool(one and other and "".join(one.text.split()) == "".join(other.text.split())))


def as_columns(titles: tuple[str, str], rows: list[Row]) -> str:
    """Between the columns, `|` marks a changed line, and `<` or `>` one that only that side has."""

    def cell(line: Line | None) -> str:
        return f"{line.number:>5} {line.text}" if line else ""

    def mark(row: Row) -> str:
        return " " if row.is_same else "|" if row.left and row.right else "<" if row.left else ">"

    table = [(titles[0], " ", titles[1]), *((cell(row.left), mark(row), cell(row.right)) for row in rows)]
    width = min(_MAX_COLUMN_WIDTH, max(len(left) for left, _, _ in table))
    return "".join(f"{left:<{width}} {sign} {right}".rstrip() + "\n" for left, sign, right in table)

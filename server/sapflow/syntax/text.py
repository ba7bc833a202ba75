"""UTF-8 text with a line index: the one place that converts between offsets and positions."""

from bisect import bisect_right
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

Encoding = Literal["utf-8", "utf-16", "utf-32"]

ENCODINGS: tuple[Encoding, ...] = ("utf-8", "utf-16", "utf-32")
_CR, _LF = 13, 10


class Span(NamedTuple):
    """Byte offsets; the end is exclusive."""

    start: int
    end: int


class Edit(NamedTuple):
    span: Span
    text: str


class Position(NamedTuple):
    """Both count from 0. Columns are in the units of some encoding."""

    line: int
    column: int


def _units(data: bytes, encoding: Encoding) -> int:
    """The length of UTF-8 `data` in UTF-16 or UTF-32 code units."""
    characters = data.decode(errors="ignore")
    return len(characters) if encoding == "utf-32" else len(characters.encode("utf-16-le")) // 2


class Text:
    """Immutable. Lines end at LF, CRLF and CR and nowhere else, as LSP requires."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    @classmethod
    def of(cls, string: str) -> "Text":
        # JSON can carry half a surrogate pair. Its replacement is one UTF-16 unit too.
        return cls(string.encode(errors="replace"))

    @cached_property
    def _line_starts(self) -> list[int]:
        codes = np.frombuffer(self.data, np.uint8)
        ends = codes == _LF
        if b"\r" in self.data:
            ends |= (codes == _CR) & ~np.append(ends[1:], False)
        return [0, *(np.flatnonzero(ends) + 1).tolist()]

    @cached_property
    def is_ascii(self) -> bool:
        return self.data.isascii()

    @cached_property
    def newline(self) -> str:
        """The line end of the first line."""
        return self.data[self.line_span(0).end : self.offset(Position(1, 0))].decode() or "\n"

    def string(self, span: Span) -> str:
        return self.data[span.start : span.end].decode(errors="replace")

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset) - 1

    def line_span(self, line: int) -> Span:
        """A line without its line end."""
        starts = self._line_starts
        start = starts[line]
        end = starts[line + 1] if line + 1 < len(starts) else len(self.data)
        while end > start and self.data[end - 1] in (_CR, _LF):
            end -= 1
        return Span(start, end)

    def position(self, offset: int, encoding: Encoding = "utf-8") -> Position:
        line = self.line_of(offset)
        start = self._line_starts[line]
        is_bytes = encoding == "utf-8" or self.is_ascii
        return Position(line, offset - start if is_bytes else _units(self.data[start:offset], encoding))

    def offset(self, position: Position, encoding: Encoding = "utf-8") -> int:
        """Past the end of a line or of the text means that end; inside a character means its start."""
        if position.line >= len(self._line_starts):
            return len(self.data)
        start, end = self.line_span(position.line)
        line = self.data[start:end]
        if line.isascii():
            return start + min(position.column, len(line))
        codec, width = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[encoding]
        before = line.decode().encode(codec)[: position.column * width]
        return start + len(before.decode(codec, errors="ignore").encode())

    def replace(self, span: Span, replacement: str) -> "Text":
        return Text(self.data[: span.start] + Text.of(replacement).data + self.data[span.end :])

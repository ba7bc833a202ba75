"""UTF-8 text with a line index: the one place that converts between offsets and positions."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

Encoding = Literal["utf-8", "utf-16", "utf-32"]

ENCODINGS: tuple[Encoding, ...] = ("utf-8", "utf-16", "utf-32")
_CR, _LF = 13, 10
_BLOCK_BYTES = 1024
_CONTINUATIONS, _NOT_FOUR_BYTE_LEADS = bytes(range(0x80, 0xC0)), bytes(range(0xF0))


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
    """How many UTF-16 or UTF-32 code units the characters take that start in UTF-8 `data`."""
    characters = len(data.translate(None, _CONTINUATIONS))
    return characters if encoding == "utf-32" else characters + len(data.translate(None, _NOT_FOUR_BYTE_LEADS))


def _starts(data: bytes, origin: int) -> list[int]:
    """Of each line, the empty one after a last line end too."""
    starts = list(accumulate(map(len, data.splitlines(keepends=True)), initial=origin))
    return starts if not data or data[-1] in (_CR, _LF) else starts[:-1]


class Text:
    """Immutable. Lines end at LF, CRLF and CR and nowhere else, as LSP requires."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._units_before_blocks: dict[Encoding, list[int]] = {}

    @classmethod
    def of(cls, string: str) -> "Text":
        # JSON can carry half a surrogate pair. Its replacement is one UTF-16 unit too.
        return cls(string.encode(errors="replace"))

    @cached_property
    def line_starts(self) -> list[int]:
        return _starts(self.data, 0)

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
        return bisect_right(self.line_starts, offset) - 1

    def line_start(self, offset: int) -> int:
        """Of the line that holds `offset`."""
        return self.line_starts[self.line_of(offset)]

    def line_span(self, line: int) -> Span:
        """A line without its line end."""
        starts = self.line_starts
        start = starts[line]
        end = starts[line + 1] if line + 1 < len(starts) else len(self.data)
        while end > start and self.data[end - 1] in (_CR, _LF):
            end -= 1
        return Span(start, end)

    def position(self, offset: int, encoding: Encoding = "utf-8") -> Position:
        line = self.line_of(offset)
        start = self.line_starts[line]
        if encoding == "utf-8" or self.is_ascii:
            return Position(line, offset - start)
        if offset - start < _BLOCK_BYTES:
            return Position(line, _units(self.data[start:offset], encoding))
        return Position(line, self._units_before(offset, encoding) - self._units_before(start, encoding))

    def _units_before(self, offset: int, encoding: Encoding) -> int:
        """Thousands of functions on one line would otherwise take quadratic time."""
        if encoding not in self._units_before_blocks:
            blocks = (self.data[start : start + _BLOCK_BYTES] for start in range(0, len(self.data), _BLOCK_BYTES))
            self._units_before_blocks[encoding] = [0, *accumulate(_units(block, encoding) for block in blocks)]
        block, rest = divmod(offset, _BLOCK_BYTES)
        return self._units_before_blocks[encoding][block] + _units(self.data[offset - rest : offset], encoding)

    def offset(self, position: Position, encoding: Encoding = "utf-8") -> int:
        """Past the end of a line or of the text means that end; inside a character means its start."""
        if position.line >= len(self.line_starts):
            return len(self.data)
        start, end = self.line_span(position.line)
        line = self.data[start:end]
        if line.isascii():
            return start + min(position.column, len(line))
        codec, width = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}[encoding]
        before = line.decode().encode(codec)[: position.column * width]
        return start + len(before.decode(codec, errors="ignore").encode())

    def replace(self, span: Span, replacement: str) -> "Text":
        text = Text(b"".join((self.data[: span.start], Text.of(replacement).data, self.data[span.end :])))
        starts, growth = self.line_starts, len(text.data) - len(self.data)
        # A CR at the end of the line before may join an LF.
        first, after = max(0, self.line_of(span.start) - 1), self.line_of(span.end) + 1
        end = starts[after] + growth if after < len(starts) else None
        changed = _starts(text.data[starts[first] : end], starts[first])
        text.line_starts = starts[:first] + changed + [start + growth for start in starts[after + 1 :]]
        return text

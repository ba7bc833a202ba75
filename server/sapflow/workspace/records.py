"""What the index keeps of a file: plain data without trees, which can cross processes and be cached."""

from bisect import bisect_right
from collections.abc import Iterable

import numpy as np
from msgspec import Struct

from sapflow.syntax.fingerprints import Hashes
from sapflow.syntax.ignoring import Ignored
from sapflow.syntax.text import ENCODINGS, Encoding, Position, Text
from sapflow.syntax.units import Kind

_SHORT_LINE_BYTES = 1_000


class Point(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A place in every encoding that a client may ask for, so the file need not be read again."""

    line: int
    utf8: int
    utf16: int
    utf32: int

    @classmethod
    def at(cls, text: Text, offset: int) -> "Point":
        return cls.each_at(text, [offset])[0]

    @classmethod
    def each_at(cls, text: Text, offsets: Iterable[int]) -> "list[Point]":
        starts, data, is_ascii, points = text.line_starts, text.data, text.is_ascii, []
        for at in offsets:
            column = at - starts[line := bisect_right(starts, at) - 1]
            if is_ascii or (column < _SHORT_LINE_BYTES and data[at - column : at].isascii()):
                points.append(cls(line, column, column, column))
            else:
                points.append(cls(line, *(text.position(at, each).column for each in ENCODINGS)))
        return points

    def position(self, encoding: Encoding) -> Position:
        return Position(self.line, (self.utf8, self.utf16, self.utf32)[ENCODINGS.index(encoding)])

    def moved(self, lines: int) -> "Point":
        return Point(self.line + lines, self.utf8, self.utf16, self.utf32)


class MemberRecord(Struct, frozen=True, array_like=True, gc=False):
    name: str
    start: Point
    end: Point


class UnitRecord(Struct, frozen=True, array_like=True, gc=False):
    kind: Kind
    name: str
    owners: tuple[str, ...]
    start: Point
    end: Point
    name_start: Point
    name_end: Point
    has_body: bool
    # Equal only for units that the encoder cannot tell apart.
    key: bytes
    # For clones: its `Fingerprint`, and how many of the tokens precede the body.
    tokens: bytes
    line_ends: bytes
    keys: bytes
    twin_key: int
    signature_tokens: int
    # For search: the first sentence of the author's doc, and arrays of the terms of the whole unit and of its name.
    summary: str = ""
    terms: bytes = b""
    name_terms: bytes = b""
    declared: tuple[MemberRecord, ...] = ()

    @property
    def qualified_name(self) -> str:
        return ".".join((*self.owners, self.name))

    @property
    def token_hashes(self) -> Hashes:
        return np.frombuffer(self.tokens, np.uint32)


class FileRecord(Struct, frozen=True, array_like=True, gc=False):
    language: str
    is_generated: bool
    units: tuple[UnitRecord, ...]
    called_at_top_level: frozenset[str] = frozenset()
    ignored: Ignored = Ignored()
    # The words of the packages and namespaces that it declares.
    namespaces: tuple[str, ...] = ()

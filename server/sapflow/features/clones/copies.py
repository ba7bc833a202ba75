"""A piece of code that may be a copy: a whole function, or a block of whole lines."""

from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from sapflow.syntax.fingerprints import CLASS_BITS, NAME, VARIABLE, Hashes, blinded, skeleton, token_hash
from sapflow.workspace.snapshot import Entry

# From the closest to the loosest.
Kind = Literal["exact", "renamed", "edited", "semantic"]
KINDS: tuple[Kind, ...] = ("exact", "renamed", "edited", "semantic")
_LOOPS = frozenset(map(token_hash, ("for", "foreach", "while", "until", "loop")))


class Verdict(NamedTuple):
    kind: Kind
    similarity: float
    # The least similarity of the encoder's vectors that confirms it.
    agreement_needed: float = 0.0

    @property
    def is_sure(self) -> bool:
        return not self.agreement_needed

    @property
    def distance(self) -> tuple[int, float]:
        return KINDS.index(self.kind), -self.similarity


class Tokens:
    """Token hashes, with the views of them that comparing needs."""

    def __init__(self, hashes: Hashes) -> None:
        self.hashes = hashes

    def _of_class(self, token_class: int) -> list[int]:
        found: list[int] = self.hashes[self.hashes & CLASS_BITS == token_class].tolist()
        return found

    @cached_property
    def blinded(self) -> list[int]:
        tokens: list[int] = blinded(self.hashes).tolist()
        return tokens

    @cached_property
    def has_loop(self) -> bool:
        return not _LOOPS.isdisjoint(self.blinded)

    @cached_property
    def skeleton(self) -> Hashes:
        return skeleton(self.hashes)

    @cached_property
    def names(self) -> frozenset[int]:
        return frozenset(self._of_class(NAME))

    @cached_property
    def variables(self) -> list[int]:
        return self._of_class(VARIABLE)

    @cached_property
    def variable_pattern(self) -> list[int]:
        """Each variable as the place where it first appears, which consistent renaming keeps."""
        first: dict[int, int] = {}
        return [first.setdefault(each, index) for index, each in enumerate(self.variables)]


class Copy:
    def __init__(self, row: int, entry: Entry, tokens: range | None = None) -> None:
        """`tokens` makes it a block."""
        self.row, self.entry, self.is_block = row, entry, tokens is not None
        self.token_range = tokens or range(len(entry.unit.tokens) // 4)

    @cached_property
    def tokens(self) -> Tokens:
        return Tokens(self.entry.unit.token_hashes[self.token_range.start : self.token_range.stop])

    @cached_property
    def unannotated(self) -> Tokens:
        """From the line of the name on."""
        lines_before = self.first_line - self.lines.start
        return Tokens(self.tokens.hashes[self.line_ends[lines_before - 1] :]) if lines_before else self.tokens

    @cached_property
    def body(self) -> Tokens:
        skipped = 0 if self.is_block else self.entry.unit.signature_tokens
        return Tokens(self.tokens.hashes[skipped:]) if skipped else self.tokens

    @cached_property
    def line_ends(self) -> Hashes:
        """For each line end of the unit, how many of the unit's tokens precede it."""
        return np.frombuffer(self.entry.unit.line_ends, np.uint32)

    def line_of(self, token: int) -> int:
        """`token` counts from the start of the unit."""
        return self.entry.unit.start.line + int(self.line_ends.searchsorted(token, "right"))

    @cached_property
    def lines(self) -> range:
        if self.is_block:
            return range(self.line_of(self.token_range.start), self.line_of(self.token_range.stop - 1) + 1)
        return range(self.entry.unit.start.line, self.entry.unit.end.line + 1)

    @property
    def first_line(self) -> int:
        """Where a reader would say that it starts, which for a function is after its annotations."""
        return self.lines.start if self.is_block else self.entry.unit.name_start.line

    @cached_property
    def place(self) -> tuple[str, int, int, int, int]:
        unit = self.entry.unit
        return self.entry.path, self.lines.start, unit.start.columns[0], self.token_range.start, -len(self.token_range)

    def shared_lines(self, other: "Copy") -> int:
        """Functions that only share a line of text, as in minified code, share nothing."""
        one, two = self.entry.unit, other.entry.unit
        are_apart = not (self.is_block or other.is_block) and (one.end <= two.start or two.end <= one.start)
        if self.entry.path != other.entry.path or are_apart:
            return 0
        return max(0, min(self.lines.stop, other.lines.stop) - max(self.lines.start, other.lines.start))


class Match(NamedTuple):
    one: Copy
    other: Copy
    verdict: Verdict

"""A piece of code that may be a copy: a whole function, or a block of whole lines."""

from array import array
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate, repeat
from typing import Literal, NamedTuple

from sapflow.syntax.fingerprints import (
    CLASS_BITS,
    KEY_TOKENS,
    NAME,
    VARIABLE,
    Hashes,
    blinded,
    shingles,
    skeleton,
    token_hash,
)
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
    def listed(self) -> "array[int]":
        """A list would take ten times the memory."""
        return array("I", self.hashes.tobytes())

    @cached_property
    def blinded(self) -> "array[int]":
        return array("I", blinded(self.hashes).tobytes())

    @cached_property
    def has_loop(self) -> bool:
        return not _LOOPS.isdisjoint(self.listed)

    @cached_property
    def runs(self) -> Hashes:
        """A hash of the run that starts at each token, whatever its variables and literals are."""
        return shingles(skeleton(self.hashes), KEY_TOKENS)

    @cached_property
    def names(self) -> frozenset[int]:
        return frozenset(self._of_class(NAME))

    @cached_property
    def longest_nameless(self) -> int:
        return max(map(len, (self.hashes & CLASS_BITS).astype("u1").tobytes().split(bytes([NAME]))))

    @cached_property
    def variables(self) -> list[int]:
        return self._of_class(VARIABLE)

    @cached_property
    def variable_pattern(self) -> list[int]:
        """Each variable as the place where it first appears, which consistent renaming keeps."""
        first: dict[int, int] = {}
        return [first.setdefault(each, index) for index, each in enumerate(self.variables)]

    def depths(self, brackets: Mapping[int, int], start: int, stop: int) -> list[int]:
        """How deep in `brackets` the text is before each of those tokens, and after the last."""
        return list(accumulate(map(brackets.get, self.listed[start:stop], repeat(0)), initial=0))


def brackets(openers: str, closers: str) -> dict[int, int]:
    return {token_hash(each): 1 if each in openers else -1 for each in openers + closers}


class Copy:
    def __init__(self, row: int, entry: Entry, tokens: range | None = None) -> None:
        """`tokens` makes it a block."""
        self.row, self.entry, self.is_block = row, entry, tokens is not None
        unit = entry.unit
        self.token_range = tokens or range(len(unit.tokens) // 4)
        # For each line end of the unit, how many of the unit's tokens precede it.
        self.line_ends = memoryview(unit.line_ends).cast("I")
        first, last = map(self.line_of, (tokens[0], tokens[-1])) if tokens else (unit.start.line, unit.end.line)
        self.lines = range(first, last + 1)
        self.place = entry.path, first, unit.start.utf8, self.token_range.start, -len(self.token_range)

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
        return Tokens(self.entry.unit.token_hashes[skipped:]) if skipped else self.tokens

    def line_of(self, token: int) -> int:
        """`token` counts from the start of the unit."""
        return self.entry.unit.start.line + bisect_right(self.line_ends, token)

    @property
    def first_line(self) -> int:
        """Where a reader would say that it starts, which for a function is after its annotations."""
        return self.lines.start if self.is_block else self.entry.unit.name_start.line

    def shared_lines(self, other: "Copy") -> int:
        """Functions that only share a line of text, as in minified code, share nothing."""
        if self.entry.path != other.entry.path:
            return 0
        one, two = self.entry.unit, other.entry.unit
        if not (self.is_block or other.is_block) and (one.end <= two.start or two.end <= one.start):
            return 0
        return max(0, min(self.lines.stop, other.lines.stop) - max(self.lines.start, other.lines.start))


class Match(NamedTuple):
    one: Copy
    other: Copy
    verdict: Verdict

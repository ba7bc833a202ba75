"""Foresees the encoder's opinion of a pair from its words, so that the encoder runs only where words mislead."""

import math
from collections.abc import Set
from functools import lru_cache

from sapflow.features.clones.comparison import content
from sapflow.features.clones.copies import Copy, Match
from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words

# A least-squares fit to the bundled encoder's similarities on the development repositories and BigCloneBench.
_BASE, _OF_NAME, _OF_OWNER, _OF_IDENTIFIERS = 0.29, 0.27, 0.07, 0.35
# Unrelated code shares `i`, `length` and the like, so below this the fit runs too high.
_LEAST_TRUSTED = 0.45
# The fit runs too low for a renamed copy, which keeps only the types and members that it uses.
_RENAMED_CONTENT, _MOST_AFTER_RENAMING = 0.7, 0.7


def foreseen(match: Match) -> bool | None:
    """Whether the encoder would confirm it; None if it has to be asked."""
    one, other = match.one.entry.unit, match.other.entry.unit
    expected = (
        _BASE
        + _OF_NAME * _overlap(_words(one.name), _words(other.name))
        + _OF_OWNER * _overlap(*(_words("".join(each.owners[-1:])) for each in (one, other)))
        + _OF_IDENTIFIERS * _overlap(_identifiers(match.one), _identifiers(match.other))
    )
    needed = match.verdict.agreement_needed
    if expected >= needed:
        return True if expected >= _LEAST_TRUSTED else None
    may_be_renamed = needed < _MOST_AFTER_RENAMING and content(match.one.body, match.other.body) >= _RENAMED_CONTENT
    return None if may_be_renamed else False


@lru_cache(maxsize=10_000)
def _words(name: str) -> frozenset[str]:
    return frozenset(map(stem, split_words(name)))


def _identifiers(copy: Copy) -> frozenset[int]:
    return copy.tokens.names.union(copy.tokens.variables)


def _overlap(one: Set[object], other: Set[object]) -> float:
    return len(one & other) / math.sqrt(len(one) * len(other)) if one and other else float(one == other)

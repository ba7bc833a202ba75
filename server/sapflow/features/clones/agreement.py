"""Foresees the encoder's opinion of a pair from its words, so that the encoder runs only where that is close."""

import math
from collections.abc import Set
from functools import lru_cache

from sapflow.features.clones.copies import Copy, Match
from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words

# A least-squares fit to the bundled encoder's similarities on the development repositories and BigCloneBench.
_BASE, _OF_NAME, _OF_OWNER, _OF_IDENTIFIERS = 0.29, 0.27, 0.07, 0.35
_MARGIN = 0.02
# Unrelated code shares `i`, `length` and the like, so below this the fit runs too high.
_LEAST_TRUSTED = 0.45


def foreseen(match: Match) -> bool | None:
    """Whether the encoder would confirm it; None if it has to be asked."""
    one, other = match.one.entry.unit, match.other.entry.unit
    expected = (
        _BASE
        + _OF_NAME * _overlap(_words(one.name), _words(other.name))
        + _OF_OWNER * _overlap(*(_words("".join(each.owners[-1:])) for each in (one, other)))
        + _OF_IDENTIFIERS * _overlap(_identifiers(match.one), _identifiers(match.other))
    )
    lead = expected - match.verdict.agreement_needed
    if lead < -_MARGIN:
        return False
    return True if lead > _MARGIN and expected >= _LEAST_TRUSTED else None


@lru_cache(maxsize=10_000)
def _words(name: str) -> frozenset[str]:
    return frozenset(map(stem, split_words(name)))


def _identifiers(copy: Copy) -> frozenset[int]:
    return copy.tokens.names.union(copy.tokens.variables)


def _overlap(one: Set[object], other: Set[object]) -> float:
    return len(one & other) / math.sqrt(len(one) * len(other)) if one and other else float(one == other)

"""Decides from their tokens whether two pieces of code are copies, and how far the encoder must agree."""

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from sapflow.features.clones.copies import Copy, Tokens, Verdict
from sapflow.syntax.fingerprints import INDEXING, shape

# The likeness of the bodies with variables blinded.
_MIN_SIMILARITY, _FAIR_SIMILARITY, _SURE_SIMILARITY = 0.71, 0.79, 0.9
# The likeness of the names that they use. Without it, unrelated code of one shape would match.
_MIN_CONTENT, _FAIR_CONTENT, _SURE_CONTENT, _IDIOM_CONTENT = 0.5, 0.65, 0.75, 0.9
# The similarity of the encoder's vectors.
_LOOSELY, _FAIRLY, _CLOSELY, _VERY_CLOSELY = 0.3, 0.55, 0.82, 0.95
_BENEFIT_OF_THE_DOUBT = 4
_MAX_NAMES_OF_AN_ALGORITHM, _MAX_IDIOM_TOKENS = 7, 75


def content(one: Tokens, other: Tokens) -> float:
    """Code with few names has little to disagree on, and gets the benefit of the doubt."""
    shared, total = len(one.names & other.names), len(one.names) + len(other.names)
    return (2 * shared + _BENEFIT_OF_THE_DOUBT) / (total + _BENEFIT_OF_THE_DOUBT)


def likeness(one: Tokens, other: Tokens, at_least: float = 0) -> float:
    """0 if it is less than `at_least`."""
    return Indel.normalized_similarity(one.blinded, other.blinded, score_cutoff=at_least)


def are_near_in_length(one: NDArray[np.intp], other: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Whether bodies with these numbers of tokens could be copies."""
    return 2 * np.minimum(one, other) >= _MIN_SIMILARITY * (one + other)


def may_share_a_block(one: Tokens, other: Tokens, min_tokens: int) -> bool:
    """Without a name in common, two blocks can be sure only if one of them has no name."""
    return not one.names.isdisjoint(other.names) or max(one.longest_nameless, other.longest_nameless) >= min_tokens


def compare(one: Copy, other: Copy) -> Verdict | None:
    similarity = likeness(one.body, other.body, _MIN_SIMILARITY)
    if not similarity or (needed := _agreement_needed(one.body, other.body, similarity)) is None:
        return None
    first, second = one.unannotated, other.unannotated
    if first.listed == second.listed:
        return Verdict("exact", 1.0)
    is_same_shape = len(first.hashes) == len(second.hashes) and np.array_equal(
        shape(first.hashes), shape(second.hashes)
    )
    if is_same_shape and first.variable_pattern == second.variable_pattern:
        return Verdict("renamed", likeness(first, second), needed)
    return Verdict("edited", min(similarity, 0.99), needed)


def _agreement_needed(one: Tokens, other: Tokens, similarity: float) -> float | None:
    """The weaker the tokens' evidence, the more the encoder must add. None if nothing could make up for it."""
    shared = content(one, other)
    if similarity >= _SURE_SIMILARITY and shared >= _SURE_CONTENT:
        return 0.0
    is_short = min(len(one.hashes), len(other.hashes)) < _MAX_IDIOM_TOKENS
    if similarity < _FAIR_SIMILARITY:
        return _CLOSELY if shared >= _FAIR_CONTENT and not is_short else None
    # Short code whose names differ on both sides may only follow the same idiom.
    may_be_idiom = is_short and shared < _IDIOM_CONTENT and one.names - other.names and other.names - one.names
    # In a loop over arrays, the syntax is the content.
    if one.has_loop and len(one.names | other.names) <= _MAX_NAMES_OF_AN_ALGORITHM:
        return _LOOSELY if not may_be_idiom else _FAIRLY if INDEXING in one.blinded else _CLOSELY
    if shared < _MIN_CONTENT:
        return None
    # Short code that checks and forwards looks the same everywhere.
    if is_short and not one.has_loop and shared < _IDIOM_CONTENT:
        return _VERY_CLOSELY if may_be_idiom and similarity < _SURE_SIMILARITY else _CLOSELY
    return _FAIRLY

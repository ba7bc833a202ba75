"""Decides from their tokens whether two functions are copies, or that the encoder must judge."""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from sapflow.syntax.fingerprints import CLASS_BITS, NAME, VARIABLE, Hashes, blinded, shape, shingles

# The likeness of the tokens with variables blinded: at least this to be judged, and this to need no judge.
MIN_SIMILARITY, SURE_SIMILARITY = 0.75, 0.88
# The likeness of the names and literals alone. Without it, unrelated code of one shape would match.
MIN_CONTENT, SURE_CONTENT = 0.55, 0.7
_MIN_CONTENT_OF_SAME_SHAPE = 0.5
# Tables, field lists and delegating calls repeat a few runs of syntax many times.
_MIN_DISTINCT_RUNS = 32


class Verdict(NamedTuple):
    kind: str
    similarity: float
    is_sure: bool = True


class Fingerprint:
    def __init__(self, hashes: Hashes) -> None:
        classes = hashes & CLASS_BITS
        self.hashes = hashes
        self.blinded: list[int] = blinded(hashes).tolist()
        self.shape = shape(hashes).tobytes()
        self.content: list[int] = hashes[classes >= NAME].tolist()

    def has_logic(self) -> bool:
        return len(set(shingles(shape(self.hashes)).tolist())) >= _MIN_DISTINCT_RUNS

    def variable_pattern(self) -> list[int]:
        """Each variable as the place where it first appears, which consistent renaming keeps."""
        first: dict[int, int] = {}
        variables = self.hashes[self.hashes & CLASS_BITS == VARIABLE].tolist()
        return [first.setdefault(each, index) for index, each in enumerate(variables)]


def compare(one: Fingerprint, other: Fingerprint) -> Verdict | None:
    content = Indel.normalized_similarity(one.content, other.content, score_cutoff=_MIN_CONTENT_OF_SAME_SHAPE - 1e-6)
    if not content:
        return None
    similarity = Indel.normalized_similarity(one.blinded, other.blinded, score_cutoff=MIN_SIMILARITY)
    if one.shape == other.shape and similarity and one.variable_pattern() == other.variable_pattern():
        return Verdict("exact" if np.array_equal(one.hashes, other.hashes) else "renamed", similarity)
    if not similarity or content < MIN_CONTENT:
        return None
    return Verdict("edited", min(similarity, 0.99), similarity >= SURE_SIMILARITY and content >= SURE_CONTENT)

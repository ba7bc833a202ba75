"""BM25 over the words of identifiers, comments and docs, and how much of a name a query spells out."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapflow.features.search.results import Scores
from sapflow.features.search.synonyms import synonyms
from sapflow.syntax.fingerprints import Hashes
from sapflow.syntax.terms import prose_tokens, term_hashes
from sapflow.syntax.words import split_words
from sapflow.workspace.snapshot import Snapshot

_K1, _B = 1.2, 0.75
_SYNONYM_WEIGHT = 0.9
# Code seldom holds these, so their rarity would pass for meaning.
_FILLERS = frozenset(
    """a an the this that these those it its i we you my our is are be was were been do does how what where
    which who of to in into on at by for from with as and or if given specified provided will can should""".split()
)


class WordMatches(NamedTuple):
    # BM25, as a share of the most that the query's words could score. A word counts by its best stand-in.
    scores: Scores
    # The share of the query that a row holds in the very same words, rare ones counting more.
    coverage: Scores


def telling_words(query: str) -> list[str]:
    words = prose_tokens(query)
    return [word for word in words if word.lower() not in _FILLERS] or words


def query_terms(query: str) -> Hashes:
    return np.unique(term_hashes(telling_words(query)))


def stand_ins(query: str) -> dict[int, Hashes]:
    """For each term of the query, those of its synonyms. A phrase's go to its first word."""
    words, found = split_words(query), {}
    for word, following in pairwise([*words, ""]):
        if others := [each for each in (*synonyms(word), *synonyms(word, following)) if " " not in each]:
            found[int(term_hashes([word])[0])] = np.unique(term_hashes(others))
    return found


def rarity(holders: int, size: int) -> float:
    return math.log(1 + (size - holders + 0.5) / (holders + 0.5))


def saturations(lengths: NDArray[np.intp]) -> tuple[int, Scores]:
    """How many are not empty; and for each, how often a word must occur in it to score half."""
    size = int(np.count_nonzero(lengths))
    return size, lengths.astype(np.float32) * np.float32(_K1 * _B * size / (lengths.sum() or 1)) + _K1 * (1 - _B)


def word_matches(snapshot: Snapshot, terms: Hashes, others: Mapping[int, Hashes]) -> WordMatches:
    lengths = snapshot.joined("terms.lengths")
    (scores, coverage), attainable, total = np.zeros((2, len(lengths)), np.float32), 0.0, 0.0
    size, saturation = saturations(lengths * snapshot.is_live)
    for term in terms:
        found = snapshot.find("terms", np.append(term, others.get(int(term), terms[:0])))
        rarities = [rarity(len(rows), size) for rows, _ in found]
        best = np.zeros_like(scores)
        for index, (narrow_rows, counts) in enumerate(found):
            # NumPy would else convert them for each use.
            rows, times = narrow_rows.astype(np.intp), counts.astype(np.float32)
            weight = _SYNONYM_WEIGHT * min(rarities[0], rarities[index]) if index else rarities[0]
            best[rows] = np.maximum(best[rows], weight * times / (times + saturation[rows]))
        scores += best
        attainable += rarities[0] * any(len(rows) for rows, _ in found)
        coverage[found[0][0]] += rarities[0]
        total += rarities[0]
    return WordMatches(scores / np.float32(attainable or 1), coverage / np.float32(total or 1))


def name_scores(snapshot: Snapshot, query: str) -> Scores:
    """The share of each name's words that the query holds."""
    lengths = snapshot.joined("name_terms.lengths")
    scores = np.zeros(len(lengths), np.float32)
    for rows, counts in snapshot.find("name_terms", np.unique(term_hashes(prose_tokens(query)))):
        scores[rows] += counts / lengths[rows]
    return scores

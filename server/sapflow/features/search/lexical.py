"""BM25 over the words of identifiers, comments and docs, and how much of a name a query spells out."""

import numpy as np

from sapflow.features.search.results import Scores
from sapflow.syntax.fingerprints import Hashes
from sapflow.syntax.terms import prose_tokens, term_hashes
from sapflow.workspace.snapshot import Snapshot

_K1, _B = 1.2, 0.75
# Code seldom holds these, so their rarity would pass for meaning.
_FILLERS = frozenset(
    """a an the this that these those it its i we you my our is are be was were been do does how what where
    which who of to in into on at by for from with as and or if given specified provided will can should""".split()
)


def query_terms(query: str) -> Hashes:
    words = prose_tokens(query)
    return np.unique(term_hashes([word for word in words if word.lower() not in _FILLERS] or words))


def word_scores(snapshot: Snapshot, terms: Hashes) -> Scores:
    """BM25, as a share of the most that the query's words could score."""
    lengths = np.concatenate([layer.terms.lengths for layer, _ in snapshot.layers])
    live = lengths[snapshot.is_live & (lengths > 0)]
    mean_length = live.mean() if len(live) else 1
    scores, attainable = np.zeros(len(lengths), np.float32), 0.0
    for rows, counts in snapshot.find("terms", terms):
        rarity = np.log(1 + (len(live) - len(rows) + 0.5) / (len(rows) + 0.5))
        scores[rows] += rarity * counts / (counts + _K1 * (1 - _B + _B * lengths[rows] / mean_length))
        attainable += rarity if len(rows) else 0
    return scores / np.float32(attainable or 1)


def name_scores(snapshot: Snapshot, query: str) -> Scores:
    """The share of each name's words that the query holds."""
    lengths = np.concatenate([layer.name_terms.lengths for layer, _ in snapshot.layers])
    scores = np.zeros(len(lengths), np.float32)
    for rows, counts in snapshot.find("name_terms", np.unique(term_hashes(prose_tokens(query)))):
        scores[rows] += counts / lengths[rows]
    return scores

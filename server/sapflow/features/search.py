"""Natural-language search: the encoder's similarity, joined with BM25 over identifiers, comments and docs."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapflow.features.kinds import is_test
from sapflow.syntax.fingerprints import prose_tokens, term_hashes
from sapflow.syntax.text import Text
from sapflow.workspace.embeddings import Embeddings
from sapflow.workspace.snapshot import Entry, Snapshot
from sapflow.workspace.workspace import Workspace

MAX_QUERY_CHARACTERS = 2_000
LEXICAL_WEIGHT = 0.15
_K1, _B = 1.2, 0.75
# Edited functions are embedded before answering, unless there are so many that the user would wait.
_MAX_EMBEDDED_ON_DEMAND = 32
_SECONDARY_CODE_FACTOR = 0.85
_SYMBOL_BONUS = 1.0
_SHORTLIST = 200


class Hit(NamedTuple):
    entry: Entry
    score: float


def search(workspace: Workspace, query: str, limit: int) -> list[Hit]:
    snapshot, query = workspace.snapshot(), Text.of(query.strip()[:MAX_QUERY_CHARACTERS]).data.decode()
    if not query or not snapshot.entries:
        return []
    scores = _lexical_scores(snapshot, query)
    if embeddings := workspace.embeddings():
        scores = _semantic_scores(snapshot, embeddings, query, scores) * (1 - LEXICAL_WEIGHT) + scores * LEXICAL_WEIGHT
    scores[~snapshot.is_live] = 0
    count = min(len(scores), max(_SHORTLIST, limit))
    shortlist = np.argpartition(-scores, count - 1)[:count].tolist()
    symbol = re.split(r"\.|::|#", query.removesuffix("()"))
    named = [row for row in snapshot.rows_named(symbol[-1]) if _is_named(snapshot.entries[row], symbol)]
    scores[named] += _SYMBOL_BONUS
    hits = []
    for row in {*shortlist, *named}:
        entry = snapshot.entries[row]
        is_secondary = entry.file.is_generated or is_test(entry.path, workspace.roots)
        if (score := float(scores[row]) * (_SECONDARY_CODE_FACTOR if is_secondary else 1)) > 0:
            hits.append(Hit(entry, round(score, 4)))
    return sorted(hits, key=lambda hit: (-hit.score, hit.entry.path, hit.entry.function.start.line))[:limit]


def _is_named(entry: Entry, symbol: list[str]) -> bool:
    return [*entry.function.owners, entry.function.name][-len(symbol) :] == symbol


def _lexical_scores(snapshot: Snapshot, query: str) -> NDArray[np.float32]:
    """BM25, scaled so that the best is 1."""
    lengths = np.concatenate([layer.terms.lengths for layer, _ in snapshot.layers])
    live_count = int(snapshot.is_live.sum())
    mean_length = max(1, lengths[snapshot.is_live].sum() / max(1, live_count))
    scores = np.zeros(len(lengths), np.float32)
    for rows, counts in snapshot.find("terms", np.unique(term_hashes(prose_tokens(query)))):
        rarity = np.log(1 + (live_count - len(rows) + 0.5) / (len(rows) + 0.5))
        scores[rows] += rarity * counts / (counts + _K1 * (1 - _B + _B * lengths[rows] / mean_length))
    return scores / (scores.max() or 1)


def _semantic_scores(
    snapshot: Snapshot, embeddings: Embeddings, query: str, lexical: NDArray[np.float32]
) -> NDArray[np.float32]:
    """While the index fills, the missing functions that match the query's words best are embedded first."""
    missing = np.array(embeddings.missing(snapshot), np.intp)
    embeddings.fill(snapshot, missing[np.argsort(-lexical[missing])[:_MAX_EMBEDDED_ON_DEMAND]].tolist())
    vector = embeddings.encoder.embed_query(query)
    return np.concatenate([embeddings.table(layer).vectors @ vector for layer, _ in snapshot.layers]).clip(0)

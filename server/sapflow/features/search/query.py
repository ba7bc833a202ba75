"""Search by a sentence or a symbol: the encoder's similarity, joined with word and name matches."""

import numpy as np

from sapflow.features.search.lexical import name_scores, query_terms, stand_ins, word_matches
from sapflow.features.search.results import NO_FILTERS, Filters, Hit, Scores, allowed_rows, best_parts, top_hits
from sapflow.features.search.symbols import named_by
from sapflow.syntax.text import Text
from sapflow.workspace.embeddings import Embeddings
from sapflow.workspace.snapshot import Snapshot
from sapflow.workspace.workspace import Workspace

MAX_QUERY_CHARACTERS = 2_000
_WORD_WEIGHT, _COVERAGE_WEIGHT, _NAME_WEIGHT = 0.25, 0.05, 0.01
_PART_HANDICAP = 0.03
# A type or a declaration repeats the words of the functions that do the work.
_WITHOUT_BEHAVIOUR = np.float32(0.85)
# Edited code is embedded before answering, unless there is so much that the user would wait.
_MAX_EMBEDDED_ON_DEMAND = 32


def search(
    workspace: Workspace, query: str, limit: int, filters: Filters = NO_FILTERS, *, by_meaning: bool = True
) -> list[Hit]:
    snapshot, query = workspace.snapshot(), Text.of(query.strip()[:MAX_QUERY_CHARACTERS]).data.decode()
    allowed = allowed_rows(workspace, snapshot, filters)
    if not query or not allowed.any():
        return []
    words, coverage = word_matches(snapshot, query_terms(query), stand_ins(query))
    # A sentence can mislead the encoder, but code that holds all of it is seldom a coincidence.
    scores = _WORD_WEIGHT * words + _COVERAGE_WEIGHT * np.square(np.square(coverage))
    scores += _NAME_WEIGHT * name_scores(snapshot, query)
    if by_meaning and (embeddings := workspace.embeddings()):
        scores += _similarities(snapshot, embeddings, query, words)
    scores, origins = best_parts(snapshot, scores, _PART_HANDICAP)
    for is_lesser in (~snapshot.joined("is_implementation"), snapshot.joined("is_only_a_holder")):
        scores *= 1 - is_lesser * (1 - _WITHOUT_BEHAVIOUR)
    shown = {}
    for row, (entry, bonus) in named_by(snapshot, query).items():
        scores[row] += bonus
        shown[id(snapshot.entries[row])] = entry
    hits = top_hits(workspace, snapshot, np.where(allowed, scores, 0), origins, limit)
    return [Hit(named, hit.score, named) if (named := shown.get(id(hit.entry))) else hit for hit in hits]


def _similarities(snapshot: Snapshot, embeddings: Embeddings, query: str, words: Scores) -> Scores:
    """While the index fills, a row's words stand in for its vector, or all that is embedded would outrank it."""
    edited = np.flatnonzero(~embeddings.is_known(snapshot)[len(snapshot.base.entries) :])
    if 0 < len(edited) <= _MAX_EMBEDDED_ON_DEMAND:
        embeddings.fill(snapshot, (edited + len(snapshot.base.entries)).tolist())
    is_known = embeddings.is_known(snapshot)
    if not is_known.any():
        return words
    similarities = embeddings.similarities(snapshot, embeddings.encoder.embed_query(query)).clip(0)
    return similarities if is_known.all() else np.where(is_known, similarities, words)

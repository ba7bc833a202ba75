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


def search(workspace: Workspace, query: str, limit: int, filters: Filters = NO_FILTERS) -> list[Hit]:
    snapshot, query = workspace.snapshot(), Text.of(query.strip()[:MAX_QUERY_CHARACTERS]).data.decode()
    allowed = allowed_rows(workspace, snapshot, filters)
    if not query or not allowed.any():
        return []
    words, coverage = word_matches(snapshot, query_terms(query), stand_ins(query))
    # A sentence can mislead the encoder, but code that holds all of it is seldom a coincidence.
    scores = _WORD_WEIGHT * words + _COVERAGE_WEIGHT * np.square(np.square(coverage))
    scores += _NAME_WEIGHT * name_scores(snapshot, query)
    if embeddings := workspace.embeddings():
        _embed_likeliest(snapshot, embeddings, np.where(allowed, scores, -1))
        scores += embeddings.similarities(snapshot, embeddings.encoder.embed_query(query)).clip(0)
    scores, origins = best_parts(snapshot, scores, _PART_HANDICAP)
    scores[~np.concatenate([layer.is_implementation for layer, _ in snapshot.layers])] *= _WITHOUT_BEHAVIOUR
    scores[np.concatenate([layer.is_only_a_holder for layer, _ in snapshot.layers])] *= _WITHOUT_BEHAVIOUR
    shown = {}
    for row, (entry, bonus) in named_by(snapshot, query).items():
        scores[row] += bonus
        shown[id(snapshot.entries[row])] = entry
    hits = top_hits(workspace, snapshot, np.where(allowed, scores, 0), origins, limit)
    return [Hit(named, hit.score, named) if (named := shown.get(id(hit.entry))) else hit for hit in hits]


def _embed_likeliest(snapshot: Snapshot, embeddings: Embeddings, lexical: Scores) -> None:
    """Unsaved edits come first. While the index fills, what matches the query's words best comes next."""
    missing = np.array(embeddings.missing(snapshot), np.intp)
    urgency = lexical[missing] + (missing >= len(snapshot.base.entries))
    embeddings.fill(snapshot, missing[np.argsort(-urgency)[:_MAX_EMBEDDED_ON_DEMAND]].tolist())

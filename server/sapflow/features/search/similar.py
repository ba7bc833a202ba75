"""Code like a selection, in any language."""

import numpy as np

from sapflow.encoding.graph import encode_passage, encode_unit
from sapflow.errors import ModelError, SapflowError
from sapflow.features.search.results import Filters, Hit, allowed_rows, best_parts, top_hits
from sapflow.inference.encoder import Encoder, Vector
from sapflow.syntax.parsing import parser_input
from sapflow.syntax.recovery import blanked
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span
from sapflow.syntax.units import units, windows
from sapflow.syntax.words import split_words
from sapflow.workspace.records import Point
from sapflow.workspace.workspace import Workspace


def similar(
    workspace: Workspace, path: str, source: Source, selection: Span, limit: int, filters: Filters
) -> list[Hit]:
    """An empty selection stands for the function around it."""
    if not (embeddings := workspace.embeddings()):
        raise ModelError(workspace.models.problems["encoder"])
    if selection.start == selection.end:
        if not (function := source.function_at(selection.start)):
            raise SapflowError("select some code, or point inside a function")
        selection = function.span
    vector, snapshot = _vector_of(embeddings.encoder, source, selection), workspace.snapshot()
    allowed = allowed_rows(workspace, snapshot, filters)
    if not allowed.any():
        return []
    start, end = (Point.at(source.text, offset) for offset in selection)
    for row in snapshot.rows_of(path):
        unit = snapshot.entries[row].unit
        allowed[row] &= not (unit.start < end and start < unit.end)
    embeddings.fill(snapshot, range(len(snapshot.base.entries), len(snapshot.entries)))
    similarities, origins = best_parts(snapshot, embeddings.similarities(snapshot, vector), 0)
    return top_hits(workspace, snapshot, np.where(allowed, similarities, 0), origins, limit)


def _vector_of(encoder: Encoder, source: Source, selection: Span) -> Vector:
    code = blanked(parser_input(source.text), source.outline.remarks)
    words = split_words(code[selection.start : selection.end].decode(errors="replace"))
    if not words:
        raise SapflowError("the selection holds no code")
    for unit in units(source):
        is_inside = selection.start <= unit.span.start and unit.span.end <= selection.end
        # Modifiers such as `export const` may stand before it.
        if unit.function and is_inside and len(words) - len(split_words(unit.code)) <= 3:
            return encoder.embed(encode_unit(encoder.spec, encoder.pieces, source, unit))
    passages = (code[start:end].decode(errors="replace") for start, end in windows(code, selection))
    vectors = [encoder.embed(encode_passage(encoder.spec, encoder.pieces, each, "")) for each in passages]
    total = np.sum(vectors, 0)
    vector: Vector = total / np.linalg.norm(total)
    return vector

"""GraphCodeBERT's input: `[CLS] comment [SEP] code [SEP] nodes`, and the mask that the data flow guides."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sapflow.encoding.pieces import Ids, Pieces, PieceSpec
from sapflow.syntax.docs import description
from sapflow.syntax.fingerprints import split_tokens
from sapflow.syntax.flow import Flow
from sapflow.syntax.leaves import leaves
from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.syntax.units import Unit

Arrays = dict[str, NDArray[Any]]


class GraphSpec(Struct, frozen=True, kw_only=True):
    pieces: PieceSpec
    max_tokens: int
    # With 0, the input is `[CLS] code [SEP] nodes`, as the paper fine-tunes it.
    max_comment_tokens: int
    max_nodes: int
    first_token_position: int
    node_position: int
    # How often one token is read. Later uses say little, and would crowd out the rest. 0 is no limit.
    max_repeats: int = 0


class GraphInput(NamedTuple):
    ids: Ids
    # For each node, the range of `ids` that spells its variable.
    nodes: tuple[tuple[int, int], ...] = ()
    # (node, a node that its value comes from)
    edges: tuple[tuple[int, int], ...] = ()

    @property
    def length(self) -> int:
        return len(self.ids) + len(self.nodes)


def encode_query(spec: GraphSpec, pieces: Pieces, query: str) -> GraphInput:
    return GraphInput((spec.pieces.start, *pieces.of_prose(query)[: spec.max_tokens - 2], spec.pieces.end))


def encode_function(spec: GraphSpec, pieces: Pieces, function: Function, flow: Flow, comment: str) -> GraphInput:
    # Byte-level vocabularies mark the start of a word with a space, which the first leaf lacks.
    tokens = ((leaf.start, pieces.of_token(" " * bool(leaf.start) + leaf.text)) for leaf in leaves(function))
    return encode_graph(spec, pieces.of_prose(comment), tokens, flow)


def comment_for(owners: Sequence[str], doc: str) -> str:
    """What the encoder is told about a function beside its code."""
    return " ".join((*owners[-1:], doc))


def comment_for_unit(unit: Unit) -> str:
    """Code that has no doc of its own is described by its function's name and by its comments."""
    if unit.kind == "part":
        return comment_for((unit.name,), description(unit.remarks))
    return comment_for(unit.owners, unit.doc if unit.function else unit.doc or description(unit.remarks))


def encode_passage(spec: GraphSpec, pieces: Pieces, code: str, comment: str) -> GraphInput:
    """Code that is not a whole function has no data flow of its own."""
    tokens = (pieces.of_token(f" {token}") for token in split_tokens(code) if token != "\n")
    return encode_graph(spec, pieces.of_prose(comment), enumerate(tokens), ())


def encode_unit(spec: GraphSpec, pieces: Pieces, source: Source, unit: Unit) -> GraphInput:
    if unit.function:
        return encode_function(spec, pieces, unit.function, source.flow(unit.function), comment_for_unit(unit))
    return encode_passage(spec, pieces, unit.code, comment_for_unit(unit))


def encode_graph(spec: GraphSpec, comment: Ids, tokens: Iterable[tuple[int, Ids]], flow: Flow) -> GraphInput:
    """`tokens` pairs each leaf's offset with its ids. Nodes that are cut off or touch no edge are dropped."""
    ids = [spec.pieces.start]
    if spec.max_comment_tokens:
        ids += (*comment[: spec.max_comment_tokens], spec.pieces.end)
    spelled_at: dict[int, tuple[int, int]] = {}
    uses: dict[Ids, int] = {}
    for offset, token in tokens:
        uses[token] = uses.get(token, 0) + 1
        if uses[token] > spec.max_repeats > 0:
            continue
        if len(ids) + len(token) >= spec.max_tokens:
            break
        if token:
            spelled_at[offset] = (len(ids), len(ids) + len(token))
            ids += token
    ids.append(spec.pieces.end)

    spans = {index: span for index, each in enumerate(flow) if (span := spelled_at.get(each.start))}
    edges = [
        (index, source)
        for index in spans
        for source in (*flow[index].definitions, *flow[index].computed_from[: spec.max_tokens])
        if source in spans
    ]
    kept = sorted({index for edge in edges for index in edge}, key=spans.__getitem__)[: spec.max_nodes]
    node_of = {index: node for node, index in enumerate(kept)}
    return GraphInput(
        tuple(ids),
        tuple(spans[index] for index in kept),
        tuple((node_of[index], node_of[source]) for index, source in edges if {index, source} <= node_of.keys()),
    )


def graph_arrays(spec: GraphSpec, inputs: Sequence[GraphInput]) -> Arrays:
    """A padded batch. `mask[b, i, j]` lets slot i read slot j; `spelling[b, i]` averages slot i's words."""
    shape = (len(inputs), max(each.length for each in inputs))
    ids = np.full(shape, spec.pieces.padding, np.int64)
    positions = np.full(shape, max(0, spec.first_token_position - 1), np.int64)
    is_token = np.zeros(shape, np.float32)
    mask = np.zeros((*shape, shape[1]), np.bool_)
    spelling = np.zeros(mask.shape, np.float32)
    for row, each in enumerate(inputs):
        count = len(each.ids)
        tokens = np.arange(count)
        ids[row, :count] = each.ids
        ids[row, count : each.length] = spec.pieces.unknown
        positions[row, :count] = tokens + spec.first_token_position
        positions[row, count : each.length] = spec.node_position
        is_token[row, :count] = spelling[row, tokens, tokens] = 1
        mask[row, :count, :count] = True
        is_special = (ids[row, :count] == spec.pieces.start) | (ids[row, :count] == spec.pieces.end)
        mask[row, tokens[is_special], : each.length] = True
        for slot, (start, end) in enumerate(each.nodes, count):
            mask[row, slot, start:end] = mask[row, start:end, slot] = True
            spelling[row, slot, start:end] = 1 / (end - start)
        for node, source in each.edges:
            mask[row, count + node, count + source] = True
        # Nothing reads padding, but a row that reads nothing would be NaN.
        mask[row, each.length :, 0] = True
    return {"ids": ids, "positions": positions, "is_token": is_token, "mask": mask, "spelling": spelling}

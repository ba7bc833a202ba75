"""Trains the encoder to place a function near the sentence that describes it."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from sapflow.encoding.graph import (
    GraphInput,
    GraphSpec,
    comment_for,
    encode_function,
    encode_query,
    graph_arrays,
)
from sapflow.encoding.pieces import Pieces
from sapflow.syntax.flow import data_flow
from sapflow_training.batches import chunks, endless, tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.corpus.pairs import Pair, describe, read_split
from sapflow_training.graphcodebert.model import EncoderConfig, SearchConfig
from sapflow_training.presets import EncoderPreset
from sapflow_training.starts import load_start

Example = tuple[GraphInput, GraphInput]

_SIMILARITY_SCALE = 20.0
# Functions of one project share its words, so as negatives they teach more than strangers do.
_NEIGHBOURS_TOGETHER = 12
_INPUTS_A_PASS = 16
_VALIDATION_PAIRS = 1_000


class SearchTask:
    def __init__(self, preset: EncoderPreset, corpus: Path, start: Checkpoint | None) -> None:
        self._train, valid = read_split(corpus, "train"), read_split(corpus, "valid")
        self._valid = random.Random(0).sample(valid, min(len(valid), _VALIDATION_PAIRS))
        self.checkpoint = start or _new_encoder(preset, self._train)
        self._spec: GraphSpec = self.checkpoint.inputs
        self._pieces = Pieces(self.checkpoint.tokenizer, self._spec.pieces)
        self.data = describe(corpus, self._train)

    def _example(self, pair: Pair, query: str, doc: str) -> Example | None:
        if (function := pair.parse()) is None:
            return None
        code = encode_function(self._spec, self._pieces, function, data_flow(function), comment_for(pair.owners, doc))
        return encode_query(self._spec, self._pieces, query), code

    def batches(self, size: int, order: random.Random) -> Iterator[list[Example]]:
        pairs = (pair for group in endless(list(chunks(self._train, _NEIGHBOURS_TOGETHER)), order) for pair in group)
        for batch in chunks(pairs, size):
            # Two functions with one summary would each be the other's false negative.
            distinct = {pair.summary: pair for pair in batch}.values()
            yield list(filter(None, (self._example(pair, *_query_and_doc(pair, order)) for pair in distinct)))

    def _embed(self, inputs: Sequence[GraphInput]) -> Tensor:
        """Inputs of like length go through the model together, so little is spent on padding."""
        model = self.checkpoint.model
        order = sorted(range(len(inputs)), key=lambda index: inputs[index].length)
        groups = ([inputs[index] for index in group] for group in chunks(order, _INPUTS_A_PASS))
        vectors = torch.cat([model(**tensors(graph_arrays(self._spec, group), model)) for group in groups])
        return vectors[torch.tensor(order).argsort()]

    def _similarities(self, batch: Sequence[Example]) -> Tensor:
        queries, functions = (self._embed(side) for side in zip(*batch, strict=True))
        with torch.autocast(queries.device.type, enabled=False):
            return queries @ functions.T

    def loss(self, batch: list[Example]) -> Tensor:
        scores = self._similarities(batch) * _SIMILARITY_SCALE
        expected = torch.arange(len(batch), device=scores.device)
        return (functional.cross_entropy(scores, expected) + functional.cross_entropy(scores.T, expected)) / 2

    def validate(self) -> dict[str, float]:
        scores = self._similarities(list(filter(None, (self._example(pair, pair.summary, "") for pair in self._valid))))
        ranks = (scores >= scores.diagonal()[:, None]).sum(1)
        return {"mrr": round((1 / ranks).mean().item(), 4)}


def _query_and_doc(pair: Pair, order: random.Random) -> tuple[str, str]:
    """People type fewer words than a doc has, and at search time many functions come with their doc."""
    query, rest = pair.summary, pair.doc[len(pair.summary) :].strip()
    words = re.findall(r"\w+", query)
    draw = order.random()
    if draw < 0.25:
        query = " ".join(word for word in words[:10] if order.random() < 0.75) or query
    if draw < 0.05:
        return query, pair.doc
    return query, rest if order.random() < 0.4 else ""


def _new_encoder(preset: EncoderPreset, pairs: Sequence[Pair]) -> Checkpoint:
    start = load_start(preset.start, (f"{pair.doc} {pair.code}" for pair in pairs))
    spec = GraphSpec(
        pieces=start.pieces,
        max_tokens=preset.max_tokens,
        max_comment_tokens=preset.max_comment_tokens,
        max_nodes=preset.max_nodes,
        first_token_position=0,
        # BERT's position 0 belongs to [CLS], so nodes take the last one.
        node_position=start.positions - 1,
    )
    encoder = EncoderConfig(sizes=start.sizes, vocabulary=start.tokenizer.get_vocab_size(), positions=start.positions)
    checkpoint = Checkpoint("encoder", spec, SearchConfig(encoder=encoder, pooling=preset.pooling), start.tokenizer)
    checkpoint.model.encoder.load_state_dict(start.weights, strict=bool(start.weights))
    return checkpoint

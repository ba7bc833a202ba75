"""Trains the encoder to place a function near the sentence that describes it."""

import random
from collections.abc import Iterator, Sequence
from functools import partial

import torch
from msgspec.structs import replace
from torch import Tensor
from torch.nn import functional

from sapflow.encoding.graph import GraphInput, GraphSpec, comment_for, encode_function, encode_query
from sapflow.encoding.pieces import Pieces
from sapflow.syntax.flow import data_flow
from sapflow_training.batches import one_language_each
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.corpus.pairs import Corpus
from sapflow_training.graphcodebert.encoders import embed, encoder_for
from sapflow_training.graphcodebert.queries import Search, Searches, plain_searches
from sapflow_training.presets import EncoderPreset

Example = tuple[GraphInput, GraphInput]

_VALIDATION_PAIRS = 2_000
_DISTILLATION_WEIGHT = 2.5


class SearchTask:
    def __init__(self, preset: EncoderPreset, corpus: Corpus, start: Checkpoint | None) -> None:
        self._train, self._is_augmented, self.data = corpus.train, preset.is_augmented, corpus.describe()
        self._valid = corpus.validation_sample(_VALIDATION_PAIRS)
        self.checkpoint = encoder_for("encoder", preset, start, (f"{pair.doc} {pair.code}" for pair in self._train))
        self._spec: GraphSpec = self.checkpoint.inputs
        self._pieces = Pieces(self.checkpoint.tokenizer, self._spec.pieces)
        teacher = encoder_for("encoder", preset, None, ()) if preset.teacher == preset.start else None
        self._teacher = teacher if teacher and teacher.architecture == self.checkpoint.architecture else None

    def _example(self, search: Search) -> Example | None:
        query, pair, doc, hides_name = search
        if hides_name:
            pair = replace(pair, code=pair.code.replace(pair.name, "f"))
        if (function := pair.parse()) is None:
            return None
        code = encode_function(self._spec, self._pieces, function, data_flow(function), comment_for(pair.owners, doc))
        return encode_query(self._spec, self._pieces, query), code

    def batches(self, size: int, order: random.Random) -> Iterator[list[Example]]:
        stream = Searches(self._train).stream if self._is_augmented else plain_searches
        for batch in one_language_each(self._train, partial(stream, order=order), size, order):
            # Two functions with one summary would each be the other's false negative.
            distinct = {search.pair.summary: search for search in batch}.values()
            if examples := list(filter(None, map(self._example, distinct))):
                yield examples

    def _compare(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """The queries' vectors, and each one's similarity to each function."""
        queries, functions = (embed(self.checkpoint, side) for side in zip(*batch, strict=True))
        with torch.autocast(queries.device.type, enabled=False):
            return queries, queries @ functions.T

    def loss(self, batch: list[Example]) -> Tensor:
        queries, similarities = self._compare(batch)
        scores = similarities * self.checkpoint.model.scale
        expected = torch.arange(len(batch), device=scores.device)
        loss = functional.cross_entropy(scores, expected)
        if self._is_augmented:
            loss = (loss + functional.cross_entropy(scores.T, expected)) / 2
        if self._teacher:
            self._teacher.model.to(scores.device).eval()
            with torch.no_grad():
                taught = embed(self._teacher, [query for query, _ in batch])
            loss = loss + _DISTILLATION_WEIGHT * (1 - (queries * taught).sum(1)).mean()
        return loss

    def validate(self) -> dict[str, float]:
        _, scores = self._compare(list(filter(None, (self._example(Search(p.summary, p)) for p in self._valid))))
        ranks = (scores >= scores.diagonal()[:, None]).sum(1)
        return {"mrr": round((1 / ranks).mean().item(), 4)}

"""Trains the encoder to place a function near the sentence that describes it."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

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

_VALIDATION_PAIRS = 2_000
_FUNCTION_DRIFT_COST = 2.0
_TEACHER_TOKENS = 88


class Example(NamedTuple):
    query: GraphInput
    function: GraphInput
    # The doc and the code as they were written, which is how a sentence encoder reads them. None without a doc.
    documented: GraphInput | None


class SearchTask:
    def __init__(self, preset: EncoderPreset, corpus: Corpus, start: Checkpoint | None) -> None:
        self._train, self._is_augmented, self.data = corpus.train, preset.is_augmented, corpus.describe()
        self._distillation = preset.distillation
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
        documented = _as_prose(self._teacher, f"{doc}\n{pair.code[:600]}") if self._teacher and doc else None
        return Example(encode_query(self._spec, self._pieces, query), code, documented)

    def batches(self, size: int, order: random.Random) -> Iterator[list[Example]]:
        stream = Searches(self._train).stream if self._is_augmented else plain_searches
        for batch in one_language_each(self._train, partial(stream, order=order), size, order):
            # Two functions with one summary would each be the other's false negative.
            distinct = {search.pair.summary: search for search in batch}.values()
            if examples := list(filter(None, map(self._example, distinct))):
                yield examples

    def _compare(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor, Tensor]:
        """The vectors of the queries and of the functions, and each query's similarity to each function."""
        queries = embed(self.checkpoint, [each.query for each in batch])
        functions = embed(self.checkpoint, [each.function for each in batch])
        with torch.autocast(queries.device.type, enabled=False):
            return queries, functions, queries @ functions.T

    def loss(self, batch: list[Example]) -> Tensor:
        queries, functions, similarities = self._compare(batch)
        scores = similarities * self.checkpoint.model.scale
        expected = torch.arange(len(batch), device=scores.device)
        loss = functional.cross_entropy(scores, expected)
        if self._is_augmented:
            loss = (loss + functional.cross_entropy(scores.T, expected)) / 2
        return loss + self._distillation * _drift(self._teacher, batch, queries, functions) if self._teacher else loss

    def validate(self) -> dict[str, float]:
        *_, scores = self._compare(list(filter(None, (self._example(Search(p.summary, p)) for p in self._valid))))
        ranks = (scores >= scores.diagonal()[:, None]).sum(1)
        return {"mrr": round((1 / ranks).mean().item(), 4)}


def _as_prose(teacher: Checkpoint, text: str) -> GraphInput:
    pieces, ids = teacher.inputs.pieces, teacher.tokenizer.encode(text, add_special_tokens=False).ids
    return GraphInput((pieces.start, *ids[:_TEACHER_TOKENS], pieces.end))


def _drift(teacher: Checkpoint, batch: Sequence[Example], queries: Tensor, functions: Tensor) -> Tensor:
    """English is what the teacher knows best, so queries and documented functions are held where it puts them."""
    rows = [row for row, each in enumerate(batch) if each.documented]
    inputs = [each.query for each in batch] + [each.documented for each in batch if each.documented]
    teacher.model.to(queries.device).eval()
    with torch.no_grad():
        taught = embed(teacher, inputs)
    drift = 1 - (torch.cat((queries, functions[rows])) * taught).sum(1)
    return (drift[: len(batch)].sum() + _FUNCTION_DRIFT_COST * drift[len(batch) :].sum()) / len(batch)

"""Candidate translations of one method."""

import random
from collections.abc import Sequence
from pathlib import Path

from sapflow.encoding.code_text import CodeText
from sapflow.encoding.graph import Arrays, GraphInput, graph_arrays
from sapflow.encoding.placeholders import (
    Token,
    TranslationSpec,
    assign_placeholders,
    classify,
    copied_in_order,
    encode_method,
    placeholder,
    token_ids,
)
from sapflow.errors import ModelError
from sapflow.inference.copying import KEPT_IN_ORDER, FaithfulCopy
from sapflow.inference.decoding import Constraint, Hypothesis, Memory, Stepper, beam_search
from sapflow.inference.manifest import read_manifest, read_tokenizer
from sapflow.inference.runtime import Graph
from sapflow.settings import Device
from sapflow.syntax.flow import Flow, data_flow
from sapflow.syntax.outline import Function


class Translator:
    def __init__(self, folder: Path, device: Device, graph: type[Graph] = Graph) -> None:
        self.spec = read_manifest(folder, "translator", TranslationSpec).inputs
        tokenizer = read_tokenizer(folder)
        self._text = CodeText(tokenizer, self.spec.graph)
        self.vocabulary: dict[str, int] = tokenizer.get_vocab()
        self.library = {language: frozenset(names) for language, names in self.spec.library.items()}
        self._words = {index: word for word, index in self.vocabulary.items()}
        self._scarce = [
            self.vocabulary[placeholder(kind, number)]
            for kind, count in self.spec.placeholders.items()
            for number in range(count)
        ] + [index for word, index in self.vocabulary.items() if word in KEPT_IN_ORDER]
        self._encode, self._decode = graph(folder, "encode", device), graph(folder, "decode", device)

    @property
    def device(self) -> str:
        return self._encode.device

    def sample(self, function: Function) -> tuple[Arrays, int]:
        """The encoder's inputs and the decoder's start token for a small Java method, for comparing devices."""
        flow = data_flow(function)
        if self.spec.placeholders:
            tokens = [each for each in classify(function, flow, ()) if each.kind or each.key in self.vocabulary]
            encoded = encode_method(self.spec, "java", tokens, self._ids(tokens) or [], flow)
        else:
            encoded = self._text.encode_function(function, flow)
        if not encoded:
            raise ModelError("its inputs are too short for a small method")
        return graph_arrays(self.spec.graph, [encoded]), self.spec.language_tags["csharp"]

    def _ids(self, tokens: Sequence[Token]) -> Sequence[int] | None:
        return token_ids(tokens, assign_placeholders(self.spec, tokens, random.Random(0)) or {}, self.vocabulary)

    def _search(self, encoded: GraphInput, target: str, beams: int, constrain: Constraint) -> list[Hypothesis]:
        graph = self.spec.graph
        return beam_search(
            Stepper(self._decode, Memory(self._encode, graph_arrays(graph, [encoded]))),
            self.spec.language_tags[target],
            graph.pieces.end,
            width=beams,
            max_length=min(graph.max_tokens, 3 * len(encoded.ids)),
            constrain=constrain,
        )

    def texts(self, function: Function, flow: Flow, target: str, beams: int) -> list[tuple[str, float]] | None:
        """From a model without placeholders. Best first, with confidences; None if the method is too large."""
        if not (encoded := self._text.encode_function(function, flow)):
            return None
        found = self._search(encoded, target, beams, lambda *_: None)
        return [(self._text.decode(each.tokens), each.confidence) for each in found]

    def candidates(
        self, tokens: Sequence[Token], flow: Flow, source: str, target: str, beams: int
    ) -> list[tuple[list[Token | str], float]] | None:
        """Best first, with confidences; a copied token comes back as itself. None if the method is too large."""
        ids = self._ids(tokens)
        encoded = ids and encode_method(self.spec, source, tokens, ids, flow)
        if not (ids and encoded):
            return None
        originals = {index: token for index, token in zip(ids, tokens, strict=True) if token.kind}
        in_order = {*copied_in_order(tokens), *(each for each in tokens if not each.kind and each.key in KEPT_IN_ORDER)}
        due = [index for index, token in zip(ids, tokens, strict=True) if token in in_order]
        scarce = [index for index in self._scarce if index not in originals or originals[index].kind != "type"]
        constraint = FaithfulCopy(self.vocabulary, due, scarce, self.spec.graph.pieces.end)
        return [
            ([originals.get(index) or self._words[index] for index in each.tokens], each.confidence)
            for each in self._search(encoded, target, beams, constraint)
        ]

"""Candidate translations of one method."""

import random
from collections.abc import Sequence
from pathlib import Path

from sapflow.encoding.code_text import CodeText
from sapflow.encoding.graph import GraphInput, graph_arrays
from sapflow.encoding.placeholders import (
    Token,
    TranslationSpec,
    assign_placeholders,
    copied_in_order,
    encode_method,
    placeholder,
    token_ids,
)
from sapflow.inference.copying import KEPT_IN_ORDER, FaithfulCopy
from sapflow.inference.decoding import Constraint, Hypothesis, Stepper, beam_search
from sapflow.inference.manifest import read_manifest, read_tokenizer
from sapflow.inference.runtime import Graph
from sapflow.settings import Device
from sapflow.syntax.flow import Flow
from sapflow.syntax.outline import Function


class Translator:
    def __init__(self, folder: Path, device: Device) -> None:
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
        self._encode, self._decode = Graph(folder, "encode", device), Graph(folder, "decode", device)
        self.device = self._encode.device

    def _search(self, encoded: GraphInput, target: str, beams: int, constrain: Constraint) -> list[Hypothesis]:
        graph = self.spec.graph
        return beam_search(
            Stepper(self._decode, self._encode.run(graph_arrays(graph, [encoded]))),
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
        assigned = assign_placeholders(self.spec, tokens, random.Random(0))
        ids = token_ids(tokens, assigned or {}, self.vocabulary)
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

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
from sapflow.inference.decoding import Constraint, Hypothesis, Probabilities, Stepper, beam_search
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
        self._placeholders = [
            self.vocabulary[placeholder(kind, number)]
            for kind, count in self.spec.placeholders.items()
            for number in range(count)
        ]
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
        due = [self.vocabulary[(assigned or {})[token.kind, token.key]] for token in copied_in_order(tokens)]
        ordered, types = set(due), [index for index, token in originals.items() if token.kind == "type"]
        end = self.spec.graph.pieces.end

        def copy_in_order(written: tuple[int, ...], probabilities: Probabilities) -> None:
            next_due = due[sum(index in ordered for index in written) :][:1]
            allowed = [*types, *(next_due or [end])]
            kept = probabilities[allowed]
            probabilities[self._placeholders] = probabilities[end] = 0
            probabilities[allowed] = kept

        return [
            ([originals.get(index) or self._words[index] for index in each.tokens], each.confidence)
            for each in self._search(encoded, target, beams, copy_in_order)
        ]

"""Trains the translator on Java and C# pairs, in both directions."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from msgspec.structs import replace
from tokenizers import Tokenizer, models
from torch import Tensor

from sapflow.encoding.graph import GraphInput, GraphSpec, graph_arrays
from sapflow.encoding.pieces import PieceSpec
from sapflow.encoding.placeholders import (
    TranslationSpec,
    assign_placeholders,
    encode_method,
    placeholder,
    token_ids,
)
from sapflow.errors import SapflowError
from sapflow.languages import languages
from sapflow.syntax.outline import Function
from sapflow_training.batches import by_length, chunks, endless, padded, tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.corpus.pairs import Pair, read_split
from sapflow_training.graphcodebert.method_pairs import (
    LANGUAGES,
    Method,
    analyse,
    has_rectangular_array,
    library_names,
    parse_bare,
    read_methods,
    word_for_word,
)
from sapflow_training.graphcodebert.model import EncoderConfig, TranslatorConfig
from sapflow_training.presets import TranslatorPreset
from sapflow_training.starts import load_start

_PLACEHOLDERS = {"variable": 40, "method": 32, "type": 24, "string": 16, "character": 16, "number": 16}
_SPECIALS = ("<pad>", "<s>", "</s>", "<node>", *(f"<{language}>" for language in LANGUAGES))
# The pairs are mostly small algorithms, so corpus methods teach the shapes of real code: translated word for
# word where that is enough, and otherwise copied unchanged under their own language's tag.
_CORPUS_METHODS_A_PAIR = 0.7


class Example(NamedTuple):
    source: GraphInput
    target: list[int]


class TranslationTask:
    def __init__(
        self,
        preset: TranslatorPreset,
        corpus: Path,
        train: Sequence[Path],
        valid: Sequence[Path],
        start: Checkpoint | None,
    ) -> None:
        self._corpus = [pair for pair in read_split(corpus, "train") if pair.language in LANGUAGES]
        methods = read_methods(train)
        self.checkpoint = start or _new_translator(preset, methods, self._corpus)
        self._spec: TranslationSpec = self.checkpoint.inputs
        self._vocabulary = self.checkpoint.tokenizer.get_vocab()
        self._library = {language: frozenset(names) for language, names in self._spec.library.items()}
        self._train, self._valid = self._faithful(methods), self._faithful(read_methods(valid))
        self.data = {
            "pair_files": [f"{path.parent.name}/{path.name}" for path in train],
            "pairs": sum(source.language == "csharp" for source, _ in self._train),
            "corpus_methods": len(self._corpus),
        }

    def _faithful(self, methods: Sequence[tuple[Function, Function]]) -> list[tuple[Method, Method]]:
        """Both directions of the pairs that pass the server's check; the rest are ports, not translations."""
        pairs = [(analyse(java, self._library), analyse(csharp, self._library)) for java, csharp in methods]
        pairs = [(java, csharp) for java, csharp in pairs if java.invariants == csharp.invariants]
        if not pairs:
            raise SapflowError("no pair of methods parses and keeps its names, literals and control flow")
        backwards = [(csharp, java) for java, csharp in pairs]
        return [pair for pair in pairs if not has_rectangular_array(pair[1])] + backwards

    def _example(self, source: Method, target: Method, order: random.Random) -> Example | None:
        assigned = assign_placeholders(self._spec, source.tokens, order) or {}
        source_ids = token_ids(source.tokens, assigned, self._vocabulary)
        target_ids = token_ids(target.tokens, assigned, self._vocabulary)
        if not source_ids or not target_ids or len(target_ids) >= self._spec.graph.max_tokens:
            return None
        encoded = encode_method(self._spec, source.language, source.tokens, source_ids, source.flow)
        tag = self._spec.language_tags[target.language]
        return encoded and Example(encoded, [tag, *target_ids, self._spec.graph.pieces.end])

    def _examples(self, order: random.Random) -> Iterator[Example]:
        corpus = endless(self._corpus, order)
        for pair in endless(self._train, order):
            pairs = [pair]
            if self._corpus and order.random() < _CORPUS_METHODS_A_PAIR:
                mined = next(corpus)
                if function := parse_bare(mined.language, mined.code):
                    method = analyse(function, self._library)
                    swapped = word_for_word(method, self._library)
                    pairs.append(order.choice([(method, swapped), (swapped, method)]) if swapped else (method, method))
            yield from filter(None, (self._example(*each, order) for each in pairs))

    def batches(self, size: int, order: random.Random) -> Iterator[list[Example]]:
        return by_length(self._examples(order), lambda example: example.source.length, size, order)

    def loss(self, batch: list[Example]) -> Tensor:
        model, padding = self.checkpoint.model, self._spec.graph.pieces.padding
        memory = model(**tensors(graph_arrays(self._spec.graph, [each.source for each in batch]), model))
        targets = padded((each.target for each in batch), padding, memory.keys.device)
        loss: Tensor = model.decoder.loss(memory, targets, padding)
        return loss

    def validate(self) -> dict[str, float]:
        order = random.Random(0)
        examples = sorted(
            filter(None, (self._example(*pair, order) for pair in self._valid)),
            key=lambda each: len(each.target),
        )
        return {"loss": round(torch.stack([self.loss(batch) for batch in chunks(examples, 32)]).mean().item(), 4)}


def _new_translator(
    preset: TranslatorPreset, methods: Sequence[tuple[Function, Function]], corpus: Sequence[Pair]
) -> Checkpoint:
    library = library_names(methods, preset.min_name_count)
    sample = random.Random(0).sample(corpus, min(len(corpus), 4_000))
    functions = [function for pair in methods for function in pair]
    functions += filter(None, (parse_bare(pair.language, pair.code) for pair in sample))
    syntax = Counter(token.key for each in functions for token in analyse(each, library).tokens if not token.kind)
    keywords = {keyword for name in LANGUAGES for keyword in languages()[name].keywords}
    common = {word for word, count in syntax.items() if count >= preset.min_name_count}
    words = [
        *_SPECIALS,
        *(placeholder(kind, number) for kind, count in _PLACEHOLDERS.items() for number in range(count)),
        *sorted(keywords.union(common, *library.values())),
    ]
    vocabulary = {word: index for index, word in enumerate(words)}
    spec = TranslationSpec(
        graph=GraphSpec(
            pieces=PieceSpec(padding=0, start=1, end=2, unknown=3, words_only=False),
            max_tokens=preset.max_tokens,
            max_comment_tokens=1,
            max_nodes=preset.max_nodes,
            first_token_position=1,
            node_position=0,
        ),
        placeholders=_PLACEHOLDERS,
        language_tags={language: vocabulary[f"<{language}>"] for language in LANGUAGES},
        library={language: tuple(sorted(names)) for language, names in library.items()},
    )
    start = load_start(preset.start, ())
    encoder = EncoderConfig(sizes=start.sizes, vocabulary=len(words), positions=preset.max_tokens + 1)
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="<node>"))
    decoder = replace(preset.decoder, width=start.sizes.width, heads=start.sizes.heads)
    checkpoint = Checkpoint("translator", spec, TranslatorConfig(encoder=encoder, decoder=decoder), tokenizer)
    layers = {name: weight for name, weight in start.weights.items() if name.startswith("layers.")}
    checkpoint.model.encoder.load_state_dict(layers, strict=False)
    return checkpoint

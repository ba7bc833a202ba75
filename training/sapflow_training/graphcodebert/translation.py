"""Trains the translator on faithful Java and C# pairs, with names and literals as placeholders."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace
from rapidfuzz.distance import Indel
from tokenizers import Tokenizer, models

from sapflow.encoding.graph import GraphSpec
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
from sapflow_training.batches import endless
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.graphcodebert.method_pairs import (
    LANGUAGES,
    Method,
    analyse,
    has_rectangular_array,
    library_names,
    read_methods,
)
from sapflow_training.graphcodebert.model import EncoderConfig, TranslatorConfig
from sapflow_training.graphcodebert.writing import Example, WritingTask
from sapflow_training.presets import TranslatorPreset
from sapflow_training.starts import load_start

_PLACEHOLDERS = {"variable": 40, "method": 32, "type": 24, "string": 16, "character": 16, "number": 16}
# Copying is soon learned, so a pair is drawn less often if less than this share of its tokens changes.
_TELLING_CHANGE, _LEAST_CHANCE = 0.12, 0.1
_SPECIALS = ("<pad>", "<s>", "</s>", "<node>", *(f"<{language}>" for language in LANGUAGES))


class TranslationTask(WritingTask):
    def __init__(
        self,
        preset: TranslatorPreset,
        train: Sequence[Path],
        valid: Sequence[Path],
        start: Checkpoint | None,
    ) -> None:
        methods = read_methods(train)
        self.checkpoint = start or _new_translator(preset, methods)
        self._spec: TranslationSpec = self.checkpoint.inputs
        if not self._spec.placeholders:
            raise SapflowError("the starting translator works on text; pass --as-text")
        self._vocabulary = self.checkpoint.tokenizer.get_vocab()
        self._library = {language: frozenset(names) for language, names in self._spec.library.items()}
        self._train, self._valid = self._faithful(methods), self._faithful(read_methods(valid))
        self.data = {
            "pair_files": [f"{path.parent.name}/{path.name}" for path in train],
            "pairs": len(self._train),
        }

    def _faithful(self, methods: Sequence[tuple[Function, Function]]) -> list[tuple[Method, Method]]:
        """The pairs that pass the server's check; the rest are ports, not translations."""
        pairs = [(analyse(source, self._library), analyse(target, self._library)) for source, target in methods]
        # The rules also tidy parentheses and declarations, which the model would learn to do where it must not.
        pairs = [pair for pair in pairs if pair[0].invariants == pair[1].invariants and pair[0].shape == pair[1].shape]
        if not pairs:
            raise SapflowError("no pair of methods parses and keeps its names, literals and control flow")
        return [pair for pair in pairs if pair[1].language == "java" or not has_rectangular_array(pair[1])]

    def _example(self, source: Method, target: Method, order: random.Random) -> Example | None:
        assigned = assign_placeholders(self._spec, source.tokens, order) or {}
        source_ids = token_ids(source.tokens, assigned, self._vocabulary)
        target_ids = token_ids(target.tokens, assigned, self._vocabulary)
        if not source_ids or not target_ids or len(target_ids) >= self._spec.graph.max_tokens:
            return None
        encoded = encode_method(self._spec, source.language, source.tokens, source_ids, source.flow)
        tag = self._spec.language_tags[target.language]
        return encoded and Example(encoded, [tag, *target_ids, self._spec.graph.pieces.end])

    def training_examples(self, order: random.Random) -> Iterator[Example]:
        for source, target in endless(self._train, order):
            keys = ([token.key for token in each.tokens] for each in (source, target))
            is_drawn = order.random() < _LEAST_CHANCE + (1 - Indel.normalized_similarity(*keys)) / _TELLING_CHANGE
            if is_drawn and (example := self._example(source, target, order)):
                yield example

    def validation_examples(self) -> list[Example]:
        order = random.Random(0)
        return list(filter(None, (self._example(*pair, order) for pair in self._valid)))


def _new_translator(preset: TranslatorPreset, methods: Sequence[tuple[Function, Function]]) -> Checkpoint:
    library = library_names(methods, preset.min_name_count)
    functions = [function for pair in methods for function in pair]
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

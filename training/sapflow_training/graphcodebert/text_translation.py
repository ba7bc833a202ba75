"""Trains the translator as the paper does: on the pairs as they are, piece by piece."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from sapflow.encoding.code_text import CodeText, case_marked
from sapflow.encoding.graph import GraphSpec
from sapflow.encoding.placeholders import TranslationSpec
from sapflow.errors import SapflowError
from sapflow.languages import languages
from sapflow.syntax.flow import data_flow
from sapflow.syntax.snippets import parse_loosely
from sapflow_training.batches import endless
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.corpus.pairs import read_rows
from sapflow_training.graphcodebert.method_pairs import LANGUAGES, Row
from sapflow_training.graphcodebert.model import EncoderConfig, TranslatorConfig
from sapflow_training.graphcodebert.writing import Example, WritingTask
from sapflow_training.layers import Sizes
from sapflow_training.presets import TranslatorPreset
from sapflow_training.starts import SPECIALS, Start, load_start

_VOCABULARY = 2_000
# With a small budget, longer examples come less often in proportion: they cost more, and are seldom got right.
_SHORT_TARGET = 60


class TextTranslationTask(WritingTask):
    def __init__(
        self, preset: TranslatorPreset, train: Sequence[Path], valid: Sequence[Path], start: Checkpoint | None
    ) -> None:
        rows = [row for path in train for row in read_rows(path, Row)]
        self.checkpoint = start or _new_translator(preset, rows)
        self._spec: TranslationSpec = self.checkpoint.inputs
        if self._spec.placeholders:
            raise SapflowError("the starting translator works on placeholders, not on text")
        self._text = CodeText(self.checkpoint.tokenizer, self._spec.graph)
        self._prefers_short = not preset.is_as_published
        self._train = self._encoded(rows)
        self._valid = self._encoded([row for path in valid for row in read_rows(path, Row)])
        self.data = {"pair_files": [f"{path.parent.name}/{path.name}" for path in train], "pairs": len(self._train)}

    def _encoded(self, rows: Sequence[Row]) -> list[Example]:
        examples, graph = [], self._spec.graph
        for row in rows:
            for source, target in (LANGUAGES, LANGUAGES[::-1]):
                function = parse_loosely(languages()[source], getattr(row, source))
                encoded = self._text.encode_function(function, data_flow(function))
                written = self._text.encode(getattr(row, target).strip())
                if encoded and len(written) < graph.max_tokens:
                    examples.append(Example(encoded, [self._spec.language_tags[target], *written, graph.pieces.end]))
        if not examples:
            raise SapflowError("every pair is too long for the model")
        return examples

    def training_examples(self, order: random.Random) -> Iterator[Example]:
        for each in endless(self._train, order):
            if not self._prefers_short or order.random() * len(each.target) < _SHORT_TARGET:
                yield each

    def validation_examples(self) -> list[Example]:
        return self._valid


def _from_scratch(start: Start, rows: Sequence[Row]) -> Start:
    tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    alphabet = list(map(chr, range(33, 127)))
    trainer = trainers.WordPieceTrainer(
        vocab_size=_VOCABULARY, special_tokens=list(SPECIALS), initial_alphabet=alphabet, show_progress=False
    )
    tokenizer.train_from_iterator(
        map(case_marked, chain.from_iterable((row.java, row.csharp) for row in rows)), trainer
    )
    return start._replace(tokenizer=tokenizer)


def text_model(start: Start, decoder: Sizes, max_tokens: int, max_nodes: int) -> tuple[GraphSpec, TranslatorConfig]:
    """An encoder-decoder that reads and writes in the start's vocabulary."""
    if start.weights and not start.is_roberta:
        raise SapflowError("the start is not a RoBERTa, so its tokenizer would lose case and spacing")
    graph = GraphSpec(
        pieces=replace(start.pieces, words_only=False),
        max_tokens=max_tokens,
        max_comment_tokens=0,
        max_nodes=max_nodes,
        first_token_position=2,
        node_position=0,
    )
    encoder = EncoderConfig(
        sizes=start.sizes,
        vocabulary=len(start.weights["words.weight"]) if start.weights else start.tokenizer.get_vocab_size(),
        positions=start.positions if start.weights else max_tokens + 2,
    )
    decoder = replace(decoder, width=start.sizes.width, heads=start.sizes.heads)
    return graph, TranslatorConfig(encoder=encoder, decoder=decoder)


def _new_translator(preset: TranslatorPreset, rows: Sequence[Row]) -> Checkpoint:
    start = load_start(preset.start, ())
    start = start if start.weights else _from_scratch(start, rows)
    graph, config = text_model(start, preset.decoder, preset.max_tokens, preset.max_nodes)
    text = CodeText(start.tokenizer, graph)
    spec = TranslationSpec(
        graph=graph, placeholders={}, language_tags={each: text.encode(each)[0] for each in LANGUAGES}, library={}
    )
    checkpoint = Checkpoint("translator", spec, replace(config, can_copy=not preset.is_as_published), start.tokenizer)
    checkpoint.model.encoder.load_state_dict(start.weights, strict=bool(start.weights))
    return checkpoint

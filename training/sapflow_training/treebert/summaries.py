"""Trains TreeBERT to write the first sentence of a function's doc."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from msgspec.structs import replace
from torch import Tensor

from sapflow.encoding.paths import OWNER, UNKNOWN_TYPE, PathInput, PathSpec, encode_paths, path_arrays
from sapflow.encoding.pieces import Pieces
from sapflow.syntax.leaves import walk
from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words
from sapflow_training.batches import by_length, chunks, endless, padded, tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.corpus.pairs import Corpus, Pair
from sapflow_training.presets import SummariserPreset
from sapflow_training.starts import load_start, pruned
from sapflow_training.treebert.model import TreeConfig

_MAX_OUTPUT, _HEIGHT = 32, 16
_SAMPLE_FOR_VOCABULARIES, _VALIDATION_PAIRS = 20_000, 1_000
_SHARE_OF_PROJECTS_FOR_GENERAL = 0.4
_ASIDE = re.compile(r"\s+\([^()]*\)|\(\)|[`+]")
_OPENER = re.compile(
    r"^(?:this (?:method|function)(?: will)?|(?:a )?(?:helper|utility) (?:method|function) (?:to|that|which)) ",
    re.IGNORECASE,
)


class Example(NamedTuple):
    source: PathInput
    target: list[int]


def target_sentence(pair: Pair) -> str:
    """The summary in one style for all languages: no asides, and no leading name as Go's docs have."""
    sentence = re.sub(rf"^{re.escape(pair.name)}(?:\(\))?(?: [-:]+|:)? (?=\w+s\b)", "", pair.summary)
    return _OPENER.sub("", _ASIDE.sub("", sentence)).rstrip(".:;, ")


class SummaryTask:
    def __init__(self, preset: SummariserPreset, corpus: Corpus, start: Checkpoint | None) -> None:
        self._train, self._valid = corpus.train, corpus.validation_sample(_VALIDATION_PAIRS)
        self.checkpoint = start or _new_summariser(preset, self._train)
        self.checkpoint.inputs = replace(self.checkpoint.inputs, general_words=_general_words(self._train))
        self._spec: PathSpec = self.checkpoint.inputs
        self._pieces = Pieces(self.checkpoint.tokenizer, self._spec.pieces)
        self.data = corpus.describe()

    def _example(self, pair: Pair) -> Example | None:
        words = self._pieces.of_prose(target_sentence(pair))
        if len(words) > self._spec.max_output - 2 or (function := pair.parse()) is None:
            return None
        target = [self._spec.tag_for(pair.language), *words, self._spec.pieces.end]
        return Example(encode_paths(self._spec, self._pieces, function, pair.owners), target)

    def batches(self, size: int, order: random.Random) -> Iterator[list[Example]]:
        examples = filter(None, map(self._example, endless(self._train, order)))
        return by_length(examples, lambda example: example.source.length, size, order)

    def loss(self, batch: list[Example]) -> Tensor:
        model, padding = self.checkpoint.model, self._spec.pieces.padding
        memory = model(**tensors(path_arrays(self._spec, [each.source for each in batch]), model))
        loss: Tensor = model.decoder.loss(
            memory, padded((each.target for each in batch), padding, memory.keys.device), padding
        )
        return loss

    def validate(self) -> dict[str, float]:
        examples = sorted(filter(None, map(self._example, self._valid)), key=lambda each: each.source.length)
        return {"loss": round(torch.stack([self.loss(batch) for batch in chunks(examples, 32)]).mean().item(), 4)}


def _general_words(pairs: Sequence[Pair]) -> str:
    """Stems that many projects' summaries use although the function does not."""
    users: dict[str, set[str]] = defaultdict(set)
    for pair in random.Random(0).sample(pairs, min(len(pairs), 2 * _SAMPLE_FOR_VOCABULARIES)):
        in_code = set(map(stem, set(split_words(" ".join((*pair.owners, pair.code))))))
        for word in set(map(stem, split_words(target_sentence(pair)))) - in_code:
            users[word].add(pair.repository)
    needed = _SHARE_OF_PROJECTS_FOR_GENERAL * len({pair.repository for pair in pairs})
    return " ".join(sorted(word for word, repositories in users.items() if len(repositories) >= needed))


def _new_summariser(preset: SummariserPreset, pairs: Sequence[Pair]) -> Checkpoint:
    sample = random.Random(0).sample(pairs, min(len(pairs), _SAMPLE_FOR_VOCABULARIES))
    texts = [f"{pair.summary} {pair.code[:400]}" for pair in sample]
    tags = {language: f"[{language}]" for language in sorted({pair.language for pair in pairs})}
    start = pruned(load_start(preset.start, texts, preset.max_vocabulary), texts, preset.max_vocabulary, tags.values())
    functions = filter(None, (pair.parse() for pair in sample))
    kinds = Counter(kind for function in functions for kind in {node.type for node, _, _ in walk(function)})
    common = sorted({OWNER, *(kind for kind, count in kinds.items() if count >= 3)})
    spec = PathSpec(
        pieces=start.pieces,
        max_paths=preset.max_paths,
        path_nodes=preset.path_nodes,
        pieces_per_path=preset.pieces_per_path,
        height=_HEIGHT,
        max_output=_MAX_OUTPUT,
        node_types={kind: index for index, kind in enumerate(common, UNKNOWN_TYPE + 1)},
        language_tags={language: start.tokenizer.get_vocab()[tag] for language, tag in tags.items()},
    )
    config = TreeConfig(
        encoder=start.sizes,
        decoder=replace(start.sizes, layers=preset.decoder_layers, norm_epsilon=1e-5),
        vocabulary=start.tokenizer.get_vocab_size(),
        padding=spec.pieces.padding,
        node_types=UNKNOWN_TYPE + 1 + len(common),
        node_width=preset.node_width,
        path_nodes=preset.path_nodes,
        height=_HEIGHT,
        positions=preset.max_paths * preset.is_ordered,
        max_output=_MAX_OUTPUT,
    )
    checkpoint = Checkpoint("summariser", spec, config, start.tokenizer)
    if start.weights:
        positions = start.weights["positions.weight"][: preset.max_paths]
        checkpoint.model.encoder.load_state_dict({**start.weights, "positions.weight": positions}, strict=False)
    return checkpoint

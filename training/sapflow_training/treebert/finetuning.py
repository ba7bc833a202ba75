"""Fine-tunes TreeBERT to write a function's first doc sentence, its name, or both."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from msgspec.structs import replace
from torch import Tensor

from sapflow.encoding.paths import PathInput, PathSpec, encode_paths, path_arrays
from sapflow.encoding.pieces import Pieces
from sapflow_training.batches import by_length, chunks, mixed_languages, padded, tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.corpus.pairs import Corpus, Pair
from sapflow_training.presets import TreePreset
from sapflow_training.treebert.sentences import general_words, stems_beyond_the_code, target_sentence
from sapflow_training.treebert.starting import new_tree, under_head

_VALIDATION_PAIRS = 1_000
_MAX_SENTENCE_PIECES, _MAX_NAME_PIECES = 24, 10
_UNDOCUMENTED_SHARE = 0.2
# How often a sentence is learned from, by how many of its words the code gives no hint of. Those teach inventing.
_CHANCE_BY_UNHINTED_WORDS = (1.0, 1.0, 0.5, 0.2, 0.08)


class Example(NamedTuple):
    source: PathInput
    # Each starts with its tag, and holds nothing else if it is not to be learned.
    sentence: list[int]
    name: list[int]


class FinetuningTask:
    def __init__(
        self,
        preset: TreePreset,
        corpus: Corpus,
        undocumented: Sequence[Pair],
        start: Checkpoint | None,
        outputs: tuple[str, ...],
    ) -> None:
        self._train, self._valid = corpus.train, corpus.validation_sample(_VALIDATION_PAIRS)
        self._undocumented = undocumented if "names" in outputs else ()
        self._prefers_hinted = not preset.is_as_published and "docs" in outputs
        self.checkpoint = under_head("summariser", start or new_tree("summariser", preset, self._train))
        self.checkpoint.inputs = replace(
            self.checkpoint.inputs, general_words=general_words(self._train), outputs=outputs
        )
        self._spec: PathSpec = self.checkpoint.inputs
        self._pieces = Pieces(self.checkpoint.tokenizer, self._spec.pieces)
        self.data = {**corpus.describe(), "outputs": list(outputs), "undocumented_functions": len(self._undocumented)}

    def _example(self, pair: Pair) -> Example | None:
        if (function := pair.parse()) is None:
            return None
        spec, source = self._spec, encode_paths(self._spec, self._pieces, function, pair.owners)
        sentence, name = [spec.tag_for(pair.language)], [spec.placeholder]
        words = self._pieces.of_prose(target_sentence(pair)) if "docs" in spec.outputs else ()
        if 0 < len(words) <= min(_MAX_SENTENCE_PIECES, spec.max_output - 2):
            sentence += [*words, spec.pieces.end]
        if source.name_paths and 0 < len(words := self._pieces.of_token(pair.name)) <= _MAX_NAME_PIECES:
            name += [*words, spec.pieces.end]
        return Example(source, sentence, name) if sentence[1:] or name[1:] else None

    def _pairs(self, order: random.Random) -> Iterator[Pair]:
        general, undocumented = set(self._spec.general_words.split()), mixed_languages(self._undocumented, order)
        for pair in mixed_languages(self._train, order):
            unhinted = len(stems_beyond_the_code(pair) - general) if self._prefers_hinted else 0
            if order.random() < _CHANCE_BY_UNHINTED_WORDS[: unhinted + 1][-1]:
                yield pair
                if self._undocumented and order.random() < _UNDOCUMENTED_SHARE / (1 - _UNDOCUMENTED_SHARE):
                    yield next(undocumented)

    def batches(self, size: int, order: random.Random) -> Iterator[list[Example]]:
        examples = filter(None, map(self._example, self._pairs(order)))
        return by_length(examples, lambda example: example.source.length, size, order)

    def _surprises(self, batch: list[Example]) -> dict[str, Tensor]:
        model, padding = self.checkpoint.model, self._spec.pieces.padding
        batch = sorted(batch, key=lambda each: not each.sentence[1:])
        inputs = tensors(path_arrays(self._spec, [each.source for each in batch]), model)
        memory, surprises = model(**inputs), {}
        jobs = {}
        if sentences := [each.sentence for each in batch if each.sentence[1:]]:
            jobs["docs"] = sentences, memory.first(len(sentences))
        if any(each.name[1:] for each in batch):
            jobs["names"] = [each.name for each in batch], memory._replace(is_real=memory.is_real & ~inputs["is_name"])
        for output, (rows, seen) in jobs.items():
            targets = padded(rows, padding, memory.keys.device)
            states = model.decoder.read(targets[:, :-1], seen)[0]
            surprises[output] = model.decoder.surprise(states, seen, targets[:, 1:], padding)
        return surprises

    def loss(self, batch: list[Example]) -> Tensor:
        return torch.cat(list(self._surprises(batch).values())).mean()

    def validate(self) -> dict[str, float]:
        examples = sorted(filter(None, map(self._example, self._valid)), key=lambda each: each.source.length)
        batches = [self._surprises(batch) for batch in chunks(examples, 32)]
        by_output = {
            f"{output} loss": torch.cat(found)
            for output in self._spec.outputs
            if (found := [batch[output] for batch in batches if output in batch])
        }
        losses = {"loss": torch.cat(list(by_output.values())), **by_output}
        return {name: round(each.mean().item(), 4) for name, each in losses.items()}

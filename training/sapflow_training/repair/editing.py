"""Trains the model that predicts edits, on Bugs2Fix's commits and on injected bugs."""

import math
import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import replace
from tokenizers import Tokenizer, models
from torch import Tensor
from torch.nn import functional

from sapflow.encoding.graph import GraphSpec
from sapflow.encoding.pieces import PieceSpec
from sapflow.encoding.repair.clues import CLUES_VERSION
from sapflow.encoding.repair.inputs import RepairSpec, Window, WindowEncoder, span_token, window_arrays
from sapflow.encoding.repair.method import Method
from sapflow.encoding.repair.surroundings import NOWHERE, Surroundings
from sapflow.errors import SapflowError
from sapflow.languages import languages
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function
from sapflow_training.batches import by_length, chunks, endless, padded, tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.graphcodebert.model import EncoderConfig, TranslatorConfig
from sapflow_training.presets import RepairPreset
from sapflow_training.repair.bugs import WORDS, Injector, fix_of, with_bugs
from sapflow_training.repair.bugs2fix import Commit, Commits, idioms_of, one_edit, read_abstract
from sapflow_training.repair.model import Reading, RepairConfig
from sapflow_training.repair.sound_code import SoundCode
from sapflow_training.starts import load_start

_SPECIALS = ("<pad>", "<s>", "</s>", "<unk>")
_PLACEHOLDERS = {"VAR": 48, "METHOD": 40, "TYPE": 32, "STRING": 24, "CHAR": 24, "INT": 24, "FLOAT": 12}
_SYNTAX = "-> :: @ << >> >>> <<= >>= >>>= ^= %= ~ ...".split()
# A fix that writes more than this is almost never guessed, and would only blur where the others are.
_MAX_WRITTEN = 8
# Several bugs in a method teach several things for the price of one reading.
_MAX_BUGS, _TOKENS_A_BUG = 4, 45
# The commits are few, so they are told fewer clues, which are what a model would know them by.
_COMMIT_CLUE_DROPOUT = 0.25
# Running one past the end is a common slip, but few methods have room for it, so those come more often.
_LAST_INDEX, _REPEATS_FOR_A_LAST_INDEX = re.compile(rb"(?:length|size)(?:\(\))? ?- ?1 ?[\])]"), 10
_VALIDATION_METHODS = 600


class Fix(NamedTuple):
    first_slot: int
    stop_slot: int
    ids: tuple[int, ...]


class Example(NamedTuple):
    window: Window
    fixes: list[Fix]


class EditingTask:
    def __init__(self, preset: RepairPreset, commits: Commits, code: SoundCode, start: Checkpoint | None) -> None:
        self.checkpoint = start or _new_editor(preset, commits.train)
        self._spec: RepairSpec = self.checkpoint.inputs
        if not self._spec.clue_rows:
            raise SapflowError("the starting model writes whole methods; pass --preset paper")
        self._encoder = WindowEncoder(self._spec, self.checkpoint.tokenizer.get_vocab())
        self._preset, self._code = preset, code
        self._commits = list(filter(None, map(self._commit, commits.train)))
        if not self._commits:
            raise SapflowError("no pair has a fix short enough to learn")
        self._held_back = list(map(self._commit, commits.valid))
        order = random.Random(0)
        injected = (self._injected(*each, order, 1) for data in code.valid for each in code.methods(data, order))
        self._valid = list(islice((each for each in injected if each and each.fixes), _VALIDATION_METHODS))
        self.data = {"pairs": len(self._commits), "java_files": len(code.train), "repositories": len(code.repositories)}

    def _commit(self, commit: Commit) -> Example | None:
        method = read_abstract(commit.buggy)
        edit = one_edit(method.texts, commit.fixed.split())
        if len(edit.texts) > _MAX_WRITTEN or len(method.tokens) > self._encoder.size:
            return None
        (window,) = self._encoder.windows(method, NOWHERE, [0], is_abstract=True)
        return Example(window, [Fix(edit.first + 1, edit.stop + 1, self._ids(edit.texts))])

    def _ids(self, words: Sequence[str]) -> tuple[int, ...]:
        return tuple(self._encoder.vocabulary.get(word, self._spec.graph.pieces.unknown) for word in words)

    def _injected(
        self, function: Function, around: Surroundings, order: random.Random, count: int | None = None
    ) -> Example | None:
        sound, size = Method(function, around.fields), self._encoder.size
        first = order.randint(0, max(0, len(sound.tokens) - size))
        if count is None:
            rate = 0.35 + min(size, len(sound.tokens)) / _TOKENS_A_BUG
            count = sum(order.random() < 1 - math.exp(-rate / _MAX_BUGS * 1.3) for _ in range(_MAX_BUGS))
        bugs = Injector(sound, around, order).bugs(count, within=range(first, first + size - 8))
        text, spans = with_bugs(sound, bugs)
        if not (changed := parse_function(function.language, text) if bugs else function):
            return None
        buggy = Method(changed, around.fields) if bugs else sound
        (window,) = self._encoder.windows(buggy, around, [first])
        assert window.abstraction
        fixes = []
        for bug, span in zip(bugs, spans, strict=True):
            start, stop, tokens = fix_of(bug, span, sound, buggy)
            words = [window.abstraction.abstract(each.text, each.category) for each in tokens]
            fixes.append(Fix(start - first + 1, stop - first + 1, self._ids(words)))
        is_inside = all(0 < each.first_slot <= each.stop_slot <= window.stop - first + 1 for each in fixes)
        return Example(window._replace(abstraction=None), fixes) if is_inside else None

    def _injected_stream(self, order: random.Random) -> Iterator[Example]:
        """Shuffled in a pool, since the methods of a file come together."""
        pool: list[Example] = []
        for data in endless(self._code.train, order):
            for function, around in self._code.methods(data, order):
                repeats = _REPEATS_FOR_A_LAST_INDEX if _LAST_INDEX.search(function.source) else 1
                for example in filter(None, [self._injected(function, around, order) for _ in range(repeats)]):
                    pool.insert(order.randint(0, len(pool)), example)
                    if len(pool) > self._preset.shuffled_together:
                        yield pool.pop(order.randrange(len(pool)))

    def _commit_stream(self, order: random.Random) -> Iterator[Example]:
        noise = np.random.default_rng(order.getrandbits(32))
        for window, fixes in endless(self._commits, order):
            is_kept = noise.random(window.clues.shape) > _COMMIT_CLUE_DROPOUT
            is_kept[:, 0] = True
            yield Example(window._replace(clues=window.clues * is_kept), fixes)

    def batches(self, size: int, order: random.Random) -> Iterator[list[Example]]:
        commits, injected = (
            by_length(stream(order), _length, size, order) for stream in (self._commit_stream, self._injected_stream)
        )
        while True:
            yield next(injected if self._code.train and order.random() > self._preset.commit_share else commits)

    def _read(self, batch: Sequence[Example]) -> tuple[Reading, Tensor, Tensor]:
        """Also each example's spans [batch, fixes, 2] and the decoder's targets [batch * fixes, length]."""
        model, pieces = self.checkpoint.model, self._spec.graph.pieces
        reading: Reading = model(**tensors(window_arrays(self._spec, [each.window for each in batch]), model))
        most, vocabulary = max(1, *(len(each.fixes) for each in batch)), len(self._encoder.vocabulary)
        fixes = [fix for each in batch for fix in (*each.fixes, *[Fix(0, 0, ())] * (most - len(each.fixes)))]
        rows = (
            [span_token(vocabulary, *each[:2]), *each.ids, pieces.end if each[0] else pieces.padding] for each in fixes
        )
        spans = torch.tensor([each[:2] for each in fixes], device=reading.starts.device).reshape(len(batch), most, 2)
        return reading, spans, padded(rows, pieces.padding, spans.device)

    def loss(self, batch: list[Example]) -> Tensor:
        (memory, starts, stops), spans, targets = self._read(batch)
        decoder, firsts = self.checkpoint.model.decoder, spans[..., 0]
        is_start = torch.zeros_like(starts).scatter(1, firsts, (firsts > 0).float())
        finding = functional.binary_cross_entropy_with_logits(starts, is_start, memory.is_real.float(), reduction="sum")
        ending = -(stops.flatten(1).gather(1, firsts * stops.shape[2] + spans[..., 1]) * (firsts > 0)).sum()
        states = decoder.read(targets[:, :-1], memory)[0].unflatten(0, (len(batch), -1)).flatten(1, 2)
        writing = decoder.surprise(
            states, memory, targets[:, 1:].reshape(len(batch), -1), self._spec.graph.pieces.padding
        )
        total: Tensor = (finding + ending + writing.sum()) / len(batch)
        return total

    def _mended(self, examples: Sequence[Example]) -> int:
        """How many get their one fix by the likeliest choice at every step."""
        count = 0
        for batch in chunks(sorted(examples, key=_length), 32):
            (memory, starts, stops), spans, targets = self._read(batch)
            best = (functional.logsigmoid(starts).masked_fill(~memory.is_real, -1e4)[..., None] + stops).flatten(1)
            is_found = best.argmax(1) == spans[:, 0, 0] * stops.shape[2] + spans[:, 0, 1]
            written = self.checkpoint.model.decoder(targets[:, :-1], memory)[0].argmax(2)
            is_right = (written == targets[:, 1:]) | (targets[:, 1:] == self._spec.graph.pieces.padding)
            count += int((is_found & is_right.all(1)).sum())
        return count

    def validate(self) -> dict[str, float]:
        commits = self._mended(list(filter(None, self._held_back))) / max(1, len(self._held_back))
        injected = self._mended(self._valid) / max(1, len(self._valid))
        figures = {"mended": (commits + injected) / 2, "commits_mended": commits, "injected_mended": injected}
        return {name: round(figure, 4) for name, figure in figures.items()}


def _length(example: Example) -> int:
    return len(example.window.ids)


def _new_editor(preset: RepairPreset, commits: Sequence[Commit]) -> Checkpoint:
    idioms = sorted(idioms_of(commits).union(WORDS, _SYNTAX, languages()["java"].keywords))
    numbered = (f"{kind}_{number + 1}" for kind, count in _PLACEHOLDERS.items() for number in range(count))
    vocabulary = {word: index for index, word in enumerate((*_SPECIALS, *numbered, *idioms))}
    graph = GraphSpec(
        pieces=PieceSpec(padding=0, start=1, end=2, unknown=3, words_only=False),
        max_tokens=preset.max_tokens,
        max_comment_tokens=0,
        max_nodes=0,
        first_token_position=0,
        node_position=0,
    )
    spec = RepairSpec(
        graph=graph,
        idioms=tuple(idioms),
        clue_rows=preset.clue_rows,
        clues_version=CLUES_VERSION,
        threshold=preset.threshold,
    )
    start = load_start(preset.start, ())
    translator = TranslatorConfig(
        encoder=EncoderConfig(sizes=start.sizes, vocabulary=len(vocabulary), positions=preset.max_tokens),
        decoder=replace(preset.decoder, width=start.sizes.width, heads=start.sizes.heads),
    )
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="<unk>"))
    checkpoint = Checkpoint("repair", spec, RepairConfig(translator=translator, clue_rows=preset.clue_rows), tokenizer)
    layers = {name: weight for name, weight in start.weights.items() if name.startswith("layers.")}
    checkpoint.model.encoder.load_state_dict(layers, strict=False)
    return checkpoint

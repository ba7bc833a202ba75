"""Trains the paper's clone-pair head on BigCloneBench, as CodeXGLUE lays it out."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import torch
from msgspec import Struct
from torch import Tensor
from torch.nn import functional

from sapflow.encoding.graph import GraphInput, encode_function, encode_passage
from sapflow.encoding.pieces import Pieces
from sapflow.errors import SapflowError
from sapflow.languages import languages
from sapflow.syntax.flow import data_flow
from sapflow.syntax.snippets import parse_function
from sapflow_training.batches import chunks, endless
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.corpus.pairs import read_rows
from sapflow_training.graphcodebert.encoders import embed, encoder_for
from sapflow_training.presets import EncoderPreset

_VOTING_ROUNDS = 8


class _Function(Struct):
    idx: str | int
    func: str


class Labelled(NamedTuple):
    one: str
    other: str
    is_clone: bool


def read_labelled(path: Path) -> list[Labelled]:
    try:
        rows = (line.split() for line in path.read_text("utf-8-sig").splitlines() if line.strip())
        return [Labelled(one, other, bool(int(label))) for one, other, label in rows]
    except ValueError as error:
        raise SapflowError(f"{path}: each line must hold two ids and a label of 0 or 1") from error


def purposes(pairs: Sequence[Labelled]) -> dict[str, str]:
    """Clones here are methods with one purpose. Each takes the purpose that its labelled partners vote for."""
    partners: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for one, other, is_clone in pairs:
        partners[one].append((other, 1 if is_clone else -1))
        partners[other].append((one, 1 if is_clone else -1))
    purpose = {each: each for each in partners}
    for _ in range(_VOTING_ROUNDS):
        sizes = Counter(purpose.values())
        for each, voters in partners.items():
            votes: Counter[str] = Counter()
            for other, vote in voters:
                votes[purpose[other]] += vote
            best = max(votes, key=lambda candidate: (votes[candidate], sizes[candidate]))
            purpose[each] = best if votes[best] > 0 else purpose[each]
    return purpose


class ClonePairTask:
    def __init__(
        self, preset: EncoderPreset, functions: Path, train: Path, valid: Path, start: Checkpoint | None
    ) -> None:
        self._code = {str(row.idx): row.func for row in read_rows(functions, _Function)}
        self._train, self._valid = self.read(train), self.read(valid)
        self._is_augmented = preset.is_augmented
        self.checkpoint = encoder_for("clone-pair", preset, start, self._code.values())
        self._pieces = Pieces(self.checkpoint.tokenizer, self.checkpoint.inputs.pieces)
        self._encoded = cache(self._encode)
        self.data = {"pair_file": f"{train.parent.name}/{train.name}", "pairs": len(self._train)}

    def read(self, path: Path) -> list[Labelled]:
        pairs = read_labelled(path)
        if unknown := {each for pair in pairs for each in pair[:2]} - self._code.keys():
            raise SapflowError(f"{path} names the function {min(unknown)}, which the functions file lacks")
        if not pairs:
            raise SapflowError(f"{path} is empty")
        return pairs

    def _encode(self, name: str) -> GraphInput:
        spec, code = self.checkpoint.inputs, self._code[name]
        if function := parse_function(languages()["java"], code):
            return encode_function(spec, self._pieces, function, data_flow(function), "")
        return encode_passage(spec, self._pieces, code, "")

    def batches(self, size: int, order: random.Random) -> Iterator[list[Labelled]]:
        """Encoding is the cost, so an augmented batch is `size` functions and every pair that they make."""
        if not self._is_augmented:
            return chunks(endless(self._train, order), size)
        purpose = purposes(self._train)
        return (
            [Labelled(one, other, purpose[one] == purpose[other]) for one, other in permutations(names, 2)]
            for names in chunks(endless(sorted(purpose), order), size)
        )

    def _scores(self, pairs: Sequence[Labelled]) -> tuple[Tensor, Tensor]:
        rows = {name: row for row, name in enumerate(sorted({name for pair in pairs for name in pair[:2]}))}
        states = embed(self.checkpoint, list(map(self._encoded, rows)))
        ones, others, labels = torch.tensor([(rows[one], rows[other], label) for one, other, label in pairs]).T
        return self.checkpoint.model.pair_scores(states[ones], states[others]), labels.to(states.device)

    def loss(self, batch: list[Labelled]) -> Tensor:
        return functional.cross_entropy(*self._scores(batch))

    def score(self, pairs: Sequence[Labelled]) -> dict[str, float]:
        """Binary, at the paper's threshold of 0.5."""
        scores, labels = self._scores(pairs)
        said = scores.argmax(1)
        right, found, true = (int(each.sum()) for each in (said * labels, said, labels))
        figures = {
            "f1": 2 * right / (found + true or 1),
            "precision": right / (found or 1),
            "recall": right / (true or 1),
        }
        return {name: round(figure, 4) for name, figure in figures.items()}

    def validate(self) -> dict[str, float]:
        return self.score(self._valid)

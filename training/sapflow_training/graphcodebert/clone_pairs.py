"""Trains the paper's clone-pair head on BigCloneBench, as CodeXGLUE lays it out."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
from sapflow_training.metrics import precision_and_recall
from sapflow_training.presets import EncoderPreset

_VOTING_ROUNDS = 8
_PAIRS_A_PASS = 8_192


class _Function(Struct):
    idx: str | int
    func: str


class Labelled(NamedTuple):
    one: str
    other: str
    is_clone: bool


def read_functions(path: Path) -> dict[str, str]:
    return {str(row.idx): row.func for row in read_rows(path, _Function)}


def read_labelled(path: Path, code: Mapping[str, str]) -> list[Labelled]:
    try:
        rows = (line.split() for line in path.read_text("utf-8-sig").splitlines() if line.strip())
        pairs = [Labelled(one, other, bool(int(label))) for one, other, label in rows]
    except ValueError as error:
        raise SapflowError(f"{path}: each line must hold two ids and a label of 0 or 1") from error
    if unknown := {each for pair in pairs for each in pair[:2]} - code.keys():
        raise SapflowError(f"{path} names the function {min(unknown)}, which the functions file lacks")
    if not pairs:
        raise SapflowError(f"{path} is empty")
    return pairs


def clone_scores(verdicts: Sequence[bool], pairs: Sequence[Labelled]) -> dict[str, float]:
    right = sum(said and pair.is_clone for said, pair in zip(verdicts, pairs, strict=True))
    return precision_and_recall(right, sum(verdicts), sum(pair.is_clone for pair in pairs))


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


class PairJudge:
    def __init__(self, checkpoint: Checkpoint, code: Mapping[str, str]) -> None:
        self._checkpoint, self._code = checkpoint, code
        self._pieces = Pieces(checkpoint.tokenizer, checkpoint.inputs.pieces)
        self._encoded = cache(self._encode)

    def _encode(self, name: str) -> GraphInput:
        spec, code = self._checkpoint.inputs, self._code[name]
        if function := parse_function(languages()["java"], code):
            return encode_function(spec, self._pieces, function, data_flow(function), "")
        return encode_passage(spec, self._pieces, code, "")

    def logits(self, pairs: Sequence[Labelled]) -> Tensor:
        rows = {name: row for row, name in enumerate(sorted({name for pair in pairs for name in pair[:2]}))}
        states = embed(self._checkpoint, list(map(self._encoded, rows)))
        indices = torch.tensor([(rows[one], rows[other]) for one, other, _ in pairs]).split(_PAIRS_A_PASS)
        return torch.cat([self._checkpoint.model.pair_scores(*states[some.T]) for some in indices])

    def verdicts(self, pairs: Sequence[Labelled]) -> list[bool]:
        """At the paper's threshold of 0.5."""
        return self.logits(pairs).argmax(1).bool().tolist()


class ClonePairTask:
    def __init__(
        self, preset: EncoderPreset, functions: Path, train: Path, valid: Path, start: Checkpoint | None
    ) -> None:
        self._code = read_functions(functions)
        self._train, self._valid = self.read(train), self.read(valid)
        self._is_augmented = preset.is_augmented
        self.checkpoint = encoder_for("clone-pair", preset, start, self._code.values())
        self._judge = PairJudge(self.checkpoint, self._code)
        self.data = {"pair_file": f"{train.parent.name}/{train.name}", "pairs": len(self._train)}

    def read(self, path: Path) -> list[Labelled]:
        return read_labelled(path, self._code)

    def batches(self, size: int, order: random.Random) -> Iterator[list[Labelled]]:
        """Encoding is the cost, so an augmented batch is `size` functions and every pair that they make."""
        if not self._is_augmented:
            return chunks(endless(self._train, order), size)
        purpose = purposes(self._train)
        return (
            [Labelled(one, other, purpose[one] == purpose[other]) for one, other in permutations(names, 2)]
            for names in chunks(endless(sorted(purpose), order), size)
        )

    def loss(self, batch: list[Labelled]) -> Tensor:
        logits = self._judge.logits(batch)
        return functional.cross_entropy(logits, torch.tensor([int(pair.is_clone) for pair in batch]).to(logits.device))

    def score(self, pairs: Sequence[Labelled]) -> dict[str, float]:
        """From 0 to 1, as the history of a run has it."""
        return {name: round(each / 100, 4) for name, each in clone_scores(self._judge.verdicts(pairs), pairs).items()}

    def validate(self) -> dict[str, float]:
        return self.score(self._valid)

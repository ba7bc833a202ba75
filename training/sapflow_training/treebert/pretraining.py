"""TreeBERT's pre-training: tree masked language modelling (TMLM) and node order prediction (NOP)."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from sapflow.encoding.paths import UNKNOWN_TYPE, PathInput, PathSpec, encode_paths, path_arrays
from sapflow.encoding.pieces import Ids, Pieces
from sapflow_training.batches import by_length, chunks, mixed_languages, padded, tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.corpus.pairs import Corpus, Pair
from sapflow_training.presets import TreePreset
from sapflow_training.starts import special_ids
from sapflow_training.treebert.starting import MASKED, new_tree, under_head

# The paper's alpha, and what it leaves.
OBJECTIVES = {"tmlm": 0.75, "nop": 0.25}
_VALIDATION_PAIRS = 500

Path = tuple[int, ...]


class Example(NamedTuple):
    source: PathInput
    # Both have the language tag first. `shown` ends in [CLS], and `code` in the end token.
    shown: list[int]
    code: list[int]
    is_disordered: bool


def level_weights(length: int) -> list[float]:
    """How likely each level of a path is to be masked, from the root down."""
    weights = [math.exp(level - length) for level in range(1, length + 1)]
    return [each / sum(weights) for each in weights]


def levels_to_mask(length: int, rate: float, order: random.Random) -> list[int]:
    """`rate` of the path on average, drawn by weight without replacement."""
    weights, drawn = level_weights(length), []
    for _ in range(min(length, int(length * rate + order.random()))):
        drawn += order.choices(range(length), weights)
        weights[drawn[-1]] = 0
    return drawn


def _retyped(source: PathInput, changes: dict[Path, dict[int, int]]) -> PathInput:
    """Gives places on paths other types. Each gets a node of its own, since other paths run through the old one."""
    types, originals = list(source.types), list(range(len(source.types)))
    changed: dict[Path, Path] = {}
    for path, new_types in changes.items():
        nodes = list(path)
        for place, kind in new_types.items():
            nodes[place] = len(types)
            types.append(kind)
            originals.append(path[place])
        changed[path] = tuple(nodes)
    paths = [changed.get(path, path) for path in source.paths]
    return source._replace(types=types, coefficients=source.coefficients[np.array(originals)], paths=paths)


def masked(
    source: PathInput, rate: float, mask_type: int, mask: int, order: random.Random
) -> tuple[PathInput, set[int]]:
    """Also returns the leaves whose values are now hidden."""
    changes = {}
    for path in dict.fromkeys(source.paths):
        padding = path.count(0)
        changes[path] = {padding + level: mask_type for level in levels_to_mask(len(path) - padding, rate, order)}
    hidden = {path[-1] for path, places in changes.items() if len(path) - 1 in places}
    values = [(mask,) if path[-1] in hidden else value for path, value in zip(source.paths, source.values, strict=True)]
    return _retyped(source._replace(values=values), changes), hidden


def disordered(source: PathInput, order: random.Random) -> PathInput | None:
    """Two inner nodes of one path change places. None if the drawn path has no two that differ."""
    path = order.choice(source.paths)
    types = {place: source.types[node] for place, node in enumerate(path[:-1]) if node}
    if not (swaps := [(one, other) for one, other in combinations(types, 2) if types[one] != types[other]]):
        return None
    one, other = order.choice(swaps)
    return _retyped(source, {path: {one: types[other], other: types[one]}})


def shown_to_decoder(tokens: Sequence[tuple[int, Ids]], hidden: set[int], mask: int) -> list[int]:
    """The decoder sees just the values that the encoder does not, so it must read the rest from the tree."""
    return [piece if node in hidden else mask for node, pieces in tokens for piece in pieces]


class TreePretrainingTask:
    def __init__(self, preset: TreePreset, corpus: Corpus, start: Checkpoint | None, objectives: Sequence[str]) -> None:
        self._train, self._valid = corpus.train, corpus.validation_sample(_VALIDATION_PAIRS)
        self._objectives, self._mask_rate = objectives, preset.mask_rate
        self.checkpoint = under_head("pretrained-tree", start or new_tree("pretrained-tree", preset, self._train))
        self.checkpoint.inputs = replace(self.checkpoint.inputs, outputs=())
        self._spec: PathSpec = self.checkpoint.inputs
        self._pieces = Pieces(self.checkpoint.tokenizer, self._spec.pieces)
        self._mask = special_ids(self.checkpoint.tokenizer)[-1]
        self._max_code = min(preset.max_code_tokens, self.checkpoint.architecture.max_output - 2)
        self.data = {**corpus.describe(), "objectives": list(objectives)}

    def _example(self, pair: Pair, order: random.Random) -> Example | None:
        if (function := pair.parse()) is None:
            return None
        spec, source = self._spec, encode_paths(self._spec, self._pieces, function, pair.owners)
        tokens = [(node, self._pieces.of_token(text) or self._pieces.of_prose(text)) for node, text in source.tokens]
        hidden: set[int] = set()
        if "tmlm" in self._objectives:
            mask_type = spec.node_types.get(MASKED, UNKNOWN_TYPE)
            source, hidden = masked(source, self._mask_rate, mask_type, self._mask, order)
        swapped = disordered(source, order) if "nop" in self._objectives and order.random() < 0.5 else None
        shown = shown_to_decoder(tokens, hidden, self._mask)[: self._max_code]
        code = [piece for _, pieces in tokens for piece in pieces][: self._max_code]
        tag = spec.tag_for(pair.language)
        return Example(
            swapped or source, [tag, *shown, spec.pieces.start], [tag, *code, spec.pieces.end], swapped is not None
        )

    def batches(self, size: int, order: random.Random) -> Iterator[list[Example]]:
        examples = filter(None, (self._example(pair, order) for pair in mixed_languages(self._train, order)))
        return by_length(examples, lambda example: example.source.length, size, order)

    def _losses(self, batch: list[Example]) -> dict[str, Tensor]:
        model, padding = self.checkpoint.model, self._spec.pieces.padding
        memory = model(**tensors(path_arrays(self._spec, [each.source for each in batch]), model))
        device, losses = memory.keys.device, {}
        states = model.decoder.read(padded((each.shown for each in batch), padding, device), memory)[0]
        if "tmlm" in self._objectives:
            expected = padded((each.code[1:] for each in batch), padding, device)
            losses["tmlm"] = model.decoder.surprise(states[:, :-1], memory, expected, padding).mean()
        if "nop" in self._objectives:
            at_cls = states[range(len(batch)), [len(each.shown) - 1 for each in batch]]
            labels = torch.tensor([float(each.is_disordered) for each in batch], device=device)
            losses["nop"] = binary_cross_entropy_with_logits(model.disorder(at_cls)[:, 0].float(), labels)
        return losses

    def loss(self, batch: list[Example]) -> Tensor:
        return torch.stack([OBJECTIVES[name] * each for name, each in self._losses(batch).items()]).sum()

    def validate(self) -> dict[str, float]:
        order = random.Random(0)
        examples = filter(None, (self._example(pair, order) for pair in self._valid))
        batches = [self._losses(batch) for batch in chunks(sorted(examples, key=lambda each: each.source.length), 32)]
        means = {name: torch.stack([each[name] for each in batches]).mean().item() for name in self._objectives}
        total = sum(OBJECTIVES[name] * each for name, each in means.items())
        return {"loss": round(total, 4), **{f"{name} loss": round(each, 4) for name, each in means.items()}}

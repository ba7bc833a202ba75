"""Endless, seeded streams of batches."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import TypeVar

import torch
from torch import Tensor, nn

from sapflow.encoding.graph import Arrays
from sapflow.languages import languages
from sapflow_training.corpus.pairs import Pair

Item = TypeVar("Item")

BATCHES_SORTED_TOGETHER = 32
_LANGUAGE_SMOOTHING = 0.7


def endless(items: Sequence[Item], order: random.Random) -> Iterator[Item]:
    while items:
        yield from order.sample(items, len(items))


def _by_language(pairs: Sequence[Pair]) -> tuple[list[list[Pair]], list[float]]:
    """With weights by which rare languages come more often than their share."""
    by_language: dict[str, list[Pair]] = {}
    for pair in pairs:
        by_language.setdefault(languages()[pair.language].family, []).append(pair)
    return list(by_language.values()), [len(each) ** _LANGUAGE_SMOOTHING for each in by_language.values()]


def mixed_languages(pairs: Sequence[Pair], order: random.Random) -> Iterator[Pair]:
    groups, weights = _by_language(pairs)
    streams = [endless(each, order) for each in groups]
    while True:
        yield next(order.choices(streams, weights)[0])


def one_language_each(
    pairs: Sequence[Pair], stream: Callable[[list[Pair]], Iterator[Item]], size: int, order: random.Random
) -> Iterator[list[Item]]:
    """As in GraphCodeBERT, a batch holds one language."""
    groups, weights = _by_language(pairs)
    streams = [stream(each) for each in groups]
    while True:
        yield list(islice(order.choices(streams, weights)[0], size))


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def by_length(
    items: Iterable[Item], length: Callable[[Item], int], size: int, order: random.Random
) -> Iterator[list[Item]]:
    """Batches of similar length, which waste little on padding."""
    for pool in chunks(items, size * BATCHES_SORTED_TOGETHER):
        batches = list(chunks(sorted(pool, key=length), size))
        yield from order.sample(batches, len(batches))


def tensors(arrays: Arrays, model: nn.Module) -> dict[str, Tensor]:
    device = next(model.parameters()).device
    return {name: torch.from_numpy(array).to(device, non_blocking=True) for name, array in arrays.items()}


def padded(rows: Iterable[Sequence[int]], padding: int, device: torch.device) -> Tensor:
    columns = list(zip_longest(*rows, fillvalue=padding))
    return torch.tensor(columns).T.contiguous().to(device, non_blocking=True)

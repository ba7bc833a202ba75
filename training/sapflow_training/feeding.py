"""Makes batches in worker processes. Parsing and encoding are what a GPU would wait for."""

import multiprocessing
import random
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from sapflow.errors import SapflowError
from sapflow.workspace.workers import usable_cores
from sapflow_training.batches import BATCHES_SORTED_TOGETHER

Batches = Callable[[random.Random], Iterator[Any]]

# A task holds parsers and caches that cannot be pickled, so a worker has to inherit it.
_CAN_FORK = "fork" in multiprocessing.get_all_start_methods()
_MAX_DEFAULT_WORKERS = 8


class _Stream(IterableDataset[Any]):
    def __init__(self, batches: Batches, seed: int) -> None:
        self._batches, self._seed = batches, seed

    def __iter__(self) -> Iterator[Any]:
        worker = get_worker_info()
        assert worker
        return self._batches(random.Random(f"{self._seed} {worker.id}"))


def default_workers(device: torch.device, processes: int) -> int:
    """On a CPU, the model needs every core."""
    if device.type == "cpu" or not _CAN_FORK:
        return 0
    return max(0, min(_MAX_DEFAULT_WORKERS, usable_cores() // processes - 1))


def feed(batches: Batches, seed: int, workers: int) -> Iterator[Any]:
    """The workers take turns, so one seed and one count of workers always give the same batches."""
    if not workers:
        return batches(random.Random(seed))
    if not _CAN_FORK:
        raise SapflowError("this system cannot fork; leave out --workers")
    loader = DataLoader(
        _Stream(batches, seed),
        batch_size=None,
        collate_fn=lambda batch: batch,
        num_workers=workers,
        multiprocessing_context="fork",
        # Batches come in bursts, and a worker must be able to make the next burst while one is used up.
        prefetch_factor=2 * BATCHES_SORTED_TOGETHER,
    )
    return iter(loader)

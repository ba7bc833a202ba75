"""What the tasks that write code from code have in common."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple

import torch
from torch import Tensor

from sapflow.encoding.graph import GraphInput, graph_arrays
from sapflow_training.batches import by_length, chunks, padded, tensors
from sapflow_training.checkpoints import Checkpoint


class Example(NamedTuple):
    source: GraphInput
    target: list[int]


class WritingTask(ABC):
    checkpoint: Checkpoint
    data: dict[str, Any]

    @abstractmethod
    def training_examples(self, order: random.Random) -> Iterator[Example]: ...

    @abstractmethod
    def validation_examples(self) -> list[Example]: ...

    def batches(self, size: int, order: random.Random) -> Iterator[list[Example]]:
        return by_length(self.training_examples(order), _length, size, order)

    def loss(self, batch: list[Example]) -> Tensor:
        model, graph = self.checkpoint.model, self.checkpoint.inputs.graph
        memory = model(**tensors(graph_arrays(graph, [each.source for each in batch]), model))
        targets = padded((each.target for each in batch), graph.pieces.padding, memory.keys.device)
        loss: Tensor = model.decoder.loss(memory, targets, graph.pieces.padding)
        return loss

    def validate(self) -> dict[str, float]:
        batches = chunks(sorted(self.validation_examples(), key=_length), 32)
        return {"loss": round(torch.stack([self.loss(batch) for batch in batches]).mean().item(), 4)}


def _length(example: Example) -> int:
    """Sorts by the source, roughly, and then by the target, since the two can differ much."""
    return example.source.length // 12 * 1_000 + len(example.target)

"""The model under test, behind the server's own classes: an export in ONNX Runtime, a checkpoint in PyTorch."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import msgspec

from sapflow.errors import ModelError
from sapflow.inference.manifest import MANIFEST_FILE, Header, graph_file
from sapflow.inference.runtime import Graph
from sapflow.settings import Device

if TYPE_CHECKING:
    from sapflow_training.checkpoints import Checkpoint

Model = TypeVar("Model")


class Scored(NamedTuple):
    folder: Path
    task: str
    device: Device

    @classmethod
    def find(cls, folder: Path, tasks: Sequence[str], device: Device = "auto") -> "Scored":
        """A run stands for its last checkpoint, as it does when it is exported."""
        folder = max(folder.glob("step-*"), default=folder)
        try:
            task = msgspec.json.decode((folder / MANIFEST_FILE).read_bytes(), type=Header).task
        except (OSError, msgspec.DecodeError) as error:
            raise ModelError(f"{folder} is not a run, a checkpoint or an export: {error}") from error
        if task not in tasks:
            raise ModelError(f"{folder} holds the {task} model, and this task needs the {' or '.join(tasks)} model")
        return cls(folder.resolve(), task, device)

    def served(self, build: Callable[[Path, Device, type[Graph]], Model]) -> Model:
        graph = Graph
        if not (self.folder / graph_file("encode", "cpu")).exists():
            from sapflow_training.evaluation.torch_graphs import TorchGraph

            graph = TorchGraph
        try:
            return build(self.folder, self.device, graph)
        except ModelError as error:
            raise ModelError(f"{self.folder} cannot be used: {error}") from error

    def checkpoint(self) -> "Checkpoint":
        """For the heads that only training has."""
        from sapflow_training.evaluation.torch_graphs import loaded

        return loaded(self.folder, self.device)

"""Runs a checkpoint's float weights where the server would run an export's graphs."""

from collections.abc import Container
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch

from sapflow.inference.devices import DeviceError
from sapflow.inference.runtime import Graph, Place, Session, Tensors
from sapflow.settings import Device
from sapflow_export.graphs import MEMORY, DecodeStep
from sapflow_training.batches import tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.repair.model import Reading, memory_of


@lru_cache(maxsize=1)
def loaded(folder: Path, device: Device) -> Checkpoint:
    if device == "cuda" and not torch.cuda.is_available():
        raise DeviceError('device is "cuda", but PyTorch finds no GPU')
    checkpoint = Checkpoint.load(folder)
    checkpoint.model.eval().requires_grad_(False).to("cuda" if device != "cpu" and torch.cuda.is_available() else "cpu")
    return checkpoint


class _TorchSession(Session):
    def __init__(self, model: Any, name: str) -> None:
        self._model, self._name = model, name

    def shape(self, name: str) -> list[Any]:
        """Only the cache's is ever asked for."""
        layers = self._model.decoder.layers
        heads, width = layers[0].own.heads, layers[0].own.query.out_features
        return [len(layers), "beams", heads, "written", width // heads]

    def run(self, inputs: Tensors, fetch: Container[str] | None = None) -> dict[str, Any]:
        arrays = {name: each if isinstance(each, np.ndarray) else each.numpy() for name, each in inputs.items()}
        given = tensors(arrays, self._model)
        outputs = self._encode(given) if self._name == "encode" else self._decode(given)
        return {name: each.contiguous().cpu().numpy() for name, each in outputs.items()}

    def _encode(self, given: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
        result = self._model(**given)
        if isinstance(result, torch.Tensor):
            return {"vector": result}
        pointers = {"starts": result.starts, "stops": result.stops} if isinstance(result, Reading) else {}
        return dict(zip(MEMORY, memory_of(result), strict=False)) | pointers

    def _decode(self, given: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
        result = DecodeStep(self._model.decoder)(*map(given.get, ("tokens", "past_keys", "past_values", *MEMORY)))
        return dict(zip(("probabilities", "next_keys", "next_values"), result, strict=True))


class TorchGraph(Graph):
    """To its callers it is on the CPU, since its arrays are, wherever PyTorch computes them."""

    def __init__(self, folder: Path, name: str, device: Device, variant: str = "cpu") -> None:
        self._session = _TorchSession(loaded(folder, device).model, name)
        super().__init__(folder, name, "cpu")

    def session(self, place: Place) -> Session:
        return self._session

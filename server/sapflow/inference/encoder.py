"""Functions and queries as unit vectors."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sapflow.encoding.graph import Arrays, GraphInput, GraphSpec, encode_function, encode_query, graph_arrays
from sapflow.encoding.pieces import Pieces
from sapflow.inference.manifest import read_manifest, read_tokenizer
from sapflow.inference.runtime import Graph, Place
from sapflow.settings import Device
from sapflow.syntax.flow import data_flow
from sapflow.syntax.outline import Function

Vector = NDArray[np.float32]

# The CPU's int8 scales span a batch, and a vector must not depend on its neighbours. CUDA's products are in float.
BATCH_SIZES = {"cpu": 1, "cuda": 64}


class Encoder:
    def __init__(self, folder: Path, device: Device, graph: type[Graph] = Graph) -> None:
        manifest = read_manifest(folder, "encoder", GraphSpec)
        self.folder, self.spec, self._digest = folder, manifest.inputs, manifest.digest
        self.pieces = Pieces(read_tokenizer(folder), self.spec.pieces)
        self._graph = graph(folder, "encode", device)

    @property
    def device(self) -> str:
        return self._graph.device

    @property
    def identity(self) -> str:
        """What vectors are stored under. It changes if the GPU fails, before the call that met the failure returns."""
        return f"{self._digest}-{self.device}"

    @property
    def batch_size(self) -> int:
        return BATCH_SIZES[self.device]

    def sample(self, function: Function) -> tuple[Arrays, None]:
        """Its inputs, for comparing devices. There is no decoder to start."""
        encoded = encode_function(self.spec, self.pieces, function, data_flow(function), "")
        return graph_arrays(self.spec, [encoded]), None

    def embed_batch(self, inputs: Sequence[GraphInput]) -> NDArray[np.float32]:
        """A row for each input, however many there are."""
        # Inputs of like length need little padding.
        order = sorted(range(len(inputs)), key=lambda index: inputs[index].length)

        def embed_on(place: Place) -> NDArray[np.float32]:
            session, size = self._graph.session(place), BATCH_SIZES[place]
            vectors: dict[int, Vector] = {}
            for batch in (order[start : start + size] for start in range(0, len(order), size)):
                arrays = graph_arrays(self.spec, [inputs[index] for index in batch])
                vectors.update(zip(batch, session.run(arrays)["vector"], strict=True))
            return np.array([vectors[index] for index in range(len(inputs))], np.float32)

        return self._graph.attempt(embed_on)

    def embed(self, encoded: GraphInput) -> Vector:
        vector: Vector = self._graph.run(graph_arrays(self.spec, [encoded]))["vector"][0]
        return vector

    def embed_query(self, query: str) -> Vector:
        return self.embed(encode_query(self.spec, self.pieces, query))

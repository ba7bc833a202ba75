"""Functions and queries as unit vectors."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sapflow.encoding.graph import GraphInput, GraphSpec, encode_query, graph_arrays
from sapflow.encoding.pieces import Pieces
from sapflow.inference.manifest import read_manifest, read_tokenizer
from sapflow.inference.runtime import Graph
from sapflow.settings import Device

Vector = NDArray[np.float32]


class Encoder:
    def __init__(self, folder: Path, device: Device) -> None:
        manifest = read_manifest(folder, "encoder", GraphSpec)
        self.folder, self.spec = folder, manifest.inputs
        self.pieces = Pieces(read_tokenizer(folder), self.spec.pieces)
        self._graph = Graph(folder, "encode", device)
        self.device = self._graph.device
        # Vectors may be compared only if this is the same for both.
        self.identity = f"{manifest.digest}-{self.device}"

    def embed(self, encoded: GraphInput) -> Vector:
        """One input at a time: dynamic int8 scales span a batch, and a vector must not depend on its neighbours."""
        vector: Vector = self._graph.run(graph_arrays(self.spec, [encoded]))["vector"][0]
        return vector

    def embed_query(self, query: str) -> Vector:
        return self.embed(encode_query(self.spec, self.pieces, query))

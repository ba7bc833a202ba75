"""Unit vectors held as int8, which takes a quarter of the memory and moves a similarity by under 0.002."""

import threading

import numpy as np
from numpy.typing import NDArray

Quantised = NDArray[np.int8]


def quantised(vectors: NDArray[np.float32]) -> Quantised:
    """Each row fills the range. Its length is lost, and known to be 1."""
    rounded: Quantised = (vectors * (127 / np.abs(vectors).max(1, keepdims=True))).round().astype(np.int8)
    return rounded


def _inverse_lengths(vectors: Quantised) -> NDArray[np.float32]:
    inverses: NDArray[np.float32] = 1 / np.linalg.norm(vectors.astype(np.float32), axis=1).clip(1)
    return inverses


class Table:
    """A vector for each row of a layer, which is zero until it is known."""

    def __init__(self, rows: int, width: int) -> None:
        self.is_known = np.zeros(rows, np.bool_)
        self.is_recalled, self.recalling = False, threading.Lock()
        self._vectors, self._scales = np.zeros((rows, width), np.int8), np.zeros(rows, np.float32)

    def store(self, rows: list[int], vectors: Quantised) -> None:
        self._vectors[rows], self._scales[rows], self.is_known[rows] = vectors, _inverse_lengths(vectors), True

    def vector(self, row: int) -> NDArray[np.float32]:
        vector: NDArray[np.float32] = self._vectors[row] * self._scales[row]
        return vector

    def similarities(self, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        # NumPy has no fast product for integers.
        import numkong

        if not self.is_known.any():
            return np.zeros_like(self._scales)
        query = quantised(vector[None])
        products = np.asarray(numkong.cdist(query, self._vectors, "dot"), np.float32)[0]
        cosines: NDArray[np.float32] = products * self._scales * _inverse_lengths(query)
        return cosines

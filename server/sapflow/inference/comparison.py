"""Runs one model's CPU graphs and its CUDA graphs on the same input, for their difference and their speed."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapflow.encoding.graph import Arrays
from sapflow.inference.decoding import Memory, Stepper
from sapflow.inference.encoder import BATCH_SIZES
from sapflow.inference.runtime import Graph, Place

Outputs = NDArray[np.float32]

# Only the CPU rounds its activations to int8, which accounts for differences up to these.
_MAX_COSINE_DISTANCE, _MAX_TOTAL_VARIATION = 0.03, 0.1
_STEPS, _BEAMS, _TIMINGS = 8, 3, 3


class Comparison(NamedTuple):
    difference: float
    limit: float
    # For one vector, or for one input and its decoder steps.
    cpu_ms: float
    cuda_ms: float

    @property
    def agrees(self) -> bool:
        return self.difference <= self.limit


def compare(folder: Path, inputs: Arrays, start: int | None, cuda_graphs_on: Place) -> Comparison:
    """`inputs` and `start` are a model's `sample`."""

    def both(name: str) -> tuple[Graph, Graph]:
        return Graph(folder, name, "cpu"), Graph(folder, name, cuda_graphs_on, variant="cuda")

    if start is None:
        return _compare_vectors(*both("encode"), inputs)
    return _compare_decoding(both("encode"), both("decode"), inputs, start)


def _timed(work: Callable[[], Outputs]) -> tuple[Outputs, float]:
    """The fastest of a few runs, since the first also loads kernels."""
    seconds = []
    for _ in range(_TIMINGS):
        started = time.perf_counter()
        outputs = work()
        seconds.append(time.perf_counter() - started)
    return outputs, 1000 * min(seconds)


def _compare_vectors(cpu: Graph, cuda: Graph, inputs: Arrays) -> Comparison:
    size = BATCH_SIZES[cuda.device]
    batch = {name: each.repeat(size, 0) for name, each in inputs.items()}
    expected, cpu_ms = _timed(lambda: cpu.run(inputs)["vector"])
    found, cuda_ms = _timed(lambda: cuda.run(batch)["vector"])
    # For unit vectors this is one minus the cosine.
    difference = np.square(found - expected).sum(1).max() / (2 * np.square(expected).sum())
    return Comparison(float(difference), _MAX_COSINE_DISTANCE, cpu_ms, cuda_ms / size)


def _compare_decoding(
    encoders: tuple[Graph, Graph], decoders: tuple[Graph, Graph], inputs: Arrays, start: int
) -> Comparison:
    # Both take the CPU's likeliest tokens. The best goes last, so that every step reorders the cache.
    steps = [([start], [0])]

    def decode(side: int) -> Outputs:
        stepper, rows = Stepper(decoders[side], Memory(encoders[side], inputs)), []
        for index in range(_STEPS):
            probabilities = stepper.step(*steps[index])
            rows.append(probabilities[-1])
            if len(steps) == index + 1:
                steps.append((rows[-1].argsort()[-_BEAMS:].tolist(), [len(probabilities) - 1] * _BEAMS))
        return np.stack(rows)

    (expected, cpu_ms), (found, cuda_ms) = _timed(lambda: decode(0)), _timed(lambda: decode(1))
    return Comparison(float(np.abs(found - expected).sum(1).mean() / 2), _MAX_TOTAL_VARIATION, cpu_ms, cuda_ms)

"""Beam search over a decoder that caches its keys and values."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapflow.cancellation import check_cancelled
from sapflow.encoding.graph import Arrays
from sapflow.inference.runtime import Graph, Place, Tensors, choose

Probabilities = NDArray[np.float32]
# Given the tokens so far, sets to zero the probabilities of those that must not come next.
Constraint = Callable[[tuple[int, ...], Probabilities], None]

_PAST = {"past_keys": "next_keys", "past_values": "next_values"}


class Hypothesis(NamedTuple):
    tokens: tuple[int, ...]
    log_probability: float

    @property
    def confidence(self) -> float:
        """The geometric mean of the probabilities of the tokens and the end."""
        return float(np.exp(self.log_probability / (len(self.tokens) + 1)))


class Memory:
    """What the encoder makes of one input. It stays on the device, and is made again if the device changes."""

    def __init__(
        self, encode: Graph, inputs: Arrays, slots: Sequence[int] | None = None, *, fetch: Sequence[str] = ()
    ) -> None:
        """The decoder reads only `slots`, if they are given. `fetch` names outputs that the caller reads itself."""
        self._encode, self._inputs, self._slots, self._fetch = encode, inputs, slots, fetch
        self._made: dict[Place, Tensors] = {}

    def on(self, place: Place) -> Tensors:
        if place not in self._made:
            whole = self._encode.session(place).run(self._inputs, self._fetch)
            self._made[place] = whole if self._slots is None else choose("slots", place, whole, self._slots)
        return self._made[place]

    def fetched(self) -> Arrays:
        made = self._encode.attempt(self.on)
        return {name: made[name] for name in self._fetch}


class Stepper:
    """Only tokens go to the device, and only probabilities come back."""

    def __init__(self, decode: Graph, memory: Memory) -> None:
        self._decode, self._memory = decode, memory
        # Kept so that the CPU can catch up if the GPU fails half-way.
        self._steps: list[tuple[Sequence[int], Sequence[int]]] = []
        self._caches: dict[Place, Tensors] = {}

    def step(self, tokens: Sequence[int], parents: Sequence[int]) -> Probabilities:
        """Extends row `parents[i]` of the previous step with `tokens[i]`. Returns [rows, vocabulary]."""
        self._steps.append((tokens, parents))
        return self._decode.attempt(self._catch_up)

    def _catch_up(self, place: Place) -> Probabilities:
        decode, memory = self._decode.session(place), self._memory.on(place)
        for index in range(len(self._steps) - 1 if place in self._caches else 0, len(self._steps)):
            tokens, parents = self._steps[index]
            if not index:
                layers, _, heads, _, width = decode.shape("past_keys")
                past: Tensors = dict.fromkeys(_PAST, np.zeros((layers, len(tokens), heads, 0, width), np.float32))
            elif list(parents) == list(range(len(self._steps[index - 1][0]))):
                past = self._caches[place]
            else:
                past = choose("beams", place, self._caches[place], parents)
            inputs = {"tokens": np.array(tokens, np.int64)[:, None], **past, **memory}
            outputs = decode.run(inputs, fetch=("probabilities",))
            self._caches[place] = {name: outputs[following] for name, following in _PAST.items()}
        probabilities: Probabilities = outputs["probabilities"][:, 0]
        return probabilities


def beam_search(
    stepper: Stepper, start: int, end: int, *, width: int, max_length: int, constrain: Constraint
) -> list[Hypothesis]:
    """Finished hypotheses without their start and end tokens, likeliest first. Each that ends narrows the beam."""
    beams, parents = [Hypothesis((), 0.0)], [0]
    finished: list[Hypothesis] = []
    for _ in range(max_length):
        check_cancelled()
        probabilities = stepper.step([beam.tokens[-1] if beam.tokens else start for beam in beams], parents)
        for beam, row in zip(beams, probabilities, strict=True):
            constrain(beam.tokens, row)
        best_so_far = beams[0].log_probability
        # Negated, so that the likeliest sort first.
        weights = np.array([[-math.exp(beam.log_probability - best_so_far)] for beam in beams])
        costs = (probabilities * weights).ravel()
        room = min(width - len(finished), len(costs) - 1)
        extended, parents = [], []
        for cost, index in sorted((costs.item(index), index) for index in costs.argpartition(room)[:room].tolist()):
            if not cost < 0:
                continue
            parent, token = divmod(index, probabilities.shape[1])
            score = best_so_far + math.log(-cost)
            if token == end:
                finished.append(Hypothesis(beams[parent].tokens, score))
            else:
                extended.append(Hypothesis((*beams[parent].tokens, token), score))
                parents.append(parent)
        if not (beams := extended):
            break
    return sorted(finished, key=lambda each: -each.log_probability)

"""Beam search over a decoder that caches its keys and values."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapflow.cancellation import check_cancelled
from sapflow.encoding.graph import Arrays
from sapflow.inference.runtime import Graph

Probabilities = NDArray[np.float32]
# Given the tokens so far, sets to zero the probabilities of those that must not come next.
Constraint = Callable[[tuple[int, ...], Probabilities], None]


class Hypothesis(NamedTuple):
    tokens: tuple[int, ...]
    log_probability: float

    @property
    def confidence(self) -> float:
        """The geometric mean of the probabilities of the tokens and the end."""
        return float(np.exp(self.log_probability / (len(self.tokens) + 1)))


class Stepper:
    def __init__(self, decode: Graph, memory: Arrays) -> None:
        self._decode, self._memory = decode, memory
        self._keys = self._values = memory["memory_keys"][:, :, :, :0]

    def step(self, tokens: Sequence[int], parents: Sequence[int]) -> Probabilities:
        """Extends row `parents[i]` of the previous step with `tokens[i]`. Returns [rows, vocabulary]."""
        past = {"past_keys": self._keys.take(parents, 1), "past_values": self._values.take(parents, 1)}
        outputs = self._decode.run({"tokens": np.array(tokens, np.int64)[:, None], **past, **self._memory})
        self._keys, self._values = outputs["next_keys"], outputs["next_values"]
        return outputs["probabilities"][:, 0]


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
        weights = np.exp([beam.log_probability - best_so_far for beam in beams])
        scores = (probabilities * weights[:, None]).ravel()
        room = width - len(finished)
        chosen = np.argpartition(-scores, room)[:room]
        extended, parents = [], []
        for index in sorted(chosen[scores[chosen] > 0].tolist(), key=lambda index: -scores[index]):
            parent, token = divmod(index, probabilities.shape[1])
            score = best_so_far + float(np.log(scores[index]))
            if token == end:
                finished.append(Hypothesis(beams[parent].tokens, score))
            else:
                extended.append(Hypothesis((*beams[parent].tokens, token), score))
                parents.append(parent)
        if not (beams := extended):
            break
    return sorted(finished, key=lambda each: -each.log_probability)

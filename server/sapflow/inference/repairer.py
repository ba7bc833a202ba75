"""Candidate edits of one Java method, from a model that points at them or from one that rewrites the method."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from sapflow.cancellation import check_cancelled
from sapflow.encoding.code_text import CodeText
from sapflow.encoding.graph import Arrays, graph_arrays
from sapflow.encoding.repair.abstraction import Abstraction, idiom_table
from sapflow.encoding.repair.clues import CLUES_VERSION
from sapflow.encoding.repair.inputs import RepairSpec, TokenEdit, Window, WindowEncoder, span_token, window_arrays
from sapflow.encoding.repair.method import Method
from sapflow.encoding.repair.surroundings import NOWHERE, Surroundings
from sapflow.encoding.repair.whole import encode_whole
from sapflow.errors import ModelError, SapflowError
from sapflow.inference.decoding import Hypothesis, Memory, Stepper, beam_search
from sapflow.inference.manifest import read_manifest, read_tokenizer
from sapflow.inference.runtime import Graph
from sapflow.settings import Device
from sapflow.syntax.outline import Function

_SPANS, _BEAMS, _MAX_WRITTEN = 8, 4, 10
# A span that is this much less likely than the best is not decoded.
_HOPELESS = 0.02


class Candidate(NamedTuple):
    # In source order.
    edits: tuple[TokenEdit, ...]
    confidence: float

    def applied_to(self, texts: Sequence[str]) -> list[str]:
        result = list(texts)
        for first, stop, written in reversed(self.edits):
            result[first:stop] = written
        return result


class _Reading(NamedTuple):
    window: Window
    memory: Memory
    # The slots that this window judges, and for each the odds that a bug starts there.
    own: slice
    odds: NDArray[np.float64]


class Repairer:
    def __init__(self, folder: Path, device: Device, graph: type[Graph] = Graph) -> None:
        self.spec = read_manifest(folder, "repair", RepairSpec).inputs
        if self.spec.clue_rows and self.spec.clues_version != CLUES_VERSION:
            raise ModelError("it was trained on the clues of another version of Sapflow")
        self._tokenizer = read_tokenizer(folder)
        self._text = CodeText(self._tokenizer, self.spec.graph)
        self._windows = WindowEncoder(self.spec, self._tokenizer.get_vocab())
        self._encode, self._decode = graph(folder, "encode", device), graph(folder, "decode", device)

    @property
    def device(self) -> str:
        return self._encode.device

    def sample(self, function: Function) -> tuple[Arrays, int]:
        """The encoder's inputs and the decoder's start token for a small Java method, for comparing devices."""
        method, graph = Method(function, {}), self.spec.graph
        if self.spec.clue_rows:
            return window_arrays(self.spec, self._windows.windows(method, NOWHERE, [0])), self._span_token(2, 3)
        return graph_arrays(graph, [encode_whole(graph, self._text, method, method.texts)]), graph.pieces.start

    def candidates(self, method: Method, around: Surroundings, *, is_abstract: bool = False) -> list[Candidate]:
        """Likeliest first, and each changes something. `is_abstract` says that the method is one of Bugs2Fix."""
        found = (
            self._pointed(method, around, is_abstract) if self.spec.clue_rows else self._rewritten(method, is_abstract)
        )
        merged: dict[tuple[str, ...], Candidate] = {}
        for each in sorted(found, key=lambda each: -each.confidence):
            # Different edits can have one result.
            result = tuple(each.applied_to(method.texts))
            edits, confidence = merged.get(result, (each.edits, 0.0))
            merged[result] = Candidate(edits, confidence + each.confidence)
        merged.pop(tuple(method.texts), None)
        return sorted(merged.values(), key=lambda each: -each.confidence)

    def soundness(self, method: Method, around: Surroundings) -> float:
        """The chance that it has no bug. A model that rewrites has seen only faulty methods, so it is not asked."""
        readings = self._readings(method, around, is_abstract=False) if self.spec.clue_rows else ()
        return _odds_of_no_bug(method) / (_odds_of_no_bug(method) + sum(float(each.odds.sum()) for each in readings))

    def _span_token(self, first_slot: int, stop_slot: int) -> int:
        return span_token(len(self._windows.vocabulary), first_slot, stop_slot)

    def _search(self, memory: Memory, start: int, max_length: int) -> list[Hypothesis]:
        stepper, end = Stepper(self._decode, memory), self.spec.graph.pieces.end
        return beam_search(stepper, start, end, width=_BEAMS, max_length=max_length, constrain=lambda *_: None)

    def _readings(self, method: Method, around: Surroundings, is_abstract: bool) -> Iterator[_Reading]:
        """A long method is read in windows that overlap by half. Each token is judged by the one it is deepest in."""
        count, size = len(method.tokens), self._windows.size
        last = max(0, count - size)
        firsts = [*range(0, last, size // 2), last]
        edges = [0, *((one + other + size) // 2 for one, other in pairwise(firsts)), count]
        for index, window in enumerate(self._windows.windows(method, around, firsts, is_abstract=is_abstract)):
            check_cancelled()
            memory = Memory(self._encode, window_arrays(self.spec, [window]), fetch=("starts", "stops"))
            own = slice(edges[index] - window.first + 1, edges[index + 1] - window.first + 1)
            yield _Reading(window, memory, own, np.exp(memory.fetched()["starts"][0, own].astype(np.float64)))

    def _pointed(self, method: Method, around: Surroundings, is_abstract: bool) -> Iterator[Candidate]:
        spans: list[tuple[float, int, int, Window, Memory]] = []
        all_odds = _odds_of_no_bug(method)
        for window, memory, own, odds in self._readings(method, around, is_abstract):
            all_odds += float(odds.sum())
            joint = odds[:, None] * np.exp(memory.fetched()["stops"][0, own, : window.stop - window.first + 2])
            for place in np.argsort(-joint, axis=None)[:_SPANS].tolist():
                first, stop = divmod(place, joint.shape[1])
                spans.append((joint.item(place), own.start + first, stop, window, memory))
        spans.sort(key=lambda each: -each[0])
        for weight, first, stop, window, memory in spans[:_SPANS]:
            if weight > _HOPELESS * spans[0][0]:
                for each in self._search(memory, self._span_token(first, stop), _MAX_WRITTEN):
                    words = [self._tokenizer.id_to_token(token) or "" for token in each.tokens]
                    if (texts := _restored(words, window.abstraction)) is not None:
                        edit = TokenEdit(window.first + first - 1, window.first + stop - 1, texts)
                        yield Candidate((edit,), weight / all_odds * math.exp(each.log_probability))

    def _rewritten(self, method: Method, is_abstract: bool) -> Iterator[Candidate]:
        graph = self.spec.graph
        abstraction = None if is_abstract else Abstraction(idiom_table(self.spec.idioms))
        words = [abstraction.abstract(each.text, each.category) if abstraction else each.text for each in method.tokens]
        if abstraction and len(self._text.encode(" ".join(words))) > graph.max_tokens - 2:
            raise SapflowError(f"{method.function.name} is too long for this repair model")
        memory = Memory(self._encode, graph_arrays(graph, [encode_whole(graph, self._text, method, words)]))
        for each in self._search(memory, graph.pieces.start, graph.max_tokens):
            written = self._text.decode(each.tokens).split()
            changes = [
                (change.src_start, change.src_end, _restored(written[change.dest_start : change.dest_end], abstraction))
                for change in Levenshtein.opcodes(words, written)
                if change.tag != "equal"
            ]
            edits = tuple(TokenEdit(first, stop, texts) for first, stop, texts in changes if texts is not None)
            if len(edits) == len(changes):
                yield Candidate(edits, math.exp(each.log_probability))


def _odds_of_no_bug(method: Method) -> float:
    """Training gives a longer method more bugs, which is not to be expected of a user's."""
    return 0.35 + len(method.tokens) / 45


def _restored(words: Sequence[str], abstraction: Abstraction | None) -> tuple[str, ...] | None:
    texts = tuple(filter(None, map(abstraction.restore, words) if abstraction else words))
    return texts if len(texts) == len(words) else None

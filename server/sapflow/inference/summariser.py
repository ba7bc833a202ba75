"""Candidate sentences for a function."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from sapflow.encoding.paths import PathSpec, encode_paths, path_arrays
from sapflow.encoding.pieces import Pieces
from sapflow.inference.decoding import Probabilities, Stepper, beam_search
from sapflow.inference.manifest import read_manifest, read_tokenizer
from sapflow.inference.runtime import Graph
from sapflow.settings import Device
from sapflow.syntax.outline import Function

_BEAMS = 4
_MIN_PIECES = 3


class Sentence(NamedTuple):
    # Lower-case words and punctuation marks.
    words: list[str]
    confidence: float


class Summariser:
    def __init__(self, folder: Path, device: Device) -> None:
        self._spec = read_manifest(folder, "summariser", PathSpec).inputs
        self._pieces = Pieces(read_tokenizer(folder), self._spec.pieces)
        self._encode, self._decode = Graph(folder, "encode", device), Graph(folder, "decode", device)
        self.device = self._encode.device
        self.general_words = frozenset(self._spec.general_words.split())

    def sentences(self, function: Function) -> list[Sentence]:
        """The most confident first."""
        spec = self._spec
        memory = self._encode.run(path_arrays(spec, [encode_paths(spec, self._pieces, function, function.owners)]))
        hypotheses = beam_search(
            Stepper(self._decode, memory),
            spec.tag_for(function.language.name),
            spec.pieces.end,
            width=_BEAMS,
            max_length=spec.max_output - 1,
            constrain=self._forbid_repeats,
        )
        sentences = (Sentence(self._pieces.words(each.tokens), each.confidence) for each in hypotheses)
        return sorted(sentences, key=lambda sentence: -sentence.confidence)

    def _forbid_repeats(self, written: tuple[int, ...], probabilities: Probabilities) -> None:
        """No piece twice in a row, and no pair of pieces twice."""
        pieces = self._spec.pieces
        probabilities[[pieces.start, pieces.padding, pieces.unknown, *written[-1:]]] = 0
        probabilities[[after for before, after in pairwise(written) if before == written[-1]]] = 0
        if len(written) < _MIN_PIECES:
            probabilities[pieces.end] = 0

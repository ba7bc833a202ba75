"""Candidate sentences and names for a function."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from sapflow.encoding.graph import Arrays
from sapflow.encoding.paths import PathInput, PathSpec, encode_paths, path_arrays
from sapflow.encoding.pieces import Pieces
from sapflow.errors import ModelError
from sapflow.inference.decoding import Hypothesis, Memory, Probabilities, Stepper, beam_search
from sapflow.inference.manifest import read_manifest, read_tokenizer
from sapflow.inference.runtime import Graph
from sapflow.settings import Device
from sapflow.syntax.outline import Function
from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words

_SENTENCE_BEAMS, _NAME_BEAMS = 6, 10
_MIN_SENTENCE_PIECES, _MAX_NAME_PIECES = 3, 11
_OMISSION = 0.1
# Besides the code's own pieces and whole words, a sentence may use these.
_JOINERS = (",", "-", "/", "'", "##s", "##es", "##d", "##ed", "##ing")


class Sentence(NamedTuple):
    # Lower-case words and punctuation marks.
    words: list[str]
    confidence: float


def _by_consensus(hypotheses: Sequence[Hypothesis]) -> list[Hypothesis]:
    """First the one that has most in common with the others, which leaves out what only one of them made up."""
    weights = np.exp([each.log_probability for each in hypotheses])

    def agreement(candidate: Hypothesis) -> float:
        return float(weights @ [Indel.normalized_similarity(candidate.tokens, each.tokens) for each in hypotheses])

    return sorted(hypotheses, key=agreement, reverse=True)


class Summariser:
    def __init__(self, folder: Path, device: Device, graph: type[Graph] = Graph) -> None:
        self._spec = read_manifest(folder, "summariser", PathSpec).inputs
        tokenizer = read_tokenizer(folder)
        self._pieces = Pieces(tokenizer, self._spec.pieces)
        self._encode, self._decode = graph(folder, "encode", device), graph(folder, "decode", device)
        self.general_words = frozenset(self._spec.general_words.split())
        self.writes_sentences = "docs" in self._spec.outputs
        vocabulary: dict[str, int] = tokenizer.get_vocab()
        self._size = tokenizer.get_vocab_size()
        self._joiners = [vocabulary[each] for each in _JOINERS if each in vocabulary]
        self._word_pieces = [index for piece, index in vocabulary.items() if piece.removeprefix("##").isalnum()]
        self._with_stem: dict[str, list[int]] = defaultdict(list)
        for piece, index in vocabulary.items():
            self._with_stem[stem(piece)].append(index)

    @property
    def device(self) -> str:
        return self._encode.device

    def sample(self, function: Function) -> tuple[Arrays, int]:
        """The encoder's inputs and the decoder's start token, for comparing devices."""
        return self._read(function)[1], self._spec.tag_for(function.language.name)

    def sentences(
        self, function: Function, vocabularies: Iterable[Collection[str]], subjects: Sequence[str] = ()
    ) -> Iterator[Sentence]:
        """A search among the words of each set of stems in turn, the best first. Leaving out a subject has a cost."""
        if not self.writes_sentences:
            return
        memory = Memory(self._encode, self._read(function)[1])
        tag, lengths = (
            self._spec.tag_for(function.language.name),
            range(_MIN_SENTENCE_PIECES, self._spec.max_output - 1),
        )
        words = set(split_words(" ".join((*function.owners, function.code.decode()))))
        wanted = [{*self._with_stem.get(stem(each), ()), *self._pieces.of_token(each)[:1]} for each in subjects]
        for stems in vocabularies:
            whole = (index for each in stems for index in self._with_stem.get(each, ()))
            spelled = (piece for word in words if stem(word) in stems for piece in self._pieces.of_token(word))
            allowed = self._only((*whole, *spelled, *self._joiners))
            found = self._search(memory, tag, allowed, _SENTENCE_BEAMS, lengths, wanted)
            for each in sorted(found, key=lambda each: -each.confidence):
                yield Sentence(self._pieces.words(each.tokens), each.confidence)

    def names(self, function: Function) -> list[list[str]]:
        """The words of each, the best first."""
        if not self._spec.hides_name:
            raise ModelError("this summariser was not trained to suggest names")
        source, arrays = self._read(function)
        body = np.delete(np.arange(source.length), source.name_paths)
        memory = Memory(self._encode, arrays, body.tolist())
        allowed = self._only(self._word_pieces)
        found = self._search(memory, self._spec.placeholder, allowed, _NAME_BEAMS, range(1, _MAX_NAME_PIECES))
        known = set(map(str.lower, split_words(" ".join((*function.owners, function.code.decode())))))
        names = (self._pieces.words(each.tokens) for each in _by_consensus(found))
        # Pieces of different words can add up to one that exists nowhere.
        return [words for words in names if all(word in known or stem(word) in self._with_stem for word in words)]

    def _read(self, function: Function) -> tuple[PathInput, Arrays]:
        source = encode_paths(self._spec, self._pieces, function, function.owners)
        return source, path_arrays(self._spec, [source])

    def _only(self, ids: Iterable[int]) -> NDArray[np.float32]:
        pieces, allowed = self._spec.pieces, np.zeros(self._size, np.float32)
        allowed[[*ids, pieces.end]] = 1
        allowed[[pieces.start, pieces.padding, pieces.unknown]] = 0
        return allowed

    def _search(
        self,
        memory: Memory,
        tag: int,
        allowed: NDArray[np.float32],
        beams: int,
        lengths: range,
        wanted: Sequence[set[int]] = (),
    ) -> list[Hypothesis]:
        end = self._spec.pieces.end

        def constrain(written: tuple[int, ...], probabilities: Probabilities) -> None:
            """No piece twice in a row, and no pair of pieces twice."""
            probabilities *= allowed
            probabilities[[*written[-1:], *(after for before, after in pairwise(written) if before == written[-1])]] = 0
            missing = [list(each) for each in wanted if each.isdisjoint(written)]
            probabilities[end] *= (len(written) in lengths) * _OMISSION ** len(missing)

        stepper = Stepper(self._decode, memory)
        return beam_search(stepper, tag, end, width=beams, max_length=lengths.stop, constrain=constrain)

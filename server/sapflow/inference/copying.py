"""Holds the translator's output to what any faithful translation must be, one token at a time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sapflow.inference.decoding import Probabilities

# These read alike in both languages, and keep their places among the names and literals.
KEPT_IN_ORDER = frozenset(
    "if else while do return break continue true false null + - * / % == != <= >= && || ++ -- += -= *= /=".split()
)
_CLOSER_OF = {"(": ")", "[": "]", "{": "}"}


class _Progress(NamedTuple):
    copied: int = 0
    # For each open bracket, its closer, and whether a `;` may stand inside.
    open: tuple[tuple[int, bool], ...] = ()


class FaithfulCopy:
    """A constraint: the `due` tokens come in their order, no other of the `scarce` ones comes, and brackets match."""

    def __init__(self, vocabulary: Mapping[str, int], due: Sequence[int], scarce: Sequence[int], end: int) -> None:
        self._due, self._scarce, self._end = due, list(scarce), end
        self._closer_of = {vocabulary[key]: vocabulary[each] for key, each in _CLOSER_OF.items() if key in vocabulary}
        self._closers = list(self._closer_of.values())
        self._brace, self._semicolon, self._for = (vocabulary.get(each) for each in ("{", ";", "for"))
        self._known: dict[tuple[int, ...], _Progress] = {(): _Progress()}

    def _progress(self, written: tuple[int, ...]) -> _Progress:
        if written not in self._known:
            (copied, brackets), last = self._known[written[:-1]], written[-1]
            if last in self._closer_of:
                brackets += ((self._closer_of[last], last == self._brace or written[-2:-1] == (self._for,)),)
            elif last in self._closers:
                brackets = brackets[:-1]
            self._known[written] = _Progress(copied + (last in self._due[copied : copied + 1]), brackets)
        return self._known[written]

    def __call__(self, written: tuple[int, ...], probabilities: Probabilities) -> None:
        copied, brackets = self._progress(written)
        allowed = [*self._due[copied : copied + 1]]
        # The method's last brace must wait for everything that is due.
        if brackets and not (allowed and brackets == ((self._closer_of.get(self._brace or 0), True),)):
            allowed.append(brackets[-1][0])
        elif not (brackets or allowed):
            allowed.append(self._end)
        kept = probabilities[allowed]
        probabilities[[*self._scarce, *self._closers, self._end]] = 0
        probabilities[allowed] = kept
        if brackets and not brackets[-1][1] and self._semicolon is not None:
            probabilities[self._semicolon] = 0

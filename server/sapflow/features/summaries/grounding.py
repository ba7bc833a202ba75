"""Whether a generated sentence sticks to what the code shows."""

import re
from collections.abc import Sequence
from functools import cached_property

from sapflow.features.facts import gives_a_result
from sapflow.syntax.analysis import Analysis
from sapflow.syntax.outline import Function
from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(stem, words.split()))


# Docs use these everywhere, yet each makes a claim. Beside it stands what else in the code bears it out.
_EVIDENCE = {
    stem(word): re.compile(pattern or "(?!)", re.IGNORECASE)
    for words, pattern in {
        "array": r"\[|slice|vec",
        "list": r"\[|array|slice|vec|\.map\b",
        "map mapping": r"dict|hash|\{\}",
        "string": r"""["']|str|text|char""",
        "character": r"char|rune|'.'",
        "number": r"int|num|count|size|len|long|float|double",
        "configuration configure": r"conf|cfg|setting|option|init|setup",
        "option": r"opt|kwargs",
        "file": r"path|\bfd\b|\bfs\b",
        "request": r"\breq\b",
        "position": r"pos\b|index|offset",
        "first": r"\b0\b|head|front|find|peek",
        "default": r"\|\||\?\?|\bor\b",
        "not no without": r"!|null|nil|none|empty|false|unless",
        "true": r"bool|\b(?:is|has|can|not)|[=!<>]=|\?|instance",
        "user code test class base under same single two order only already before over out up": "",
    }.items()
    for word in words.split()
}
_MAY_REPEAT = _stems("a an and for from given in is of or specified that the this to with")
_POINTS_AT_A_PARAMETER = _stems("given specified provided supplied passed")
_UNFINISHED = frozenset(split_words("a an and as at by for from if in is of on or that the to with whether which"))


class Grounding:
    def __init__(self, function: Function, general_words: frozenset[str]) -> None:
        self._function = function
        text = " ".join((*function.owners, function.code.decode()))
        self.words = split_words(text)
        borne_out = {word for word in general_words if word not in _EVIDENCE or _EVIDENCE[word].search(text)}
        self.stems = frozenset(borne_out.union(map(stem, set(self.words))))

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self._function)

    def bears_out(self, words: Sequence[str]) -> bool:
        stems = [stem(word) for word in words if word.isalnum()]
        subjects = [each for each in stems if each not in _MAY_REPEAT]
        if not self.stems.issuperset(stems) or len(set(subjects)) < len(subjects) or words[-1] in _UNFINISHED:
            return False
        if "return" in stems and not gives_a_result(self.analysis):
            return False
        return bool(_POINTS_AT_A_PARAMETER.isdisjoint(stems) or self.analysis.parameters)

"""Whether a generated sentence sticks to what the code shows."""

import re
from collections.abc import Sequence
from functools import cached_property

from sapflow.features.facts import declared_result, gives_a_result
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
        "reference": r"-> (?:Option<)?&|ref",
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
_UNFINISHED = frozenset(split_words("a an and as at by for from if in is of on or that the to with whether which"))
_POINTS_AT_A_PARAMETER = _stems("given specified provided supplied passed")
# A sentence need not repeat these words of a name.
_EMPTY_IN_A_NAME = _stems(
    "a and as async at by construct constructor core create do fmt for from get has helper impl in init initialize "
    "internal into is make new of on or set the to try with"
)
_PREDICATE_NAME = re.compile(r"_*(?:[iI]s|[hH]as|[cC]an|[sS]hould)(?![a-z])|.*\?$")
_ANSWERS_A_QUESTION = _stems("true whether if is check does")
_BOOLEAN, _MAY_BE_BOOLEAN = (
    re.compile(r"bool(?:ean)?"),
    re.compile(r"(?i)bool|\bint\b|\bis\b|void|None|error|auto|mixed"),
)
_CREATES, _SETS, _TESTS = _stems("create construct"), _stems("set"), _stems("test check verify ensure")
_TEST = re.compile(r"@\w*Test\b|\[(?:Test|Fact|Theory)|\b[tT]est(?![a-z])\w*$")
# The model says these of any code, and is often wrong unless the name says so too.
_HINTS_IN_THE_NAME = {
    "into": split_words("into to insert merge split put"),
    stem("convert"): split_words("convert into to from as"),
}
_CREATION = re.compile(r"(?i:new|creat|mak|alloc|build|init|construct|clone|copy)|\b[A-Z]\w+ ?[({]")


class Grounding:
    def __init__(self, function: Function, general_words: frozenset[str]) -> None:
        self._function = function
        text = " ".join((*function.owners, function.code.decode()))
        borne_out = {word for word in general_words if word not in _EVIDENCE or _EVIDENCE[word].search(text)}
        self.stems = frozenset(borne_out.union(map(stem, set(split_words(text)))))
        words = [word.lower() for word in split_words(function.name) if not word.isdigit()]
        # In C, a name starts with its library's.
        words = words[function.language.family == "c" and not function.owners and "_" in function.name :]
        said_by_owner = set(map(stem, split_words(" ".join(function.owners[-1:]))))
        # What the author chose to say of the function. A sentence that leaves it out is about something else.
        self.subjects = [word for word in words if stem(word) not in _EMPTY_IN_A_NAME | said_by_owner]

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self._function)

    def bears_out(self, words: Sequence[str]) -> bool:
        stems = [stem(word) for word in words if word.isalnum()]
        nouns = [each for each in stems if each not in _MAY_REPEAT]
        if not self.stems.issuperset(stems) or len(set(nouns)) < len(nouns) or words[-1] in _UNFINISHED:
            return False
        missed = sum(not any(word.startswith(stem(each)[:-1] or each) for word in words) for each in self.subjects)
        checks = (self._answers_as_said, self._acts_as_said, self._is_given)
        return missed <= len(self.subjects) // 3 and all(check(stems) for check in checks)

    def only_restates_the_name(self, words: Sequence[str]) -> bool:
        named = split_words(" ".join((*self._function.owners[-1:], self._function.name)))
        return {stem(word) for word in words[1:] if word.isalnum()} <= {
            *map(stem, named),
            *_MAY_REPEAT,
            *_EMPTY_IN_A_NAME,
        }

    def _answers_as_said(self, stems: Sequence[str]) -> bool:
        """A function that gives yes or no must be described as one, and no other may be."""
        result, is_answer = declared_result(self._function), not _ANSWERS_A_QUESTION.isdisjoint(stems)
        if _PREDICATE_NAME.match(self._function.name) or (
            result and _BOOLEAN.fullmatch(result) and stems[0] == "return"
        ):
            return is_answer
        says_yes_or_no = "true" in stems or "whether" in stems or stems[1:2] == ["if"]
        return not (says_yes_or_no and result and stems[0] not in _SETS and not _MAY_BE_BOOLEAN.search(result))

    def _acts_as_said(self, stems: Sequence[str]) -> bool:
        function, verb = self._function, stems[0]
        name = set(map(str.lower, split_words(function.name))) | set(function.name[-1:])
        if any(word in stems and name.isdisjoint(hints) for word, hints in _HINTS_IN_THE_NAME.items()):
            return False
        if _TEST.search(function.code[: function.own_name.end].decode()) and verb not in _TESTS:
            return False
        if verb in _CREATES:
            return function.name in function.owners or bool(_CREATION.search(function.code.decode()))
        if verb in _SETS:
            return not name.isdisjoint(("set", "with", "="))
        return not ("return" in stems or verb == "get") or gives_a_result(self.analysis)

    def _is_given(self, stems: Sequence[str]) -> bool:
        """What is said to be given must be a parameter, by its name or its type."""
        places = [index for index, each in enumerate(stems) if each in _POINTS_AT_A_PARAMETER]
        if not places:
            return True
        listed = self.analysis.effects.parameter_list(self.analysis.inner_functions)
        text = self.analysis.effects.text(self.analysis.effects.span(listed)) if listed else ""
        known = {*map(stem, split_words(text)), *_stems("value object string argument parameter")}
        return bool(self.analysis.parameters) and all(not known.isdisjoint(stems[at + 1 : at + 3]) for at in places)

"""Whether a generated sentence sticks to what the code shows."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import groupby, pairwise, takewhile

from sapflow.features.facts import declared_result, gives_a_result
from sapflow.features.summaries import lexicon
from sapflow.features.summaries.lexicon import stems_of
from sapflow.syntax.analysis import Analysis
from sapflow.syntax.outline import Function
from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words

_PREDICATE_NAME = re.compile(r"_*(?:[iI]s|[hH]as|[cC]an|[sS]hould)(?![a-z])|.*\?$")
_BOOLEAN, _MAY_BE_BOOLEAN = (
    re.compile(r"bool(?:ean)?"),
    re.compile(r"(?i)bool|\b(?:int|is)\b|void|None|error|auto|mixed"),
)
_TEST = re.compile(r"@\w*Test\b|\[(?:Test|Fact|Theory)|\b[tT]est(?![a-z])\w*$")
_CREATION = re.compile(r"(?i:new|creat|mak|alloc|build|init|construct|clone|copy)|\b[A-Z]\w+ ?[({]")
# Counting the number of things is counting them.
_COUNT_OF = re.compile(r"^(counts?) the number of")
_MIN_ABBREVIATION = 3
_PLAIN = lexicon.JOINING | lexicon.DETERMINERS | lexicon.VAGUE
_OPENERS = lexicon.RETURNS | lexicon.CREATES | lexicon.SETS | lexicon.CHECKS


class Reach(Enum):
    """The furthest place that a sentence takes a word from."""

    NAME = auto()
    OWNER = auto()
    SIGNATURE = auto()
    BODY = auto()


def _repeats_itself(stems: Sequence[str]) -> bool:
    """A word may come twice only in two different compounds."""
    phrases = [tuple(each) for is_plain, each in groupby(stems[1:], lambda each: each in _PLAIN) if not is_plain]
    nouns = [each for each in stems if each not in lexicon.MAY_REPEAT]
    for word in {each for each in nouns if nouns.count(each) > 1}:
        compounds = {each for each in phrases if word in each and len(each) > 1}
        if len(compounds) < nouns.count(word) or any(set(one) < set(other) for one in compounds for other in compounds):
            return True
    return False


class Grounding:
    def __init__(self, function: Function, general_words: frozenset[str]) -> None:
        self._function = function
        # The function around a nested one is not what it acts on.
        owner = "".join(
            each for each in function.owners[-1:] if not each[0].islower() or function.language.family != "ecma"
        )
        text, evidence = f"{owner} {function.code.decode()}", lexicon.EVIDENCE
        borne_out = {word for word in general_words if word not in evidence or evidence[word].search(text)}
        self.stems = frozenset(borne_out.union(map(stem, set(split_words(text)))))
        self._owner = stems_of(owner)
        words = [word.lower() for word in split_words(function.name) if not word.isdigit()]
        # In C, a name starts with its library's.
        words = words[function.language.family == "c" and not function.owners and "_" in function.name :]
        self._name = [] if function.name in function.owners else list(map(stem, words))
        # What the author chose to say of the function. A sentence that leaves it out is about something else.
        self.subjects = [
            word for word in words if stem(word) in self._name and stem(word) not in lexicon.EMPTY_IN_A_NAME
        ]
        self._near_stems = self.stems & {*stems_of(function.name), *self._owner, *_PLAIN, *_OPENERS}
        # To search in turn. If no sentence from the first holds up, the second puts the name into words.
        self.vocabularies = (
            self.stems,
            self.stems & {*stems_of(function.name), *_OPENERS, "a", "an", "the", "if", "true"},
        )

    @cached_property
    def analysis(self) -> Analysis:
        return Analysis(self._function)

    @cached_property
    def _parameters(self) -> list[set[str]]:
        """The stems of each one's name and type."""
        effects = self.analysis.effects
        listed = effects.parameter_list(self.analysis.inner_functions)
        nodes = (listed.named_children or [listed]) if listed and self.analysis.parameters else []
        return [set(stems_of(effects.text(effects.span(node)))) for node in nodes]

    def _stems(self, words: Sequence[str]) -> list[str]:
        """A word that the name abbreviates counts as the name's."""
        short = [each for each in self._name if len(each) >= _MIN_ABBREVIATION and each not in _PLAIN]
        stems = stems_of(_COUNT_OF.sub(r"\1", " ".join(words)))
        exact = {*self._name, *self._owner}
        return [each if each in exact else next(filter(each.startswith, short), each) for each in stems]

    def reach(self, words: Sequence[str]) -> Reach:
        stems = self._stems(words)
        beyond, result = set(stems) - self._near_stems, stems_of(declared_result(self._function) or "")
        if beyond.difference(result, *self._parameters) or not self._keeps_the_owner(stems):
            return Reach.BODY
        added = set(stems[1:]).difference(stems_of(self._function.name), ("a", "an", "the", "if", "true"))
        # With parameters there are several things that the verb might act on, and the owner is seldom it.
        if self._name and self._parameters and not added.isdisjoint(self._owner) and stems[0] not in _OPENERS:
            return Reach.BODY
        return Reach.SIGNATURE if beyond else Reach.OWNER if added else Reach.NAME

    def bears_out(self, words: Sequence[str]) -> bool:
        stems = self._stems(words)
        if not (stems and self.stems.issuperset(stems_of(" ".join(words)))) or stems[-1] in lexicon.MAY_REPEAT:
            return False
        checks = (self._keeps_the_name, self._answers_as_said, self._acts_as_said, self._is_given)
        return not _repeats_itself(stems) and all(check(stems) for check in checks)

    def _keeps_the_name(self, stems: Sequence[str]) -> bool:
        """Its words stand in their order, with nothing between them that could change what they mean."""
        subjects = list(dict.fromkeys(map(stem, self.subjects)))
        places = [stems.index(each) for each in subjects if each in stems]
        if len(subjects) - len(places) > len(subjects) // 4:
            return False
        # A noun after the name's last word makes another thing of it: a crawler runner is no crawler.
        if places and places[-1] and not {*_PLAIN, *self._name}.issuperset(stems[places[-1] + 1 : places[-1] + 2]):
            return False
        # `keyLength` is the length of the key.
        if places[1:] and places[-1] < places[-2] and stems[places[-1] + 1] in ("of", "is"):
            places.pop()
        for first, second in pairwise(places):
            harmless = {*self._name, *lexicon.DETERMINERS, "as", *((*self._owner, "if", "is") if first == 0 else ())}
            if first > second > 0 or not harmless.issuperset(stems[first + 1 : second]):
                return False
        return True

    def _keeps_the_owner(self, stems: Sequence[str]) -> bool:
        """A `LogFormatterParams` need be no formatter."""
        borrowed = set(stems).intersection(self._owner).difference(self._name, _PLAIN, *self._parameters)
        places = [index for index, each in enumerate(stems) if each in borrowed]
        is_one_phrase = all(each in self._owner for each in stems[min(places, default=0) : max(places, default=0)])
        return not borrowed or (is_one_phrase and self._owner[-1] in stems[places[-1] : places[-1] + 3])

    def _answers_as_said(self, stems: Sequence[str]) -> bool:
        """A function that gives yes or no must be described as one, and no other may be."""
        result = declared_result(self._function) or ""
        if _PREDICATE_NAME.match(self._function.name) or (_BOOLEAN.fullmatch(result) and stems[0] in lexicon.RETURNS):
            return not lexicon.ANSWERS.isdisjoint(stems)
        says_yes_or_no = "true" in stems or "whether" in stems or "if" in stems[:2]
        return not (says_yes_or_no and result and stems[0] not in lexicon.SETS and not _MAY_BE_BOOLEAN.search(result))

    def _acts_as_said(self, stems: Sequence[str]) -> bool:
        function, verb, name = self._function, stems[0], set(self._name)
        if any(word in stems and name.isdisjoint(hints) for word, hints in lexicon.HINTS_IN_THE_NAME.items()):
            return False
        if _TEST.search(function.code[: function.own_name.end].decode()):
            return verb in lexicon.CHECKS
        if verb in lexicon.CREATES:
            is_made = function.name in function.owners or _CREATION.search(function.code.decode())
            return bool(is_made) and b"~" not in function.source[: function.own_name.end]
        if verb in lexicon.SETS:
            is_setter = len(self.analysis.stores) == len(self._parameters) == 1
            return is_setter or not name.isdisjoint(("set", "with")) or function.name.endswith("=")
        if verb in lexicon.RETURNS or verb == "the" or "return" in stems:
            return gives_a_result(self.analysis)
        return verb in stems_of(function.name) or verb in lexicon.CHECKS or (verb == "call" and "on" in self._name[:1])

    def _is_given(self, stems: Sequence[str]) -> bool:
        """Each thing that is said to be given must be a parameter of its own, by name or by type."""
        unused = list(self._parameters)
        for index in (index for index, each in enumerate(stems) if each in lexicon.GIVEN):
            phrase = set(takewhile(lambda each: each not in lexicon.JOINING, stems[index + 1 :])) - lexicon.VAGUE
            before = set(stems[:index]) - _PLAIN
            # A setter's one parameter is what it sets.
            free = [each for each in unused if before.isdisjoint(each - phrase - set(self._name))]
            meant = next((each for each in free if phrase <= each), None)
            if meant is None or (stems[0] in lexicon.SETS and len(self._parameters) == 1 and "to" not in stems[:index]):
                return False
            unused.remove(meant)
        return True

"""Turns function and doc pairs into searches that are hard in the ways that real ones are."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sapflow.features.search.synonyms import synonyms
from sapflow.languages import languages
from sapflow.syntax.docs import first_sentence
from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words
from sapflow_training.batches import chunks, endless
from sapflow_training.corpus.pairs import Pair

_NEIGHBOURS_TOGETHER, _TOPICS_TOGETHER = 16, 8
_SHARE_BY_TOPIC = 0.45
_STYLES = {"namesake": 20, "sequel": 10, "name": 8, "keywords": 4, "other words": 8, "synonyms": 16, "summary": 38}
# A name that many functions have, such as `toString`, says too little about any of them.
_MAX_NAMESAKES = 12
_FILLERS = frozenset(
    """a an the this that these its it is are be been was will given specified provided supplied current passed
    method function helper utility which""".split()
)


class Search(NamedTuple):
    query: str
    # The function as the index sees it: `doc` is all that it is told beside the code.
    pair: Pair
    doc: str = ""
    hides_name: bool = False


def plain_searches(pairs: list[Pair], order: random.Random) -> Iterator[Search]:
    return (Search(pair.summary, pair) for pair in endless(pairs, order))


class Searches:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._namesakes: dict[str, list[Pair]] = {}
        for pair in pairs:
            self._namesakes.setdefault(_name_as_words(pair), []).append(pair)

    def stream(self, pairs: list[Pair], order: random.Random) -> Iterator[Search]:
        while True:
            groups = _hard_groups(pairs, order)
            yield from (self._search(pair, order) for group in order.sample(groups, len(groups)) for pair in group)

    def _search(self, pair: Pair, order: random.Random) -> Search:
        """Where the index is shown the doc, the query comes from elsewhere, or matching would be copying."""
        summary, name = pair.summary, _name_as_words(pair)
        rest = pair.doc[len(summary) :].strip()
        match order.choices(list(_STYLES), list(_STYLES.values()))[0]:
            case "namesake" if " " in name and len(namesakes := self._namesakes[name]) <= _MAX_NAMESAKES:
                if strangers := [each for each in namesakes if each.repository != pair.repository]:
                    return Search(_restyled(order.choice(strangers), pair, order), pair, pair.doc)
            case "sequel" if 5 <= len((sequel := first_sentence(rest)).split()) <= 24:
                return Search(sequel, pair, summary)
            case "name" if " " in name:
                return Search(_as_typed(name, pair, order), pair, pair.doc, hides_name=True)
            case "keywords":
                return Search(_as_typed(summary, pair, order, kept=0.7), pair, pair.doc)
            case "other words":
                named = set(map(stem, name.split()))
                words = [word for word in split_words(summary) if stem(word) not in named]
                if sum(len(word) > 3 and word.lower() not in _FILLERS for word in words) >= 3:
                    return Search(_as_typed(" ".join(words), pair, order), pair)
            case "synonyms":
                words = split_words(summary.removeprefix(f"{pair.name} "))
                reworded = [order.choice(synonyms(word) or [word]) for word in words]
                if (changed := sum(map(str.__ne__, words, reworded))) >= 1:
                    query = _as_typed(" ".join(reworded), pair, order, kept=0.9)
                    return Search(query, pair, pair.doc if changed >= 2 and order.random() < 0.6 else "")
        return Search(_restyled(pair, pair, order), pair, rest if order.random() < 0.35 else "")


def _name_as_words(pair: Pair) -> str:
    return " ".join(split_words(pair.name)).lower()


def _restyled(source: Pair, target: Pair, order: random.Random) -> str:
    if order.random() < 0.65:
        return source.summary
    # Go's docs open with the name, which nobody would need to search for.
    return _as_typed(source.summary.removeprefix(f"{source.name} "), target, order)


def _as_typed(sentence: str, pair: Pair, order: random.Random, kept: float = 1.0) -> str:
    """Short, in lower case and the imperative, and sometimes a question or with the language's name."""
    words = [word for word in re.findall(r"\w+", sentence.lower()) if word not in _FILLERS]
    words = [word for word in words[: order.randint(6, 12)] if order.random() < kept] or [sentence]
    words[0] = re.sub(r"(?<=ch|sh|ss)es$|(?<![sui])s$", "", re.sub(r"ies$", "y", words[0]))
    if words[0] == "return" and order.random() < 0.7:
        words[0] = "check if" if {"true", "whether"} & set(words[1:2]) else "get"
        words[1:] = [word for word in words[1:] if word not in ("true", "if", "whether")]
    query = order.choices(("", "how to ", "where do we "), (7, 2, 1))[0] + " ".join(words)
    language = languages()[pair.language].title.lower()
    return order.choices((query, f"{language} {query}", f"{query} in {language}"), (6, 3, 1))[0]


def _hard_groups(pairs: list[Pair], order: random.Random) -> list[list[Pair]]:
    """Functions that are easily confused: those of one file, and those whose summaries share an uncommon word."""
    groups, topical = [], []
    for neighbours in chunks(pairs, _NEIGHBOURS_TOGETHER):
        if order.random() < _SHARE_BY_TOPIC:
            topical += neighbours
        else:
            groups.append(neighbours)
    words = [sorted(set(re.findall(r"[a-z]{3,}", pair.summary.lower()))) for pair in topical]
    counts = Counter(word for each in words for word in each)

    def topic(candidates: list[str]) -> list[str]:
        shared = sorted((word for word in candidates if counts[word] >= 2 * _TOPICS_TOGETHER), key=counts.__getitem__)
        return order.sample(shared[:3], len(shared[:3]))

    by_topic = sorted(zip(map(topic, words), topical, strict=True), key=lambda each: each[0])
    return groups + list(chunks((pair for _, pair in by_topic), _TOPICS_TOGETHER))

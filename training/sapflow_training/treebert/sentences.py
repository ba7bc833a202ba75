"""The sentences that the summariser learns from."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence

from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words
from sapflow_training.corpus.pairs import Pair

_SAMPLE = 40_000
_SHARE_OF_PROJECTS_FOR_GENERAL = 0.4
_ASIDE = re.compile(r"\s+\([^()]*\)|\(\)|[`+]")
_OPENER = re.compile(
    r"^(?:this (?:method|function)(?: will)?|(?:a )?(?:helper|utility) (?:method|function) (?:to|that|which)) ",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(r"(?:[;:]| -|, (?:which|so|but|i\.e|e\.g|such as|since|because|as|where|for example)\b) .*")


def target_sentence(pair: Pair) -> str:
    """The summary in one style for all languages: no asides, and no leading name as Go's docs have."""
    sentence = re.sub(rf"^{re.escape(pair.name)}(?:\(\))?(?: [-:]+|:)? (?=\w+s\b)", "", pair.summary)
    sentence = _OPENER.sub("", _ASIDE.sub("", sentence))
    main_clause = _AFTERTHOUGHT.sub("", sentence)
    return (main_clause if main_clause.count(" ") > 2 else sentence).rstrip(".:;, ")


def stems_beyond_the_code(pair: Pair) -> set[str]:
    in_code = set(map(stem, set(split_words(" ".join((*pair.owners, pair.code))))))
    return set(map(stem, split_words(target_sentence(pair)))) - in_code


def general_words(pairs: Sequence[Pair]) -> str:
    """Stems that many projects' summaries use although the function does not."""
    users: dict[str, set[str]] = defaultdict(set)
    for pair in random.Random(0).sample(pairs, min(len(pairs), _SAMPLE)):
        for word in stems_beyond_the_code(pair):
            users[word].add(pair.repository)
    needed = _SHARE_OF_PROJECTS_FOR_GENERAL * len({pair.repository for pair in pairs})
    return " ".join(sorted(word for word, repositories in users.items() if len(repositories) >= needed))

"""Bugs2Fix's abstraction and its inverse: rare names and literals become `VAR_1`, `METHOD_2`, `STRING_1` and so on."""

import re
from collections import Counter
from collections.abc import Iterable

PLACEHOLDER = re.compile(r"(VAR|METHOD|TYPE|STRING|CHAR|INT|FLOAT)_\d+")


def idiom_table(idioms: Iterable[str]) -> dict[str, str]:
    """From how source spells an idiom to how Bugs2Fix does, which is with its package if it is a type."""
    table = {idiom: idiom for idiom in idioms}
    for idiom in sorted(table):
        if (name := idiom.rpartition(".")[2]).isidentifier() and name[0].isupper():
            table[name] = idiom
    return table


class Abstraction:
    """Numbers the names of one method as they come."""

    def __init__(self, idioms: dict[str, str]) -> None:
        self._idioms = idioms
        self._counts: Counter[str] = Counter()
        self._words: dict[tuple[str, str], str] = {}
        self._texts: dict[str, str] = {}

    def abstract(self, text: str, category: str) -> str:
        if not category:
            return text
        if (word := self._words.get((text, category))) is None:
            if (word := self._idioms.get(text)) is None:
                self._counts[category] += 1
                word = f"{category}_{self._counts[category]}"
            self._words[text, category], self._texts[word] = word, text
        return word

    def restore(self, word: str) -> str | None:
        """None for a placeholder that stands for nothing in the method."""
        return self._texts.get(word) or (None if PLACEHOLDER.fullmatch(word) else word)

"""Words that programmers use for one thing. A line of `synonyms.txt` is a group, and `_` joins a phrase."""

from functools import cache
from pathlib import Path

from sapflow.syntax.terms import stem


@cache
def _table() -> dict[tuple[str, ...], list[str]]:
    table: dict[tuple[str, ...], list[str]] = {}
    for line in Path(__file__).with_name("synonyms.txt").read_text("utf-8").splitlines():
        for each in (group := line.split()):
            others = (other.replace("_", " ") for other in group if other != each)
            table.setdefault(tuple(map(stem, each.split("_"))), []).extend(others)
    return table


def synonyms(*phrase: str) -> list[str]:
    """Of a word or a phrase, in any inflection."""
    return _table().get(tuple(map(stem, phrase)), [])

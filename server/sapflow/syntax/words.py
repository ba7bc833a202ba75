"""Identifiers and prose as words."""

import re

# An acronym, a word of any script, or a number. Only ASCII capitals start a new word.
_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![^\W\dA-Z_])|[A-Z]?[^\W\dA-Z_]+|\d+")


def split_words(text: str) -> list[str]:
    """`parseHTMLBody_v2` gives parse, HTML, Body, v and 2."""
    return _WORD.findall(text)


def spaced(text: str) -> str:
    """`text` with a space wherever two words touch; punctuation stays."""
    return _WORD.sub(r" \g<0> ", text.replace("_", " "))

"""Parses one function that comes without its file."""

from sapflow.languages import Language
from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text


def parse_function(language: Language, code: str) -> Function | None:
    """None unless `code` is free of syntax errors and holds a function."""
    for before, after in language.snippet_wrappers:
        source = Source(language, Text.of(before + code + after))
        if not source.tree.root_node.has_error and source.functions:
            return source.functions[0]
    return None


def parse_loosely(language: Language, code: str) -> Function:
    """For data sets whose rows are not all whole, sound functions."""
    return parse_function(language, code) or Source(language, Text.of(code)).whole_file

"""Finds half-typed statements. One unclosed bracket makes a grammar swallow the functions after it.

Indentation shows where the bracket should have closed, and the file parses again once that statement is blanked.
"""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from sapflow.languages import Language
from sapflow.syntax.text import Span, Text

_CLOSER_OF = {"(": ")", "[": "]", "{": "}", "${": "}", "#{": "}", "#[": "]"}
_INDENT = re.compile(rb"[ \t]*")
_BLANKS = bytes(code if code in b"\r\n" else ord(" ") for code in range(256))


class _Opener(NamedTuple):
    closer: str
    line: int
    # Of the line on which its statement starts.
    indent: int


@cache
def _bracket_query(language: Language) -> Query:
    kinds = (kind for kind in (*_CLOSER_OF, *")]}") if language.grammar.id_for_node_kind(kind, False))
    return Query(language.grammar, "[{}] @bracket".format(" ".join(f'"{kind}"' for kind in kinds)))


def unbalanced_statements(language: Language, root: Node, text: Text) -> list[Span]:
    found = QueryCursor(_bracket_query(language)).captures(root).get("bracket", [])
    brackets = sorted((node.start_byte, node.type) for node in found if not node.is_missing)
    if 2 * sum(kind in _CLOSER_OF for _, kind in brackets) == len(brackets):
        return []
    spans: list[Span] = []
    open_now: list[_Opener] = []
    line = indent = -1
    for offset, kind in brackets:
        if text.line_of(offset) != line:
            line = text.line_of(offset)
            start, indent = text.line_span(line).start, _indent(text, line)
            starts_by_closing = kind not in _CLOSER_OF and offset == start + indent
            while open_now and open_now[-1].indent >= indent + starts_by_closing:
                spans.append(_statement(text, open_now.pop()))
            if kind == "}" and starts_by_closing and (not open_now or open_now[-1].indent < indent):
                spans.append(Span(offset, offset + 1))
                continue
        if kind in _CLOSER_OF:
            open_now.append(_Opener(_CLOSER_OF[kind], line, indent))
            continue
        while kind == "}" and open_now and open_now[-1].closer != kind:
            spans.append(_statement(text, open_now.pop()))
        if open_now and open_now[-1].closer == kind:
            indent = min(indent, open_now.pop().indent)
    return spans


def _indent(text: Text, line: int) -> int:
    start = text.line_span(line).start
    return _INDENT.match(text.data, start).end() - start  # type: ignore[union-attr]


def _statement(text: Text, opener: _Opener) -> Span:
    """The opener's line and the deeper ones after it."""
    start, end = text.line_span(opener.line)
    for line in range(opener.line + 1, text.line_of(len(text.data)) + 1):
        span, indent = text.line_span(line), _indent(text, line)
        if span.start + indent < span.end:
            if indent <= opener.indent:
                break
            end = span.end
    return Span(start + _indent(text, opener.line), end)


def blanked(data: bytes, spans: Iterable[Span]) -> bytes:
    result, blank = memoryview(bytearray(data)), memoryview(data.translate(_BLANKS))
    for start, end in spans:
        result[start:end] = blank[start:end]
    return result.tobytes()

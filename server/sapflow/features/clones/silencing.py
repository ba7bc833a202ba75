"""The edit that silences one warning."""

from typing import NamedTuple

from sapflow.syntax.ignoring import MARKER, find_ignored
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

_MAX_LINES_TRIED = 8


class Insertion(NamedTuple):
    offset: int
    text: str


def silencing(source: Source, lines: range) -> Insertion | None:
    """A comment at the end of the first of `lines` where it is one, and is not in a string, a macro or markup."""
    text, comment = source.text, f"{source.language.line_comment} {MARKER}"
    for line in lines[:_MAX_LINES_TRIED]:
        start, end = text.line_span(line)
        if (code := text.data[start:end].rstrip()) and not code.endswith(b"\\"):
            insertion = Insertion(start + len(code), f"{'  ' if comment[0] == '#' else ' '}{comment}")
            edited = text.replace(Span(insertion.offset, insertion.offset), insertion.text)
            after = Source(source.language, edited, source)
            in_docstring = any(each.start < insertion.offset < each.end for each in source.outline.remarks)
            if line in find_ignored(after).lines and not in_docstring:
                return insertion
    return None

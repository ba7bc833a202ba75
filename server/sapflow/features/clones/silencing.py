"""The edit that silences one warning."""

from sapflow.syntax.ignoring import MARKER, find_ignored
from sapflow.syntax.source import Source
from sapflow.syntax.text import Edit, Span

_MAX_LINES_TRIED = 8


def silencing(source: Source, lines: range) -> Edit | None:
    """A comment at the end of the first of `lines` where it is one, and is not in a string, a macro or markup."""
    text, comment = source.text, f"{source.language.line_comment} {MARKER}"
    for line in lines[:_MAX_LINES_TRIED]:
        start, end = text.line_span(line)
        if (code := text.data[start:end].rstrip()) and not code.endswith(b"\\"):
            offset = start + len(code)
            insertion = Edit(Span(offset, offset), f"{'  ' if comment[0] == '#' else ' '}{comment}")
            after = Source(source.language, text.replace(*insertion), source)
            in_docstring = any(each.start < offset < each.end for each in source.outline.remarks)
            if line in find_ignored(after).lines and not in_docstring:
                return insertion
    return None

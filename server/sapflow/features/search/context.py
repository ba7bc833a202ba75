"""The one line that shows why a result matched."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sapflow.errors import SourceError
from sapflow.features.search.lexical import query_terms
from sapflow.features.search.results import Hit
from sapflow.syntax.terms import prose_tokens, term_bytes
from sapflow.syntax.text import Position, Text
from sapflow.workspace.workspace import Workspace

_MAX_CHARACTERS, _MAX_BYTES_READ = 160, 20_000


class Context(NamedTuple):
    text: str
    line: int


def contexts(workspace: Workspace, hits: Sequence[Hit], query: str = "") -> Iterator[Context]:
    """The line with most of the query's words. On a tie the doc's first sentence wins, and then the signature."""
    wanted, text_of = set(query_terms(query).tolist()), cache(workspace.text)

    def matches(context: Context) -> int:
        return len(wanted.intersection(memoryview(term_bytes(prose_tokens(context.text))).cast("I")))

    for hit in hits:
        unit = hit.entry.unit
        is_about_unit = unit.summary and hit.matched is hit.entry
        candidates = [Context(unit.summary, unit.name_start.line)] if is_about_unit else []
        try:
            candidates += _lines(text_of(hit.entry.path), hit)
        except SourceError:
            # The file has gone since it was indexed.
            candidates.append(Context("", unit.name_start.line))
        text, line = max(candidates, key=matches, default=Context("", unit.name_start.line))
        yield Context(text if len(text) <= _MAX_CHARACTERS else f"{text[: _MAX_CHARACTERS - 1]}…", line)


def _lines(text: Text, hit: Hit) -> list[Context]:
    unit = hit.matched.unit
    start, end = (text.offset(each.position("utf-8")) for each in (unit.start, unit.end))
    line_start, line_end = (text.offset(Position(unit.name_start.line + step, 0)) for step in (0, 1))
    if unit.kind == "member":
        start, end = max(line_start, start - _MAX_CHARACTERS // 2), line_end
    # A type's methods are results of their own, so only its first line speaks for it.
    start, end = max(start, line_start), min(line_end, end) if unit.kind == "type" else end
    lines = enumerate(text.data[start : min(end, start + _MAX_BYTES_READ)].splitlines(), unit.name_start.line)
    return [Context(" ".join(line.decode(errors="replace").split()), number) for number, line in lines if line.strip()]

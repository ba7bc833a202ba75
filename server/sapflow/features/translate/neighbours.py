"""The other files whose declarations a translation needs."""

import re
from collections.abc import Callable, Iterable
from pathlib import PurePath

from sapflow.errors import SourceError
from sapflow.features.translate.rules.context import File
from sapflow.languages import language_of
from sapflow.syntax.recovery import blanked
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

_MAX_NEIGHBOURS = 30
_TYPE_NAME = re.compile(rb"\b[A-Z]\w*")


def _outermost_types(source: Source) -> set[str]:
    return {each.name for each in source.outline.types if not each.owners}


def neighbours(
    path: str, source: Source, paths: Iterable[str], read: Callable[[str], Source], only: Span | None = None
) -> list[File]:
    """Files named after the types that `source` mentions, then after those that these extend. The nearest wins."""
    own = PurePath(path)

    def distance(other: str) -> int:
        return sum(not own.is_relative_to(folder) for folder in PurePath(other).parents)

    by_stem: dict[str, list[str]] = {}
    for other in paths:
        if other != path and language_of(other) is source.language:
            by_stem.setdefault(PurePath(other).stem, []).append(other)
    found: list[File] = []
    apart = (
        each
        for each in source.outermost_functions
        if only and (each.span.end <= only.start or only.end <= each.span.start)
    )
    bodies = [Span(each.body_start, each.span.end) for each in apart if each.body_start]
    code = blanked(source.text.data, [*source.outline.remarks, *bodies])
    wanted, declared = _TYPE_NAME.findall(code), _outermost_types(source)
    for name in map(bytes.decode, wanted):
        if len(found) == _MAX_NEIGHBOURS or name not in by_stem:
            continue
        try:
            other_source = read(min(by_stem.pop(name), key=distance))
        except SourceError:
            continue
        # Programs that stand alone often share a folder, and the names of their classes.
        if declared.isdisjoint(_outermost_types(other_source)) and not other_source.has_error:
            found.append(File(name, other_source))
            for each in other_source.outline.types:
                wanted += _TYPE_NAME.findall(
                    other_source.text.data[each.name_span.end : each.span.end].partition(b"{")[0]
                )
    return found

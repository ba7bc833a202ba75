"""Cuts a file into what search can find: functions, types, top-level code, and the later parts of long ones."""

import re
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, compress, count
from math import inf
from operator import attrgetter, itemgetter, lt
from typing import Literal, NamedTuple

from sapflow.syntax.docs import description
from sapflow.syntax.outline import Function, Type, outermost, starting_in
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

# A `part` belongs to the nearest unit before it that is not one. A `member` is a result, and never a unit.
Kind = Literal["function", "type", "top-level", "part", "member"]

TOP_LEVEL = "(top level)"
# About what the encoder reads at once, counted without indentation.
_WINDOW_BYTES = 700
# A part has no name to hold it together, so it is shorter, and one step of a function is not drowned by the next.
_PART_BYTES, _MIN_PART_BYTES = 400, 100
_MAX_WINDOWS = 150
_MIN_TOP_LEVEL_WORDS = 3
_LINE = re.compile(rb"[^\n]*\n?")
_WORD = re.compile(r"(?<![#\w])[^\W\d]\w*")
_CLOSING = re.compile(rb"[\s;,)]*")


class Member(NamedTuple):
    name: str
    span: Span


class Unit(NamedTuple):
    kind: Kind
    name: str
    owners: tuple[str, ...]
    span: Span
    name_span: Span
    # Empty for a function, whose doc is read only when it is needed.
    own_doc: str
    # Without comments. In a type, each member stands as its name alone.
    code: str
    remarks: str = ""
    function: Function | None = None
    # The fields, constants and other names that it defines, functions and types aside.
    declared: tuple[Member, ...] = ()
    # On the first unit of a stretch of top-level code, the whole stretch.
    stretch: str = ""

    @property
    def doc(self) -> str:
        return self.function.doc if self.function else self.own_doc


def units(source: Source) -> Iterator[Unit]:
    """Functions in source order, then types, then top-level code."""
    for function in source.functions:
        yield from function_units(function)
    yield from other_units(source)


def other_units(source: Source, *, for_search: bool = True) -> Iterator[Unit]:
    """Only search has a use for types and for a file's doc."""
    code, outline = source.code, source.outline
    definitions: list[Function | Type] = [*outline.functions]
    for each in outline.types:
        insort(definitions, each, key=_outer_first)
    for each in outline.types if for_search else ():
        if each.is_searched:
            first, last = (
                bisect_right(definitions, at, key=_outer_first) for at in (_outer_first(each), (each.span.end, -inf))
            )
            yield from _type_units(source, each, outermost(definitions[first:last]), code)
    top = outermost(definitions)
    if for_search and outline.overview and (doc := description(source.text.string(outline.overview))):
        names = " ".join(each.name for each in top)
        yield Unit("top-level", TOP_LEVEL, (), outline.overview, _first_line(source, outline.overview), doc, names)
    edges = _edges(Span(0, len(code)), top)
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if code[start:end].isspace():
            continue
        # What shares a line with the next definition, such as `export`, belongs to that.
        end = end if end == len(code) else max(start, code.rfind(b"\n", start, end))
        start = closing.end() if (closing := _CLOSING.match(code, start, end)) else start
        if _WORD.search(code[start:end].decode().strip()):
            yield from _top_level_units(source, Span(start, end), code)


def windows(code: bytes, span: Span, length: int = _WINDOW_BYTES) -> Iterator[Span]:
    """Runs of whole lines, each of about `length` bytes. Only a huge span gets longer ones."""
    limit = max(length, (span.end - span.start) // _MAX_WINDOWS)
    start = end = size = 0
    for line in _LINE.finditer(code, *span):
        if content := line[0].strip():
            if size >= limit:
                yield Span(start, end)
                size = 0
            first = line.start() + len(line[0]) - len(line[0].lstrip())
            start, end, size = start if size else first, first + len(content), size + len(content)
    if size:
        yield Span(start, end)


def function_units(function: Function, *, for_search: bool = True) -> list[Unit]:
    """The function, and for search its later parts."""
    name, owners, span, code = function.name, function.owners, function.span, function.code
    remarks = _remarks(function, function.remarks) if for_search and function.remarks else ""
    found = [Unit("function", name, owners, span, function.name_span, "", code.decode(), remarks, function)]
    if for_search and len(code) > _WINDOW_BYTES + _MIN_PART_BYTES:
        parts = list(windows(code, Span(next(windows(code, Span(0, len(code)))).end, len(code)), _PART_BYTES))
        if parts and parts[-1].end - parts[-1].start < _MIN_PART_BYTES:
            parts[-2:] = [Span(parts[-2].start, parts[-1].end)] if len(parts) > 1 else []
        for part in parts:
            place = Span(span.start + part.start, span.start + part.end)
            remarks = _remarks(function, starting_in(function.remarks, part))
            found.append(Unit("part", name, owners, place, place, "", code[part.start : part.end].decode(), remarks))
    return found


def _remarks(function: Function, spans: Iterable[Span]) -> str:
    return " ".join([function.source[start:end].decode() for start, end in spans])


def _outer_first(definition: Function | Type) -> tuple[int, float]:
    return definition.span.start, -definition.span.end


def _edges(span: Span, inner: Iterable[Function | Type]) -> list[int]:
    """Of the gaps around `inner`, each gap's start and then its end."""
    return [span.start, *chain.from_iterable(map(attrgetter("span"), inner)), span.end]


def _starting_between(spans: Sequence[Span], edges: Sequence[int]) -> dict[int, Sequence[Span]]:
    """By the index of the edge before them. A huge class has thousands of edges, and this runs on every edit."""
    if not (spans := starting_in(spans, Span(edges[0], edges[-1]))):
        return {}
    before = list(map(partial(bisect_left, list(map(itemgetter(0), spans))), edges))
    return {index: spans[before[index] : before[index + 1]] for index in compress(count(), map(lt, before, before[1:]))}


def _declared(source: Source, names: Iterable[Span]) -> tuple[Member, ...]:
    """Each name where it first stands."""
    first: dict[bytes, Span] = {}
    for span in names:
        first.setdefault(source.text.data[span[0] : span[1]].lstrip(b":"), span)
    return tuple([Member(name.decode(), span) for name, span in first.items()])


def _type_units(source: Source, definition: Type, inner: Sequence[Function | Type], code: bytes) -> Iterator[Unit]:
    name, owners, span, name_span, *_ = definition
    outline, text, doc = source.outline, source.text, definition.doc
    edges = _edges(span, inner)
    members, given = (_starting_between(each, edges) for each in (outline.members, outline.attributes))
    fields = {(edges[at], edges[at + 1]): names for at, names in members.items() if at % 2 == 0}
    attributes = (names for at, names in given.items() if at % 2 and isinstance(inner[at // 2], Function))
    declared = _declared(source, chain(*fields.values(), *attributes))
    # Ruby reopens a module in every file, only to put a class in it.
    if not (doc or declared or not inner or any(isinstance(each, Function) for each in inner)):
        return
    # A gap's last comment is the doc of the method after it, so a list of fields ends with its last line.
    lists = [
        Span(max(start, name_span.end), min(end, text.line_span(text.line_of(names[-1].start)).end))
        for (start, end), names in fields.items()
    ]

    def remarks(within: Span) -> str:
        found = [description(text.string(each)) for each in starting_in(outline.remarks, within)]
        return " ".join(each for each in found if each != doc)

    gaps = zip(edges[::2], edges[1::2], (*map(attrgetter("name"), inner), ""), strict=True)
    pieces = [f"{code[start:end].strip().decode()} {stand_in}" for start, end, stand_in in gaps]
    own, comments = " ".join(" ".join(pieces).split()), " ".join(map(remarks, lists))
    yield Unit("type", name, owners, span, name_span, doc, own, comments, declared=declared)
    if len(own) + len(comments) > _WINDOW_BYTES:
        long_lists = (each for each in lists if each.end - each.start > _PART_BYTES)
        for part in chain.from_iterable(windows(text.data, each) for each in long_lists):
            yield Unit("part", name, owners, part, part, "", code[part.start : part.end].decode(), remarks(part))


def _top_level_units(source: Source, stretch: Span, code: bytes) -> Iterator[Unit]:
    remarks, is_first = source.outline.remarks, True
    for start, end in windows(code, stretch):
        own = code[start:end].decode()
        declared = _declared(source, starting_in(source.outline.members, Span(start, end)))
        if declared or len(set(_WORD.findall(own)) - source.language.keywords) >= _MIN_TOP_LEVEL_WORDS:
            first, last = (bisect_left(remarks, (edge,)) for edge in (start, end))
            # The comment just above describes it too.
            first -= first > 0 and source.text.line_of(remarks[first - 1].end - 1) == source.text.line_of(start) - 1
            yield Unit(
                "top-level",
                TOP_LEVEL,
                (),
                Span(start, end),
                _first_line(source, Span(start, end)),
                "",
                own,
                " ".join(map(source.text.string, remarks[first:last])),
                declared=declared,
                stretch=code[start : stretch.end].decode() if is_first else "",
            )
            is_first = False


def _first_line(source: Source, span: Span) -> Span:
    return Span(span.start, min(span.end, source.text.line_span(source.text.line_of(span.start)).end))

"""Cuts a file into what search can find: functions, types, top-level code, and the later parts of long ones."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from sapflow.syntax.outline import Function, Type
from sapflow.syntax.parsing import parser_input
from sapflow.syntax.recovery import blanked
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

# A `part` belongs to the nearest unit before it that is not one.
Kind = Literal["function", "type", "top-level", "part"]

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
_DECLARED = re.compile(
    r"^[ \t]*+(?:[\w<>\[\],.*&?]++[ \t]++){0,6}?[$*]?([^\W\d]\w*+)(?:\[\w*\])?[ \t]*+(?::[^=\n]++)?:?=(?![=>])"
    r"|^#[ \t]*define[ \t]+(\w+)",
    re.MULTILINE,
)


class Unit(NamedTuple):
    kind: Kind
    name: str
    owners: tuple[str, ...]
    span: Span
    name_span: Span
    doc: str
    # Without comments. In a type, each member stands as its name alone.
    code: str
    remarks: str = ""
    function: Function | None = None
    # The variables and constants that it sets outside any function.
    declared: tuple[str, ...] = ()
    # On the first unit of a stretch of top-level code, the whole stretch.
    stretch: str = ""


def units(source: Source) -> list[Unit]:
    """Functions in source order, then types, then top-level code."""
    data, outline = parser_input(source.text), source.outline
    found = [unit for function in source.functions for unit in _function_units(function)]
    code = blanked(data, [*outline.remarks, *outline.headers])
    definitions: list[Function | Type] = [*outline.functions, *outline.types]
    definitions.sort(key=lambda each: (each.span.start, -each.span.end))
    starts = [each.span.start for each in definitions]
    for index, each in enumerate(definitions):
        if isinstance(each, Type) and each.is_searched:
            members = _outermost(definitions[index + 1 : bisect_left(starts, each.span.end)])
            found += _type_units(each, members, code)
    edges = [0, *(edge for each in _outermost(definitions) for edge in each.span), len(data)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        # What shares a line with the next definition, such as `export`, belongs to that.
        end = end if end == len(data) else max(start, data.rfind(b"\n", start, end))
        start = closing.end() if (closing := _CLOSING.match(code, start, end)) else start
        if _WORD.search(code[start:end].decode()):
            found += _top_level_units(source, Span(start, end), code)
    return found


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


def _function_units(function: Function) -> Iterator[Unit]:
    name, owners, origin, code = function.name, function.owners, function.span.start, function.code

    def remarks(within: Span) -> str:
        inside = (each for each in function.remarks if within.start <= each.start < within.end)
        return " ".join(function.source[start:end].decode() for start, end in inside)

    whole = Span(0, len(code))
    yield Unit(
        "function",
        name,
        owners,
        function.span,
        function.name_span,
        function.doc,
        code.decode(),
        remarks(whole),
        function,
    )
    if len(code) > _WINDOW_BYTES + _MIN_PART_BYTES:
        parts = list(windows(code, Span(next(windows(code, whole)).end, len(code)), _PART_BYTES))
        if parts and parts[-1].end - parts[-1].start < _MIN_PART_BYTES:
            parts[-2:] = [Span(parts[-2].start, parts[-1].end)] if len(parts) > 1 else []
        for start, end in parts:
            span = Span(origin + start, origin + end)
            yield Unit("part", name, owners, span, span, "", code[start:end].decode(), remarks(Span(start, end)))


def _outermost(definitions: Sequence[Function | Type]) -> list[Function | Type]:
    found: list[Function | Type] = []
    for each in definitions:
        if not found or each.span.start >= found[-1].span.end:
            found.append(each)
    return found


def _type_units(definition: Type, members: Sequence[Function | Type], code: bytes) -> Iterator[Unit]:
    name, owners, span, name_span, doc, _ = definition
    edges = [span.start, *(edge for each in members for edge in each.span), span.end]
    between = [code[start:end].decode() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    declared = _declared("\n".join(between))
    # Ruby reopens a module in every file, only to put a class in it.
    if doc or declared or not members or any(isinstance(each, Function) for each in members):
        own = between[0] + "".join(f"{each.name}\n{text}" for each, text in zip(members, between[1:], strict=True))
        yield Unit("type", name, owners, span, name_span, doc, " ".join(own.split()), declared=declared)


def _top_level_units(source: Source, stretch: Span, code: bytes) -> Iterator[Unit]:
    remarks, is_first = source.outline.remarks, True
    for start, end in windows(code, stretch):
        own = code[start:end].decode()
        declared = _declared(own)
        if declared or len(set(_WORD.findall(own)) - source.language.keywords) >= _MIN_TOP_LEVEL_WORDS:
            first, last = (bisect_left(remarks, (edge,)) for edge in (start, end))
            # The comment just above describes it too.
            first -= first > 0 and source.text.line_of(remarks[first - 1].end - 1) == source.text.line_of(start) - 1
            yield Unit(
                "top-level",
                TOP_LEVEL,
                (),
                Span(start, end),
                Span(start, min(end, source.text.line_span(source.text.line_of(start)).end)),
                "",
                own,
                " ".join(map(source.text.string, remarks[first:last])),
                declared=declared,
                stretch=code[start : stretch.end].decode() if is_first else "",
            )
            is_first = False


def _declared(code: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(variable or macro for variable, macro in _DECLARED.findall(code)))

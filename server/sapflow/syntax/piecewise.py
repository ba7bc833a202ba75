"""Outlines a text with syntax errors, and a large one piece by piece, so that an edit costs one piece."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from msgspec.structs import replace
from tree_sitter import Node, Tree

from sapflow.languages import Language
from sapflow.syntax.outline import Function, Outline, Type, find_outline, outermost, starting_in
from sapflow.syntax.parsing import parse_if_sound, parse_input
from sapflow.syntax.pieces import Piece, cut
from sapflow.syntax.recovery import blanked, unbalanced_statements
from sapflow.syntax.text import Span, Text

_SPAN_LISTS = [name for name, kind in Outline.__annotations__.items() if kind == list[Span]]
_CALLED = re.compile(rb"\b\w++(?=\()")


def bare_code(outline: Outline, data: bytes) -> bytes:
    return blanked(data, outline.remarks + outline.headers)


def called_outside(functions: Sequence[Function], data: bytes, within: Span) -> frozenset[str]:
    edges = [within.start, *(edge for each in functions for edge in each.span), within.end]
    outside = (_CALLED.findall(data, *span) for span in zip(edges[::2], edges[1::2], strict=True))
    return frozenset(word.decode() for words in outside for word in words)


def node_spanning(tree: Tree, span: Span, kind: int | None) -> Node | None:
    node = tree.root_node.descendant_for_byte_range(*span)
    while node and node.kind_id != kind and node.byte_range == span:
        node = node.parent
    return node if node and node.kind_id == kind and node.byte_range == span else None


def recovered_outline(language: Language, root: Node, data: bytes) -> tuple[Outline, bytes]:
    """With or without its half-typed statements, whichever reads better. Also gives the text as it was read."""
    found = [(find_outline(language, root, data), data)]
    if root.has_error and (gaps := unbalanced_statements(language, root, Text(data))):
        repaired = blanked(data, gaps)
        found.append((find_outline(language, parse_input(language, repaired).root_node, data, gaps), repaired))
    return max(found, key=lambda each: _soundness(each[0]))


def _soundness(outline: Outline) -> tuple[int, int]:
    return sum(not each.is_broken for each in outline.functions), len(outline.functions)


class _Reading(NamedTuple):
    """A piece between the headers and closers that it needs to parse. Offsets count from the first header."""

    parsed: bytes
    outline: Outline
    # The kind of each function's node. Trees are not kept, as most are never needed again.
    kinds: dict[Span, int]
    # The types that its headers open, which began in an earlier piece.
    continued: list[Type]
    called: frozenset[str]
    code: bytes
    is_sound: bool


def _joined(pieces: Sequence[Piece]) -> bytes:
    return b"".join((pieces[0].opening, *(piece.code for piece in pieces), pieces[-1].closing))


def _first_error(node: Node) -> Node:
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    return node


def _read(language: Language, piece: Piece) -> _Reading:
    data, start = _joined([piece]), len(piece.opening)
    end, root = start + len(piece.code), parse_input(language, data).root_node
    outline, parsed = recovered_outline(language, root, data)

    def own(span: Span) -> Span:
        return Span(max(start, span.start), min(end, span.end))

    inside = [each for each in outline.functions if start <= each.name_span.start and each.name_span.end <= end]
    functions = [replace(_cut_to(each, own(each.span), outline, data), find_node=_unplaced) for each in inside]
    types = [each._replace(span=own(each.span)) for each in outline.types if each.name_span.start < end]
    lists: dict[str, Any] = {
        name: [own(span) for span in getattr(outline, name) if start <= span.start < end] for name in _SPAN_LISTS
    }
    return _Reading(
        parsed,
        outline._replace(functions=functions, types=[each for each in types if each.name_span.start >= start], **lists),
        {each.span: each.node.kind_id for each in inside},
        [each for each in types if each.name_span.start < start],
        called_outside(outermost(functions), data, Span(start, end)),
        bare_code(outline, data)[start:end],
        not root.has_error and len(inside) == len(outline.functions) and not any(each.is_broken for each in functions),
    )


def _cut_to(function: Function, span: Span, outline: Outline, data: bytes) -> Function:
    """A syntax error can draw a header or a closer into a function."""
    if span == function.span:
        return function
    remarks = [
        Span(start - span.start, min(end, span.end) - span.start) for start, end in starting_in(outline.remarks, span)
    ]
    body_start = function.body_start and min(function.body_start, span.end)
    source = data[span.start : span.end]
    return replace(function, span=span, body_start=body_start, source=source, remarks=tuple(remarks), is_broken=True)


def _unplaced(_: Span) -> Node:
    raise AssertionError("a piece has nodes only once it has a place")


class _Nodes:
    """A piece's tree at its place in the file, parsed when a node is first asked for."""

    def __init__(self, language: Language, reading: _Reading, origin: int) -> None:
        self._language, self.reading, self.origin = language, reading, origin

    @cached_property
    def tree(self) -> Tree:
        return parse_input(self._language, self.reading.parsed, self.origin)

    def function(self, span: Span) -> Node:
        kind = self.reading.kinds.get(Span(span.start - self.origin, span.end - self.origin))
        root = self.tree.root_node
        return node_spanning(self.tree, span, kind) or root.descendant_for_byte_range(*span) or root


def _moved(nodes: _Nodes) -> Outline:
    outline, by, find_node = nodes.reading.outline, nodes.origin, nodes.function
    # Twice as fast as `Span(...)`, and every span after an edit is moved on each keystroke.
    new = tuple.__new__

    def moved(spans: Iterable[Span]) -> list[Span]:
        return [new(Span, (start + by, end + by)) for start, end in spans]

    def moved_function(function: Function) -> Function:
        (start, end), (name_start, name_end), body = function.span, function.name_span, function.body_start
        return replace(
            function,
            find_node=find_node,
            span=new(Span, (start + by, end + by)),
            name_span=new(Span, (name_start + by, name_end + by)),
            body_start=None if body is None else body + by,
        )

    def moved_type(definition: Type) -> Type:
        span, name_span = moved((definition.span, definition.name_span))
        return definition._replace(span=span, name_span=name_span)

    lists: dict[str, Any] = {name: moved(spans) for name in _SPAN_LISTS if (spans := getattr(outline, name))}
    return outline._replace(
        functions=list(map(moved_function, outline.functions)),
        types=list(map(moved_type, outline.types)),
        **lists,
    )


class _Placed(NamedTuple):
    start: int
    nodes: _Nodes
    outline: Outline


class Pieces:
    def __init__(self, language: Language, data: bytes, earlier: "Pieces | None" = None) -> None:
        self._language = language
        self._pieces: list[Piece] = list(cut(language, data, earlier._pieces if earlier else ()))
        self._placed: list[_Placed] = []
        self._by_text: dict[tuple[object, ...], _Placed] = {}
        known, start = earlier._by_text if earlier else {}, 0
        for piece in self._pieces:
            key = piece[:3]
            if (placed := known.get(key)) is None or placed.start != start:
                reading = placed.nodes.reading if placed else _read(language, piece)
                nodes = _Nodes(language, reading, start - len(piece.opening))
                placed = _Placed(start, nodes, _moved(nodes))
            self._by_text[key] = placed
            self._placed.append(placed)
            start += len(piece.code)
        self._unsound = [index for index, each in enumerate(self._placed) if not each.nodes.reading.is_sound]
        # Then they read as the whole file does.
        self.are_sound = not self._unsound

    def show_error(self) -> bool:
        """Whether it is the code's fault that some do not parse. A wrong cut is mended by joining its two sides."""
        first, last = self._unsound[0], self._unsound[-1]
        if first < last:
            # All before it parse, so an error that lies well inside the first is not due to a cut.
            root = parse_input(self._language, _joined(self._pieces[first : first + 2])).root_node
            if root.has_error and _first_error(root).end_byte < len(_joined(self._pieces[first : first + 1])):
                return True
        return parse_if_sound(self._language, _joined(self._pieces[first : last + 2])) is None

    @cached_property
    def called_at_top_level(self) -> frozenset[str]:
        return frozenset[str]().union(*(each.nodes.reading.called for each in self._placed))

    @property
    def code(self) -> bytes:
        return b"".join([each.nodes.reading.code for each in self._placed])

    def root_at(self, offset: int) -> Node:
        return next(each for each in reversed(self._placed) if each.start <= offset).nodes.tree.root_node

    def outline(self) -> Outline:
        types: list[Type] = []
        latest: dict[tuple[str, tuple[str, ...]], int] = {}
        ends: dict[int | None, int] = {}
        for _, nodes, outline in self._placed:
            for each in nodes.reading.continued:
                ends[latest.get((each.name, each.owners))] = each.span.end + nodes.origin
            for each in outline.types:
                latest[each.name, each.owners] = len(types)
                types.append(each)
        for index, end in ends.items():
            if index is not None:
                types[index] = types[index]._replace(span=Span(types[index].span.start, end))
        columns = dict(zip(Outline._fields, zip(*(each.outline for each in self._placed), strict=True), strict=True))
        lists: dict[str, Any] = {name: list(chain(*columns[name])) for name in ("functions", *_SPAN_LISTS)}
        return self._placed[0].outline._replace(types=types, **lists)

"""Finds the functions and types of a tree, with their names, comments and docs."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

from msgspec import Struct
from tree_sitter import Node, QueryCursor

from sapflow.errors import SourceError
from sapflow.languages import Language
from sapflow.syntax import docs
from sapflow.syntax.recovery import blanked
from sapflow.syntax.text import Span

# A function holds the text of those inside it, and the names of those around it.
MAX_DEFINITION_DEPTH, MAX_FUNCTIONS_BYTES = 100, 12_000_000

_TYPE_ARGUMENTS = re.compile(r"(?<!operator)(?<!operator<)(?!\A)<[^<>]*>|(?<=\w)\[\w[^\[\]]*\]|^[*&'\"]+(?=\w)|['\"]$")
# What may stand before a function on its line and still belong to it, such as `export const`.
_LEAD_IN = re.compile(rb"\s*+[^\n{};(]*")
_MAX_LEAD_IN_BYTES = 200
# Several times faster than calling the class, which runs Python code.
_span: Callable[[tuple[int, int]], Span] = partial(tuple.__new__, Span)


class Function(Struct, frozen=True, dict=True):
    language: Language
    # Called only when the tree is needed, which may mean a parse.
    find_node: Callable[[Span], Node]
    name: str
    owners: tuple[str, ...]
    span: Span
    name_span: Span
    # None for a declaration without a body.
    body_start: int | None
    is_broken: bool
    raw_doc: str
    source: bytes
    # Comments and docstrings, counted from the start of `source`.
    remarks: tuple[Span, ...]

    @cached_property
    def node(self) -> Node:
        return self.find_node(self.span)

    @property
    def qualified_name(self) -> str:
        return ".".join((*self.owners, self.name))

    @property
    def has_body(self) -> bool:
        return self.body_start is not None

    @property
    def own_name(self) -> Span:
        """The name, counted from the start of `source`."""
        return Span(self.name_span.start - self.span.start, self.name_span.end - self.span.start)

    @cached_property
    def doc(self) -> str:
        return docs.description(self.raw_doc)

    @property
    def code(self) -> bytes:
        """The source with its remarks blanked, so offsets and lines still hold."""
        return self._blanked if self.remarks else self.source

    @cached_property
    def _blanked(self) -> bytes:
        return blanked(self.source, self.remarks)


class Type(NamedTuple):
    name: str
    owners: tuple[str, ...]
    span: Span
    name_span: Span
    raw_doc: str
    # False for what only adds to a type that is defined elsewhere, such as Rust's `impl`.
    is_searched: bool

    @property
    def doc(self) -> str:
        return docs.description(self.raw_doc)


class Outline(NamedTuple):
    """Each list is in source order, and holds nested ones too."""

    functions: list[Function]
    types: list[Type]
    # Comments and docstrings.
    remarks: list[Span]
    # Imports, package lines and attributes: code that says nothing by itself.
    headers: list[Span]
    imports: list[Span]
    # Decorators, attributes and template parameters, which may stand between a function and its doc.
    preambles: list[Span]
    # The names of fields, constants, variables and aliases. Those inside a function are its own affair...
    members: list[Span]
    # ...except these, which it gives to its object.
    attributes: list[Span]
    namespaces: list[Span]
    # The doc of the whole file, which is among the remarks too.
    overview: Span | None


Definition = TypeVar("Definition", bound=Function | Type)


def outermost(definitions: Iterable[Definition]) -> list[Definition]:
    """`definitions` are in source order."""
    found, reached = [], 0
    for each in definitions:
        if each.span[0] >= reached:
            found.append(each)
            reached = each.span[1]
    return found


def starting_in(spans: Sequence[Span], within: Span) -> Sequence[Span]:
    """`spans` are in source order."""
    return spans[bisect_left(spans, (within.start,)) : bisect_left(spans, (within.end,))]


def whole_file(language: Language, root: Node, data: bytes) -> Function:
    """A file as if it were one function, for the data flow of its top-level code."""
    return Function(language, lambda _: root, "", (), Span(0, len(data)), Span(0, 0), 0, root.has_error, "", data, ())


def find_outline(language: Language, root: Node, data: bytes, gaps: Sequence[Span] = ()) -> Outline:
    """`gaps` are parts of `data` that the tree was not shown."""
    definitions: dict[tuple[int, int], dict[str, list[Node]]] = {}
    marked: dict[str, list[Span]] = defaultdict(list)
    for _, match in QueryCursor(language.outline_query).matches(root):
        if nodes := match.get("function") or match.get("container"):
            definitions[nodes[0].byte_range] = match
        else:
            for kind in match:
                marked[kind].append(_span(match[kind][0].byte_range))
    remarks = sorted(marked["comment"] + marked["docstring"] + marked["overview"])
    above = sorted(marked["comment"] + marked["preamble"])
    docstring_at = {span.start: span for span in marked["docstring"]}
    prefixes = tuple(map(str.encode, language.doc_prefixes))

    if sum(end - start for (start, end), match in definitions.items() if "function" in match) > MAX_FUNCTIONS_BYTES:
        raise SourceError(f"its functions, nested ones counted again, exceed {MAX_FUNCTIONS_BYTES // 1_000_000} MB")
    functions, types = [], []
    node_at: dict[Span, Node] = {}
    enclosing: list[tuple[int, tuple[str, ...]]] = []
    for start, end in sorted(definitions, key=lambda span: (span[0], -span[1])):
        match = definitions[span := _span((start, end))]
        while enclosing and enclosing[-1][0] <= start:
            enclosing.pop()
        if len(enclosing) == MAX_DEFINITION_DEPTH:
            raise SourceError(f"its functions or types are nested more than {MAX_DEFINITION_DEPTH} deep")
        name_span = _span(match["name"][0].byte_range)
        path = _names(data, *name_span)
        if "owner" in match:
            path = _names(data, *match["owner"][0].byte_range) + path
        if enclosing:
            path = enclosing[-1][1] + path
        enclosing.append((end, path))
        body_start = match["body"][0].start_byte if "body" in match else None
        doc = (body_start and docstring_at.get(body_start)) or _doc_above(data, above, prefixes, start)
        raw_doc = data[doc[0] : doc[1]].decode().rstrip().replace("\r", "")
        if "container" in match:
            types.append(Type(path[-1], path[:-1], span, name_span, raw_doc, "extension" not in match))
        elif path[-1]:
            node = node_at[span] = match["function"][0]
            inside = starting_in(remarks, span)
            functions.append(
                Function(
                    language=language,
                    find_node=node_at.__getitem__,
                    name=path[-1],
                    owners=path[:-1],
                    span=span,
                    name_span=name_span,
                    body_start=body_start,
                    is_broken=node.has_error or (bool(gaps) and any(_is_part_of(gap, span, data) for gap in gaps)),
                    raw_doc=raw_doc,
                    source=data[start:end],
                    remarks=tuple([_span((first - start, last - start)) for first, last in inside]) if inside else (),
                )
            )
    headers = marked["import"] + marked["header"] + marked["preamble"] + marked["namespace"]
    named = {each.name_span for each in functions} | {each.name_span for each in types}
    members, attributes = (sorted({*marked[kind]} - named) for kind in ("member", "attribute"))
    overview = next(iter(marked["overview"]), None)
    imports, preambles, namespaces = sorted(marked["import"]), sorted(marked["preamble"]), marked["namespace"]
    return Outline(functions, types, remarks, headers, imports, preambles, members, attributes, namespaces, overview)


def _is_part_of(gap: Span, function: Span, data: bytes) -> bool:
    """Without its last statement, a function that indentation ends would seem to end before it."""
    if gap.start < function.end:
        return function.start <= gap.end
    follows = data[function.end : min(gap.start, function.end + _MAX_LEAD_IN_BYTES)].isspace()
    gap_column, column = (offset - data.rfind(b"\n", 0, offset) for offset in (gap.start, function.start))
    return follows and gap_column > column


def _names(data: bytes, start: int, end: int) -> tuple[str, ...]:
    """`Stack<T>::push` gives Stack and push."""
    name = data[start:end].decode()
    return (name,) if name.isidentifier() else tuple(_TYPE_ARGUMENTS.sub("", " ".join(name.split())).split("::"))


def _doc_above(data: bytes, above: list[Span], prefixes: tuple[bytes, ...], edge: int) -> tuple[int, int]:
    """The doc comment among the comments and attributes that lead up to `edge`; empty if there is none."""
    doc_start = doc_end = 0
    for index in range(bisect_left(above, (edge,)) - 1, -1, -1):
        start, end = above[index]
        if edge - end > _MAX_LEAD_IN_BYTES:
            break
        gap = data[end - 1 : edge]
        # Only a comment made for docs may be set off by a blank line.
        is_near = gap.count(b"\n") < 2 or (not doc_end and data.startswith((b"/**", b"///"), start))
        if not is_near or not _LEAD_IN.fullmatch(gap, 1):
            break
        if data.startswith(prefixes, start):
            is_block = data.startswith(b"/*", start)
            trails_code = data[data.rfind(b"\n", max(0, start - _MAX_LEAD_IN_BYTES), start) + 1 : start].strip()
            if (trails_code and b"\n" in gap) or (is_block and doc_end):
                break
            doc_start, doc_end = start, doc_end or end
            if is_block:
                break
        elif doc_end:
            break
        edge = start
    return doc_start, doc_end

"""Finds the functions and types of a tree, with their names, comments and docs."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from tree_sitter import Node, QueryCursor

from sapflow.languages import Language
from sapflow.syntax import docs
from sapflow.syntax.recovery import blanked
from sapflow.syntax.text import Span

_TYPE_ARGUMENTS = re.compile(r"(?<!operator)(?<!operator<)(?!\A)<[^<>]*>|(?<=\w)\[\w[^\[\]]*\]|^[*&'\"]+(?=\w)|['\"]$")
# What may stand before a function on its line and still belong to it, such as `export const`.
_LEAD_IN = re.compile(rb"[^\n{};(]*\Z")
_MAX_LEAD_IN_BYTES = 200


class Function(Struct, frozen=True, dict=True):
    language: Language
    node: Node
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
        return docs.description(self.raw_doc) if self.raw_doc else ""

    @cached_property
    def code(self) -> bytes:
        """The source with its remarks blanked, so offsets and lines still hold."""
        return blanked(self.source, self.remarks) if self.remarks else self.source


class Type(NamedTuple):
    name: str
    owners: tuple[str, ...]
    span: Span
    name_span: Span
    doc: str
    # False for what only adds to a type that is defined elsewhere, such as Rust's `impl`.
    is_searched: bool


class Outline(NamedTuple):
    """Each list is in source order, and holds nested ones too."""

    functions: list[Function]
    types: list[Type]
    # Comments and docstrings.
    remarks: list[Span]
    # Imports, package lines and attributes: code that says nothing by itself.
    headers: list[Span]
    # Decorators, attributes and template parameters, which may stand between a function and its doc.
    preambles: list[Span]
    # The names of fields, constants, variables and aliases. Those inside a function are its own affair...
    members: list[Span]
    # ...except these, which it gives to its object.
    attributes: list[Span]
    namespaces: list[Span]
    # The doc of the whole file, which is among the remarks too.
    overview: Span | None


def starting_in(spans: Sequence[Span], within: Span) -> Sequence[Span]:
    """`spans` are in source order."""
    return spans[bisect_left(spans, (within.start,)) : bisect_left(spans, (within.end,))]


def whole_file(language: Language, root: Node, data: bytes) -> Function:
    """A file as if it were one function, for the data flow of its top-level code."""
    return Function(language, root, "", (), Span(0, len(data)), Span(0, 0), 0, root.has_error, "", data, ())


def find_outline(language: Language, root: Node, data: bytes, gaps: Sequence[Span] = ()) -> Outline:
    """`gaps` are parts of `data` that the tree was not shown."""
    definitions: dict[Span, dict[str, list[Node]]] = {}
    marked: dict[str, list[Span]] = defaultdict(list)
    for _, match in QueryCursor(language.outline_query).matches(root):
        if nodes := match.get("function") or match.get("container"):
            definitions[Span(*nodes[0].byte_range)] = match
        else:
            ((kind, nodes),) = (each for each in match.items() if not each[0].startswith("_"))
            marked[kind].append(Span(*nodes[0].byte_range))
    remarks = sorted(marked["comment"] + marked["docstring"] + marked["overview"])
    above = sorted(marked["comment"] + marked["preamble"])
    docstring_at = {span.start: span for span in marked["docstring"]}
    prefixes = tuple(map(str.encode, language.doc_prefixes))

    functions, types = [], []
    enclosing: list[tuple[int, tuple[str, ...]]] = []
    for span in sorted(definitions, key=lambda span: (span.start, -span.end)):
        match = definitions[span]
        while enclosing and enclosing[-1][0] <= span.start:
            enclosing.pop()
        names = _names(match["name"][0], data)
        if "owner" in match:
            names = _names(match["owner"][0], data) + names
        path = (*(enclosing[-1][1] if enclosing else ()), *names)
        enclosing.append((span.end, path))
        body, name_span = match.get("body"), Span(*match["name"][0].byte_range)
        doc = (body and docstring_at.get(body[0].start_byte)) or _doc_above(data, above, prefixes, span.start)
        raw_doc = data[doc.start : doc.end].decode().rstrip().replace("\r", "")
        if "container" in match:
            types.append(
                Type(path[-1], path[:-1], span, name_span, docs.description(raw_doc), "extension" not in match)
            )
        elif names[-1]:
            node = match["function"][0]
            inside = starting_in(remarks, span)
            functions.append(
                Function(
                    language=language,
                    node=node,
                    name=path[-1],
                    owners=path[:-1],
                    span=span,
                    name_span=name_span,
                    body_start=body[0].start_byte if body else None,
                    is_broken=node.has_error or (bool(gaps) and any(_is_part_of(gap, span, data) for gap in gaps)),
                    raw_doc=raw_doc,
                    source=data[span.start : span.end],
                    remarks=tuple(Span(start - span.start, end - span.start) for start, end in inside),
                )
            )
    headers = [span for kind in ("import", "header", "preamble", "namespace") for span in marked[kind]]
    named = {each.name_span for each in functions} | {each.name_span for each in types}
    members, attributes = (sorted({*marked[kind]} - named) for kind in ("member", "attribute"))
    overview = next(iter(marked["overview"]), None)
    preambles = sorted(marked["preamble"])
    return Outline(functions, types, remarks, headers, preambles, members, attributes, marked["namespace"], overview)


def _is_part_of(gap: Span, function: Span, data: bytes) -> bool:
    """Without its last statement, a function that indentation ends would seem to end before it."""
    if gap.start < function.end:
        return function.start <= gap.end
    follows = data[function.end : min(gap.start, function.end + _MAX_LEAD_IN_BYTES)].isspace()
    gap_column, column = (offset - data.rfind(b"\n", 0, offset) for offset in (gap.start, function.start))
    return follows and gap_column > column


def _names(node: Node, data: bytes) -> list[str]:
    """`Stack<T>::push` gives Stack and push."""
    name = data[node.start_byte : node.end_byte].decode()
    return [name] if name.isidentifier() else _TYPE_ARGUMENTS.sub("", " ".join(name.split())).split("::")


def _doc_above(data: bytes, above: list[Span], prefixes: tuple[bytes, ...], edge: int) -> Span:
    """The doc comment among the comments and attributes that lead up to `edge`; empty if there is none."""
    doc = Span(0, 0)
    for index in range(bisect_left(above, (edge,)) - 1, -1, -1):
        start, end = above[index]
        if edge - end > _MAX_LEAD_IN_BYTES:
            break
        gap = data[end - 1 : edge]
        # Only a comment made for docs may be set off by a blank line.
        is_near = gap.count(b"\n") < 2 or (not doc.end and data.startswith((b"/**", b"///"), start))
        if not is_near or _LEAD_IN.sub(b"", gap[1:], count=1).strip():
            break
        if data.startswith(prefixes, start):
            is_block = data.startswith(b"/*", start)
            trails_code = data[data.rfind(b"\n", max(0, start - _MAX_LEAD_IN_BYTES), start) + 1 : start].strip()
            if (trails_code and b"\n" in gap) or (is_block and doc.end):
                break
            doc = Span(start, doc.end or end)
            if is_block:
                break
        elif doc.end:
            break
        edge = start
    return doc

"""Finds the functions of a tree, with their names, comments and docs."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node, QueryCursor

from sapflow.languages import Language
from sapflow.syntax import docs
from sapflow.syntax.text import Span


@dataclass(frozen=True)
class Function:
    language: Language
    node: Node
    name: str
    owners: tuple[str, ...]
    span: Span
    name_span: Span
    has_body: bool
    raw_doc: str
    source: bytes
    # Comments and docstrings, counted from the start of `source`.
    remarks: tuple[Span, ...]

    @property
    def qualified_name(self) -> str:
        return ".".join((*self.owners, self.name))

    @cached_property
    def doc(self) -> str:
        return docs.description(self.raw_doc) if self.raw_doc else ""

    @cached_property
    def code(self) -> bytes:
        """The source with its remarks blanked, so offsets still hold."""
        code = bytearray(self.source)
        for start, end in self.remarks:
            code[start:end] = b" " * (end - start)
        return bytes(code)


def find_functions(language: Language, root: Node, data: bytes) -> list[Function]:
    """Every function in source order, nested ones too."""
    definitions: dict[Span, dict[str, list[Node]]] = {}
    comments: list[Span] = []
    docstrings: list[Span] = []
    for _, match in QueryCursor(language.outline_query).matches(root):
        if nodes := match.get("comment"):
            comments.append(Span(*nodes[0].byte_range))
        elif nodes := match.get("docstring"):
            docstrings.append(Span(*nodes[0].byte_range))
        else:
            definitions[Span(*(match.get("function") or match["container"])[0].byte_range)] = match
    comments.sort()
    remarks = sorted(comments + docstrings)
    docstring_at = {span.start: span for span in docstrings}

    functions = []
    enclosing: list[tuple[int, str]] = []
    for span in sorted(definitions, key=lambda span: (span.start, -span.end)):
        match = definitions[span]
        name_span = Span(*match["name"][0].byte_range)
        name = data[name_span.start : name_span.end].decode()
        while enclosing and enclosing[-1][0] <= span.start:
            enclosing.pop()
        if "function" in match and name:
            body = match.get("body")
            doc = (body and docstring_at.get(body[0].start_byte)) or _doc_above(
                language, data, comments, span
            )
            inside = remarks[bisect_left(remarks, (span.start,)) : bisect_left(remarks, (span.end,))]
            functions.append(
                Function(
                    language=language,
                    node=match["function"][0],
                    name=name,
                    owners=tuple(owner for _, owner in enclosing),
                    span=span,
                    name_span=name_span,
                    has_body=bool(body),
                    raw_doc=data[doc.start : doc.end].decode().rstrip().replace("\r", ""),
                    source=data[span.start : span.end],
                    remarks=tuple(Span(start - span.start, end - span.start) for start, end in inside),
                )
            )
        enclosing.append((span.end, name))
    return functions


def _doc_above(language: Language, data: bytes, comments: list[Span], function: Span) -> Span:
    """The doc comment in the run of comments that ends at the function; empty if there is none."""
    prefixes = tuple(prefix.encode() for prefix in language.doc_prefixes)
    doc, edge = Span(0, 0), function.start
    for index in range(bisect_left(comments, (edge,)) - 1, -1, -1):
        start, end = comments[index]
        if data[end : min(edge, end + 200)].strip():
            break
        if data.startswith(prefixes, start):
            doc = Span(start, doc.end or end)
            if data.startswith(b"/*", start):
                break
        elif doc.end:
            break
        edge = start
    return doc

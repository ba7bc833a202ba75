"""Conditional compilation. The grammar reads only the first branch of an `#if`.

Only the file's own `#define`s are known. Where a condition fails without further symbols, declarations are still
translated, as one too many does no harm, but code that would run is a gap.
"""

import re
from typing import NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import UnsupportedError
from sapflow.features.translate.rules.context import File
from sapflow.features.translate.rules.nodes import children, text_of
from sapflow.features.translate.to_java.syntax import has, last, operator_of, subnodes
from sapflow.syntax.text import Span

_DIRECTIVE = re.compile(rb"^[ \t]*#[ \t]*(if|elif|else|endif|define|undef)\b([^\r\n/]*)", re.MULTILINE)
_CODE = (
    "_expression",
    "_statement",
    "argument_list",
    "switch_body",
    "switch_section",
    "_clause",
    "variable_declarator",
)


class Branch(NamedTuple):
    span: Span
    condition: str
    # The node that its `#if` stands in.
    parent: Node

    @property
    def reason(self) -> str:
        return f"it depends on `#if {self.condition}`"


def _holds(condition: Node, symbols: set[str]) -> bool:
    values = [_holds(each, symbols) for each in subnodes(condition)]
    if not values:
        return text_of(condition) in symbols
    if len(values) == 1:
        return values[0] != has(condition, "!")
    left, right = values
    return {"&&": left and right, "||": left or right, "==": left == right, "!=": left != right}[operator_of(condition)]


class Directives:
    def __init__(self, file: File) -> None:
        self._doubtful: list[Branch] = []
        root, symbols = file.source.tree.root_node, {"true"}
        opened: list[Branch | None] = []
        for found in _DIRECTIVE.finditer(file.source.text.data):
            keyword, rest = found[1].decode(), found[2].decode(errors="replace").strip()
            node = root.named_descendant_for_byte_range(*found.span(1))
            if keyword in ("define", "undef"):
                (symbols.add if keyword == "define" else symbols.discard)(rest)
            elif keyword == "if":
                is_doubtful = node and node.type == "preproc_if" and not _holds(last(node), symbols)
                parent = node.parent if node and is_doubtful else None
                opened.append(Branch(Span(*found.span()), rest, parent) if parent else None)
            elif keyword == "endif" and opened and (branch := opened.pop()):
                self._doubtful.append(branch._replace(span=Span(branch.span.start, found.end())))

    def around(self, node: Node, since: int = 0) -> Branch | None:
        """A doubtful `#if` that opens after `since` and holds the start of `node`."""
        return next(
            (each for each in self._doubtful if since <= each.span.start < node.start_byte < each.span.end), None
        )

    def check(self, node: Node, since: int) -> None:
        """For a statement or a member. One that is nested in it answers for itself."""
        if branch := self.around(node, since):
            raise UnsupportedError(branch.reason)
        for each in self._doubtful:
            if node.start_byte <= each.span.start < node.end_byte and each.parent.type.endswith(_CODE):
                holder: Node | None = each.parent
                while holder and holder != node and not holder.type.endswith("_statement"):
                    holder = holder.parent
                if holder == node:
                    raise UnsupportedError(each.reason)

    def unread(self, node: Node, kind: marks.GapKind) -> str:
        """For an `#else` or `#elif`, which is a gap unless the first branch is the one that counts."""
        return marks.gap(node, kind, branch.reason) if (branch := self.around(node)) else ""


def with_unread(container: Node | None) -> list[Node]:
    """Its children, and the branches that the grammar skipped between them."""
    return sorted((*subnodes(container), *children(container, "preproc_else")), key=lambda each: each.start_byte)

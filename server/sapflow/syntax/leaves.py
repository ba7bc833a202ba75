"""The tokens of a function as its tree sees them."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from sapflow.syntax.outline import Function


class Leaf(NamedTuple):
    """Offsets count from the start of the function."""

    text: str
    kind: str
    start: int
    end: int


def walk(function: Function) -> Iterator[tuple[Node, int, Leaf | None]]:
    """Nodes in source order with their depth, and the token of each leaf.

    Comments and docstrings are left out, and a string is one leaf.
    """
    origin, source = function.span.start, function.source
    strings = function.language.string_nodes
    comments = function.language.comment_nodes
    remarks = set(function.remarks)
    cursor, depth = function.node.walk(), 0
    while node := cursor.node:
        kind, start, end = node.type, node.start_byte - origin, node.end_byte - origin
        if start < end and kind not in comments and not (remarks and (start, end) in remarks):
            if kind not in strings and cursor.goto_first_child():
                yield node, depth, None
                depth += 1
                continue
            yield node, depth, Leaf(source[start:end].decode(errors="replace"), kind, start, end)
        while not cursor.goto_next_sibling():
            if not cursor.goto_parent():
                return
            depth -= 1


def leaves(function: Function) -> list[Leaf]:
    return [leaf for _, _, leaf in walk(function) if leaf]

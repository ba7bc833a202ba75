"""Reading Tree-sitter nodes without tripping over comments."""

from collections.abc import Container, Iterator

from tree_sitter import Node

from sapflow.features.translate.rules.code import UnsupportedError


def text_of(node: Node) -> str:
    return (node.text or b"").decode()


def children(node: Node | None, *kinds: str) -> list[Node]:
    """The named ones, or only those of `kinds`. Comments and directives are never among them."""
    if node is None:
        return []
    if kinds:
        return [each for each in node.children if each.type in kinds]
    return [each for each in node.named_children if not each.is_extra]


def child(node: Node | None, *kinds: str) -> Node | None:
    return next(iter(children(node, *kinds)), None)


def field(node: Node, name: str) -> Node:
    """One that the grammar requires."""
    if (found := node.child_by_field_name(name)) is None:
        raise UnsupportedError(f"this {described(node)} has no {name}")
    return found


def descendants(node: Node, closed: Container[str] = ()) -> Iterator[Node]:
    """In source order. Nodes of the `closed` kinds are given, but not looked into."""
    pending = children(node)[::-1]
    while pending:
        yield (each := pending.pop())
        if each.type not in closed:
            pending += children(each)[::-1]


def enclosing(node: Node, kinds: Container[str]) -> Node | None:
    above = node.parent
    while above and above.type not in kinds:
        above = above.parent
    return above


def described(node: Node) -> str:
    return node.type.replace("_", " ")

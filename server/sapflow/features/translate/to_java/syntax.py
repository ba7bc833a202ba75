"""Reads the parts of C#'s syntax tree that the grammar gives no field for."""

import re

from tree_sitter import Node

from sapflow.features.translate.rules.nodes import child, children, descendants, field, text_of

LAMBDAS = frozenset(("lambda_expression", "anonymous_method_expression"))
FUNCTIONS = LAMBDAS | {"local_function_statement"}


def subnodes(node: Node | None) -> list[Node]:
    """The named children but directives, and `this` and `base`, which the grammar leaves unnamed."""
    found = (each for each in node.children if each.is_named or each.type in ("this", "base")) if node else ()
    return [each for each in found if not each.is_extra and not each.type.startswith("preproc")]


def name_of(node: Node) -> str:
    """Of an identifier or a generic name, or of the declaration that has one."""
    named = last(node) if node.type == "type_parameter" else node.child_by_field_name("name")
    named = named or (subnodes(node)[0] if node.type == "generic_name" else node)
    return (text_of(named) if named == node else name_of(named)).removeprefix("@")


def modifiers_of(node: Node) -> frozenset[str]:
    return frozenset(map(text_of, children(node, "modifier")))


def has(node: Node, *tokens: str) -> bool:
    return child(node, *tokens) is not None


def mentions(node: Node, name: str) -> bool:
    return bool(re.search(rf"\b{re.escape(name)}\b", text_of(node)))


def after(node: Node, token: str) -> Node | None:
    """What follows `token`, such as the value after `=`."""
    mark = child(node, token)
    return next((each for each in subnodes(node) if each.start_byte >= mark.end_byte), None) if mark else None


def fields(node: Node, name: str) -> list[Node]:
    named = node.children_by_field_name(name)
    return [each for each in subnodes(node) if each in named]


def operator_of(node: Node) -> str:
    """Directives may stand before it."""
    return next(each.type for each in node.children if not each.is_named and not each.is_extra and each.type != "#")


def last(node: Node) -> Node:
    return parts[-1] if (parts := subnodes(node)) else node


def bare(node: Node) -> Node:
    """Without parentheses and `!`."""
    while node.type == "parenthesized_expression" or (node.type == "postfix_unary_expression" and has(node, "!")):
        node = subnodes(node)[0]
    return node


def body_of(node: Node) -> Node | None:
    """A block, or the expression after `=>`."""
    body = node.child_by_field_name("body") or child(node, "block", "arrow_expression_clause")
    return last(body) if body and body.type == "arrow_expression_clause" else body


def accessors_of(node: Node | None) -> dict[str, Node]:
    """`init` counts as `set`, and a property with only `=>` is its own getter."""
    if node and has(node, "arrow_expression_clause"):
        return {"get": node}
    declared = children(child(node, "accessor_list"), "accessor_declaration")
    return {text_of(field(each, "name")).replace("init", "set"): each for each in declared}


def yields(body: Node) -> bool:
    return b"yield" in (body.text or b"") and any(
        each.type == "yield_statement" for each in descendants(body, FUNCTIONS)
    )

"""Tuples and anonymous objects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code
from sapflow.features.translate.rules.nodes import children
from sapflow.features.translate.rules.types import NULL, TUPLE, UNKNOWN, Type
from sapflow.features.translate.to_java.kinds import ANONYMOUS, called, kept, underlying
from sapflow.features.translate.to_java.spelling import created
from sapflow.features.translate.to_java.syntax import last, name_of, subnodes

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _label(node: Node) -> str:
    """The name that C# infers for an element."""
    if node.type == "conditional_access_expression":
        return _label(last(node))
    return name_of(node) if node.type in ("identifier", "member_access_expression", "member_binding_expression") else ""


def tuple_expression(context: JavaContext, node: Node, expected: Type) -> Code:
    elements = children(node, "argument")
    expected = underlying(expected)
    hints = (
        expected.arguments
        if expected.name == TUPLE and len(expected.arguments) == len(elements)
        else [UNKNOWN] * len(elements)
    )
    codes = [context.expression(last(each), hint) for each, hint in zip(elements, hints, strict=True)]
    kinds = tuple(
        hint if hint.is_complete else kept(code.type) if code.type != NULL else UNKNOWN
        for code, hint in zip(codes, hints, strict=True)
    )
    labels = tuple(name_of(each) if each.child_by_field_name("name") else _label(last(each)) for each in elements)
    kind = Type(TUPLE, kinds, labels if any(labels) else ())
    values = list(map(context.converted, codes, kinds))
    if not kind.is_complete:
        return called(f"new {marks.helper(f'Tuple{len(kinds)}')}<>", values, kind)
    return created(context, kind, values)._replace(is_pure=all(each.is_pure for each in values))


def anonymous_object(context: JavaContext, node: Node, _: Type) -> Code:
    values = [each for each in subnodes(node) if not (each.next_sibling and each.next_sibling.type == "=")]
    named = (
        each.prev_named_sibling if each.prev_sibling and each.prev_sibling.type == "=" else each for each in values
    )
    codes = [context.converted(code, kept(code.type)) for code in map(context.expression, values)]
    return created(
        context,
        Type(ANONYMOUS, tuple(each.type for each in codes), tuple(_label(each or node) for each in named)),
        codes,
    )

"""Sends each kind of expression to its handler."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.nodes import described, field
from sapflow.features.translate.rules.types import UNKNOWN, Type
from sapflow.features.translate.to_java.access import element_access
from sapflow.features.translate.to_java.arrays import (
    array_creation,
    array_initializer,
    collection_expression,
    implicit_array,
    stack_allocation,
)
from sapflow.features.translate.to_java.assignments import assignment_expression, increment
from sapflow.features.translate.to_java.casts import cast, cast_or_null
from sapflow.features.translate.to_java.choices import (
    conditional_access,
    conditional_expression,
    entered,
    throw_expression,
)
from sapflow.features.translate.to_java.creation import object_creation, with_expression
from sapflow.features.translate.to_java.functions import awaited
from sapflow.features.translate.to_java.invocation import invocation
from sapflow.features.translate.to_java.kinds import EXCEPTION, INT, OBJECT, is_foreign, is_number
from sapflow.features.translate.to_java.lambdas import lambda_expression, name_or_member
from sapflow.features.translate.to_java.literals import literal
from sapflow.features.translate.to_java.operators import binary_expression, unary
from sapflow.features.translate.to_java.patterns import is_expression
from sapflow.features.translate.to_java.queries import query_expression
from sapflow.features.translate.to_java.spelling import boxed_type, class_literal, default_value
from sapflow.features.translate.to_java.steps import finished
from sapflow.features.translate.to_java.switches import switch_expression
from sapflow.features.translate.to_java.syntax import bare, has, last, operator_of
from sapflow.features.translate.to_java.texts import interpolated
from sapflow.features.translate.to_java.tuples import anonymous_object, tuple_expression
from sapflow.features.translate.to_java.variables import discarded

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _this(context: JavaContext, node: Node, _: Type) -> Code:
    owner = context.owner
    if node.type == "this":
        return Code("this", owner.type if owner else UNKNOWN, is_pure=True)
    return Code("super", (owner and context.shapes.base_class(owner)) or OBJECT, is_pure=True)


def _cast(context: JavaContext, node: Node, _: Type) -> Code:
    kind = context.type(field(node, "type"))
    return cast(context, context.expression(field(node, "value"), kind), kind)


def _as(context: JavaContext, node: Node, _: Type) -> Code:
    return cast_or_null(context, context.expression(field(node, "left")), context.type(field(node, "right")))


def _default(context: JavaContext, node: Node, expected: Type) -> Code:
    kind = context.type(given) if (given := node.child_by_field_name("type")) else expected
    if is_foreign(kind):
        raise UnsupportedError("the type of `default` cannot be worked out")
    return default_value(context, kind)


def _typeof(context: JavaContext, node: Node, _: Type) -> Code:
    """Its type tells `Enum.Parse` and its like which enum is meant."""
    kind = context.type(field(node, "type"))
    return class_literal(context, kind)._replace(type=Type("TypeOf", (kind,)))


def _checked(context: JavaContext, node: Node, expected: Type) -> Code:
    with context.having(frame=replace(context.frame, is_checked=has(node, "checked"))):
        return context.expression(last(node), expected)


def _prefixed(context: JavaContext, node: Node, _: Type) -> Code:
    return unary(context, operator_of(node), context.expression(last(node)))


def _sizeof(context: JavaContext, node: Node, _: Type) -> Code:
    kind = context.type(field(node, "type"))
    if not is_number(kind):
        raise UnsupportedError(f"the size of `{kind}` has no translation")
    return Code(f"{boxed_type(context, kind)}.BYTES", INT, is_pure=True)


_HANDLERS: dict[str, Callable[[JavaContext, Node, Type], Code]] = {
    "anonymous_method_expression": lambda_expression,
    "anonymous_object_creation_expression": anonymous_object,
    "array_creation_expression": array_creation,
    "as_expression": _as,
    "await_expression": awaited,
    "base": _this,
    "binary_expression": binary_expression,
    "cast_expression": _cast,
    "checked_expression": _checked,
    "collection_expression": collection_expression,
    "conditional_access_expression": conditional_access,
    "conditional_expression": conditional_expression,
    "default_expression": _default,
    "element_access_expression": element_access,
    "element_binding_expression": element_access,
    "generic_name": name_or_member,
    "identifier": name_or_member,
    "implicit_array_creation_expression": implicit_array,
    "implicit_object_creation_expression": object_creation,
    "initializer_expression": array_initializer,
    "interpolated_string_expression": lambda context, node, _: interpolated(context, node),
    "is_expression": is_expression,
    "is_pattern_expression": is_expression,
    "lambda_expression": lambda_expression,
    "member_access_expression": name_or_member,
    "member_binding_expression": name_or_member,
    "object_creation_expression": object_creation,
    "prefix_unary_expression": _prefixed,
    "qualified_name": name_or_member,
    "query_expression": query_expression,
    "sizeof_expression": _sizeof,
    "stackalloc_expression": stack_allocation,
    "switch_expression": switch_expression,
    "this": _this,
    "throw_expression": throw_expression,
    "tuple_expression": tuple_expression,
    "typeof_expression": _typeof,
    "with_expression": with_expression,
}


def expression(context: JavaContext, node: Node, expected: Type, use: str) -> Code:
    """`use` is "statement" if the value is not needed."""
    node = bare(node)
    if node.type.endswith("_literal"):
        return literal(node)
    if node.type == "invocation_expression":
        return invocation(context, node, use)
    if node.type == "assignment_expression":
        return assignment_expression(context, node, use)
    if node.type.endswith("fix_unary_expression") and has(node, "++", "--"):
        return increment(context, node, use)
    if node.type not in _HANDLERS:
        raise UnsupportedError(f"this {described(node)} has no translation")
    return _HANDLERS[node.type](context, node, expected)


def effect(context: JavaContext, node: Node) -> str:
    node = bare(node)
    if node.type == "throw_expression":
        return finished(f"throw {context.expression(last(node), EXCEPTION).text};")
    if node.type == "conditional_access_expression":
        test, rest = entered(context, node)
        return finished(context.block(f"if ({test.text})", [effect(context, rest)]))
    return discarded(context, context.expression(node, use="statement"))

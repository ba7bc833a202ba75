"""Which members can give null where C# has a string, or the default value of a type parameter."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code
from sapflow.features.translate.rules.nodes import children, descendants, field, text_of
from sapflow.features.translate.to_java.kinds import objects
from sapflow.features.translate.to_java.model import UserMember
from sapflow.features.translate.to_java.shapes import is_set_up
from sapflow.features.translate.to_java.spelling import default_value
from sapflow.features.translate.to_java.syntax import FUNCTIONS, bare, body_of, last, name_of, operator_of, subnodes

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def is_never_null(context: JavaContext, member: UserMember) -> bool:
    """Of a string."""
    return _gives_text(member) or (not context.shapes.has_nulls and is_set_up(member))


def _is_text(node: Node) -> bool:
    """Whether an expression plainly gives a string that is not null."""
    match (node := bare(node)).type:
        case "conditional_expression":
            return all(map(_is_text, subnodes(node)[1:]))
        case "switch_expression":
            return all(_is_text(last(each)) for each in children(node, "switch_expression_arm"))
        case "invocation_expression":
            return name_of(field(node, "function")) in ("ToString", "Join", "Substring", "Trim", "PadLeft", "PadRight")
        case "binary_expression":
            return operator_of(node) == "+" or _is_text(last(node))
    return "string" in node.type or node.type == "throw_expression"


def _gives_text(member: UserMember) -> bool:
    body = body_of(member.accessors.get("get", member.declaration))
    if not body or member.is_virtual or member.owner.kind == "interface":
        return False
    returns = (last(each) for each in descendants(body, FUNCTIONS) if each.type == "return_statement")
    return all(map(_is_text, returns if body.type == "block" else [body]))


def or_default(context: JavaContext, code: Code, member: UserMember) -> Code:
    """Generic code has only null for `default(T)`."""
    nodes = member.owner.nodes if member.owner.parameters else [member.declaration]
    may_be_default = not is_set_up(member) or any(
        re.search(r"\bdefault\b(?!:)|OrDefault|new \w+\[", text_of(each)) for each in nodes
    )
    if not (may_be_default and context.types.is_value_type(code.type)):
        return code
    return objects("requireNonNullElse", [code, default_value(context, code.type)], code.type)

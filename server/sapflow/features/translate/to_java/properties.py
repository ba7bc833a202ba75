"""The accessors of properties, indexers and events."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import Code
from sapflow.features.translate.rules.declared import Parameter
from sapflow.features.translate.to_java.functions import Frame, Signature, declare_parameters
from sapflow.features.translate.to_java.kinds import helped, typed
from sapflow.features.translate.to_java.methods import (
    frame_of,
    generics_of,
    method_modifiers,
    method_text,
    override_mark,
    result_type,
    signature_of,
)
from sapflow.features.translate.to_java.model import UserMember
from sapflow.features.translate.to_java.naming import pascal
from sapflow.features.translate.to_java.syntax import body_of, modifiers_of
from sapflow.features.translate.to_java.user_members import field_of
from sapflow.features.translate.to_java.variables import Slot

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _accessor_name(context: JavaContext, member: UserMember, role: str) -> str:
    if role in ("add", "remove"):
        return role + pascal(member.name)
    return context.names.getter(member) if role == "get" else context.names.setter(member)


def _value_parameter(context: JavaContext, member: UserMember, node: Node | None) -> Signature:
    is_boxed = context.names.origin(member).type.is_variable
    if node and node in context.usage.declared:
        return declare_parameters(context, [node], [Parameter(member.type)], [is_boxed], is_in_lambda=False)
    return Signature([Slot("value", typed(Code("value"), member.type, is_boxed), True)], [])


def _accessor(context: JavaContext, member: UserMember, role: str, node: Node | None) -> str:
    """`role` is get, set, add or remove. Without a node it is the automatic one."""
    is_getter, origin = role == "get", context.names.origin(member)
    declared, prelude = signature_of(context, member, node or member.declaration)
    if not is_getter:
        (value,), more = _value_parameter(context, member, node)
        declared, prelude = [*declared, value.declaration(context)], [*prelude, *more]
    own = modifiers_of(node) if node and node != member.declaration else frozenset()
    is_override = role != "set" or (isinstance(origin, UserMember) and role in origin.accessors)
    modifiers = method_modifiers(member, member.is_stored or bool(node and body_of(node)), own)
    head = override_mark(context, member) * is_override + modifiers + generics_of(context, member)
    head += f"{result_type(context, member) if is_getter else 'void'} {_accessor_name(context, member, role)}"
    head += f"({', '.join(declared)})"
    if member.is_stored:
        return context.block(head, [_automatic(context, member, role)])
    frame = frame_of(context, member) if is_getter else Frame()
    return method_text(context, head, node, frame, prelude) if node else f"{head};"


def _automatic(context: JavaContext, member: UserMember, role: str) -> str:
    context.java_locals.update({"value": True} if role != "get" else {})
    target = field_of(context, Call(member, {}))
    if role == "get":
        return f"return {target.text};"
    value = (
        Code("value") if role == "set" else helped("combine" if role == "add" else "without", [target, Code("value")])
    )
    return f"{target.text} = {value.text};"


def accessor_texts(context: JavaContext, member: UserMember) -> Iterator[str]:
    if member.role == "event":
        roles = ["add", "remove"]
    else:
        roles = ["get"] * ("get" in member.accessors or member.role == "component") + [
            "set"
        ] * context.names.has_setter(member)
    for role in roles:
        node = member.accessors.get(role)
        with context.scope():
            text = _accessor(context, member, role, node)
        yield marks.placed(node, text) if node and node != member.declaration else text

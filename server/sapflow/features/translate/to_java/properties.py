"""Fields, properties, indexers and events."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import CONSTRUCTOR, Parameter
from sapflow.features.translate.rules.nodes import descendants, text_of
from sapflow.features.translate.to_java.conversions import stored
from sapflow.features.translate.to_java.creation import initialization
from sapflow.features.translate.to_java.functions import Frame, declare_parameters
from sapflow.features.translate.to_java.kinds import helped, typed, variables_in
from sapflow.features.translate.to_java.local_declarations import initial_value, without_array_type
from sapflow.features.translate.to_java.methods import (
    access_of,
    frame_of,
    generics_of,
    method_modifiers,
    method_text,
    override_mark,
    result_type,
    signature_of,
)
from sapflow.features.translate.to_java.model import UserMember, UserType
from sapflow.features.translate.to_java.naming import pascal
from sapflow.features.translate.to_java.shapes import written_names
from sapflow.features.translate.to_java.spelling import default_value, java_type, needs_default
from sapflow.features.translate.to_java.steps import unfolded
from sapflow.features.translate.to_java.syntax import LAMBDAS, body_of, modifiers_of, subnodes
from sapflow.features.translate.to_java.user_members import field_of
from sapflow.features.translate.to_java.variables import Slot

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _field_modifiers(context: JavaContext, member: UserMember) -> str:
    is_own = member.role in ("property", "component", "event", "capture")
    if member.role == "field":
        is_final = (
            bool(member.modifiers & {"const", "readonly"}) and bool(member.initializer) and not _is_reassigned(member)
        )
        is_final = is_final or ("readonly" in member.modifiers and _is_set_once(context, member))
    else:
        is_final = member.role == "property" and "set" not in member.accessors
        is_final = is_final and (not _is_reassigned(member) if member.initializer else _is_set_once(context, member))
    access = "private " * (member.owner.kind != "interface") if is_own else access_of(context, member)
    return (
        f"{access}{'static ' * member.is_static}{'final ' * is_final}{'volatile ' * ('volatile' in member.modifiers)}"
    )


def _constructors(member: UserMember) -> list[Node]:
    return [
        each.node for each in member.owner.members.get("static" if member.is_static else CONSTRUCTOR, ()) if each.node
    ]


def _is_reassigned(member: UserMember) -> bool:
    return any(
        each.type == "constructor_declaration" and member.name in written_names([each])
        for each in _constructors(member)
    )


def _is_set_once(context: JavaContext, member: UserMember) -> bool:
    """Java's `final` is stricter than `readonly`: each constructor must assign it exactly once, and before any lambda reads it."""
    assignment = re.compile(rf"(?:this\.)?{re.escape(member.name)} = ")

    def assigns_once(node: Node) -> bool:
        body, text = body_of(node), text_of(node)
        statements = subnodes(body) if body and body.type == "block" else [body] if body else []
        own = [each for each in statements if assignment.match(text_of(each))]
        return (
            len(own) == len(assignment.findall(text)) == 1
            and ": this" not in text
            and "return" not in text
            and not any(each.type in LAMBDAS for each in descendants(node))
        )

    is_plain = not member.initializer and not member.is_static and member.owner.kind == "class"
    others = (each.initializer for each in context.owner.in_order if each.initializer) if context.owner else ()
    return (
        is_plain
        and bool(_constructors(member))
        and all(map(assigns_once, _constructors(member)))
        and not any(member.name in text_of(each) for each in others)
    )


def initializing(context: JavaContext, member: UserMember, value: Node) -> tuple[Code | None, list[str]]:
    """The value for the field's declaration, if it can stand there, and the statements that follow it."""
    context.directives.check(member.node or value, member.declaration.start_byte)
    target = field_of(context, Call(member, {}))
    code, entries = initial_value(context, value, member.type)
    code = stored(context, code, member.type)
    steps, rest = unfolded(code.text)
    more = initialization(context, target, entries)
    if steps:
        return None, [*steps, f"{target.text} = {rest};", *more]
    return code._replace(text=rest), more


def field_text(context: JavaContext, owner: UserType, member: UserMember) -> str:
    if (
        member.is_static
        and owner.parameters
        and not (member.modifiers & {"const"})
        and (variables_in(member.type) or "readonly" not in member.modifiers)
    ):
        raise UnsupportedError("in Java, all instantiations of a generic class would share this static field")
    spelled = java_type(context, member.type)
    modifiers = _field_modifiers(context, member)
    head = f"{modifiers}{spelled} {context.names.field(member)}"
    if not member.initializer or (owner.primary and not member.is_static):
        is_default = needs_default(context, member.type) and "final " not in modifiers and not member.initializer
        is_default = is_default and (member.role not in ("component", "capture") or owner.kind == "struct")
        return f"{head} = {default_value(context, member.type).text};" if is_default else f"{head};"
    value, lines = initializing(context, member, member.initializer)
    head += f" = {without_array_type(value, spelled).text};" if value else ";"
    return "\n".join((head, context.block("static" * member.is_static, lines))) if lines else head


def _accessor(context: JavaContext, member: UserMember, role: str, node: Node | None) -> str:
    """`role` is get, set, add or remove. Without a node it is the automatic one."""
    is_getter, has_body = role == "get", member.is_stored or bool(node and body_of(node))
    origin = context.names.origin(member)
    with context.scope():
        declared, prelude = signature_of(context, member, node or member.declaration)
        if not is_getter:
            written = node if node in context.usage.declared else None
            boxes = [origin.type.is_variable]
            slots, more = (
                declare_parameters(context, [written], [Parameter(member.type)], boxes, False)
                if written
                else ([Slot("value", typed(Code("value"), member.type, boxes[0]), True)], [])
            )
            declared, prelude = [*declared, slots[0].declaration(context)], [*prelude, *more]
        name = (
            context.names.getter(member)
            if is_getter
            else context.names.setter(member)
            if role == "set"
            else role + pascal(member.name)
        )
        own = modifiers_of(node) if node and node != member.declaration else frozenset()
        is_override = is_getter or (
            isinstance(origin, UserMember) and (role in origin.accessors or member.role == "event")
        )
        modifiers = (override_mark(context, member) if is_override else "") + method_modifiers(
            context, member, has_body, own
        )
        result = result_type(context, member) if is_getter else "void"
        head = f"{modifiers}{generics_of(context, member)}{result} {name}({', '.join(declared)})"
        if not member.is_stored:
            return (
                method_text(context, head, node, frame_of(context, member) if is_getter else Frame(), prelude)
                if node
                else f"{head};"
            )
        return context.block(head, [_automatic(context, member, role)])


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
        text = _accessor(context, member, role, node)
        yield marks.placed(node, text) if node and node != member.declaration else text

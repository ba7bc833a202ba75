"""Fields, those behind properties too."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import CONSTRUCTOR
from sapflow.features.translate.rules.nodes import descendants, text_of
from sapflow.features.translate.to_java.conversions import stored
from sapflow.features.translate.to_java.creation import initialization
from sapflow.features.translate.to_java.kinds import is_number, variables_in
from sapflow.features.translate.to_java.literals import number_literal
from sapflow.features.translate.to_java.local_declarations import initial_value, without_array_type
from sapflow.features.translate.to_java.methods import access_of
from sapflow.features.translate.to_java.model import UserMember, UserType
from sapflow.features.translate.to_java.shapes import written_names
from sapflow.features.translate.to_java.spelling import default_value, java_type, needs_default
from sapflow.features.translate.to_java.steps import unfolded
from sapflow.features.translate.to_java.syntax import LAMBDAS, body_of, mentions, subnodes
from sapflow.features.translate.to_java.user_members import field_of

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _is_final(owner: UserType, member: UserMember) -> bool:
    is_fixed = (
        member.modifiers & {"const", "readonly"}
        if member.role == "field"
        else member.role == "property" and "set" not in member.accessors
    )
    # A struct also gets a constructor that sets nothing.
    if not is_fixed or (owner.kind == "struct" and owner.primary and not member.is_static):
        return False
    return not _is_reassigned(member) if member.initializer else _is_set_once(owner, member)


def _field_modifiers(member: UserMember, is_final: bool) -> str:
    access = access_of(member) if member.role == "field" else "private " * (member.owner.kind != "interface")
    flags = {"static": member.is_static, "final": is_final, "volatile": "volatile" in member.modifiers}
    return access + "".join(f"{word} " for word, applies in flags.items() if applies)


def _constructors(member: UserMember) -> list[Node]:
    return [
        each.node for each in member.owner.members.get("static" if member.is_static else CONSTRUCTOR, ()) if each.node
    ]


def _is_reassigned(member: UserMember) -> bool:
    return any(
        each.type == "constructor_declaration" and member.name in written_names([each])
        for each in _constructors(member)
    )


def _assigns_once(constructor: Node, name: str) -> bool:
    assignment, body, text = (
        re.compile(rf"(?:this\.)?\b{re.escape(name)} = "),
        body_of(constructor),
        text_of(constructor),
    )
    statements = subnodes(body) if body and body.type == "block" else [body] if body else []
    is_straight = (
        ": this" not in text
        and "return" not in text
        and not any(each.type in LAMBDAS for each in descendants(constructor))
    )
    return (
        is_straight
        and sum(bool(assignment.match(text_of(each))) for each in statements) == len(assignment.findall(text)) == 1
    )


def _is_set_once(owner: UserType, member: UserMember) -> bool:
    """Java's `final` wants one assignment in each constructor, before any lambda or initializer reads the field."""
    is_read_early = any(each.initializer and mentions(each.initializer, member.name) for each in owner.in_order)
    constructors = _constructors(member) if owner.kind == "class" and not member.is_static else []
    return bool(constructors) and not is_read_early and all(_assigns_once(each, member.name) for each in constructors)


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


def _is_set_late(context: JavaContext, owner: UserType, member: UserMember) -> bool:
    order = context.program.order
    has_value = not member.is_static and (member.initializer or member.role in ("component", "capture"))
    if not has_value or order.can_hook(owner) or not order.is_seen_early(owner):
        return False
    code = (each for each in owner.in_order if not each.is_stored and each.name != CONSTRUCTOR)
    return member.is_virtual or not member.is_private or any(mentions(each.declaration, member.name) for each in code)


def _check_field(context: JavaContext, owner: UserType, member: UserMember) -> None:
    is_shared = variables_in(member.type) or not member.modifiers & {"const", "readonly"}
    if member.is_static and owner.parameters and is_shared:
        raise UnsupportedError("in Java, all instantiations of a generic class would share this static field")
    if _is_set_late(context, owner, member):
        raise UnsupportedError("a base constructor may use this field before Java has set it")


def _folded(context: JavaContext, owner: UserType, member: UserMember) -> Code | None:
    """Java refuses a constant that names a later one."""
    later = {each.name for each in owner.in_order[member.position + 1 :]}
    value, names = (
        context.program.constants.of(member),
        re.findall(r"\w+", text_of(member.initializer or member.declaration)),
    )
    if not (isinstance(value, int) and is_number(member.type)) or later.isdisjoint(names):
        return None
    return number_literal(value, member.type)


def field_text(context: JavaContext, owner: UserType, member: UserMember) -> str:
    _check_field(context, owner, member)
    is_early = member in context.program.order.early_fields(owner)
    spelled, modifiers = (
        java_type(context, member.type),
        _field_modifiers(member, not is_early and _is_final(owner, member)),
    )
    head = f"{modifiers}{spelled} {context.names.field(member)}"
    if is_early:
        return f"{head};"
    if not member.initializer or (owner.primary and not member.is_static):
        is_set = "final " in modifiers or (
            owner.kind != "struct" and (member.initializer or member.role in ("component", "capture"))
        )
        is_default = needs_default(context, member.type) and not is_set
        return f"{head} = {default_value(context, member.type).text};" if is_default else f"{head};"
    value, lines = initializing(context, member, member.initializer)
    value = _folded(context, owner, member) or value
    head += f" = {without_array_type(value, spelled).text};" if value else ";"
    return "\n".join((head, context.block("static" * member.is_static, lines))) if lines else head


def early_assignment(context: JavaContext, member: UserMember) -> str:
    """The statement that sets a field before the base's constructor runs."""
    value, lines = (
        initializing(context, member, member.initializer)
        if member.initializer
        else (default_value(context, member.type), [])
    )
    if not value:
        return context.block("", lines)
    assignment = f"{field_of(context, Call(member, {})).text} = {value.text};"
    return context.block("", [assignment, *lines]) if lines else assignment

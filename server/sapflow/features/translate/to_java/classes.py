"""Classes, structs, records, interfaces and delegates."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import UnsupportedError
from sapflow.features.translate.rules.declared import CONSTRUCTOR
from sapflow.features.translate.rules.nodes import child, field
from sapflow.features.translate.rules.templates import filled
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_java.class_members import hook_call
from sapflow.features.translate.to_java.enums import enum_text
from sapflow.features.translate.to_java.kinds import EXCEPTION, OBJECT
from sapflow.features.translate.to_java.methods import signature_of
from sapflow.features.translate.to_java.model import UserType
from sapflow.features.translate.to_java.shapes import state_of
from sapflow.features.translate.to_java.spelling import boxed_type, declared_parameters, java_type
from sapflow.features.translate.to_java.value_types import anonymous_record, clones_itself, generated_members

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _access(context: JavaContext, declared: UserType) -> str:
    """Java allows a top-level type to be public only in a file of its name."""
    if not declared.outer:
        return "public " * (context.names.of_type(declared) == context.file.stem)
    if declared.outer.kind == "interface":
        return ""
    return (
        "public "
        if declared.modifiers & {"public", "internal"}
        else "protected "
        if "protected" in declared.modifiers
        else "private "
    )


def _why_unreachable(context: JavaContext, declared: UserType) -> str:
    """Of a top-level type that another package names and cannot use."""
    is_packaged = context.program.package_of(declared)
    if (is_packaged and _access(context, declared)) or not (user := context.program.outside_user(declared)):
        return ""
    place = f"a file `{context.names.of_type(declared)}.java`" if is_packaged else "a named package"
    return f"`{user.stem}` uses this type from another package, which Java allows only once it is public in {place}"


def _supertype(context: JavaContext, kind: Type) -> str:
    """A table's trait `base` says what a class extends or implements in its place."""
    known = context.project.declared(kind)
    if not known or not known.is_library or context.project.view_as(kind, EXCEPTION.name):
        return boxed_type(context, kind)
    code = filled(context, context.types.trait(kind, "base"), context.project.bindings(kind))
    if not code or not code.text:
        raise UnsupportedError(f"a type that derives from `{kind}` has no translation")
    return code.text


def _heritage(context: JavaContext, declared: UserType) -> tuple[str, list[str]]:
    """Also gives the reasons why supertypes are left out."""
    base, ancestors = context.shapes.base_class(declared), context.project.ancestors(declared.type)
    generic = {each.name for each in ancestors if each.arguments}
    names: dict[Type, str] = {}
    reasons = []
    for each in declared.supertypes:
        if each != OBJECT and not context.types.trait(each, "implied") and (each.arguments or each.name not in generic):
            try:
                names[each] = _supertype(context, each)
            except UnsupportedError as error:
                reasons.append(str(error))
    extends = f" extends {names.pop(base)}" if base and base in names else ""
    is_copied = (declared.is_record or declared.kind == "struct") and not context.shapes.is_java_record(declared)
    interfaces = [*names.values(), *["Cloneable"] * ((is_copied and not base) or clones_itself(declared))]
    keyword = "extends" if declared.kind == "interface" else "implements"
    return extends + (f" {keyword} {', '.join(interfaces)}" if interfaces else ""), reasons


def _head(context: JavaContext, declared: UserType) -> str:
    name = context.names.of_type(declared) + declared_parameters(context, declared.parameters)
    if declared.kind == "interface":
        return f"interface {name}"
    if context.shapes.is_java_record(declared):
        components = (f"{java_type(context, each.type)} {context.names.field(each)}" for each in state_of(declared))
        variadic = declared.members[CONSTRUCTOR][0].is_variadic
        listed = ", ".join(components)
        return f"record {name}({'... '.join(listed.rsplit('[] ', 1)) if variadic else listed})"
    is_final = declared.modifiers & {"sealed", "static"} or declared.kind == "struct"
    kind = "abstract " if "abstract" in declared.modifiers else "final " if is_final else ""
    return f"{'static ' * bool(declared.outer)}{kind}class {name}"


def _delegate(context: JavaContext, declared: UserType) -> str:
    (member,) = declared.in_order
    with context.in_member(member.declaration, member.scope, False):
        parameters, _ = signature_of(context, member, member.declaration)
    name = context.names.of_type(declared) + declared_parameters(context, declared.parameters)
    head = f"@FunctionalInterface\n{_access(context, declared)}interface {name}"
    return context.block(head, [f"{java_type(context, member.type)} invoke({', '.join(parameters)});"])


def _anonymous_records(context: JavaContext, texts: Sequence[str]) -> list[str]:
    """Only those that are used: an attempt that was thrown away may have named others."""
    found: dict[Type, str] = {}
    for kind, name in reversed(list(context.records.items())):
        if any(re.search(rf"\b{name}\b", each) for each in (*texts, *found.values())):
            found[kind] = anonymous_record(context, kind, name)
    context.records = {}
    return list(reversed(found.values()))


def _type(context: JavaContext, declared: UserType) -> str:
    with context.having(owner=declared), context.at(declared.home.scope):
        if declared.kind == "enum":
            return enum_text(context, declared, _access(context, declared))
        if declared.kind == "delegate":
            return _delegate(context, declared)
        with context.having(owner=declared.outer):
            heritage, reasons = _heritage(context, declared)
            head = _access(context, declared) + _head(context, declared) + heritage
        node = declared.home.node
        texts = [marks.gap(child(node, "base_list") or field(node, "name"), "member", each) for each in reasons[:1]]
        texts += hook_call(context, declared)
        texts += [each for part in declared.parts for each in context.part_members(declared, part)]
        with context.in_member(declared.home.node.child(0) or declared.home.node, declared.home.scope, False):
            texts += generated_members(context, declared)
        texts += _anonymous_records(context, texts) if not declared.outer else []
        return context.block(head, ["\n\n".join(filter(None, texts))])


def type_text(context: JavaContext, declared: UserType, node: Node) -> str:
    """Nothing for the parts of a partial type but the one that all are written in."""
    if node != declared.home.node:
        return ""
    if node.type == "global_statement":
        return _type(context, declared)
    text = context.guarded(node, "type", partial(_type, context, declared))
    reason = _why_unreachable(context, declared) if text and not declared.outer else ""
    return f"{text}\n\n{marks.gap(field(node, 'name'), 'type', reason)}" if reason else text

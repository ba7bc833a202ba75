"""Classes, structs, records, interfaces and delegates."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.assembly import with_gaps
from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.comments import with_comments
from sapflow.features.translate.rules.declared import CONSTRUCTOR
from sapflow.features.translate.rules.nodes import child, children, described, field
from sapflow.features.translate.rules.templates import filled
from sapflow.features.translate.rules.types import Type, array_of
from sapflow.features.translate.to_java.directives import with_unread
from sapflow.features.translate.to_java.enums import enum_text
from sapflow.features.translate.to_java.functions import Frame
from sapflow.features.translate.to_java.kinds import INT, OBJECT, STRING
from sapflow.features.translate.to_java.methods import (
    chained_call,
    constructor,
    constructor_head,
    main_text,
    method,
    method_text,
    result_type,
    signature_of,
)
from sapflow.features.translate.to_java.model import Part, UserMember, UserType
from sapflow.features.translate.to_java.properties import accessor_texts, field_text, initializing
from sapflow.features.translate.to_java.shapes import state_of
from sapflow.features.translate.to_java.spelling import boxed_type, declared_parameters, java_type
from sapflow.features.translate.to_java.syntax import last
from sapflow.features.translate.to_java.user_members import field_of
from sapflow.features.translate.to_java.value_types import anonymous_record, generated_members
from sapflow.features.translate.to_java.variables import Slot, enter
from sapflow.syntax.text import Span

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


def _supertype(context: JavaContext, kind: Type) -> str:
    known = context.project.declared(kind)
    if not known or not known.is_library:
        return boxed_type(context, kind)
    template = context.types.trait(kind, "base") or ("$" * bool(context.project.view_as(kind, "Exception")))
    if not template:
        raise UnsupportedError(f"a type that derives from `{kind}` has no translation")
    code = filled(context, template, context.project.bindings(kind)) if template != "$" else None
    return code.text if code else boxed_type(context, kind)


def _heritage(context: JavaContext, declared: UserType) -> str:
    base, generic = (
        context.shapes.base_class(declared),
        {each.name for each in context.project.ancestors(declared.type) if each.arguments},
    )
    kinds = (
        each
        for each in dict.fromkeys(declared.supertypes)
        if each not in (base, OBJECT) and not context.types.trait(each, "implied")
    )
    interfaces = [_supertype(context, each) for each in kinds if each.arguments or each.name not in generic]
    if (declared.is_record or declared.kind == "struct") and not base and not context.shapes.is_java_record(declared):
        interfaces.append("Cloneable")
    keyword = "extends" if declared.kind == "interface" else "implements"
    return (f" extends {_supertype(context, base)}" if base else "") + (
        f" {keyword} {', '.join(interfaces)}" if interfaces else ""
    )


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


def _primary_constructor(context: JavaContext, owner: UserType, member: UserMember) -> str:
    """Initializers may use its parameters, so they all run in it."""
    declared, prelude = signature_of(context, member, member.declaration)
    bases = child(member.declaration, "base_list")
    listed = child(child(bases, "primary_constructor_base_type") or bases, "argument_list")
    lines = [chained_call(context, owner, "super", listed), *prelude]
    for each in state_of(owner):
        target = field_of(context, Call(each, {}))
        if each.role in ("component", "capture"):
            lines.append(f"{target.text} = {context.variables[each.name].text};")
        elif each.initializer:
            value, more = initializing(context, each, each.initializer)
            lines += [f"{target.text} = {value.text};", *more] if value else more
    return context.block(constructor_head(context, member, declared), lines)


def _component_getter(context: JavaContext, member: UserMember) -> str:
    """A Java record's own accessor does not have the name that an interface asks for."""
    origin = context.names.overridden(member)
    head = f"@Override\npublic {result_type(context, member)} {context.names.getter(origin)}()" if origin else ""
    return context.block(head, [f"return {context.names.field(member)};"]) if origin else ""


def _member(context: JavaContext, owner: UserType, member: UserMember, fields: list[str]) -> str:
    """A property's field is added to `fields`."""
    with context.in_member(member.declaration, member.scope, member.is_static):
        if context.names.is_component(member):
            return _component_getter(context, member)
        if member.name == "static":
            return method_text(context, "static", member.declaration, Frame(), [])
        if member.declaration in owner.nodes:
            return "" if context.shapes.is_java_record(owner) else _primary_constructor(context, owner, member)
        if member.name == CONSTRUCTOR:
            return constructor(context, owner, member)
        if member.role == "method":
            return method(context, member)
        if member.role == "field":
            return field_text(context, owner, member)
        accessors = "\n\n".join(accessor_texts(context, member)) if member.role != "capture" else ""
        if member.is_stored:
            fields.append(
                marks.placed(
                    member.declaration.child_by_field_name("name") or member.declaration,
                    field_text(context, owner, member),
                )
            )
        return accessors


def _with_lifted(context: JavaContext, text: str) -> list[str]:
    lifted, context.lifted = context.lifted, {}
    is_gap = not marks.plain(text)
    return [text, *(lifted[each] for each in sorted(lifted, key=lambda node: node.start_byte) if not is_gap)]


def _top_level(context: JavaContext, part: Part) -> str:
    root = context.file.source.tree.root_node
    nodes = [last(each) for each in children(root, "global_statement")]
    with context.in_member(root, part.scope, True), context.having(frame=Frame(INT, is_main=True)):
        name = "args" if "args" not in context.usage.by_name else context.new_name("arguments")
        enter(context, "args", Slot(name, Code(name, array_of(STRING), is_pure=True), True))
        return main_text(context, name, context.statements(nodes))


def _declared_in(
    context: JavaContext, owner: UserType, node: Node, members: Sequence[UserMember], fields: list[str]
) -> str:
    if not members:
        raise UnsupportedError(f"this {described(node)} has no translation")
    return "\n".join(_member(context, owner, each, fields) for each in members)


def part_members(context: JavaContext, owner: UserType, part: Part) -> list[str]:
    """Fields come first, in their order. A static constructor comes last, as C# runs it after every initializer."""
    if part.node.type == "global_statement":
        return _with_lifted(context, _top_level(context, part))
    by_node: dict[Node | None, list[UserMember]] = defaultdict(list)
    for each in owner.in_order:
        by_node[each.node].append(each)
    positional = by_node[part.node] + [each for each in owner.in_order if each.role in ("component", "capture")]
    fields: list[str] = []
    texts = [_member(context, owner, each, fields) for each in positional] if part == owner.primary else []
    nodes = with_unread(part.node.child_by_field_name("body"))
    for node in sorted(nodes, key=lambda each: any(member.name == "static" for member in by_node[each])):
        if node.type == "preproc_else":
            texts.append(context.directives.unread(node, "member"))
        elif node in context.program.declared:
            texts.append(type_text(context, context.program.declared[node], node))
        else:
            text = context.guarded(node, "member", partial(_declared_in, context, owner, node, by_node[node], fields))
            (fields if node.type == "field_declaration" else texts).append(text)
            texts += _with_lifted(context, text)[1:]
    return ["\n".join(filter(None, fields)), *texts]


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
            head = _access(context, declared) + _head(context, declared) + _heritage(context, declared)
        texts = [each for part in declared.parts for each in context.part_members(declared, part)]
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
    return context.guarded(node, "type", partial(_type, context, declared))


def moved(owner: UserType, part: Part, text: str) -> str:
    """Finishes what only the part's own file can place. Its gaps are reported by one on the type's name."""
    file = part.scope.file
    _, lines = with_comments(file.source, text, Span(*part.node.byte_range))
    lines, gaps = with_gaps(file.source, lines, None)
    text = marks.MARK.sub(lambda mark: "" if mark[1] in (marks.START, marks.END) else mark[0], "\n".join(lines))
    reason = f"its part from `{file.stem}` has gaps, which are marked below"
    return f"{marks.gap(field(owner.home.node, 'name'), 'member', reason)}\n\n{text}" if gaps else text

"""The members of a class, in the order that Java needs and its readers expect."""

from __future__ import annotations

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
from sapflow.features.translate.rules.types import array_of
from sapflow.features.translate.to_java.constructors import chained_call, constructor, constructor_head
from sapflow.features.translate.to_java.directives import with_unread
from sapflow.features.translate.to_java.fields import early_assignment, field_text, initializing
from sapflow.features.translate.to_java.functions import Frame
from sapflow.features.translate.to_java.initialization_order import HOOK
from sapflow.features.translate.to_java.kinds import INT, STRING
from sapflow.features.translate.to_java.methods import (
    MAIN,
    is_superseded,
    method,
    method_text,
    only_forwards,
    result_type,
    signature_of,
)
from sapflow.features.translate.to_java.model import Part, UserMember, UserType
from sapflow.features.translate.to_java.properties import accessor_texts
from sapflow.features.translate.to_java.shapes import state_of
from sapflow.features.translate.to_java.syntax import last
from sapflow.features.translate.to_java.user_members import field_of
from sapflow.features.translate.to_java.variables import Slot, enter
from sapflow.syntax.text import Span

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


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
        if is_superseded(member):
            return ""
        if member.is_explicit and (rival := context.names.rival(member)) and not is_superseded(rival):
            if only_forwards(member, rival):
                return ""
            raise UnsupportedError(f"Java cannot keep this apart from the class's other `{member.name}`")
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


def _lifted_from(context: JavaContext, member: str) -> list[str]:
    """Its local functions, unless it is a gap, which shows them itself."""
    lifted, context.lifted = context.lifted, {}
    return [lifted[each] for each in sorted(lifted, key=lambda node: node.start_byte) if marks.plain(member)]


def _hook(context: JavaContext, owner: UserType) -> list[str]:
    lines = []
    for each in context.program.order.early_fields(owner):
        with context.in_member(each.declaration, each.scope, False):
            node = each.initializer or each.declaration
            lines.append(context.guarded(node, "statement", partial(early_assignment, context, each)))
    if not lines:
        return []
    text = context.block(f"@Override\nprotected void {HOOK}()", [*lines, f"super.{HOOK}();"])
    return [text, *_lifted_from(context, text)]


def hook_call(context: JavaContext, owner: UserType) -> list[str]:
    """It must come before the fields."""
    if owner not in context.program.order.hook_callers:
        return []
    note = "/** Derived classes set their fields here, before any constructor runs. */"
    return [context.block("", [f"{HOOK}();"]), context.block(f"{note}\nprotected void {HOOK}()", [])]


def _top_level(context: JavaContext, part: Part) -> str:
    root = context.file.source.tree.root_node
    nodes = [last(each) for each in children(root, "global_statement")]
    with context.in_member(root, part.scope, True), context.having(frame=Frame(INT, is_main=True)):
        name = "args" if "args" not in context.usage.by_name else context.new_name("arguments")
        enter(context, "args", Slot(name, Code(name, array_of(STRING), is_pure=True), True))
        return context.block(MAIN.format(name), context.statements(nodes))


def _declared_in(
    context: JavaContext, owner: UserType, node: Node, members: Sequence[UserMember], fields: list[str]
) -> str:
    if not members:
        raise UnsupportedError(f"this {described(node)} has no translation")
    return "\n".join(_member(context, owner, each, fields) for each in members)


def part_members(context: JavaContext, owner: UserType, part: Part) -> list[str]:
    """Fields come first, in their order. A static constructor comes last, as C# runs it after every initializer."""
    if part.node.type == "global_statement":
        main = _top_level(context, part)
        return [main, *_lifted_from(context, main)]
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
            texts.append(context.declaration(node))
        else:
            text = context.guarded(node, "member", partial(_declared_in, context, owner, node, by_node[node], fields))
            (fields if node.type == "field_declaration" else texts).append(text)
            texts += _lifted_from(context, text)
    return ["\n".join(filter(None, fields)), *_hook(context, owner), *texts]


def moved(owner: UserType, part: Part, text: str) -> str:
    """Finishes what only the part's own file can place. Its gaps are reported by one on the type's name."""
    file = part.scope.file
    _, lines = with_comments(file.source, text, Span(*part.node.byte_range), ())
    lines, gaps = with_gaps(file.source, lines, None)
    text = marks.MARK.sub(lambda mark: "" if mark[1] in (marks.START, marks.END) else mark[0], "\n".join(lines))
    reason = f"its part from `{file.stem}` has gaps, which are marked below"
    return f"{marks.gap(field(owner.home.node, 'name'), 'member', reason)}\n\n{text}" if gaps else text

"""Finds what names, member accesses and element accesses refer to, and reads them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules.calls import Argument, Call, resolve
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import INDEXER, Member
from sapflow.features.translate.rules.nodes import children, field
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import TUPLE, UNKNOWN, Type
from sapflow.features.translate.to_java.conversions import element_of
from sapflow.features.translate.to_java.kinds import ANONYMOUS, INT, applied, called, is_foreign, is_number, kept
from sapflow.features.translate.to_java.library_members import library_use
from sapflow.features.translate.to_java.literals import int_literal
from sapflow.features.translate.to_java.model import UserMember
from sapflow.features.translate.to_java.naming import camel, getter_name, upper_snake
from sapflow.features.translate.to_java.numeric import arithmetic, as_number
from sapflow.features.translate.to_java.spelling import raw_type
from sapflow.features.translate.to_java.steps import sequenced
from sapflow.features.translate.to_java.syntax import after, bare, has, last, name_of, subnodes
from sapflow.features.translate.to_java.type_names import is_name
from sapflow.features.translate.to_java.user_members import method_call, read
from sapflow.features.translate.to_java.variables import repeatable

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


_DOTTED = ("member_access_expression", "qualified_name")


class MethodGroupError(UnsupportedError):
    """A method is named without a call, and nothing says which delegate it is to be."""


class Target(NamedTuple):
    """A member's name and what stands before its dot."""

    # None for a simple name.
    receiver: Code | None
    name: str
    type_arguments: tuple[Type, ...] = ()


def type_code(kind: Type) -> Code:
    return Code("", kind, is_pure=True, is_type=True)


def translated_call(context: JavaContext, call: Call, use: str = "value", has_type_arguments: bool = False) -> Code:
    if not isinstance(member := call.member, UserMember):
        return library_use(context, call, use)
    return (
        method_call(context, call, member, has_type_arguments)
        if member.role == "method"
        else read(context, call, member)
    )


def candidates(context: JavaContext, target: Target) -> list[Found]:
    if target.receiver:
        return context.members(target.receiver.type, target.name)
    statics = (context.type(each) for each in context.site.static_usings)
    for kind in (each.type for each in context.site.owners):
        if found := context.members(kind, target.name):
            return found
    return [found for kind in statics for found in context.members(kind, target.name)]


def implicit_receiver(context: JavaContext, target: Target, member: Member) -> Code | None:
    if target.receiver or member.is_static or not member.owner.is_library:
        return target.receiver
    return Code("this", context.owner.type if context.owner else UNKNOWN, is_pure=True)


def _is_value(context: JavaContext, node: Node) -> bool:
    while node.type in _DOTTED:
        node = subnodes(node)[0]
    if node.type != "identifier":
        return False
    found = candidates(context, Target(None, name_of(node)))
    return name_of(node) in context.variables or any(each.member.parameters is None for each in found)


def _prefers_type(context: JavaContext, node: Node, kind: Type, member: str) -> bool:
    """In `Color.Red`, a property named `Color` gives way to the type."""
    if node.type != "identifier" or (
        name_of(node) in context.variables and context.variables[name_of(node)].type != kind
    ):
        return False
    found = context.members(kind, member)
    return all(each.member.is_static for each in found) if found else bool(context.types.nested(kind, member, ()))


def _receiver(context: JavaContext, node: Node, member: str) -> Code:
    if not is_name(node):
        return context.expression(node)
    kind = context.types.known(node, context.site)
    if _is_value(context, node) and not (kind and _prefers_type(context, node, kind, member)):
        return context.expression(node)
    if kind:
        return type_code(kind)
    is_unread_type = node.type not in _DOTTED and name_of(node)[:1].isupper()
    return type_code(context.type(node)) if is_unread_type else context.expression(node)


def target_of(context: JavaContext, node: Node) -> Target:
    name = node if node.type in ("identifier", "generic_name") else field(node, "name")
    receiver = context.receivers.get(node)
    if node.type in _DOTTED:
        receiver = _receiver(context, subnodes(node)[0], name_of(name))
    return Target(receiver, name_of(name), context.types.arguments(name, context.site))


def element_index(kind: Type, name: str) -> int | None:
    """Of a tuple or an anonymous type."""
    if kind.name in (TUPLE, ANONYMOUS) and name in kind.labels:
        return kind.labels.index(name)
    return int(name[4:]) - 1 if kind.name == TUPLE and re.fullmatch("Item[1-7]", name) else None


def property_call(context: JavaContext, target: Target) -> Call | None:
    found = next((each for each in candidates(context, target) if each.member.parameters is None), None)
    return found and Call(found.member, found.bindings, receiver=implicit_receiver(context, target, found.member))


def _may_have_more(context: JavaContext, kind: Type) -> bool:
    """Whether some of its members may be in files that were not read."""
    declared = context.types.user_type(kind)
    return is_foreign(kind) or bool(declared and "partial" in declared.modifiers and len(declared.parts) == 1)


def foreign_prefix(context: JavaContext, target: Target, description: str) -> str:
    """What stands before a member that was not read. A gap if its type is known not to have one."""
    receiver, site = target.receiver, context.site
    kinds = (
        [receiver.type] if receiver else [*(each.type for each in site.owners), *map(context.type, site.static_usings)]
    )
    if not any(_may_have_more(context, each) for kind in kinds for each in context.ancestors(kind)):
        raise UnsupportedError(f"{description}{f' of `{kept(receiver.type)}`' if receiver else ''} has no translation")
    if not receiver:
        return ""
    return f"{raw_type(context, receiver.type) if receiver.is_type else receiver.operand}."


def _is_extended(context: JavaContext, kind: Type, name: str) -> bool:
    """Whether an extension method of that name may apply."""
    extended = ((each.member.parameters or ())[0].type for each in context.project.extensions(name))
    return not is_foreign(kind) and any(
        each.is_variable or context.project.view_as(kind, each.name) for each in extended
    )


def member_value(context: JavaContext, target: Target) -> Code:
    receiver, name = target.receiver, target.name
    if not receiver and name in context.variables:
        return context.variables[name]
    if receiver and (index := element_index(receiver.type, name)) is not None:
        if receiver.type.name == TUPLE:
            return element_of(receiver, index)
        return applied(receiver, camel(name), receiver.type.arguments[index])
    if call := property_call(context, target):
        return context.call(call)
    if candidates(context, target) or (receiver and _is_extended(context, receiver.type, name)):
        raise MethodGroupError(f"the delegate type for `{name}` cannot be worked out")
    prefix = foreign_prefix(context, target, f"`{name}`")
    if receiver and receiver.is_type:
        return Code(prefix + upper_snake(name), is_pure=True)
    return Code(
        prefix + (f"{getter_name(name, UNKNOWN)}()" if name[:1].isupper() else camel(name)),
        is_pure=not receiver or receiver.is_pure,
    )


def length_of(context: JavaContext, code: Code) -> Code:
    return member_value(context, Target(code, "Length" if context.members(code.type, "Length") else "Count"))


def is_from_end(node: Node) -> bool:
    return bare(node).type == "prefix_unary_expression" and has(bare(node), "^")


def position(context: JavaContext, receiver: Code, node: Node) -> Code:
    if is_from_end(node):
        return arithmetic(length_of(context, receiver), "-", context.value(last(bare(node)), INT))
    return context.value(node, INT)


def sliced(context: JavaContext, receiver: Code, start: Code, end: Code | None) -> Code:
    """A table gives a type's ranges as its method `Range`."""
    call = resolve(context, context.members(receiver.type, "Range"), [Argument(each) for each in (start, end) if each])
    if not call:
        raise UnsupportedError(f"a range of `{receiver.type}` has no translation")
    return context.call(call._replace(receiver=receiver))


def array_element(receiver: Code, indices: Sequence[Code]) -> Code:
    indices = [as_number(each, INT, is_exact=False) if is_number(each.type) else each for each in indices]
    head = f"({receiver.text})" if receiver.text.startswith("new ") else receiver.operand
    is_pure = all(each.is_pure for each in (receiver, *indices))
    return Code(head + "".join(f"[{each.text}]" for each in indices), receiver.type.arguments[0], is_pure=is_pure)


def indexer_call(context: JavaContext, receiver: Code, arguments: Sequence[Argument]) -> Call | None:
    call = resolve(context, context.members(receiver.type, INDEXER), arguments)
    return call and call._replace(receiver=receiver)


def element_value(context: JavaContext, receiver: Code, arguments: Sequence[Argument]) -> Code:
    if receiver.type.is_array:
        return array_element(receiver, [each.code(context) for each in arguments])
    if call := indexer_call(context, receiver, arguments):
        return context.call(call)
    prefix = foreign_prefix(context, Target(receiver, INDEXER), "the indexer")
    return called(f"{prefix}get", [each.code(context) for each in arguments])


def subscripted(context: JavaContext, node: Node, steps: list[str]) -> tuple[Code, list[Node]]:
    """What is indexed, ready to be asked its length if an index counts from the end, and the indices."""
    is_binding = node.type == "element_binding_expression"
    receiver = context.receivers[node] if is_binding else context.expression(field(node, "expression"))
    indices = [last(each) for each in children(node if is_binding else field(node, "subscript"), "argument")]
    if any(map(is_from_end, (*indices, *subnodes(indices[0])))):
        receiver = repeatable(context, receiver, steps)
    return receiver, indices


def subscripts(context: JavaContext, receiver: Code, indices: Sequence[Node]) -> list[Argument]:
    return [Argument(position(context, receiver, each) if is_from_end(each) else each) for each in indices]


def element_access(context: JavaContext, node: Node, _: Type) -> Code:
    steps: list[str] = []
    receiver, indices = subscripted(context, node, steps)
    if indices[0].type != "range_expression":
        return sequenced(steps, element_value(context, receiver, subscripts(context, receiver, indices)))
    end = after(indices[0], "..")
    start = next((each for each in subnodes(indices[0]) if each != end), None)
    first = position(context, receiver, start) if start else int_literal(0)
    return sequenced(steps, sliced(context, receiver, first, end and position(context, receiver, end)))

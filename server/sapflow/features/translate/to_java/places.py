"""What can be assigned to: variables, elements, and the properties and indexers that need a call."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules.calls import Argument, Call
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.nodes import described
from sapflow.features.translate.rules.types import TUPLE, UNKNOWN, VOID, Type
from sapflow.features.translate.to_java.access import (
    Target,
    element_index,
    element_value,
    foreign_prefix,
    indexer_call,
    member_value,
    property_call,
    subscripted,
    subscripts,
    target_of,
)
from sapflow.features.translate.to_java.conversions import element_of, stored
from sapflow.features.translate.to_java.kinds import Boxed, called, typed
from sapflow.features.translate.to_java.library_members import library_use
from sapflow.features.translate.to_java.model import UserMember
from sapflow.features.translate.to_java.naming import pascal
from sapflow.features.translate.to_java.spelling import created
from sapflow.features.translate.to_java.syntax import bare, subnodes
from sapflow.features.translate.to_java.user_members import field_of, uses_field, write
from sapflow.features.translate.to_java.variables import repeatable

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


class Place(NamedTuple):
    """What can be assigned to."""

    type: Type
    read: Callable[[], Code]
    write: Callable[[Code], Code]
    # Set if it is a variable in Java too.
    variable: Code | None = None
    # Set if it is an event of the user's.
    event: Call | None = None


def assigned_to(target: Code, sign: str, value: Code) -> Code:
    return typed(
        Code(f"{target.text} {sign} {value.text}", precedence=Precedence.ASSIGNMENT),
        target.type,
        isinstance(target, Boxed),
    )


def _variable(code: Code, read: Callable[[], Code] | None = None) -> Place:
    return Place(code.type, read or (lambda: code), partial(assigned_to, code, "="), code)


def _member_place(context: JavaContext, call: Call) -> Place:
    member = call.member
    if not isinstance(member, UserMember):
        return Place(call.type, partial(context.call, call), partial(library_use, context, call, "set"))
    if member.role == "event":
        return _variable(field_of(context, call) if member.is_stored else Code("", call.type))._replace(event=call)
    if uses_field(context, call, member, is_write=True):
        return _variable(field_of(context, call), partial(context.call, call))
    return Place(call.type, partial(context.call, call), partial(write, context, call))


def _tuple_element(context: JavaContext, whole: Place, index: int) -> Place:
    def replaced(value: Code) -> Code:
        elements = [element_of(whole.read(), each) for each in range(len(whole.type.arguments))]
        return whole.write(created(context, whole.type, [*elements[:index], value, *elements[index + 1 :]]))

    return Place(whole.type.arguments[index], lambda: element_of(whole.read(), index), replaced)


def named_place(context: JavaContext, target: Target) -> Place:
    if not target.receiver and target.name in context.variables:
        return _variable(context.variables[target.name])
    if call := property_call(context, target):
        return _member_place(context, call)
    code = member_value(context, target)
    if not code.text.endswith(")"):
        return _variable(code)
    setter = f"{foreign_prefix(context, target, f'writing `{target.name}`')}set{pascal(target.name)}"
    return Place(UNKNOWN, lambda: code, lambda value: called(setter, [value], VOID))


def element_place(context: JavaContext, receiver: Code, arguments: Sequence[Argument]) -> Place:
    if receiver.type.is_array:
        return _variable(element_value(context, receiver, arguments))
    if call := indexer_call(context, receiver, arguments):
        return _member_place(context, call)
    code, codes = element_value(context, receiver, arguments), [each.code(context) for each in arguments]
    return Place(UNKNOWN, lambda: code, lambda value: called(f"{receiver.operand}.set", [*codes, value], VOID))


def place_of(
    context: JavaContext, node: Node, steps: list[str], keep: Callable[[Code], Code] = lambda code: code
) -> Place:
    """`keep` is given the receiver and the indices, for a place that is used more than once."""
    node = bare(node)
    if node.type in ("element_access_expression", "element_binding_expression"):
        indexed, indices = subscripted(context, node, steps)
        indexed, arguments = keep(indexed), subscripts(context, indexed, indices)
        kept_ones = (
            Argument(keep(each.code(context))) if each.type_alone(context).is_complete else each for each in arguments
        )
        return element_place(context, indexed, list(kept_ones))
    if node.type not in ("identifier", "member_access_expression", "member_binding_expression"):
        raise UnsupportedError(f"assigning to a {described(node)} has no translation")
    target = target_of(context, node)
    receiver = target.receiver
    if receiver and receiver.type.name == TUPLE and (index := element_index(receiver.type, target.name)) is not None:
        return _tuple_element(context, reread_place(context, subnodes(node)[0], steps), index)
    return named_place(context, target._replace(receiver=receiver and keep(receiver)))


def reread_place(context: JavaContext, node: Node, steps: list[str]) -> Place:
    return place_of(context, node, steps, lambda code: repeatable(context, code, steps))


def fitted(context: JavaContext, place: Place, value: Code) -> Code:
    is_plain = place.variable and not isinstance(place.variable, Boxed)
    return stored(context, value, place.type) if is_plain else context.converted(value, place.type)

"""Assignments, increments and deconstruction."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Argument, Call
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.nodes import child, described, field
from sapflow.features.translate.rules.types import NULL, NULLABLE, TUPLE, UNKNOWN, VOID, Type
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
from sapflow.features.translate.to_java.casts import cast
from sapflow.features.translate.to_java.conversions import content_of, element_of, stored
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    STRING,
    UNSIGNED,
    Boxed,
    Present,
    called,
    is_foreign,
    is_number,
    is_present,
    kept,
    negated,
    typed,
    underlying,
)
from sapflow.features.translate.to_java.library_members import library_use
from sapflow.features.translate.to_java.literals import int_literal
from sapflow.features.translate.to_java.member_reader import parameter_names
from sapflow.features.translate.to_java.model import UserMember
from sapflow.features.translate.to_java.naming import pascal
from sapflow.features.translate.to_java.numeric import SHIFTS, as_number, promoted
from sapflow.features.translate.to_java.operators import operation, overloaded
from sapflow.features.translate.to_java.spelling import created, reference_type
from sapflow.features.translate.to_java.steps import declaring, sequenced
from sapflow.features.translate.to_java.syntax import bare, last, name_of, operator_of, subnodes
from sapflow.features.translate.to_java.texts import piece
from sapflow.features.translate.to_java.user_members import field_of, subscription, uses_field, write
from sapflow.features.translate.to_java.variables import discarded, hoisted, repeatable, saved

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


def _assigned(target: Code, sign: str, value: Code) -> Code:
    return typed(
        Code(f"{target.text} {sign} {value.text}", precedence=Precedence.ASSIGNMENT),
        target.type,
        isinstance(target, Boxed),
    )


def _variable(code: Code, read: Callable[[], Code] | None = None) -> Place:
    return Place(code.type, read or (lambda: code), partial(_assigned, code, "="), code)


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
        receiver, indices = subscripted(context, node, steps)
        receiver, arguments = keep(receiver), subscripts(context, receiver, indices)
        return element_place(
            context,
            receiver,
            [
                Argument(keep(each.code(context))) if each.type_alone(context).is_complete else each
                for each in arguments
            ],
        )
    if node.type not in ("identifier", "member_access_expression", "member_binding_expression"):
        raise UnsupportedError(f"assigning to a {described(node)} has no translation")
    target = target_of(context, node)
    receiver = target.receiver
    if receiver and receiver.type.name == TUPLE and (index := element_index(receiver.type, target.name)) is not None:
        return _tuple_element(context, _reread(context, subnodes(node)[0], steps), index)
    return named_place(context, target._replace(receiver=receiver and keep(receiver)))


def _reread(context: JavaContext, node: Node, steps: list[str]) -> Place:
    return place_of(context, node, steps, lambda code: repeatable(context, code, steps))


def _fitted(context: JavaContext, place: Place, value: Code) -> Code:
    is_plain = place.variable and not isinstance(place.variable, Boxed)
    return stored(context, value, place.type) if is_plain else context.converted(value, place.type)


def _written(context: JavaContext, place: Place, value: Code, steps: list[str], use: str) -> Code:
    value = _fitted(context, place, value)
    if place.variable or use == "statement":
        return sequenced(steps, place.write(value))
    value = saved(context, typed(value, place.type), steps) if value.constant is None else value
    return sequenced([*steps, f"{place.write(value).text};"], value)


def _is_native(context: JavaContext, place: Place, sign: str, value: Code) -> bool:
    """Whether Java's compound assignment does the same."""
    if not place.variable or context.frame.is_checked or "requireNonNullElse" in place.read().text:
        return False
    if place.type == STRING:
        return isinstance(place.read(), Present)
    if place.type == value.type == BOOL or is_foreign(place.type):
        return True
    if not (is_number(place.type) and is_number(value.type)):
        return False
    if isinstance(place.variable, Boxed) and promoted(place.variable) != place.type:
        return False
    return place.type.name not in UNSIGNED or sign in ("+", "-", "*", "&", "|", "^", "<<")


def _updated(context: JavaContext, place: Place, current: Code, sign: str, value: Code) -> Code:
    result = operation(context, current, sign, value)
    return (
        cast(context, result, place.type)
        if is_number(underlying(result.type)) and is_number(underlying(place.type))
        else result
    )


def _compound(context: JavaContext, node: Node, sign: str, use: str) -> Code:
    left, right, steps = field(node, "left"), field(node, "right"), list[str]()
    place = place_of(context, left, steps)
    is_delegate = context.types.category(place.type) == "delegate"
    value = context.expression(right, place.type if is_delegate or sign == "??" else UNKNOWN)
    if place.event and sign in "+-":
        return subscription(context, place.event, sign, value)
    if sign != "??" and place.variable and _is_native(context, place, sign, value):
        if place.type == STRING:
            value = piece(context, value)
        elif is_number(value.type) and is_number(place.type) and sign not in SHIFTS:
            value = as_number(value, promoted(place.variable, value), is_exact=False)
        return sequenced(steps, _assigned(place.variable, f"{sign}=", value))
    place = _reread(context, left, steps := [])
    if sign != "??":
        return _written(context, place, _updated(context, place, place.read(), sign, value), steps, use)
    assignment = discarded(context, place.write(_fitted(context, place, value)))
    steps.append(context.block(f"if ({negated(is_present(place.read())).text})", [assignment]))
    result = content_of(place.read()) if value.type.name != NULLABLE else place.read()
    return sequenced(steps, result if use == "value" else Code("", VOID))


def increment(context: JavaContext, node: Node, use: str) -> Code:
    sign, operand, steps = operator_of(node), last(node), list[str]()
    is_prefix, place = node.type == "prefix_unary_expression", place_of(context, operand, steps)
    if place.variable and _is_native(context, place, sign[0], int_literal(1)):
        text = sign + place.variable.text if is_prefix else place.variable.text + sign
        code = Code(text, precedence=Precedence.UNARY)
        return sequenced(steps, typed(code, place.type, isinstance(place.variable, Boxed)))
    place = _reread(context, operand, steps := [])
    keeps_old = use == "value" and not is_prefix
    current = saved(context, place.read(), steps, "before") if keeps_old else place.read()
    value = overloaded(context, sign, [current]) or _updated(context, place, current, sign[0], int_literal(1))
    if not keeps_old:
        return _written(context, place, value, steps, use)
    return sequenced([*steps, f"{place.write(_fitted(context, place, value)).text};"], current)


def assignment_expression(context: JavaContext, node: Node, use: str) -> Code:
    left, right, sign = field(node, "left"), field(node, "right"), operator_of(node)
    if sign != "=":
        return _compound(context, node, sign[:-1], use)
    if is_discard(context, left):
        return context.expression(right)
    steps: list[str] = []
    if left.type in ("tuple_expression", "declaration_expression"):
        if use != "statement":
            raise UnsupportedError("the value of a deconstruction has no translation")
        return Code(_deconstruction(context, left, right), VOID)
    place = place_of(context, left, steps)
    if not place.variable and use == "value":
        place = _reread(context, left, steps := [])
    return _written(context, place, context.expression(right, place.type), steps, use)


def is_discard(context: JavaContext, node: Node) -> bool:
    is_named = node.type in ("identifier", "discard", "declaration_expression") and name_of(node) == "_"
    return is_named and (node.type != "identifier" or "_" not in context.variables)


def targets_of(node: Node) -> list[Node] | None:
    """The parts of what is deconstructed into, or None for a single variable."""
    if node.type == "tuple_expression":
        return [last(each) for each in subnodes(node)]
    listed = (
        node if node.type == "parenthesized_variable_designation" else child(node, "parenthesized_variable_designation")
    )
    return subnodes(listed) if listed else None


def assignment_of(context: JavaContext, target: Node, value: Code) -> str:
    if is_discard(context, target):
        return ""
    if targets := targets_of(target):
        steps: list[str] = []
        parts = deconstructed(context, value, len(targets), steps)
        return "\n".join(filter(None, (*steps, *map(context.assignment, targets, parts))))
    is_declared = target.type == "declaration_expression"
    if is_declared or (target.parent and target.parent.type == "parenthesized_variable_designation"):
        given = context.type(field(target, "type")) if is_declared else UNKNOWN
        kind = given if given != UNKNOWN else kept(value.type)
        name = field(target, "name") if is_declared else target
        return f"{hoisted(context, name, context.converted(value, kind), kind)};"
    place = place_of(context, target, steps := [])
    return " ".join((*steps, f"{place.write(_fitted(context, place, value)).text};"))


def deconstructed(context: JavaContext, value: Code, size: int, steps: list[str]) -> list[Code]:
    value = content_of(repeatable(context, value, steps))
    if value.type.name == TUPLE:
        return [element_of(value, index) for index in range(size)]
    methods = (each for each in context.members(value.type, "Deconstruct") if len(each.member.parameters or ()) == size)
    if found := next(methods, None):
        kinds = [each.type.substituted(found.bindings) for each in found.member.parameters or ()]
        names = [context.new_name("part") for _ in kinds]
        steps += [
            f"{declaring(f'{reference_type(context, kind)} {name};')}{name} = new {marks.helper('Ref')}<>();"
            for name, kind in zip(names, kinds, strict=True)
        ]
        steps.append(f"{value.operand}.{context.names.method(found.member)}({', '.join(names)});")
        return [
            typed(Code(f"{name}.value", is_pure=True), kind, is_boxed=True)
            for name, kind in zip(names, kinds, strict=True)
        ]
    declared = context.types.user_type(value.type)
    names = context.types.trait(value.type, "parts").split()
    if declared and declared.is_record and declared.primary:
        names = list(map(name_of, parameter_names(declared.primary.node)))
    if len(names) != size:
        raise UnsupportedError(f"deconstructing a `{value.type}` has no translation")
    return [member_value(context, Target(value, each)) for each in names]


def _deconstruction(context: JavaContext, left: Node, right: Node) -> str:
    """All values are read before any is stored, and so are the receivers and indices of the targets."""
    targets, steps = targets_of(left) or [], list[str]()
    written = {
        name_of(each) for each in targets if each.type == "identifier" and not left.type.startswith("declaration")
    }

    def keep(code: Code) -> Code:
        return saved(context, code, steps) if not code.is_pure or written & set(re.findall(r"\w+", code.text)) else code

    is_existing = [
        each.type.endswith("access_expression")
        or (left.type == "tuple_expression" and each.type == "identifier" and not is_discard(context, each))
        for each in targets
    ]
    places = [
        place_of(context, each, steps, keep) if exists else None
        for each, exists in zip(targets, is_existing, strict=True)
    ]
    if right.type == "tuple_expression":
        values = [
            context.expression(last(each), place.type if place else UNKNOWN)
            for each, place in zip(subnodes(right), places, strict=True)
        ]
        # The first is stored before anything else has changed, if the others are saved before it is read.
        is_first_safe = all(each.is_pure for each in values)
        values = [
            each
            if not any(places) or each.constant is not None or each.type == NULL or (is_first_safe and not index)
            else saved(context, each, steps)
            for index, each in enumerate(values)
        ]
    else:
        values = deconstructed(context, keep(context.expression(right)), len(targets), steps)
    for target, place, value in zip(targets, places, values, strict=True):
        steps.append(
            f"{place.write(_fitted(context, place, value)).text};" if place else context.assignment(target, value)
        )
    return sequenced(
        [line for each in steps for line in ([each] if "->" in each else each.split("\n")) if line], Code("")
    ).text

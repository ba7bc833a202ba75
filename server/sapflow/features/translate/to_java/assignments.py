"""Assignments and increments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.nodes import field
from sapflow.features.translate.rules.types import NULLABLE, UNKNOWN, VOID
from sapflow.features.translate.to_java.casts import cast
from sapflow.features.translate.to_java.conversions import content_of
from sapflow.features.translate.to_java.deconstructing import deconstruction, is_discard
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    STRING,
    UNSIGNED,
    Boxed,
    Present,
    is_foreign,
    is_number,
    is_present,
    negated,
    typed,
    underlying,
)
from sapflow.features.translate.to_java.literals import int_literal
from sapflow.features.translate.to_java.numeric import SHIFTS, as_number, promoted
from sapflow.features.translate.to_java.operators import operation, overloaded
from sapflow.features.translate.to_java.places import Place, assigned_to, fitted, place_of, reread_place
from sapflow.features.translate.to_java.steps import sequenced
from sapflow.features.translate.to_java.syntax import last, operator_of
from sapflow.features.translate.to_java.texts import piece
from sapflow.features.translate.to_java.user_members import subscription
from sapflow.features.translate.to_java.variables import discarded, saved

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _written(context: JavaContext, place: Place, value: Code, steps: list[str], use: str) -> Code:
    value = fitted(context, place, value)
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
        return sequenced(steps, assigned_to(place.variable, f"{sign}=", value))
    place = reread_place(context, left, steps := [])
    if sign != "??":
        return _written(context, place, _updated(context, place, place.read(), sign, value), steps, use)
    assignment = discarded(context, place.write(fitted(context, place, value)))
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
    place = reread_place(context, operand, steps := [])
    keeps_old = use == "value" and not is_prefix
    current = saved(context, place.read(), steps, "before") if keeps_old else place.read()
    value = overloaded(context, sign, [current]) or _updated(context, place, current, sign[0], int_literal(1))
    if not keeps_old:
        return _written(context, place, value, steps, use)
    return sequenced([*steps, f"{place.write(fitted(context, place, value)).text};"], current)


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
        return deconstruction(context, left, right)
    place = place_of(context, left, steps)
    if not place.variable and use == "value":
        place = reread_place(context, left, steps := [])
    return _written(context, place, context.expression(right, place.type), steps, use)

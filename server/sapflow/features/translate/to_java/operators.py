"""Unary, binary and conditional operators."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.calls import Argument, resolve
from sapflow.features.translate.rules.code import Code, UnsupportedError, binary, conditional, prefixed
from sapflow.features.translate.rules.nodes import field
from sapflow.features.translate.rules.types import NULL, NULLABLE, TUPLE, UNKNOWN, Type
from sapflow.features.translate.to_java.casts import enum_from, enum_value
from sapflow.features.translate.to_java.choices import coalesced
from sapflow.features.translate.to_java.conversions import boxed, content_of, if_present, tested_once
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    DECIMAL,
    DOUBLE,
    INT,
    LONG,
    NULL_CODE,
    OBJECT,
    PRIMITIVES,
    STRING,
    UINT,
    ULONG,
    Boxed,
    Present,
    all_of,
    applied,
    helped,
    is_foreign,
    is_number,
    is_present,
    is_query,
    kept,
    negated,
    objects,
    underlying,
)
from sapflow.features.translate.to_java.literals import int_literal, number_literal
from sapflow.features.translate.to_java.numeric import COMPARISONS, EQUALITIES, arithmetic, as_number, promoted, unboxed
from sapflow.features.translate.to_java.steps import sequenced
from sapflow.features.translate.to_java.syntax import operator_of
from sapflow.features.translate.to_java.texts import concatenated
from sapflow.features.translate.to_java.variables import repeatable

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _is_delegate(context: JavaContext, kind: Type) -> bool:
    return context.types.category(kind) == "delegate"


def overloaded(context: JavaContext, sign: str, operands: Sequence[Code]) -> Code | None:
    """An operator of the user's, or of a table."""
    candidates = [found for each in operands for found in context.members(each.type, f"operator{sign}")]
    call = resolve(context, candidates, [Argument(each) for each in operands])
    return context.call(call) if call else None


def _equality(context: JavaContext, left: Code, right: Code) -> Code:
    kinds = (left.type, right.type)
    declared = next(filter(None, map(context.types.user_type, kinds)), None)
    if TUPLE in (left.type.name, right.type.name):
        common = context.common_type(*kinds)
        left, right = context.converted(left, common), context.converted(right, common)
        if context.types.has_plain_equality(common):
            return applied(left, "equals", BOOL, right)
        return helped("same", [left, right], BOOL)
    is_text = OBJECT not in kinds and STRING in kinds
    if is_text or kinds == (UNKNOWN, UNKNOWN) or (declared and declared.is_record) or _is_delegate(context, left.type):
        left, right = (right, left) if right.constant is not None else (left, right)
        if isinstance(left, Present) or context.types.is_value_type(left.type):
            return applied(left, "equals", BOOL, right)
        return objects("equals", [left, right], BOOL)
    return binary(left, "==", right, BOOL)


def _lifted(context: JavaContext, left: Code, sign: str, right: Code) -> Code:
    """An operator on nullable values."""
    if underlying(left.type) == BOOL and sign not in EQUALITIES:
        raise UnsupportedError("logic on `bool?` has no translation")
    steps: list[str] = []
    both = left.type.name == right.type.name
    if both and sign in EQUALITIES and left.type == right.type and context.types.has_plain_equality(left.type):
        equal = objects("equals", [left, right], BOOL)
        return equal if sign == "==" else negated(equal)
    if left.type.name == NULLABLE and right.is_pure and not both:
        test, value = tested_once(context, left)
        result = operation(context, value, sign if sign != "!=" else "==", right)
    else:
        left, right = repeatable(context, left, steps), repeatable(context, right, steps)
        test = all_of(is_present(each) for each in (left, right) if each.type.name == NULLABLE)
        result = operation(context, content_of(left), sign if sign != "!=" else "==", content_of(right))
    if sign not in COMPARISONS + EQUALITIES:
        return sequenced(steps, conditional(test, result, NULL_CODE, context.types.nullable(result.type)))
    result = all_of([test, result])
    if both and sign in EQUALITIES:
        result = binary(result, "||", all_of(negated(is_present(each)) for each in (left, right)), BOOL)
    return sequenced(steps, negated(result) if sign == "!=" else result)


def _on_enums(context: JavaContext, left: Code, sign: str, right: Code) -> Code:
    if sign in EQUALITIES and left.type == right.type:
        return binary(left, sign, right, BOOL)
    kind = right.type if is_number(left.type) else left.type
    first, second = (each if is_number(each.type) else enum_value(context, each) for each in (left, right))
    result = arithmetic(first, sign, second)
    if result.type == BOOL or (sign == "-" and left.type == right.type):
        return result
    if (declared := context.types.user_type(kind)) and context.shapes.is_java_enum(declared):
        raise UnsupportedError(f"this may give a `{kind}` that has no name, which a Java enum cannot hold")
    return enum_from(context, result, kind)


def operation(context: JavaContext, left: Code, sign: str, right: Code) -> Code:
    kinds = (left.type, right.type)
    if is_number(left.type) and is_number(right.type):
        return arithmetic(left, sign, right, context.frame.is_checked)
    if sign in ("&&", "||") or kinds == (BOOL, BOOL):
        return binary(unboxed(left) if sign in EQUALITIES and isinstance(right, Boxed) else left, sign, right, BOOL)
    if NULL in kinds and sign in EQUALITIES:
        left, right = (
            boxed(context, context.converted(each, kept(each.type)))
            if is_query(each.type) or each.type.name in PRIMITIVES
            else each
            for each in (left, right)
        )
        return binary(left, sign, right, BOOL)
    if (
        sign == "+"
        and STRING in kinds
        and not any(context.types.user_type(each) and context.members(each, "operator+") for each in kinds)
    ):
        return concatenated(context, [left, right])
    if NULLABLE in (left.type.name, right.type.name):
        return _lifted(context, left, sign, right)
    if all(context.types.category(each) == "enum" or is_number(each) for each in kinds):
        return _on_enums(context, left, sign, right)
    if code := overloaded(context, sign, [left, right]):
        return code
    return _built_in(context, left, sign, right)


def _built_in(context: JavaContext, left: Code, sign: str, right: Code) -> Code:
    kinds = (left.type, right.type)
    if sign == "+" and STRING in kinds:
        return concatenated(context, [left, right])
    if sign in "+-" and _is_delegate(context, left.type):
        return helped("combine" if sign == "+" else "without", [left, right], left.type)
    for number in (INT, LONG, DOUBLE, DECIMAL):
        if any(map(context.types.user_type, kinds)) and all(
            context.conversion_cost(each, number) is not None and not is_foreign(each) for each in kinds
        ):
            return operation(context, context.converted(left, number), sign, context.converted(right, number))
    if sign in EQUALITIES:
        equal = _equality(context, left, right)
        return equal if sign == "==" else negated(equal)
    if any(map(is_foreign, kinds)):
        return binary(left, sign, right, BOOL if sign in COMPARISONS else UNKNOWN)
    raise UnsupportedError(f"`{left.type} {sign} {right.type}` has no translation")


def binary_expression(context: JavaContext, node: Node, expected: Type) -> Code:
    sign, first, second = operator_of(node), field(node, "left"), field(node, "right")
    if sign == "??":
        return coalesced(context, context.expression(first, expected), second, expected)
    left = context.expression(first, expected if _is_delegate(context, expected) else UNKNOWN)
    is_targeted = _is_delegate(context, left.type) or left.type.name == TUPLE or second.type == "default_expression"
    right = context.expression(second, left.type if is_targeted else UNKNOWN)
    if sign in EQUALITIES and right.text == "null":
        right = NULL_CODE
    return operation(context, left, sign, right)


def unary(context: JavaContext, sign: str, operand: Code) -> Code:
    kind = operand.type
    if kind.name == NULLABLE:
        return if_present(context, operand, lambda it: unary(context, sign, it))
    if sign == "!" and (kind == BOOL or is_foreign(kind)):
        return negated(operand)
    if is_number(kind) and sign in "+-~":
        if sign == "-" and operand.constant == 2**31:
            return int_literal(-(2**31))
        if sign == "-" and kind == ULONG:
            return number_literal(-(2**63), LONG)
        kind = LONG if (sign, kind) == ("-", UINT) else promoted(operand)
        value = -operand.constant if sign == "-" and isinstance(operand.constant, int | float) else None
        return prefixed(sign, as_number(operand, kind, is_exact=False), kind)._replace(constant=value)
    if sign == "~" and context.types.category(kind) == "enum":
        return enum_from(context, unary(context, sign, enum_value(context, operand)), kind)
    if code := overloaded(context, sign, [operand]):
        return code
    if is_foreign(kind) and sign in "+-~":
        return prefixed(sign, operand, kind)
    raise UnsupportedError(f"`{sign}` on `{kind}` has no translation")

"""Explicit conversions and type tests."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapflow.features.translate.rules.code import Code, UnsupportedError, binary, conditional, prefixed
from sapflow.features.translate.rules.types import NULLABLE, Type
from sapflow.features.translate.to_java.conversions import (
    boxed,
    by_operator,
    content_of,
    converted,
    copied,
    if_present,
    unlabeled,
)
from sapflow.features.translate.to_java.costs import conversion_operator, standard_cost
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    INT,
    LONG,
    NULL_CODE,
    TRUE,
    applied,
    helped,
    is_number,
    is_present,
    is_query,
    typed,
    underlying,
    variables_in,
)
from sapflow.features.translate.to_java.model import UserType
from sapflow.features.translate.to_java.numeric import as_number, checked_number
from sapflow.features.translate.to_java.spelling import boxed_type, class_literal, java_type, raw_type
from sapflow.features.translate.to_java.variables import spilled

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def enum_value(context: JavaContext, code: Code) -> Code:
    declared = context.types.user_type(code.type)
    if context.types.trait(code.type, "open"):
        return applied(code, "getValue", INT)
    if not declared and not context.types.trait(code.type, "ordinal"):
        raise UnsupportedError(f"the numbers of `{code.type}` have no translation")
    is_ordinal = not declared or context.shapes.is_ordinal(declared)
    return applied(code, "ordinal" if is_ordinal else "getValue", value_type_of(context, declared) if declared else INT)


def value_type_of(context: JavaContext, declared: UserType) -> Type:
    return LONG if any(abs(each) >= 2**31 for each in context.program.constants.of_enum(declared).values()) else INT


def enum_from(context: JavaContext, number: Code, kind: Type) -> Code:
    declared, name = context.types.user_type(kind), boxed_type(context, kind)
    if not context.shapes.is_ordinal(declared) if declared else context.types.trait(kind, "open"):
        value = cast(context, number, value_type_of(context, declared) if declared else INT)
        return applied(Code(name, is_pure=True), "of", kind, value)
    return Code(f"{name}.values()[{cast(context, number, INT).text}]", kind, is_pure=number.is_pure)


def cast(context: JavaContext, code: Code, wanted: Type) -> Code:
    actual, types = code.type, context.types
    if unlabeled(actual) == unlabeled(wanted):
        return code._replace(type=wanted)
    if actual.name == NULLABLE and wanted.name == NULLABLE:
        return if_present(context, code, lambda it: cast(context, it, underlying(wanted)))
    if actual.name == NULLABLE and types.is_value_type(wanted):
        return cast(context, content_of(helped("valueOf", [code], actual)), wanted)
    if wanted.name == NULLABLE and types.is_value_type(actual):
        return typed(boxed(context, cast(context, code, underlying(wanted))), wanted)
    if is_number(actual) and is_number(wanted):
        return (checked_number if context.frame.is_checked else as_number)(code, wanted)
    if types.category(actual) == "enum" and types.is_value_type(wanted):
        return cast(context, enum_value(context, code), wanted)
    if types.category(wanted) == "enum" and types.is_value_type(actual):
        return enum_from(context, code, wanted)
    is_related = context.project.view_as(actual, wanted.name) or context.project.view_as(wanted, actual.name)
    if not is_related and (found := conversion_operator(context, actual, wanted, is_explicit=True)):
        source = (found.member.parameters or ())[0].type.substituted(found.bindings)
        code = as_number(code, source) if is_number(actual) and is_number(source) else code
        return cast(context, by_operator(context, found, code), wanted)
    if is_query(actual) or standard_cost(context, actual, wanted) is not None:
        code = converted(context, code, wanted)
    else:
        _check_boxed_as_itself(wanted)
    if code.type == wanted:
        return code
    return copied(context, prefixed(f"({java_type(context, wanted)}) ", code, wanted))


def _check_boxed_as_itself(kind: Type) -> None:
    if kind.name in ("sbyte", "ushort", "uint", "ulong"):
        raise UnsupportedError(f"a boxed `{kind}` cannot be told from other numbers in Java")


def is_always(context: JavaContext, actual: Type, wanted: Type) -> bool:
    """Whether every `actual` but null is a `wanted`."""
    return unlabeled(wanted) in map(unlabeled, context.ancestors(underlying(actual)))


def is_not_null(context: JavaContext, code: Code) -> Code:
    return TRUE if context.types.is_value_type(code.type) and code.is_pure else is_present(boxed(context, code))


def is_erased(context: JavaContext, actual: Type, kind: Type) -> bool:
    """Whether Java's `instanceof` cannot tell a `kind` among the values of type `actual`."""
    views = (context.project.view_as(kind, each.name) for each in context.ancestors(actual) if each.arguments)
    known = {argument for view in views if view for argument in view.arguments}
    return bool(variables_in(kind)) if kind.is_array else kind.is_variable or not known.issuperset(kind.arguments)


def instance_test(context: JavaContext, code: Code, kind: Type, name: str = "") -> Code:
    """It can bind `name` unless the type is erased."""
    _check_boxed_as_itself(kind)
    if kind.is_variable:
        return applied(class_literal(context, kind), "isInstance", BOOL, code)
    erased = is_erased(context, code.type, kind)
    if (erased and not context.erasures.is_sure(kind)) or context.types.trait(kind, "untestable"):
        raise UnsupportedError(f"Java cannot test for `{kind}` at run time")
    spelled = raw_type(context, kind) if erased else boxed_type(context, kind)
    return binary(boxed(context, code), "instanceof", Code(f"{spelled} {name}".rstrip(), is_pure=not name), BOOL)


def cast_or_null(context: JavaContext, code: Code, kind: Type) -> Code:
    if is_always(context, code.type, underlying(kind)):
        return cast(context, code, kind)
    if is_erased(context, code.type, underlying(kind)):
        first, again = (code, code) if code.is_pure else spilled(context, code)
        return conditional(instance_test(context, first, underlying(kind)), cast(context, again, kind), NULL_CODE, kind)
    name = context.new_name("matched")
    return conditional(instance_test(context, code, underlying(kind), name), Code(name), NULL_CODE, kind)

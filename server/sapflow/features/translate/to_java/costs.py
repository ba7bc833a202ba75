"""Which conversions C# makes by itself, and which it prefers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapflow.features.translate.rules.context import Context
from sapflow.features.translate.rules.declared import Parameter
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import NULL, NULLABLE, TUPLE, UNKNOWN, Type
from sapflow.features.translate.to_java.kinds import (
    CHAR,
    ENUMERABLE,
    INT,
    OBJECT,
    STRING,
    is_foreign,
    is_integer,
    is_number,
    underlying,
)
from sapflow.features.translate.to_java.numeric import number_distance, widens

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


OPERATOR_COST = 35
# A constant `int` may fit a smaller type or be an enum's zero. Its type alone does not tell, so this comes last.
_CONSTANT_COST = 60


def standard_cost(context: JavaContext, actual: Type, wanted: Type) -> int | None:
    if actual == NULL:
        return None if context.types.is_value_type(wanted) else 1 + (wanted == OBJECT)
    if wanted.name == NULLABLE and actual != UNKNOWN:
        cost = standard_cost(context, underlying(actual), underlying(wanted))
        return None if cost is None else cost + (actual.name != NULLABLE)
    if is_number(actual) and is_number(wanted):
        if widens(actual, wanted):
            return abs(number_distance(actual, wanted))
        return _CONSTANT_COST if actual == INT and is_integer(wanted) and wanted != CHAR else None
    if actual.name == wanted.name == TUPLE:
        costs = list(map(context.conversion_cost, actual.arguments, wanted.arguments))
        return (
            sum(filter(None, costs)) if None not in costs and len(actual.arguments) == len(wanted.arguments) else None
        )
    if actual == INT and (declared := context.types.user_type(wanted)) and declared.kind == "enum":
        return _CONSTANT_COST + 1
    if actual.name == wanted.name and len(actual.arguments) != len(wanted.arguments):
        return 1 if actual.name in ("Task", ENUMERABLE, "IComparable") and not wanted.arguments else None
    if wanted.name == "Delegate" and context.types.category(actual) == "delegate":
        return 1
    is_closed = context.types.is_value_type(wanted) or wanted == STRING or wanted.is_array
    if is_closed and actual.name != wanted.name and not is_foreign(actual):
        return None
    return Context.conversion_cost(context, actual, wanted)


def conversion_operator(context: JavaContext, actual: Type, wanted: Type, is_explicit: bool = False) -> Found | None:
    """One of the user's, or of a table. An explicit conversion may narrow a number before and after it."""

    def cost(source: Type, target: Type) -> int | None:
        is_unsure = is_foreign(source) or not (
            is_number(source) or context.project.view_as(underlying(source), underlying(target).name)
        )
        found = None if is_unsure and not target.is_variable else standard_cost(context, source, target)
        return (
            100 - number_distance(target, source)
            if found is None and is_explicit and is_number(source) and is_number(target)
            else found
        )

    best: list[tuple[int, Found]] = []
    for name in ("implicit", "explicit")[: 1 + is_explicit]:
        for found in (*context.project.members(wanted, name), *context.project.members(actual, name)):
            (parameter,) = found.member.parameters or (Parameter(UNKNOWN),)
            before, after = cost(actual, parameter.type.substituted(found.bindings)), cost(found.type, wanted)
            if before is not None and after is not None:
                best.append((before + after, found))
    return min(best, key=lambda each: each[0])[1] if best else None

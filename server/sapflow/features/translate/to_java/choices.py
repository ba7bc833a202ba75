"""Expressions that choose among values: `? :`, `??` and `throw`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError, conditional, prefixed
from sapflow.features.translate.rules.nodes import field
from sapflow.features.translate.rules.types import FUNCTION, NULL, NULLABLE, UNKNOWN, Type
from sapflow.features.translate.to_java.conversions import boxed, content_of, tested_once
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    CHAR,
    EXCEPTION,
    INT,
    NULL_CODE,
    OBJECT,
    PRIMITIVES,
    STRING,
    Boxed,
    Present,
    all_of,
    called,
    is_integer,
    is_number,
    is_present,
    is_query,
    kept,
    negated,
    typed,
    underlying,
)
from sapflow.features.translate.to_java.numeric import unboxed
from sapflow.features.translate.to_java.spelling import boxed_type, default_value
from sapflow.features.translate.to_java.steps import sequenced
from sapflow.features.translate.to_java.syntax import bare, last, subnodes
from sapflow.features.translate.to_java.texts import present
from sapflow.features.translate.to_java.variables import repeatable

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


# A value to choose, given the type that is expected of it.
Alternative = Callable[[Type], Code]


def is_throw(node: Node) -> bool:
    return bare(node).type == "throw_expression"


def failure(context: JavaContext, exception: Code, kind: Type) -> Code:
    """A throw where Java needs a value."""
    is_primitive = kind.name in PRIMITIVES
    sample = (
        default_value(context, kind) if is_primitive else prefixed(f"({boxed_type(context, kind)}) ", NULL_CODE, kind)
    )
    return unboxed(typed(called(marks.helper("fail"), [exception, sample]), kind, is_boxed=True))


def throw_expression(context: JavaContext, node: Node, expected: Type) -> Code:
    return failure(context, context.expression(last(node), EXCEPTION), expected)


def _attempt(alternative: Alternative, expected: Type) -> Code | None:
    try:
        return alternative(expected)
    except UnsupportedError:
        return None


def _common(context: JavaContext, codes: Sequence[Code], expected: Type) -> Type:
    kinds = [each.type for each in codes if each.type != NULL]
    # A constant takes the type of the others, if it fits.
    variable_kinds = [each.type for each in codes if not (each.type == INT and each.constant is not None)]
    if variable_kinds and all(is_integer(each) and each != CHAR for each in variable_kinds) and not is_number(expected):
        kinds = [each for each in variable_kinds if each.name not in ("byte", "sbyte", "short", "ushort")] or kinds
    kind = reduce(context.common_type, map(underlying, kinds), UNKNOWN)
    if (
        expected.is_complete
        and not is_query(expected)
        and (kind in (UNKNOWN, OBJECT) or underlying(kind) not in map(underlying, map(kept, kinds)))
    ):
        return expected
    is_optional = any(each.type == NULL or each.type.name == NULLABLE for each in codes)
    return context.types.nullable(kind) if is_optional else kind


def unified(context: JavaContext, alternatives: Sequence[Alternative], expected: Type) -> tuple[list[Code], Type]:
    """Each as their common type. Those that have no type of their own are read once that is known."""
    attempts = [_attempt(each, expected) for each in alternatives]
    kind = _common(context, [each for each in attempts if each], expected)
    kind = expected if kind.name == FUNCTION else kind
    codes = [
        context.converted(code if code and code.type.is_complete else alternative(kind), kind)
        for code, alternative in zip(attempts, alternatives, strict=True)
    ]
    # Java would unbox the others to match a primitive, or make one number of two.
    if kind.name not in PRIMITIVES and sum(each.type != NULL for each in codes) > 1:
        codes = [boxed(context, each) for each in codes]
        if sum(is_number(each.type) for each in codes) > 1 and kind.name != NULLABLE:
            codes = [prefixed(f"({boxed_type(context, kind)}) ", each, kind) for each in codes]
    elif kind.name in PRIMITIVES:
        # The result of a generic method would make it a choice among references, for which overloads are ambiguous.
        codes = [unboxed(each) if marks.MARK.match(each.text) else each for each in codes]
    return codes, kind


def chosen(code: Code, alternatives: Sequence[Code]) -> Code:
    """What is known of all the alternatives is known of the choice."""
    if code.type == STRING and all(
        isinstance(each, Present) or each.text.startswith(marks.helper("fail")) for each in alternatives
    ):
        return present(code)
    return typed(code, code.type, any(isinstance(each, Boxed) for each in alternatives))


def conditional_expression(context: JavaContext, node: Node, expected: Type) -> Code:
    test = context.value(field(node, "condition"), BOOL)
    branches = [partial(context.expression, field(node, name)) for name in ("consequence", "alternative")]
    (first, second), kind = unified(context, branches, expected)
    return chosen(conditional(test, first, second, kind), [first, second])


def coalesced(context: JavaContext, left: Code, right: Node, expected: Type) -> Code:
    left = context.converted(left, kept(left.type)) if is_query(left.type) else left
    if is_throw(right):
        steps: list[str] = []
        value = repeatable(context, left, steps)
        throw = f"throw {context.expression(last(bare(right)), EXCEPTION).text};"
        steps.append(context.block(f"if ({negated(is_present(value)).text})", [throw]))
        return sequenced(steps, present(value) if value.type == STRING else content_of(value))
    test, value = _guard(context, left)
    value = present(value) if value.type == STRING else value
    hint = underlying(left.type) if not expected.is_complete or is_query(expected) else expected
    (first, second), kind = unified(context, [lambda _: value, partial(context.expression, right)], hint)
    return chosen(conditional(test, first, second, kind), [first, second])


def _guard(context: JavaContext, code: Code) -> tuple[Code, Code]:
    """`a?.B ?? c` needs only the one test if `B` cannot be null."""
    return code.parts if isinstance(code, Guarded) and "parts" in vars(code) else tested_once(context, code)


class Guarded(Code):
    """`test ? value : null`, where the value is never null."""

    parts: tuple[Code, Code]


def conditional_access(context: JavaContext, node: Node, _: Type) -> Code:
    test, rest = entered(context, node)
    value = context.expression(rest)
    value = context.converted(value, kept(value.type)) if is_query(value.type) else value
    code = Guarded(*conditional(test, value, NULL_CODE, context.types.nullable(value.type)))
    if isinstance(value, Present) or context.types.is_value_type(value.type):
        code.parts = test, value
    return code


def entered(context: JavaContext, node: Node) -> tuple[Code, Node]:
    """The test for all the `?.` of a chain, and what follows the last."""
    tests = []
    while node.type == "conditional_access_expression":
        test, receiver = tested_once(context, context.expression(subnodes(node)[0]))
        tests.append(test)
        start = node = last(node)
        while not start.type.endswith("_binding_expression") and subnodes(start):
            start = subnodes(start)[0]
        context.receivers[start] = receiver
    return all_of(tests), node

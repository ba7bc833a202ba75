"""What a table asks for with `#name`, since no template can say it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Argument, Call
from sapflow.features.translate.rules.code import Code, conditional
from sapflow.features.translate.rules.templates import filled
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_java.access import Target, type_code
from sapflow.features.translate.to_java.casts import cast
from sapflow.features.translate.to_java.invocation import call_of
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    DECIMAL,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    NULL_CODE,
    STRING,
    ULONG,
    called,
    helped,
    is_integer,
    typed,
)
from sapflow.features.translate.to_java.literals import int_literal
from sapflow.features.translate.to_java.texts import as_text, composite, concatenated, formatted, interpolated, present

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _format(context: JavaContext, call: Call) -> Code:
    """Its arguments are an optional culture, the format and the values."""
    start = next(index for index, each in enumerate(call.member.parameters or ()) if each.type == STRING)
    culture, (pattern, *values) = call.arguments[:start], call.arguments[start:]
    if call.is_loose and isinstance(pattern.constant, str) and all(each.is_pure for each in culture):
        text = composite(context, pattern, [each.argument.code(context) for each in call.passed[start + 1 :]], culture)
    else:
        text = present(called(marks.helper("composite"), [*(culture or [NULL_CODE]), pattern, *values]))
    return _passed_on(context, call, text)


def _passed_on(context: JavaContext, call: Call, text: Code) -> Code:
    """The form `with` says what is done with the text."""
    named = {"value": text} | ({"this": call.receiver} if call.receiver and not call.receiver.is_type else {})
    code = filled(context, call.member.forms.get("with", ["$value"])[0], call.bindings, (), named)
    return typed(code or text, call.type)


def _in_culture(context: JavaContext, call: Call) -> Code | None:
    """An interpolated string with a culture before it, or else in the invariant one."""
    *culture, text = call.passed
    invariant = Code(f"{marks.imported('java.util', 'Locale')}.ROOT", is_pure=True)
    if not isinstance(node := text.argument.value, Node) or node.type != "interpolated_string_expression":
        return None
    return _passed_on(context, call, interpolated(context, node, [culture[0].code if culture else invariant]))


def _to_string(context: JavaContext, call: Call) -> Code:
    pattern = next((each for each in call.arguments if each.type == STRING), None)
    culture = [each for each in call.arguments if each is not pattern]
    return as_text(context, formatted(context, call.receiver or NULL_CODE, pattern, culture))


def _concat(context: JavaContext, call: Call) -> Code | None:
    return concatenated(context, [each.argument.code(context) for each in call.passed]) if call.is_loose else None


def _convert(context: JavaContext, call: Call) -> Code:
    """`Convert` rounds, and checks the range."""
    code, wanted = call.passed[0].argument.code(context), call.type
    if code.type == STRING:
        return call_of(context, Target(type_code(wanted), "Parse"), [Argument(code)])
    if code.type == BOOL:
        code = conditional(code, int_literal(1), int_literal(0), INT)
    elif not context.types.is_value_type(code.type):
        code = helped("toDecimal", [code], DECIMAL)
    if is_integer(wanted) and code.type in (DOUBLE, FLOAT, DECIMAL):
        code = call_of(context, Target(type_code(Type("Math")), "Round"), [Argument(code)])
    with context.having(frame=replace(context.frame, is_checked=wanted not in (LONG, ULONG))):
        return cast(context, code, wanted)


SPECIALS: dict[str, Callable[[JavaContext, Call], Code | None]] = {
    "concat": _concat,
    "convert": _convert,
    "format": _format,
    "inCulture": _in_culture,
    "toString": _to_string,
}

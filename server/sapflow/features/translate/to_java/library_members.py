"""Uses the members of the standard library through their tables."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Call, Passed
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError, conditional
from sapflow.features.translate.rules.declared import INDEXER
from sapflow.features.translate.rules.templates import filled, rendered
from sapflow.features.translate.rules.types import NULLABLE, TUPLE, Type
from sapflow.features.translate.to_java.conversions import is_java_iterable
from sapflow.features.translate.to_java.kinds import (
    ENUMERABLE,
    PRIMITIVES,
    STRING,
    is_present,
    is_query,
    typed,
    underlying,
)
from sapflow.features.translate.to_java.naming import camel
from sapflow.features.translate.to_java.passing import widened
from sapflow.features.translate.to_java.spelling import default_value
from sapflow.features.translate.to_java.steps import eager, sequenced
from sapflow.features.translate.to_java.syntax import name_of
from sapflow.features.translate.to_java.texts import present
from sapflow.features.translate.to_java.variables import is_stable, repeatable, saved, spilled

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _argument(context: JavaContext, call: Call, passed: Passed) -> Code:
    declared = (call.member.parameters or ())[passed.place].type
    code = widened(context, passed, declared) if declared.name in PRIMITIVES else passed.code
    # Java's library has a functional interface for each purpose, and none converts to another.
    method = context.types.trait(code.type, "method") if context.types.category(declared) == "delegate" else ""
    is_deferred = is_query(call.member.type) and not is_query(code.type) and not is_stable(context, code)
    if is_deferred and not re.fullmatch(r"[\w.]*\b[A-Z_]+", marks.plain(code.text)):
        code = eager(code)
    if method and call.member.name != "Invoke":
        return Code(f"{code.operand}::{method}", code.type, Precedence.UNARY, code.is_pure)
    return code


def _receiver(context: JavaContext, call: Call) -> Code | None:
    """An array is a list in C#, but needs a view to be one in Java."""
    receiver, owner = call.receiver, call.member.owner.type
    if (
        receiver
        and not receiver.is_type
        and context.project.view_as(owner, ENUMERABLE)
        and is_java_iterable(context, owner)
    ):
        return context.converted(receiver, owner.substituted(call.bindings))
    return receiver


def with_saved_operands(context: JavaContext, call: Call, steps: list[str]) -> Call:
    def kept_once(code: Code) -> Code:
        if is_query(code.type):
            steps.append(f"var {(name := context.new_name('items'))} = {code.text};")
            return Code(name, code.type, is_pure=True)
        return repeatable(context, code, steps)

    receiver = call.receiver and kept_once(call.receiver)
    return call._replace(receiver=receiver, passed=[each._replace(code=kept_once(each.code)) for each in call.passed])


def _in_order(context: JavaContext, call: Call, use: str, value: Code | None) -> Code:
    """If no template keeps the side effects in order, they happen first."""
    try:
        return rendered(context, call, use, value)
    except UnsupportedError:
        if all(each.is_pure for each in (call.receiver, *call.arguments, value) if each):
            raise
    steps: list[str] = []
    call = with_saved_operands(context, call, steps)
    value = value and repeatable(context, value, steps)
    return sequenced(steps, rendered(context, call, use, value))


def _with_out(context: JavaContext, call: Call) -> Code:
    """The form `out` gives the last argument. Without a `value`, it is null where the call returns false."""
    forms, parameters, steps = call.member.forms, call.member.parameters or (), list[str]()
    outputs = [each for each in call.passed if each.argument.modifier == "out"]
    targets = [each.argument.value for each in outputs if isinstance(each.argument.value, Node)]
    kinds = [parameters[each.place].type.substituted(call.bindings) for each in outputs]
    call = call._replace(passed=call.passed[: -len(outputs)])
    if "value" in forms:
        call = with_saved_operands(context, call, steps)
        result, values = (
            typed(rendered(context, call), call.type),
            [typed(rendered(context, call, "out"), kinds[0], is_boxed=True)],
        )
        # The result may depend on the variable that is about to change.
        if re.search(rf"\b{re.escape(camel(name_of(targets[0])))}\b", result.text) or "changes" in forms:
            result = saved(context, result, steps, "found")
    else:
        kind = Type("KeyValuePair", tuple(kinds)) if "parts" in forms else kinds[0]
        found = typed(_in_order(context, call, "out", None), context.types.nullable(kind))
        result = is_present(found := saved(context, found, steps, "parsed"))
        parts = (filled(context, each, {}, (), {"value": found}) or found for each in forms.get("parts", ["$value"]))
        values = [
            conditional(result, part, default_value(context, each), each)
            for part, each in zip(parts, kinds, strict=True)
        ]
    assignments = [step for steps_of_one in map(context.assignment, targets, values) for step in steps_of_one]
    if "changes" in forms and not assignments:
        assignments = [f"{spilled(context, values[0], 'unused')[0].text};"]
    return sequenced([*steps, *assignments], result)


def _labeled(kind: Type, labels: Sequence[str]) -> Type:
    """Signatures cannot name a tuple's elements, so the form `labels` does."""
    if kind.name == TUPLE:
        return kind._replace(labels=tuple(labels))
    return kind._replace(arguments=tuple(_labeled(each, labels) for each in kind.arguments))


def library_use(context: JavaContext, call: Call, use: str = "value", value: Code | None = None) -> Code:
    member = call.member
    passed = [each._replace(code=_argument(context, call, each)) for each in call.passed]
    call = call._replace(passed=passed, receiver=_receiver(context, call))
    if member.parameters and member.parameters[-1].modifier == "out":
        return _with_out(context, call)
    code = _in_order(context, call, use, value)
    if (member.name in (INDEXER, "implicit", "explicit") or member.name.startswith("operator")) and use == "value":
        code = code._replace(is_pure=all(each.is_pure for each in (call.receiver, *call.arguments) if each))
    if "varies" in member.forms:
        code = code._replace(is_pure=False)
    if member.type == STRING:
        return present(code)
    # In a table, `string?` is a string that may be null.
    kind = context.types.nullable(underlying(call.type)) if call.type.name == NULLABLE else call.type
    kind = _labeled(kind, member.forms["labels"]) if "labels" in member.forms else kind
    return typed(code, kind, is_boxed=member.type.is_variable)

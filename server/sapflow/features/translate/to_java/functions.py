"""Parameters and bodies of methods, accessors and lambdas, iterators and `async` among them."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import Parameter
from sapflow.features.translate.rules.types import UNKNOWN, VOID, Type
from sapflow.features.translate.to_java.casts import cast
from sapflow.features.translate.to_java.choices import is_throw
from sapflow.features.translate.to_java.conversions import stored
from sapflow.features.translate.to_java.kinds import (
    ENUMERABLE,
    STRING,
    Boxed,
    Present,
    called,
    is_foreign,
    is_query,
    kept,
    typed,
)
from sapflow.features.translate.to_java.naming import pascal
from sapflow.features.translate.to_java.steps import finished
from sapflow.features.translate.to_java.syntax import body_of, last, modifiers_of, yields
from sapflow.features.translate.to_java.variables import Slot, declare

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


@dataclass
class Frame:
    """The function whose statements are being translated."""

    result: Type = VOID
    # The types of the values that it returns.
    returns: list[Type] = dataclasses.field(default_factory=list)
    # Whether Java has its result in a box.
    is_boxed: bool = False
    # Whether a lambda states its result, which Java's cannot, so that each value is cast to it.
    is_stated: bool = False
    is_main: bool = False
    is_checked: bool = False
    # What an iterator hands its elements to.
    sink: str = ""
    # The exception that `throw;` throws.
    caught: str = ""


class Signature(NamedTuple):
    slots: list[Slot]
    # Declarations that start the body, for parameters that cannot be used as they come.
    prelude: list[str]


def is_deferred(declaration: Node) -> bool:
    """Whether its body runs inside a lambda."""
    body = body_of(declaration)
    return "async" in modifiers_of(declaration) or bool(body and yields(body))


def declare_parameters(
    context: JavaContext,
    names: Sequence[Node],
    parameters: Sequence[Parameter],
    boxes: Sequence[bool],
    is_in_lambda: bool,
) -> Signature:
    slots, prelude = [], []
    for name, parameter, is_boxed in zip(names, parameters, boxes, strict=True):
        kind, by_reference = parameter.type, parameter.modifier in ("ref", "out")
        shape = (
            Boxed
            if is_boxed and kind != STRING
            else Present
            if kind == STRING and not context.shapes.has_nulls
            else Code
        )
        slot = declare(context, name, kind, shape=shape, by_reference=by_reference)
        if not by_reference and (slot.is_reference or (is_in_lambda and not slot.is_final)):
            given = context.new_name(f"initial{pascal(slot.name)}")
            prelude.append(slot.initialized(context, Code(given)) + ";")
            slot = Slot(given, typed(Code(given), kind, is_boxed), True)
        slots.append(slot)
    return Signature(slots, prelude)


def returned(context: JavaContext, node: Node) -> str:
    """The statements for `return` with a value."""
    frame = context.frame
    if is_throw(node):
        return context.effect(node)
    code = context.expression(node, frame.result)
    if frame.is_main:
        return "return;" if code.constant == 0 else f"{finished(f'System.exit({code.text});')}\nreturn;"
    code = cast(context, code, frame.result) if frame.is_stated else code
    frame.returns.append(code.type)
    code = as_result(context, code, frame.result) if frame.is_boxed else stored(context, code, frame.result)
    return finished(f"return {code.text};")


def plain_body(context: JavaContext, body: Node) -> list[str]:
    if body.type == "block":
        return context.body(body)
    context.directives.check(body, context.member.start_byte)
    return [context.effect(body) if context.frame.result == VOID else returned(context, body)]


def task_result(kind: Type) -> Type:
    return kind.arguments[0] if kind.arguments else VOID


def body_lines(context: JavaContext, declaration: Node, frame: Frame, prelude: Sequence[str]) -> list[str]:
    body = body_of(declaration) or last(declaration)
    if frame.is_main or not is_deferred(declaration):
        with context.having(frame=frame):
            return [*prelude, *plain_body(context, body)]
    return [_iterator(context, body, frame.result, prelude) if yields(body) else _task(context, body, frame, prelude)]


def _task(context: JavaContext, body: Node, frame: Frame, prelude: Sequence[str]) -> str:
    inner = Frame(task_result(frame.result) if frame.result != UNKNOWN else UNKNOWN, is_boxed=True)
    with context.having(frame=inner):
        block = context.block("() ->", [*prelude, *plain_body(context, body)])
    if inner.returns == [VOID]:
        return _task(context, body, replace(frame, result=Type("Task")), prelude)
    frame.returns.append(Type("Task", (reduce(context.common_type, inner.returns),) if inner.returns else ()))
    helper = marks.helper("async" if inner.returns or frame.result.arguments else "asyncVoid")
    return f"{'return ' * (frame.result != VOID)}{helper}({block});"


def _iterator(context: JavaContext, body: Node, result: Type, prelude: Sequence[str]) -> str:
    if result.name not in (ENUMERABLE, "IEnumerator") or not result.arguments:
        raise UnsupportedError(f"an iterator of type `{result}` has no translation")
    frame = Frame(result.arguments[0], sink=context.new_name("sink"))
    with context.having(frame=frame):
        block = context.block(f"{frame.sink} ->", [*prelude, *context.body(body)])
    return f"return {marks.helper('generate' if result.name == ENUMERABLE else 'enumerate')}({block});"


def awaited(context: JavaContext, node: Node, _: Type) -> Code:
    task = context.expression(last(node))
    kind = task_result(task.type) if not is_foreign(task.type) else UNKNOWN
    return typed(called(marks.helper("await"), [task]), kind, is_boxed=True)


def as_result(context: JavaContext, code: Code, result: Type) -> Code:
    """Of a lambda, whose `result` may still be unknown."""
    return context.converted(code, result if result.is_complete or is_query(result) else kept(code.type))

"""Lambdas, and methods used as delegates."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Argument
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError, prefixed
from sapflow.features.translate.rules.declared import Member, Parameter
from sapflow.features.translate.rules.nodes import child, children, enclosing, field
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import FUNCTION, NULL, UNKNOWN, VOID, Type
from sapflow.features.translate.to_java.access import MethodGroupError, Target, member_value, target_of
from sapflow.features.translate.to_java.functions import Frame, as_result, body_lines, declare_parameters, is_deferred
from sapflow.features.translate.to_java.invocation import call_of, local_function, methods_named
from sapflow.features.translate.to_java.kinds import NULL_CODE, OBJECT, called, kept, typed
from sapflow.features.translate.to_java.literals import string_literal
from sapflow.features.translate.to_java.member_reader import parameter_names, read_parameters
from sapflow.features.translate.to_java.spelling import boxed_type
from sapflow.features.translate.to_java.steps import finished, sequenced
from sapflow.features.translate.to_java.syntax import bare, body_of, last, name_of
from sapflow.features.translate.to_java.variables import discarded, is_stable

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def expected_function(context: JavaContext, expected: Type, arity: int) -> tuple[Sequence[Type], Type]:
    """Its parameters and result."""
    function = context.project.function_type(expected)
    return (function.arguments[:-1], function.arguments[-1]) if function else ([UNKNOWN] * arity, UNKNOWN)


def arrow(
    context: JavaContext, names: Sequence[str], lines: Sequence[str], kinds: Sequence[Type], is_block: bool = False
) -> Code:
    """`kinds` are the types of the parameters and then of the result."""
    head, body = (
        names[0] if len(names) == 1 and " " not in names[0] else f"({', '.join(names)})",
        "\n".join(filter(None, lines)),
    )
    # Only the lines of a nested block are indented, or close it.
    is_single = all(
        each.startswith((" ", "}")) or not marks.plain(each) or marks.plain(each)[0] == "}"
        for each in body.split("\n")[1:]
    )
    if is_block or not is_single or not body.endswith(";") or body.startswith(("throw ", "var ", "if (")):
        text = context.block(f"{head} ->", [body])
    else:
        text = f"{head} -> {body.removeprefix('return ')[:-1]}"
    return Code(text, Type(FUNCTION, tuple(kinds)), Precedence.ASSIGNMENT, is_pure=True)


def _result_of(context: JavaContext, frame: Frame, expected: Type) -> Type:
    if expected == VOID or not frame.returns:
        return expected if expected.is_complete else VOID
    kind = reduce(context.common_type, frame.returns, UNKNOWN)
    return context.types.nullable(kind) if NULL in frame.returns and kind != NULL else kind


def _lambda(context: JavaContext, node: Node, parameters: Sequence[Parameter], result: Type) -> tuple[Code, Frame]:
    names, body = parameter_names(node), body_of(node) or last(node)
    is_stated = node.child_by_field_name("type") is not None
    frame = Frame(result, is_boxed=True, is_stated=is_stated, is_checked=context.frame.is_checked)
    with context.scope():
        slots, prelude = declare_parameters(
            context, names, parameters[: len(names)], [True] * len(names), is_deferred(node)
        )
        is_typed = any(
            each.child_by_field_name("type") for each in children(child(node, "parameter_list"), "parameter")
        )
        written = [each.declaration(context) if is_typed else each.name for each in slots]
        written += [context.new_name("ignored") for _ in parameters[len(names) :]]
        lines = body_lines(context, node, frame, prelude)
        # An overload that uses the value is better than one that drops it.
        is_dropped = result == VOID and body.type == "invocation_expression" and not is_deferred(node)
        kind = context.expression(body, use="statement").type if is_dropped else _result_of(context, frame, result)
    if result == VOID and body.type.endswith(
        ("literal", "identifier", "binary_expression", "member_access_expression")
    ):
        kind = OBJECT
    is_block = body.type == "block" and not is_deferred(node)
    code = arrow(context, written, lines, [*(each.type for each in parameters), kind], is_block)
    head, _, rest = code.text.partition("-> ")
    return code._replace(text=f"{head}-> {marks.placed(body, rest)}") if is_block else code, frame


def lambda_expression(context: JavaContext, node: Node, expected: Type) -> Code:
    if expected.name == "Expression":
        raise UnsupportedError("Java has no expression trees")
    declared = read_parameters(context.types, node, context.site)
    kinds, result = expected_function(context, expected, len(declared))
    if len(kinds) < len(declared) or any(each.default for each in declared):
        raise UnsupportedError("this lambda does not fit a delegate type")
    parameters = [
        each._replace(type=kind) if each.type == UNKNOWN else each for each, kind in zip(declared, kinds, strict=False)
    ]
    parameters += map(Parameter, kinds[len(declared) :])
    if given := node.child_by_field_name("type"):
        result = context.type(given)
    body = bare(body_of(node) or last(node))
    is_statement = (
        body.type == "conditional_access_expression"
        and result == UNKNOWN
        and not context.project.function_type(expected)
    )
    code, frame = _lambda(context, node, parameters, VOID if is_statement else result)
    if not result.is_complete and (len(set(frame.returns)) > 1 or VOID in frame.returns):
        code, _ = _lambda(context, node, parameters, code.type.arguments[-1])
    return code


def natural_type(function: Type) -> Type:
    """The delegate type that `var` gives a lambda."""
    *parameters, result = function.arguments
    return Type("Action", tuple(parameters)) if result == VOID else Type("Func", function.arguments)


def _forwarding(
    context: JavaContext, target: Target, found: Sequence[Found], kinds: Sequence[Type], result: Type
) -> Code:
    """A lambda that only calls the method."""
    with context.naming_within(context.member):
        names = [context.new_name(each) for each in "xyzuvw"[: len(kinds)]]
        values = [
            typed(Code(name, is_pure=True), kind, is_boxed=True) for name, kind in zip(names, kinds, strict=False)
        ]
        call = call_of(context, target, list(map(Argument, values)), "statement" if result == VOID else "value", found)
    if VOID in (result, call.type):
        line = discarded(context, call)
    else:
        line = finished(f"return {as_result(context, call, result).text};")
    return _shortened(arrow(context, names, [line], [*kinds, kept(call.type)]), names, found)


def method_group(context: JavaContext, node: Node, target: Target, expected: Type) -> Code:
    found = methods_named(context, node, target)
    if not context.project.function_type(expected):
        raise MethodGroupError(f"the delegate type for `{target.name}` cannot be worked out")
    kinds, result = expected_function(context, expected, 0)
    fitting = [each for each in found if len(each.member.parameters or ()) == len(kinds)]
    if len(fitting) == 1 and not all(each.is_complete for each in kinds):
        kinds = [each.type.substituted(fitting[0].bindings) for each in fitting[0].member.parameters or ()]
    steps: list[str] = []
    receiver = target.receiver
    if receiver and not receiver.is_type and not is_stable(context, receiver):
        steps.append(f"var {(name := context.new_name('target'))} = {receiver.text};")
        target = target._replace(receiver=Code(name, receiver.type, is_pure=True))
    code = _forwarding(context, target, found, kinds, result)
    is_compared = found and expected.is_complete and _may_be_removed(context, node, target.name)
    return sequenced(steps, _with_identity(context, code, found[0].member, target, expected) if is_compared else code)


def _shortened(code: Code, names: Sequence[str], found: Sequence[Found]) -> Code:
    """Java cannot always infer types through a reference to an overloaded method."""
    call = re.fullmatch(rf"[^>]*-> ([^ (<]+)\.(\w+)\({', '.join(names)}\)", code.text)
    is_safe = call and len(found) == 1 and not found[0].member.owner.is_library and call[1] not in names
    return code._replace(text=f"{call[1]}::{call[2]}") if call and is_safe else code


def _may_be_removed(context: JavaContext, node: Node, name: str) -> bool:
    """Whether the files ever take this method out of a delegate or a list. A query only calls it."""
    call = enclosing(node, ("invocation_expression",)) if node.parent and node.parent.type == "argument" else None
    is_queried = call and context.project.extensions(name_of(field(call, "function")))
    return not is_queried and name in context.shapes.removed_methods


def _with_identity(context: JavaContext, code: Code, method: Member, target: Target, expected: Type) -> Code:
    """Two delegates for one method are equal in C#, which is how `-=` finds what `+=` added."""
    owner = NULL_CODE if method.is_static else target.receiver or Code("this")
    handler = prefixed(f"({boxed_type(context, expected)}) ", code, expected)
    identity = string_literal(f"{method.owner.type}.{method.name}")
    return called(marks.helper("method"), [handler, owner, identity], expected)._replace(is_pure=True)


def name_or_member(context: JavaContext, node: Node, expected: Type) -> Code:
    target = target_of(context, node)
    if not local_function(context, node):
        with suppress(MethodGroupError):
            return member_value(context, target)
    return method_group(context, node, target, expected)

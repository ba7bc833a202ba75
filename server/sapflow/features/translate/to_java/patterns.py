"""Patterns, as boolean expressions that also bind their variables."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Argument
from sapflow.features.translate.rules.code import Code, binary
from sapflow.features.translate.rules.nodes import child, field, text_of
from sapflow.features.translate.rules.types import NULL, NULLABLE, TUPLE, Type
from sapflow.features.translate.to_java.access import (
    Target,
    element_value,
    length_of,
    member_value,
    property_call,
    sliced,
)
from sapflow.features.translate.to_java.casts import cast, instance_test, is_always, is_erased, is_not_null
from sapflow.features.translate.to_java.conversions import boxed, content_of
from sapflow.features.translate.to_java.deconstructing import deconstructed
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    OBJECT,
    PRIMITIVES,
    STRING,
    TRUE,
    Boxed,
    Present,
    all_of,
    called,
    is_present,
    kept,
    negated,
    objects,
    typed,
    underlying,
)
from sapflow.features.translate.to_java.literals import int_literal
from sapflow.features.translate.to_java.numeric import arithmetic
from sapflow.features.translate.to_java.operators import operation
from sapflow.features.translate.to_java.spelling import created
from sapflow.features.translate.to_java.steps import sequenced
from sapflow.features.translate.to_java.syntax import bare, last, name_of, operator_of, subnodes
from sapflow.features.translate.to_java.texts import present
from sapflow.features.translate.to_java.type_names import is_name
from sapflow.features.translate.to_java.variables import declare, hoisted, is_written, name_hint, saved

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


_TYPE_NODES = ("predefined_type", "generic_name", "array_type", "nullable_type", "tuple_type")


class Subject(NamedTuple):
    """What is matched. The elements of a tuple that is written out are matched as they are."""

    code: Code
    elements: Sequence[Code] = ()


def subject_of(context: JavaContext, node: Node, steps: list[str]) -> Subject:
    def once(code: Code) -> Code:
        return (
            code
            if code.is_pure and (code.constant is not None or re.fullmatch(r"[\w.]+(?:\(\))?", code.text))
            else saved(context, code, steps)
        )

    if (node := bare(node)).type != "tuple_expression":
        return Subject(once(context.expression(node)))
    elements = [once(context.expression(last(each))) for each in subnodes(node)]
    return Subject(
        created(context, Type(TUPLE, tuple(each.type for each in elements)), elements)._replace(is_pure=True), elements
    )


def named_type(context: JavaContext, node: Node) -> Type | None:
    """The grammar cannot tell a type from a constant."""
    if node.type in _TYPE_NODES:
        return context.type(node)
    if not is_name(node) or text_of(node) in context.variables:
        return None
    is_unread = node.type == "identifier" and not property_call(context, Target(None, name_of(node)))
    return context.types.known(node, context.site) or (context.type(node) if is_unread else None)


def _bound(context: JavaContext, name: Node | None, value: Code) -> Code:
    if not name or name.type == "discard" or text_of(name) == "_":
        return TRUE
    if name.type == "parenthesized_variable_designation":
        steps: list[str] = []
        parts = deconstructed(context, value, len(subnodes(name)), steps)
        tests = (_bound(context, *each) for each in zip(subnodes(name), parts, strict=True))
        return all_of([is_not_null(context, value), _after(steps, all_of(tests))])
    assignment = hoisted(context, name, context.converted(value, kept(value.type)), kept(value.type))
    return called(marks.helper("assigned"), [Code(assignment)], BOOL)


def _after(steps: Sequence[str], test: Code) -> Code:
    """Keeps the test outside the steps, so that the variables it binds stay in scope."""
    return all_of([sequenced(steps, TRUE), test]) if steps else test


def _narrowed(
    context: JavaContext, code: Code, kind: Type | None, name: Node | None, is_used: bool
) -> tuple[Code, Code]:
    """The test for a type, or else for null, and the value as that type."""
    if not kind or is_always(context, code.type, kind):
        value = (
            content_of(code) if not kind else typed(code, kind, isinstance(code, Boxed) or code.type.name == NULLABLE)
        )
        value = present(value) if value.type == STRING else value
        return all_of([is_not_null(context, code), _bound(context, name, value)]), value
    if is_erased(context, code.type, kind):
        value = cast(context, code, kind)
        return all_of([instance_test(context, code, kind), _bound(context, name, value)]), value
    shape = Present if kind == STRING else Boxed if kind.name in PRIMITIVES else Code
    if (
        name
        and name.type == "identifier"
        and not is_written(context, name, kind)
        and not context.shapes.needs_copies(kind)
    ):
        slot = declare(context, name, kind, shape=shape)
        return instance_test(context, code, kind, slot.name), slot.code
    value = shape(context.new_name(name_hint(kind)) if is_used or name else "", kind, is_pure=True)
    return all_of([instance_test(context, code, kind, value.text), _bound(context, name, value)]), value


def _compared(context: JavaContext, code: Code, sign: str, node: Node) -> Code:
    constant = context.expression(node, underlying(code.type))
    if constant.type == NULL:
        return negated(is_present(boxed(context, code)))
    if code.type == OBJECT or code.type.is_variable:
        if sign == "==":
            return objects("equals", [code, constant], BOOL)
        test, value = _narrowed(context, code, constant.type, None, is_used=True)
        return all_of([test, operation(context, value, sign, constant)])
    if code.type == BOOL and constant.constant is not None:
        return code if constant.constant else negated(code)
    if constant.text.endswith(".NaN"):
        return called("Double.isNaN", [code], BOOL)
    return operation(context, code, sign, constant)


def _positional(context: JavaContext, subject: Subject, patterns: Sequence[Node]) -> Code:
    steps: list[str] = []
    parts = subject.elements or deconstructed(context, subject.code, len(patterns), steps)
    return _after(
        steps, all_of([matches(context, Subject(part), each) for part, each in zip(parts, patterns, strict=True)])
    )


def _property(context: JavaContext, code: Code, node: Node) -> Code:
    tests = []
    for index, name in enumerate(text_of(subnodes(node)[0]).split(".")):
        tests += [is_not_null(context, code)] * bool(index)
        # A property is read as often as the pattern needs it.
        code = member_value(context, Target(content_of(code), name.strip()))._replace(is_pure=True)
    return all_of([*tests, matches(context, Subject(code), last(node))])


def _recursive(context: JavaContext, subject: Subject, node: Node) -> Code:
    given = node.child_by_field_name("type")
    positional, properties = child(node, "positional_pattern_clause"), subnodes(child(node, "property_pattern_clause"))
    kind = context.type(given) if given else None
    test, value = _narrowed(
        context, subject.code, kind, node.child_by_field_name("name"), bool(positional or properties)
    )
    parts = (
        _positional(context, subject._replace(code=value), [last(each) for each in subnodes(positional)])
        if positional
        else TRUE
    )
    return all_of([test, parts, *(_property(context, value, each) for each in properties)])


def _list(context: JavaContext, code: Code, node: Node) -> Code:
    name = node.child_by_field_name("name")
    patterns = [each for each in subnodes(node) if each != name]
    middle = next((index for index, each in enumerate(patterns) if each.type == "slice_pattern"), None)
    length = length_of(context, code)
    size = arithmetic(length, "==" if middle is None else ">=", int_literal(len(patterns) - (middle is not None)))
    tests = [is_not_null(context, code), size]
    for index, each in enumerate(patterns):
        from_end = len(patterns) - index - (index == middle)
        offset = arithmetic(length, "-", int_literal(from_end)) if from_end else None
        if index != middle:
            place = offset if offset and middle is not None and index > middle else int_literal(index)
            tests.append(matches(context, Subject(element_value(context, code, [Argument(place)])), each))
        elif subnodes(each):
            tests.append(
                matches(
                    context,
                    Subject(sliced(context, code, int_literal(index), offset)._replace(is_pure=True)),
                    last(each),
                )
            )
    return all_of([*tests, _bound(context, name, code)])


def _constant(context: JavaContext, subject: Subject, node: Node) -> Code:
    """Or what the grammar takes for one: a type, or a positional pattern of constants."""
    if text_of(node) == "_":
        return TRUE
    if node.type == "tuple_expression":
        parts = _positional(context, subject, [last(each) for each in subnodes(node)])
        return all_of([is_not_null(context, subject.code), parts])
    if node.type == "invocation_expression" and (name := field(node, "function")) and text_of(name) != "nameof":
        patterns = [last(each) for each in subnodes(field(node, "arguments"))]
        test, value = _narrowed(context, subject.code, context.type(name), None, bool(patterns))
        return all_of([test, _positional(context, Subject(value), patterns) if patterns else TRUE])
    if kind := named_type(context, node):
        return _narrowed(context, subject.code, kind, None, is_used=False)[0]
    return _compared(context, subject.code, "==", node)


def matches(context: JavaContext, subject: Subject, node: Node) -> Code:
    code = subject.code
    match node.type:
        case "discard":
            return TRUE
        case "parenthesized_pattern" | "constant_pattern" | "type_pattern":
            return matches(context, subject, last(node))
        case "negated_pattern":
            return negated(matches(context, subject, last(node)))
        case "or_pattern":
            return binary(
                matches(context, subject, field(node, "left")),
                "||",
                matches(context, subject, field(node, "right")),
                BOOL,
            )
        case "and_pattern":
            return all_of([matches(context, subject, each) for each in subnodes(node)])
        case "relational_pattern":
            return _compared(context, code, operator_of(node), last(node))
        case "var_pattern":
            return _bound(context, last(node), code)
        case "declaration_pattern" if field(node, "type").type == "implicit_type":
            return _bound(context, last(node), code)
        case "declaration_pattern" if last(node).type == "parenthesized_variable_designation":
            test, value = _narrowed(context, code, context.type(field(node, "type")), None, is_used=True)
            return all_of(
                [test, _positional(context, Subject(value), subnodes(last(node))) if subnodes(last(node)) else TRUE]
            )
        case "declaration_pattern":
            return _narrowed(context, code, context.type(field(node, "type")), last(node), is_used=False)[0]
        case "recursive_pattern":
            return _recursive(context, subject, node)
        case "list_pattern":
            return _list(context, code, node)
    return _constant(context, subject, node)


def _is_simple(node: Node) -> bool:
    """Whether the pattern looks at its subject once."""
    if node.type in ("negated_pattern", "constant_pattern"):
        return _is_simple(last(node))
    return node.type in ("null_literal", "identifier", "predefined_type")


def is_expression(context: JavaContext, node: Node, _: Type) -> Code:
    value, pattern, steps = subnodes(node)[0], last(node), list[str]()
    if _is_simple(pattern):
        return matches(context, Subject(context.expression(value)), pattern)
    subject = subject_of(context, value, steps)
    return _after(steps, matches(context, subject, pattern))

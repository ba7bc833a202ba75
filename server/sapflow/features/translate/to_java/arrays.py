"""Creates arrays, and the collections of collection expressions. A rectangular array becomes an array of arrays."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Argument
from sapflow.features.translate.rules.code import Code, UnsupportedError, prefixed
from sapflow.features.translate.rules.nodes import child, children, field
from sapflow.features.translate.rules.types import ARRAY, FUNCTION, UNKNOWN, Type
from sapflow.features.translate.to_java.access import Target
from sapflow.features.translate.to_java.casts import cast
from sapflow.features.translate.to_java.choices import unified
from sapflow.features.translate.to_java.creation import constructor_call, listed
from sapflow.features.translate.to_java.invocation import as_argument, call_of
from sapflow.features.translate.to_java.kinds import INT, PRIMITIVES, called
from sapflow.features.translate.to_java.literals import is_literal
from sapflow.features.translate.to_java.numeric import as_number
from sapflow.features.translate.to_java.spelling import boxed_type, default_value, needs_default, raw_type
from sapflow.features.translate.to_java.steps import sequenced
from sapflow.features.translate.to_java.syntax import last, subnodes
from sapflow.features.translate.to_java.variables import discarded, saved

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _rank(kind: Type) -> int:
    return len(kind.name) - 1


def _typed_array(context: JavaContext, text: str, kind: Type) -> Code:
    """Java creates only arrays of raw types."""
    is_raw = raw_type(context, kind) == (spelled := boxed_type(context, kind))
    return Code(text, kind) if is_raw else prefixed(f"({spelled}) ", Code(text), kind)


def array_of_codes(context: JavaContext, elements: Iterable[Code], kind: Type) -> Code:
    return _typed_array(context, f"new {raw_type(context, kind)} {{{', '.join(each.text for each in elements)}}}", kind)


def _element(context: JavaContext, code: Code, kind: Type) -> Code:
    """A lambda in an array of a raw type would not know its parameters."""
    code = (
        context.converted(code, kind)
        if not is_literal(code) or PRIMITIVES.get(kind.name) == "char" or kind.name not in PRIMITIVES
        else as_number(code, kind, is_exact=False)
    )
    return cast(context, code, kind) if code.type.name == FUNCTION else code


def _rows(context: JavaContext, node: Node, element: Type, rank: int) -> list[Code]:
    if rank == 1:
        return [_element(context, context.expression(each, element), element) for each in subnodes(node)]
    return [
        Code(f"{{{', '.join(row.text for row in _rows(context, each, element, rank - 1))}}}") for each in subnodes(node)
    ]


def array_initializer(context: JavaContext, node: Node, kind: Type) -> Code:
    if not kind.is_array:
        raise UnsupportedError("the type of this initializer cannot be worked out")
    return array_of_codes(context, _rows(context, node, kind.arguments[0], _rank(kind)), kind)


def array_creation(context: JavaContext, node: Node, _: Type) -> Code:
    given = field(node, "type")
    kind = context.type(given)
    if initializer := child(node, "initializer_expression"):
        return array_initializer(context, initializer, kind)
    while field(given, "type").type == "array_type":
        given = field(given, "type")
    sizes = [context.value(each, INT).text for each in subnodes(field(given, "rank"))]
    name, brackets = raw_type(context, kind).split("[", 1)
    text = f"new {name}{''.join(f'[{each}]' for each in sizes)}{f'[{brackets}'[2 * len(sizes) :]}"
    code, element = _typed_array(context, text, kind), kind.arguments[0]
    if needs_default(context, element):
        return called(marks.helper("filled"), [code, Code(f"() -> {default_value(context, element).text}")], kind)
    return code


def stack_allocation(context: JavaContext, node: Node, expected: Type) -> Code:
    array = array_creation(context, node, expected)
    return context.converted(array, Type("Span", array.type.arguments))


def implicit_array(context: JavaContext, node: Node, expected: Type) -> Code:
    initializer, name = last(node), f"[{',' * len(children(node, ','))}]"
    leaves = subnodes(initializer)
    for _ in range(len(name) - 2):
        leaves = [each for row in leaves for each in subnodes(row)]
    hint = expected.arguments[0] if expected.is_array else UNKNOWN
    codes, element = unified(context, [partial(context.expression, each) for each in leaves], hint)
    kind = Type(name, (hint if hint.is_complete and not context.types.is_value_type(element) else element,))
    if name != ARRAY:
        return array_initializer(context, initializer, kind)
    return array_of_codes(context, (_element(context, each, element) for each in codes), kind)


def collection_expression(context: JavaContext, node: Node, expected: Type) -> Code:
    element = context.types.element_type(expected)
    parts = [last(each) for each in subnodes(node)]
    if not element.is_complete:
        known = [context.expression(last(each)).type for each in parts if each.type != "spread_element"]
        element = reduce(context.common_type, known, UNKNOWN) if expected.arguments else UNKNOWN
        if not element.is_complete:
            raise UnsupportedError("the type of this collection cannot be worked out")
        expected = Type(expected.name, (element,))
    if all(each.type != "spread_element" for each in parts):
        codes = [context.expression(last(each), element) for each in parts]
        if expected.is_array:
            return array_of_codes(context, (_element(context, each, element) for each in codes), expected)
        source = listed(context, [context.converted(each, element) for each in codes], element) if codes else None
    else:
        source = _spread(context, parts, element)
    if expected.is_array and source:
        return call_of(context, Target(source, "ToArray"), [])
    if expected.name.endswith("Span") and source:
        return context.converted(call_of(context, Target(source, "ToArray"), []), expected)
    kind = (
        expected
        if context.types.category(expected) != "interface"
        else Type("HashSet" if "Set" in expected.name else "List", (element,))
    )
    call = constructor_call(context, kind, [Argument(source)] if source else [])
    if not call or not call.member.owner.is_library:
        raise UnsupportedError(f"a collection expression of type `{kind}` has no translation")
    return context.call(call)


def _spread(context: JavaContext, parts: Sequence[Node], element: Type) -> Code:
    steps: list[str] = []
    items = saved(context, Code(f"new {marks.imported('java.util', 'ArrayList')}<>()", Type("List", (element,))), steps)
    for each in parts:
        method = "AddRange" if each.type == "spread_element" else "Add"
        steps.append(
            discarded(context, call_of(context, Target(items, method), [as_argument(context, last(each))], "statement"))
        )
    return sequenced(steps, items)

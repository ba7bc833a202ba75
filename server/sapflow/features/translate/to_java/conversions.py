"""Spells out C#'s implicit conversions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Argument, Call, Passed
from sapflow.features.translate.rules.code import Code, UnsupportedError, conditional, prefixed
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import FUNCTION, NULL, NULLABLE, TUPLE, UNKNOWN, Type
from sapflow.features.translate.to_java.costs import conversion_operator, standard_cost
from sapflow.features.translate.to_java.kinds import (
    ENUMERABLE,
    INT,
    LONG,
    NULL_CODE,
    OBJECT,
    PRIMITIVES,
    QUERY,
    Boxed,
    Fresh,
    applied,
    helped,
    is_number,
    is_present,
    is_query,
    kept,
    typed,
    underlying,
)
from sapflow.features.translate.to_java.numeric import as_number
from sapflow.features.translate.to_java.spelling import (
    boxed_type,
    by_trait,
    created,
    default_value,
    raw_type,
    with_diamond,
)
from sapflow.features.translate.to_java.steps import eager, sequenced, with_operands_first
from sapflow.features.translate.to_java.variables import is_stable, repeatable, spilled

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def unlabeled(kind: Type) -> Type:
    return Type(kind.name, tuple(map(unlabeled, kind.arguments)), kind.labels if kind.name != TUPLE else ())


def stored(context: JavaContext, code: Code, wanted: Type) -> Code:
    """For a variable that has just that type in Java, so that it widens numbers and gives type arguments."""
    code = converted(context, code, wanted, is_exact=False)
    return with_diamond(code) if wanted.is_complete and code.type.arguments == wanted.arguments else code


def converted(context: JavaContext, code: Code, wanted: Type, is_exact: bool = True) -> Code:
    """The result keeps its own type where it is a `wanted` as it stands."""
    actual = code.type
    if actual == NULL or actual.name == FUNCTION:
        return code
    if is_query(wanted):
        return _as_query(context, code, wanted)
    if is_query(actual):
        return converted(context, _deferred(context, code), wanted)
    if UNKNOWN in (actual, wanted):
        return code
    if wanted.name == NULLABLE:
        if actual.name != NULLABLE:
            return converted(context, code, underlying(wanted))
        is_same = unlabeled(actual) == unlabeled(wanted) and not context.shapes.needs_copies(underlying(actual))
        return code if is_same else if_present(context, code, lambda it: converted(context, it, underlying(wanted)))
    if is_number(actual) and is_number(wanted):
        return as_number(code, wanted, is_exact)
    if actual.name == wanted.name == TUPLE:
        return _as_tuple(context, code, wanted)
    context.erasures.note(actual, wanted)
    if actual.name != wanted.name and (other := _as_other_type(context, code, wanted)):
        return other
    return _as_variant(context, copied(context, code), wanted)


def _as_other_type(context: JavaContext, code: Code, wanted: Type) -> Code | None:
    actual = code.type
    if actual == INT and context.types.category(wanted) == "enum":
        if code.constant != 0:
            raise UnsupportedError(f"a number as a `{wanted}` has no translation here")
        return default_value(context, wanted)
    if wanted == OBJECT:
        return signed(context, code)
    if standard_cost(context, actual, wanted) is None and (found := conversion_operator(context, actual, wanted)):
        return converted(context, by_operator(context, found, code), wanted)
    if context.project.view_as(wanted, ENUMERABLE) and is_java_iterable(context, wanted):
        return (
            _as_variant(context, as_collection(context, code), wanted)
            if not is_java_iterable(context, actual)
            else None
        )
    return None


def signed(context: JavaContext, code: Code) -> Code:
    """A value that prints the same once its type is forgotten. A boxed `Byte` counts as unsigned."""
    wider = {"sbyte": Type("short"), "ushort": INT, "uint": LONG, "ulong": Type("BigInteger")}.get(code.type.name)
    return converted(context, code, wider) if wider else code


def by_operator(context: JavaContext, found: Found, code: Code) -> Code:
    (parameter,) = found.member.parameters or ()
    wanted = parameter.type.substituted(found.bindings)
    passed = Passed(converted(context, code, wanted), 0, Argument(code))
    return context.call(Call(found.member, found.bindings, [passed]))


def copied(context: JavaContext, code: Code) -> Code:
    is_fresh = (
        isinstance(code, Fresh)
        or (code.text.startswith("new ") and ")." not in code.text)
        or code.text.endswith(".copy()")
    )
    return applied(code, "copy", code.type) if not is_fresh and context.shapes.needs_copies(code.type) else code


def element_of(code: Code, index: int) -> Code:
    """Of a tuple."""
    kind = code.type.arguments[index]
    return typed(applied(code, f"item{index + 1}", kind), kind, is_boxed=True)


def _as_tuple(context: JavaContext, code: Code, wanted: Type) -> Code:
    if unlabeled(code.type) == unlabeled(wanted) or not wanted.is_complete:
        return code
    steps: list[str] = []
    code = repeatable(context, code, steps)
    elements = [converted(context, element_of(code, index), each) for index, each in enumerate(wanted.arguments)]
    return sequenced(steps, created(context, wanted, elements))


def is_java_iterable(context: JavaContext, kind: Type) -> bool:
    """Strings, arrays and maps are not."""
    return not any(context.types.trait(each, "collection") for each in context.project.ancestors(kind))


def as_collection(context: JavaContext, code: Code) -> Code:
    if not (view := by_trait(context, "collection", code)):
        return code
    kind = Type("IList" if code.type.is_array else "IReadOnlyCollection", (context.types.element_type(code.type),))
    return view._replace(type=kind, is_pure=code.is_pure)


def _as_variant(context: JavaContext, code: Code, wanted: Type) -> Code:
    """Java's generics are invariant, but erased, so a cast will do."""
    view = context.project.view_as(code.type, wanted.name)
    if not (view and view.arguments and wanted.arguments and view.is_complete and wanted.is_complete):
        return code
    if wanted.is_array or unlabeled(view) == unlabeled(wanted):
        return code
    return cast_unchecked(context, code, wanted)


def cast_unchecked(context: JavaContext, code: Code, wanted: Type) -> Code:
    return prefixed(f"({boxed_type(context, wanted)}) ({raw_type(context, wanted)}) ", code, wanted)


def _as_query(context: JavaContext, code: Code, wanted: Type) -> Code:
    element = context.types.element_type(code.type)
    if not is_query(code.type):
        source = code if is_stable(context, code) else eager(code)
        stream = by_trait(context, "stream", source) or helped("stream", [source])
        code = Code(stream.text, Type(QUERY, (element,)))
    target = wanted.arguments[0]
    if not (target.is_complete and element.is_complete) or unlabeled(element) == unlabeled(target):
        return code
    name = context.unused_name("x", code.text)
    item = converted(context, typed(Code(name, is_pure=True), element, is_boxed=True), target)
    return Code(f"{code.operand}.<{boxed_type(context, target)}>map({name} -> {item.text})", Type(QUERY, (target,)))


def _deferred(context: JavaContext, query: Code) -> Code:
    steps, text = with_operands_first(query.text, lambda: context.new_name("source"))
    return sequenced(steps, Code(f"{marks.helper('deferred')}(() -> {text})", kept(query.type)))


def content_of(code: Code) -> Code:
    """Of what is known not to be null."""
    return typed(code, underlying(code.type), is_boxed=True) if code.type.name == NULLABLE else code


def boxed(context: JavaContext, code: Code) -> Code:
    if code.type.name not in PRIMITIVES or isinstance(code, Boxed):
        return code
    return Boxed(f"{boxed_type(context, code.type)}.valueOf({code.text})", code.type, is_pure=code.is_pure)


def tested_once(context: JavaContext, code: Code) -> tuple[Code, Code]:
    """A test that `code` is not null, and its value after that test."""
    first, again = (code, code) if code.is_pure else spilled(context, code)
    return is_present(first), content_of(again)


def if_present(context: JavaContext, code: Code, change: Callable[[Code], Code]) -> Code:
    test, value = tested_once(context, code)
    result = change(value)
    result = converted(context, result, kept(result.type)) if is_query(result.type) else result
    return conditional(test, result, NULL_CODE, context.types.nullable(result.type))

"""The filters of the tables' templates."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError, prefixed
from sapflow.features.translate.rules.templates import with_references
from sapflow.features.translate.rules.types import FUNCTION, NULLABLE, UNKNOWN, Type, array_of
from sapflow.features.translate.to_java.arrays import array_of_codes
from sapflow.features.translate.to_java.casts import cast, enum_value, instance_test
from sapflow.features.translate.to_java.conversions import as_collection, boxed
from sapflow.features.translate.to_java.kinds import (
    OBJECT,
    PRIMITIVES,
    STRING,
    UNSIGNED,
    applied,
    called,
    helped,
    typed,
    underlying,
)
from sapflow.features.translate.to_java.literals import string_literal
from sapflow.features.translate.to_java.numeric import unboxed
from sapflow.features.translate.to_java.spelling import (
    boxed_type,
    class_literal,
    default_value,
    needs_default,
    raw_type,
)
from sapflow.features.translate.to_java.steps import finished, with_value
from sapflow.features.translate.to_java.texts import as_text, has_own_text, piece, present

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _only(test: Callable[[JavaContext, Code], object]) -> Callable[[JavaContext, Code], Code | None]:
    return lambda context, code: code if test(context, code) else None


def _is_natural(context: JavaContext, kind: Type) -> bool:
    """Whether Java's `compareTo` orders it as C# does, and it is never null."""
    return context.types.trait(kind, "order") == "natural" or context.types.category(kind) == "enum"


def _order(context: JavaContext, code: Code) -> Code:
    if _is_natural(context, code.type):
        return Code(f"{marks.imported('java.util', 'Comparator')}.naturalOrder()")
    return Code(with_references(context.types.trait(code.type, "order") or "`@ordering`()"))


def _reverse_order(context: JavaContext, code: Code) -> Code:
    if _is_natural(context, code.type):
        return Code(f"{marks.imported('java.util', 'Comparator')}.reverseOrder()")
    return called(f"{marks.imported('java.util', 'Collections')}.reverseOrder", [_order(context, code)])


def _typed_lambda(context: JavaContext, code: Code) -> Code:
    """Java does not infer a parameter's type through a chain of comparators."""
    function = context.project.function_type(code.type)
    if not function or not function.is_complete:
        return code
    if re.match(r"\([^()]+ \w+\) ->", code.text):
        return code
    if found := re.match(r"(\w+) ->", code.text):
        return code._replace(
            text=f"({boxed_type(context, function.arguments[0])} {found[1]}){code.text[found.end(1) :]}"
        )
    return cast(context, code._replace(type=function), Type("Func", function.arguments))


def _array(context: JavaContext, code: Code) -> Code:
    """From a query."""
    element = context.types.element_type(code.type)
    kind, primitive = array_of(element), PRIMITIVES.get(element.name, "")
    if primitive in ("int", "long", "double"):
        return Code(
            f"{code.operand}.mapTo{primitive.capitalize()}({boxed_type(context, element)}::{primitive}Value).toArray()"
        )
    if primitive:
        return helped("retyped", [applied(code, "toArray", UNKNOWN), class_literal(context, kind)])
    array = Code(f"{code.operand}.toArray({raw_type(context, kind)}::new)")
    return (
        array
        if raw_type(context, kind) == boxed_type(context, kind)
        else prefixed(f"({boxed_type(context, kind)}) ", array, kind)
    )


def _empty_array(context: JavaContext, code: Code) -> Code:
    return array_of_codes(context, [], array_of(code.type))


def _copies(context: JavaContext, code: Code) -> Code:
    """Of a query of structs."""
    name, is_needed = (
        context.unused_name("x", code.text),
        context.shapes.needs_copies(context.types.element_type(code.type)),
    )
    return code._replace(text=f"{code.operand}.map({name} -> {name}.copy())") if is_needed else code


def _is_exact(context: JavaContext, code: Code) -> bool:
    """A comparison that heeds case, or a type that Java infers as C# does, since no other extends it."""
    if not code.is_type:
        return marks.plain(code.text).endswith(("ORDINAL", "CULTURE"))
    declared = context.project.declared(code.type)
    is_library_class = (
        declared and declared.is_library and declared.kind in ("class", "interface") and code.type != STRING
    )
    return not code.type.is_complete or not (is_library_class or code.type.name == "KeyValuePair")


def _printable(context: JavaContext, code: Code) -> Code:
    """A query of the texts of its elements."""
    name = context.unused_name("x", code.text)
    element = typed(Code(name, is_pure=True), context.types.element_type(code.type), is_boxed=True)
    text = finished(
        as_text(context, present(element) if element.type == STRING and not context.shapes.has_nulls else element).text
    )
    return (
        code
        if marks.plain(text) in (name, f"String.valueOf({name})", f'Objects.toString({name}, "")')
        else Code(f"{code.operand}.map({name} -> {text})")
    )


def _constants(context: JavaContext, code: Code) -> Code | None:
    if code.type.is_variable:
        return helped("constantsOf", [class_literal(context, code.type)])
    return Code(f"{boxed_type(context, code.type)}.values()") if context.types.category(code.type) == "enum" else None


def _tested_class(context: JavaContext, code: Code) -> Code:
    instance_test(context, Code("", OBJECT), code.type)
    return class_literal(context, code.type)


def _regex(_: JavaContext, code: Code) -> Code:
    """Java accepts most of .NET's syntax, but a few constructs differ or are missing."""
    if isinstance(code.constant, str) and re.search(
        r"\(\?[(']|\(\?<\w*-|-\[", code.constant.replace("\\\\", "").replace("\\(", "")
    ):
        raise UnsupportedError("Java's regular expressions have no conditionals, balancing groups or class subtraction")
    return code


_FILTERS: dict[str, Callable[[JavaContext, Code], Code | None]] = {
    "array": _array,
    "arrayClass": lambda context, code: class_literal(context, array_of(code.type)),
    "box": lambda context, code: class_literal(context, code.type),
    "boxed": boxed,
    "copies": _copies,
    "counted": _only(lambda _, code: isinstance(code.constant, int) and code.constant >= 0),
    "empty": _empty_array,
    "exact": _only(_is_exact),
    "lambda": _only(lambda _, code: code.type.name == FUNCTION),
    "name": lambda _, code: string_literal(marks.plain(code.text)),
    "nullable": _only(lambda context, code: not context.types.is_value_type(code.type)),
    "plain": _only(lambda context, code: not needs_default(context, code.type)),
    "signed": _only(lambda _, code: code.type.name not in UNSIGNED),
    "class": _tested_class,
    "constants": _constants,
    "default": lambda context, code: default_value(context, code.type),
    "equatable": _only(lambda context, code: context.types.has_plain_equality(code.type)),
    "list": lambda context, code: as_collection(context, code),
    "natural": _only(lambda context, code: _is_natural(context, code.type)),
    "none": lambda _, code: code._replace(text="", precedence=Precedence.PRIMARY),
    "number": lambda context, code: enum_value(context, code) if context.types.category(code.type) == "enum" else None,
    "order": _order,
    "own": _only(lambda context, code: context.types.user_type(code.type) or code.text == "super"),
    "piece": piece,
    "primitive": _only(lambda _, code: code.type.name in PRIMITIVES),
    "printable": _printable,
    "printed": _only(lambda context, code: has_own_text(context, code.type)),
    "reference": _only(lambda _, code: underlying(code.type).name not in PRIMITIVES and code.type.name != NULLABLE),
    "regex": _regex,
    "reverse": _reverse_order,
    "shared": _only(lambda context, code: not context.shapes.needs_copies(code.type)),
    "text": as_text,
    "typed": lambda context, code: with_value(code, partial(_typed_lambda, context)),
    "unboxed": lambda _, code: unboxed(code),
    "unclosed": lambda _, code: code._replace(text=code.text.removesuffix(")")),
}


def filtered(context: JavaContext, name: str, code: Code) -> Code | None:
    """`is_int_long` passes those types, `equals_0` that constant, and `has_Word` a translation that holds the word."""
    test, *words = name.split("_")
    if test == "is":
        return code if code.type.name in words else None
    if test == "equals":
        return code if code.constant == int(words[0]) else None
    if test == "has":
        return code if name.removeprefix("has_") in marks.plain(code.text) else None
    if name not in _FILTERS:
        raise UnsupportedError(f"a table uses the filter `{name}`, which does not exist")
    return _FILTERS[name](context, code)

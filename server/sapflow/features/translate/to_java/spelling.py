"""Writes types, and the values that they start with."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError, prefixed
from sapflow.features.translate.rules.declared import CONSTRUCTOR
from sapflow.features.translate.rules.nodes import text_of
from sapflow.features.translate.rules.templates import filled, library_type
from sapflow.features.translate.rules.types import FUNCTION, NULL, TUPLE, UNKNOWN, VOID, Type
from sapflow.features.translate.to_java.kinds import (
    ANONYMOUS,
    NULL_CODE,
    OBJECT,
    PRIMITIVES,
    called,
    is_foreign,
    kept,
    underlying,
    variables_in,
)
from sapflow.features.translate.to_java.model import Scope, UserType
from sapflow.features.translate.to_java.naming import numbered, pascal
from sapflow.features.translate.to_java.shapes import state_of

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


_BOXES = {"char": "Character", "int": "Integer"}
_ZEROS = {"boolean": "false", "char": "'\\0'", "long": "0L", "float": "0f", "double": "0.0", "int": "0"}
_LARGEST_TUPLE = 7


def java_type(context: JavaContext, kind: Type) -> str:
    """As that of a variable."""
    return PRIMITIVES.get(kind.name) or ("void" if kind == VOID else boxed_type(context, kind))


def boxed_type(context: JavaContext, kind: Type) -> str:
    kind = underlying(kept(kind))
    if primitive := PRIMITIVES.get(kind.name):
        return _BOXES.get(primitive, primitive.capitalize())
    if kind.is_variable:
        return kind.name[1:]
    if kind.is_array:
        return java_type(context, kind.arguments[0]) + "[]" * (len(kind.name) - 1)
    if kind in (UNKNOWN, NULL) or kind.name == FUNCTION:
        raise UnsupportedError("a type in it cannot be worked out from the files that were read")
    if kind.name == ANONYMOUS:
        name = numbered("".join(map(pascal, kind.labels[:3])) + "Row", context.records.values())
        return context.records.setdefault(kind, name) + type_arguments(context, variables_in(kind))
    if kind.name == TUPLE:
        if not 1 < len(kind.arguments) <= _LARGEST_TUPLE:
            raise UnsupportedError(f"only tuples of two to {_LARGEST_TUPLE} elements are translated")
        return marks.helper(f"Tuple{len(kind.arguments)}") + type_arguments(context, kind.arguments)
    if declared := context.types.user_type(kind):
        return class_name(context, declared) + type_arguments(context, kind.arguments)
    if is_foreign(kind):
        return kind.name[2:] + type_arguments(context, kind.arguments)
    known = context.project.declared(kind)
    if known and len(known.parameters) != len(kind.arguments):
        raise UnsupportedError(f"the type `{kind}` has no translation")
    return library_type(context, kind)


def type_arguments(context: JavaContext, kinds: Sequence[Type]) -> str:
    return f"<{', '.join(boxed_type(context, each) for each in kinds)}>" if kinds else ""


def class_name(context: JavaContext, declared: UserType) -> str:
    around = list(context.owner.nesting) if context.owner else []
    path = []
    for each in declared.nesting:
        path.append(context.names.of_type(each))
        if each.outer in around:
            return ".".join(reversed(path))
    return marks.imported(context.program.package_of(declared), ".".join(reversed(path)))


def raw_type(context: JavaContext, kind: Type) -> str:
    """As it is at run time."""
    if kind.is_array:
        return raw_type(context, kind.arguments[0]) + "[]" * (len(kind.name) - 1)
    if kind.is_variable:
        return raw_type(context, next(iter(written_bounds(context, kind)), OBJECT))
    return java_type(context, kind).partition("<")[0]


def class_literal(context: JavaContext, kind: Type) -> Code:
    if kind.name in context.variables:
        return context.variables[kind.name]
    if variables_in(kind) and (kind.is_variable or kind.is_array):
        raise UnsupportedError(f"Java does not know `{kind}` at run time")
    name = raw_type(context, kind) if kind.is_array else boxed_type(context, kind).partition("<")[0]
    return Code(f"{name}.class", Type("Type"), is_pure=True)


def bounds_of(context: JavaContext, site: Scope, parameter: Type) -> tuple[Type, ...]:
    nodes = (each.child_by_field_name("type") for each in site.constraints(parameter))
    return tuple(
        context.types.read(each, site) for each in nodes if each and text_of(each) not in ("notnull", "unmanaged")
    )


def written_bounds(context: JavaContext, parameter: Type) -> list[Type]:
    return [each for each in context.bounds.get(parameter, ()) if not context.types.trait(each, "implied")]


def declared_parameters(context: JavaContext, parameters: Sequence[Type]) -> str:
    def declared(parameter: Type) -> str:
        bounds = " & ".join(boxed_type(context, each) for each in written_bounds(context, parameter))
        return parameter.name[1:] + (f" extends {bounds}" if bounds else "")

    return f"<{', '.join(map(declared, parameters))}>" if parameters else ""


def reference_type(context: JavaContext, kind: Type) -> str:
    """Of a variable that is shared with a lambda or passed by reference."""
    return marks.helper("Ref") + type_arguments(context, [kind])


def needs_default(context: JavaContext, kind: Type) -> bool:
    """Whether Java would start it at null, and C# would not."""
    return kind.name not in PRIMITIVES and context.types.is_value_type(kind)


def default_value(context: JavaContext, kind: Type) -> Code:
    if primitive := PRIMITIVES.get(kind.name):
        zero = Code(_ZEROS.get(primitive, "0"), kind, is_pure=True)
        return zero if primitive in _ZEROS else prefixed(f"({primitive}) ", zero, kind)
    if not (
        context.project.declared(kind)
        or kind.is_variable
        or is_foreign(kind)
        or kind.is_array
        or kind.name == ANONYMOUS
    ):
        raise UnsupportedError(f"the default value of `{kind}` has no translation")
    if not context.types.is_value_type(kind):
        return NULL_CODE._replace(type=kind)
    if kind.name == TUPLE:
        return created(context, kind, [default_value(context, each) for each in kind.arguments])
    if declared := context.types.user_type(kind):
        return _default_of(context, declared, kind)
    code = filled(context, context.types.trait(kind, "default"), context.project.bindings(kind))
    if not code or not code.text:
        raise UnsupportedError(f"the default value of `{kind}` has no translation")
    return code._replace(type=kind, is_pure=True)


def _default_of(context: JavaContext, declared: UserType, kind: Type) -> Code:
    if declared.kind == "enum":
        zero = next((each for each, value in context.program.constants.of_enum(declared).items() if not value), None)
        name = class_name(context, declared)
        unnamed = "null" if context.shapes.is_java_enum(declared) else f"{name}.of(0)"
        return Code(f"{name}.{context.names.field(zero)}" if zero else unnamed, kind, is_pure=True)
    if any(not each.parameters for each in declared.members.get(CONSTRUCTOR, ())):
        raise UnsupportedError(f"the default value of `{kind}` bypasses its constructor")
    components = state_of(declared) if context.shapes.is_java_record(declared) else []
    bindings = context.project.bindings(kind)
    return created(context, kind, [default_value(context, each.type.substituted(bindings)) for each in components])


def created(context: JavaContext, kind: Type, arguments: Sequence[Code]) -> Code:
    return called(f"new {boxed_type(context, kind)}", arguments, kind)


def with_diamond(code: Code) -> Code:
    """For where the target's type gives the type arguments."""
    found = re.match(r"new [^<(\[ ]+(<[^(]*>)\(", code.text)
    if not found or code.precedence != Precedence.PRIMARY or ")." in code.text:
        return code
    return code._replace(text=f"{code.text[: found.start(1)]}<>{code.text[found.end(1) :]}")


def by_trait(context: JavaContext, name: str, code: Code) -> Code | None:
    """By the nearest type that has that trait, which holds templates with `|` between them."""
    for each in context.ancestors(code.type):
        if templates := context.types.trait(each, name):
            attempts = (filled(context, it, context.project.bindings(each), [code]) for it in templates.split("|"))
            return next(filter(None, attempts), None)
    return None

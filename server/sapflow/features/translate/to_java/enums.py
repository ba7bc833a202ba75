"""Enums. Each constant keeps its C# name for `toString`. One that can hold other values becomes a class."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code
from sapflow.features.translate.rules.templates import with_references
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_java.casts import value_type_of
from sapflow.features.translate.to_java.kinds import INT, called
from sapflow.features.translate.to_java.literals import literal, number_literal, string_literal
from sapflow.features.translate.to_java.model import UserMember, UserType
from sapflow.features.translate.to_java.shapes import is_flags
from sapflow.features.translate.to_java.spelling import boxed_type

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _to_string(context: JavaContext, value: str) -> str:
    return context.block("@Override\npublic String toString()", [f"return {value};"])


def _java_enum(context: JavaContext, declared: UserType, name: str, number: str) -> list[str]:
    values, has_values = context.program.constants.of_enum(declared), not context.shapes.is_ordinal(declared)
    has_labels = any(context.names.field(each) != each.name for each in values)
    state = {"label": "String"} if has_labels else {}
    state |= {"value": number} if has_values else {}
    constants = []
    for index, (member, value) in enumerate(values.items()):
        arguments = [string_literal(member.name)] * has_labels + [_value(context, declared, member, value)] * has_values
        text = called(context.names.field(member), arguments).text.removesuffix("()")
        constants.append(
            marks.placed(member.declaration, text + ("," if index < len(values) - 1 else ";" * bool(state)))
        )
    members = ["\n".join(constants)]
    if state:
        members.append("\n".join(f"private final {kind} {each};" for each, kind in state.items()))
        head = f"{name}({', '.join(f'{kind} {each}' for each, kind in state.items())})"
        members.append(context.block(head, (f"this.{each} = {each};" for each in state)))
    if has_values:
        search = context.block(
            f"for ({name} each : values())", [context.block("if (each.value == value)", ["return each;"])]
        )
        failure = f'throw new IllegalArgumentException("{name} has no constant for " + value);'
        members.append(context.block(f"public static {name} of({number} value)", [search, failure]))
        members.append(context.block(f"public {number} getValue()", ["return value;"]))
    return [*members, _to_string(context, "label")] if has_labels else members


def _value(context: JavaContext, declared: UserType, member: UserMember, value: int) -> Code:
    written = member.initializer
    is_plain = written and written.type == "integer_literal" and value_type_of(context, declared) == INT
    return literal(written) if written and is_plain else number_literal(value, value_type_of(context, declared))


def _open_enum(context: JavaContext, declared: UserType, name: str, number: str) -> list[str]:
    """Each value has one instance, so that `==` works."""
    values, box = context.program.constants.of_enum(declared), boxed_type(context, Type(number))
    table = with_references(
        f"`java.util.Map`<{box}, {name}> instances = new `java.util.concurrent.ConcurrentHashMap`<>()"
    )
    constants = []
    for member, value in values.items():
        text = f"{name} {context.names.field(member)} = of({_value(context, declared, member, value).text});"
        constants.append(marks.placed(member.declaration, f"public static final {text}"))
    ordered = sorted(values, key=lambda each: values[each] % 2**64)
    listed = ", ".join(map(context.names.field, ordered))
    names = [Code("values()"), *(string_literal(each.name) for each in ordered)]
    value_text = "(int) value" if number == INT.name else "value"
    return [
        f"private static final {table};",
        "\n".join(constants),
        context.block(f"private {name}({number} value)", [f"super(value, {str(is_flags(declared)).lower()});"]),
        context.block(
            f"public static {name} of({number} value)", [f"return instances.computeIfAbsent(value, {name}::new);"]
        ),
        context.block(f"@Override\nprotected {name} with(long value)", [f"return of({value_text});"]),
        context.block(f"public static {name}[] values()", [f"return new {name}[] {{{listed}}};"]),
        context.block(f"public {number} getValue()", [f"return {value_text};"]),
        _to_string(context, called("nameAmong", names).text),
    ]


def enum_text(context: JavaContext, declared: UserType, modifiers: str) -> str:
    name, number = context.names.of_type(declared), value_type_of(context, declared).name
    if context.shapes.is_java_enum(declared):
        return context.block(f"{modifiers}enum {name}", ["\n\n".join(_java_enum(context, declared, name, number))])
    head = f"{modifiers}{'static ' * bool(declared.outer)}final class {name} extends {marks.helper('OpenEnum')}<{name}>"
    return context.block(head, ["\n\n".join(_open_enum(context, declared, name, number))])

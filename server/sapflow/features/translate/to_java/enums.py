"""Enums. Each constant keeps its C# name for `toString`. One that can hold other values becomes a class."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code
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
    values = context.program.constants.of_enum(declared)
    box, table = boxed_type(context, value_type_of(context, declared)), marks.imported("java.util", "Map")
    instances = f"private static final {table}<{box}, {name}> INSTANCES_ = new {marks.imported('java.util.concurrent', 'ConcurrentHashMap')}<>();"
    constants = (
        marks.placed(
            each.declaration,
            f"public static final {name} {context.names.field(each)} = of({_value(context, declared, each, value).text});",
        )
        for each, value in values.items()
    )
    ordered = sorted(values, key=lambda each: values[each] % 2**64)
    listed = ", ".join(context.names.field(each) for each in ordered)
    names = ", ".join(string_literal(each.name).text for each in ordered)
    return [
        instances,
        "\n".join(constants),
        context.block(f"private {name}({number} value)", [f"super(value, {str(is_flags(declared)).lower()});"]),
        context.block(
            f"public static {name} of({number} value)", [f"return INSTANCES_.computeIfAbsent(value, {name}::new);"]
        ),
        context.block(
            f"@Override\nprotected {name} with(long value)", [f"return of({'(int) ' * (number == 'int')}value);"]
        ),
        context.block(f"public static {name}[] values()", [f"return new {name}[] {{{listed}}};"]),
        context.block(f"public {number} getValue()", [f"return {'(int) ' * (number == 'int')}value;"]),
        _to_string(context, f"nameAmong({', '.join(filter(None, ('values()', names)))})"),
    ]


def enum_text(context: JavaContext, declared: UserType, modifiers: str) -> str:
    name, number = context.names.of_type(declared), value_type_of(context, declared).name
    if context.shapes.is_java_enum(declared):
        return context.block(f"{modifiers}enum {name}", ["\n\n".join(_java_enum(context, declared, name, number))])
    head = f"{modifiers}{'static ' * bool(declared.outer)}final class {name} extends {marks.helper('OpenEnum')}<{name}>"
    return context.block(head, ["\n\n".join(_open_enum(context, declared, name, number))])

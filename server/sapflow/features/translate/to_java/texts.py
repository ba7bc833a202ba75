"""Values as text: concatenation, interpolation and format strings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code, UnsupportedError, binary, conditional
from sapflow.features.translate.rules.nodes import child, children, text_of
from sapflow.features.translate.rules.templates import filled
from sapflow.features.translate.rules.types import NULL, NULLABLE, TUPLE, UNKNOWN, Type
from sapflow.features.translate.to_java.casts import enum_value
from sapflow.features.translate.to_java.constants import raw_content, unescaped
from sapflow.features.translate.to_java.conversions import if_present, signed, tested_once
from sapflow.features.translate.to_java.kinds import (
    ANONYMOUS,
    CHAR,
    ENUMERABLE,
    INT,
    NULL_CODE,
    OBJECT,
    STRING,
    Present,
    applied,
    helped,
    kept,
    objects,
    underlying,
)
from sapflow.features.translate.to_java.literals import int_literal, is_literal, string_literal
from sapflow.features.translate.to_java.numeric import settled
from sapflow.features.translate.to_java.steps import sequenced
from sapflow.features.translate.to_java.syntax import has, last, subnodes
from sapflow.features.translate.to_java.variables import repeatable

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


# Java writes these as C# does.
_PLAIN = frozenset(("sbyte", "short", "int", "long", "char"))
_HOLE = re.compile(r"\{\{|\}\}|\{(\d+)\s*(?:,\s*(-?\d+))?\s*(?::([^{}]*))?\}")


def has_own_text(context: JavaContext, kind: Type) -> bool:
    """Whether Java's `toString` gives what C#'s does."""
    for each in context.ancestors(kind):
        if declared := context.types.user_type(each):
            if (
                declared.is_record
                or declared.kind == "enum"
                or any(not it.parameters for it in declared.members.get("ToString", ()))
            ):
                return True
        elif context.types.trait(each, "text") == "own":
            return True
    return kind.name in (TUPLE, ANONYMOUS)


def piece(context: JavaContext, code: Code) -> Code:
    """What Java's `+`, `print` and `append` turn into the text that C# gives for `code`."""
    kind = code.type
    if isinstance(code, Present) or kind.name in _PLAIN:
        return settled(code)
    if kind == NULL:
        return string_literal("")
    if kind == STRING or has_own_text(context, kind):
        is_never_null = context.types.is_value_type(kind) or code.text == "this" or code.text.startswith("new ")
        return (
            code
            if is_never_null and "->" not in code.text
            else present(objects("toString", [code, string_literal("")], STRING))
        )
    if kind.name == NULLABLE:
        test, value = tested_once(context, code)
        return present(conditional(test, as_text(context, value), string_literal(""), STRING))
    if template := context.types.trait(kind, "text"):
        return present(filled(context, template, context.project.bindings(kind), [code]) or code)
    if context.project.view_as(kind, ENUMERABLE) and not context.types.user_type(kind):
        raise UnsupportedError(f"C# prints a `{kept(kind)}` as the name of its class")
    return present(helped("text", [code]))


def present(code: Code) -> Code:
    return Present(code.text, STRING, code.precedence, code.is_pure, constant=code.constant)


def as_text(context: JavaContext, code: Code) -> Code:
    return _as_string(piece(context, code))


def _as_string(code: Code) -> Code:
    if code.type == STRING:
        return code
    if code.type == CHAR and is_literal(code) and isinstance(code.constant, int):
        return string_literal(chr(code.constant))
    return present(applied(Code("String", is_pure=True), "valueOf", STRING, code))


def concatenated(context: JavaContext, codes: Iterable[Code]) -> Code:
    first, *rest = [piece(context, each) for each in codes] or [string_literal("")]
    if not rest or rest[0].type != STRING:
        first = _as_string(first)
    for each in rest:
        constant = (
            first.constant + each.constant
            if isinstance(first.constant, str) and isinstance(each.constant, str)
            else None
        )
        first = present(binary(first, "+", each, STRING)._replace(constant=constant))
    return first


def formatted(context: JavaContext, code: Code, pattern: Code | None, culture: Sequence[Code] = ()) -> Code:
    """As `ToString(pattern)` writes it. A type that takes no format ignores it."""
    kind = underlying(code.type)
    if pattern is None or pattern.constant == "":
        is_regional = culture and context.types.trait(kind, "regional")
        return formatted(context, code, NULL_CODE, culture) if is_regional else code
    if code.type.name == NULLABLE:
        return if_present(context, code, lambda it: as_text(context, formatted(context, it, pattern, culture)))
    if context.types.category(kind) == "enum":
        if str(pattern.constant).upper() not in ("D", "G", "F"):
            raise UnsupportedError("this format for an enum has no translation")
        return enum_value(context, code) if pattern.constant in ("d", "D") else code
    if helper := context.types.trait(kind, "format"):
        return present(helped(helper, [signed(context, code), pattern, *culture]))
    if kind in (OBJECT, UNKNOWN) or kind.is_variable:
        return present(helped("format", [code, pattern, *culture]))
    if not context.project.view_as(kind, "IFormattable") and context.project.declared(kind):
        return code
    raise UnsupportedError(f"formats for `{kind}` have no translation")


def _aligned(context: JavaContext, code: Code, width: Code | None) -> Code:
    return present(helped("align", [as_text(context, code), width])) if width else code


def _joined(context: JavaContext, parts: Iterable[str | Code]) -> Code:
    merged: list[str | Code] = []
    for each in parts:
        if isinstance(each, str) and merged and isinstance(merged[-1], str):
            merged[-1] += each
        elif each:
            merged.append(each)
    return concatenated(context, (string_literal(each) if isinstance(each, str) else each for each in merged))


def _interpolation(context: JavaContext, node: Node, culture: Sequence[Code]) -> Code:
    value = next(each for each in subnodes(node) if not each.type.startswith("interpolation_"))
    pattern, width = child(node, "interpolation_format_clause"), child(node, "interpolation_alignment_clause")
    code = formatted(context, context.expression(value), pattern and string_literal(_format_of(node, pattern)), culture)
    return _aligned(context, code, width and context.value(last(width), INT))


def _format_of(hole: Node, clause: Node) -> str:
    is_escaped = hole.parent and re.match(r'\$"(?!"")', text_of(hole.parent))
    return unescaped(text_of(clause)[1:]) if is_escaped else text_of(clause)[1:]


def interpolated(context: JavaContext, node: Node, culture: Sequence[Code] = ()) -> Code:
    holes, data = children(node, "interpolation"), node.text or b""
    edges = [0, *(edge - node.start_byte for each in holes for edge in each.byte_range), len(data)]
    text = "\ud800".join(data[start:end].decode() for start, end in zip(edges[::2], edges[1::2], strict=True))
    prefix, _, content = text[:-1].partition('"')
    is_raw = has(node, "interpolation_quote")
    parts: list[str | Code] = []
    for index, each in enumerate((raw_content(content.strip('"')) if is_raw else content).split("\ud800")):
        if not is_raw:
            each = each.replace("{{", "{").replace("}}", "}")
            each = each.replace('""', '"') if "@" in prefix else unescaped(each)
        parts += [_interpolation(context, holes[index - 1], culture), each] if index else [each]
    return _joined(context, parts)


def composite(context: JavaContext, pattern: Code, values: Sequence[Code], culture: Sequence[Code]) -> Code:
    """`string.Format` with a format that is known."""
    text = str(pattern.constant)
    holes = list(_HOLE.finditer(text))
    used = [int(each[1]) for each in holes if each[1]]
    if max(used, default=-1) >= len(values) or set("{}") & set(_HOLE.sub("", text)):
        raise UnsupportedError("the format does not fit its arguments")
    steps: list[str] = []
    if used != list(range(len(values))):
        values = [repeatable(context, each, steps) for each in values]
    parts: list[str | Code] = []
    position = 0
    for hole in holes:
        parts.append(text[position : hole.start()])
        if hole[1]:
            code = formatted(context, values[int(hole[1])], string_literal(hole[3]) if hole[3] else None, culture)
            parts.append(_aligned(context, code, int_literal(int(hole[2])) if hole[2] else None))
        else:
            parts.append(hole[0][0])
        position = hole.end()
    return sequenced(steps, _joined(context, [*parts, text[position:]]))

"""Writes literals."""

import re

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.nodes import text_of
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_java.constants import literal_value
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    CHAR,
    DECIMAL,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    NULL_CODE,
    PRIMITIVES,
    STRING,
    UINT,
    ULONG,
    UNSIGNED,
    Present,
)
from sapflow.features.translate.to_java.syntax import has

_ESCAPES = {"\n": "\\n", "\r": "\\r", "\t": "\\t", "\b": "\\b", "\f": "\\f", "\\": "\\\\"}
_BITS = {"byte": 8, "short": 16, "char": 16, "int": 32, "long": 64}
_INTEGER_LIMITS = ((INT, 2**31), (UINT, 2**32), (LONG, 2**63), (ULONG, 2**64))


def _escaped(text: str, quote: str) -> str:
    def escape(character: str) -> str:
        if character in _ESCAPES or character == quote:
            return _ESCAPES.get(character, f"\\{quote}")
        units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
        return character if character.isprintable() else "".join(f"\\u{each}" for each in units)

    return quote + "".join(map(escape, text)) + quote


def string_literal(text: str) -> Code:
    return Present(_escaped(text, '"'), STRING, is_pure=True, constant=text)


def int_literal(value: int) -> Code:
    return number_literal(value, INT)


def number_literal(value: float, kind: Type) -> Code:
    """An integer wraps around as in an unchecked cast."""
    primitive = PRIMITIVES[kind.name]
    if kind == CHAR:
        return Code(_escaped(chr(int(value) & 0xFFFF), "'"), kind, is_pure=True, constant=int(value) & 0xFFFF)
    if primitive in _BITS:
        size = 2 ** _BITS[primitive]
        signed = (int(value) + size // 2) % size - size // 2
        value = signed % size if kind.name in UNSIGNED else signed
        digits = f"0x{int(value):X}" if value != signed and size > 2**16 else str(value)
        text = f"{digits}L" if primitive == "long" else digits if primitive == "int" else f"({primitive}) {digits}"
    else:
        text = repr(value := float(value)) + "f" * (kind == FLOAT)
    return Code(text, kind, Precedence.UNARY if text[0] in "-(" else Precedence.PRIMARY, True, constant=value)


def is_literal(code: Code) -> bool:
    return code.constant is not None and bool(re.fullmatch(r"-?\d\w*|'.*'", code.text))


def _integer(text: str, value: int) -> Code:
    digits = text.rstrip("uUlL")
    suffix = text[len(digits) :].lower()
    allowed = {"": (INT, UINT, LONG, ULONG), "u": (UINT, ULONG), "l": (LONG, ULONG)}.get(suffix, (ULONG,))
    kind = next((each for each, limit in _INTEGER_LIMITS if each in allowed and value < limit), ULONG)
    code = number_literal(value, kind)
    # A leading zero would make it octal.
    is_kept = re.fullmatch(r"0[xXbB][^_]\w*", digits) or (digits[0] != "0" and "x" not in code.text)
    return code._replace(text=digits + "L" * code.text.endswith("L")) if is_kept else code


def decimal_literal(digits: str) -> Code:
    name = marks.imported("java.math", "BigDecimal")
    named = {"0": "ZERO", "1": "ONE", "10": "TEN"}.get(digits)
    return Code(f"{name}.{named}" if named else f'new {name}("{digits}")', DECIMAL, is_pure=True)


def literal(node: Node) -> Code:
    text, value = text_of(node), literal_value(node)
    if value is None:
        return NULL_CODE
    if isinstance(value, str):
        if has(node, "string_literal_encoding"):
            raise UnsupportedError("a UTF-8 literal is a span, which Java does not have")
        return string_literal(value)
    if node.type == "boolean_literal":
        return Code(text, BOOL, is_pure=True, constant=value)
    if node.type == "character_literal":
        return number_literal(value, CHAR)
    if isinstance(value, int):
        return _integer(text, value)
    if text[-1] in "mM":
        return decimal_literal(text[:-1].replace("_", ""))
    return Code(text, FLOAT if text[-1] in "fF" else DOUBLE, is_pure=True, constant=value)

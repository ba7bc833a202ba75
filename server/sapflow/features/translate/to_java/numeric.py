"""Conversions between numbers, and arithmetic. Java has no unsigned types, and no `checked`."""

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError, binary, prefixed
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_java.constants import OPERATIONS
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    PRIMITIVES,
    UINT,
    ULONG,
    UNSIGNED,
    Boxed,
    called,
    helped,
    is_integer,
    typed,
)
from sapflow.features.translate.to_java.literals import int_literal, is_literal, number_literal

_ORDER = [each for each in PRIMITIVES if each != "bool"]
_JAVA_ORDER = ("byte", "short", "char", "int", "long", "float", "double")
_RANGES = {
    "sbyte": "Byte.MIN_VALUE, Byte.MAX_VALUE",
    "byte": "0, 0xFF",
    "short": "Short.MIN_VALUE, Short.MAX_VALUE",
    "ushort": "0, 0xFFFF",
    "char": "0, 0xFFFF",
    "int": "Integer.MIN_VALUE, Integer.MAX_VALUE",
    "uint": "0, 0xFFFFFFFFL",
}
COMPARISONS = ("<", ">", "<=", ">=")
EQUALITIES = ("==", "!=")
SHIFTS = ("<<", ">>", ">>>")


def widens(actual: Type, wanted: Type) -> bool:
    if actual == wanted or (actual == CHAR and wanted.name == "ushort"):
        return True
    loses_sign = wanted.name in UNSIGNED and actual.name not in UNSIGNED and actual != CHAR
    return number_distance(actual, wanted) > 0 and wanted != CHAR and not loses_sign


def number_distance(actual: Type, wanted: Type) -> int:
    return _ORDER.index(wanted.name) - _ORDER.index(actual.name)


def unboxed(code: Code) -> Code:
    return prefixed(f"({PRIMITIVES[code.type.name]}) ", code, code.type) if isinstance(code, Boxed) else code


def settled(code: Code) -> Code:
    """Java chooses among overloads before it reads lambdas, so a generic result that depends on one needs a cast."""
    return unboxed(code) if "->" in code.text else code


def _static(method: str, kind: Type, *arguments: Code) -> Code:
    return called(method, arguments, kind)._replace(is_pure=all(each.is_pure for each in arguments))


def _with_sign(code: Code, wanted: Type) -> Code:
    """A signed value that equals `code`, if `wanted` has room for more bits than it."""
    source, target = PRIMITIVES[code.type.name], PRIMITIVES[wanted.name]
    if code.type.name not in UNSIGNED or _JAVA_ORDER.index(target) <= _JAVA_ORDER.index(source):
        return code
    if code.type == ULONG:
        return helped("unsignedToDouble", [code], DOUBLE)
    if code.type == UINT:
        return _static("Integer.toUnsignedLong", LONG, code)
    return _static(f"{source.capitalize()}.toUnsignedInt", INT, code)


def as_number(code: Code, wanted: Type, is_exact: bool = True) -> Code:
    """Unless `is_exact`, a widening that Java does by itself is left to it."""
    if code.type == wanted:
        return code
    source, target = PRIMITIVES[code.type.name], PRIMITIVES[wanted.name]
    is_implied = not is_exact and target != "char" and _JAVA_ORDER.index(source) < _JAVA_ORDER.index(target)
    if is_literal(code) and is_integer(code.type) and code.type != CHAR and isinstance(code.constant, int):
        keeps_text = source == target or (is_implied and code.type == INT)
        return typed(code, wanted) if keeps_text else number_literal(code.constant, wanted)
    if (signed := _with_sign(code, wanted)) is not code:
        return as_number(signed, wanted, is_exact)
    if not is_integer(code.type) and wanted in (UINT, ULONG):
        return as_number(helped("toUnsigned", [code], ULONG), wanted)
    if source == target or is_implied:
        return typed(code, wanted, isinstance(code, Boxed) and source == target)
    return prefixed(f"({target}) ", code if widens(code.type, wanted) else unboxed(code), wanted)._replace(
        constant=code.constant if widens(code.type, wanted) else None
    )


def checked_number(code: Code, wanted: Type) -> Code:
    if widens(code.type, wanted) or not is_integer(wanted):
        return as_number(code, wanted)
    if wanted.name not in _RANGES or code.type == ULONG:
        raise UnsupportedError(f"a checked conversion from `{code.type}` to `{wanted}` has no translation")
    return as_number(
        called(marks.helper("checked"), [as_number(code, LONG, False), Code(_RANGES[wanted.name])], LONG), wanted
    )


def promoted(*operands: Code) -> Type:
    kinds = {each.type for each in operands}
    if wide := next((each for each in (DOUBLE, FLOAT, ULONG, LONG) if each in kinds), None):
        return wide
    if UINT not in kinds:
        return INT
    fits = (widens(each.type, UINT) or (isinstance(each.constant, int) and each.constant >= 0) for each in operands)
    return UINT if all(fits) else LONG


def _checked(left: Code, sign: str, right: Code, kind: Type) -> Code:
    if kind in (INT, UINT):
        return checked_number(binary(as_number(left, LONG), sign, as_number(right, LONG, False), LONG), kind)
    if kind == ULONG:
        raise UnsupportedError("checked arithmetic on `ulong` has no translation")
    method = {"+": "addExact", "-": "subtractExact", "*": "multiplyExact"}[sign]
    return called(marks.helper("checkedLong"), [Code(f"Math::{method}"), left, right], kind)


def arithmetic(left: Code, sign: str, right: Code, is_checked: bool = False) -> Code:
    """A constant result is known as one, since it may then take an unsigned type."""
    code = _computed(left, sign, right, is_checked)
    if code.type == INT and isinstance(left.constant, int) and isinstance(right.constant, int) and sign in OPERATIONS:
        return code._replace(constant=number_literal(OPERATIONS[sign](left.constant, right.constant), INT).constant)
    return code


def _computed(left: Code, sign: str, right: Code, is_checked: bool) -> Code:
    kind = promoted(left) if sign in SHIFTS else promoted(left, right)
    is_unsigned = kind.name in UNSIGNED
    if sign in SHIFTS:
        sign = ">>>" if sign == ">>" and is_unsigned else sign
        return binary(as_number(left, kind, False), sign, right, kind)
    if sign in EQUALITIES and isinstance(right, Boxed):
        left = unboxed(left)
    left, right = as_number(left, kind, False), as_number(right, kind, False)
    if is_checked and sign in "+-*" and is_integer(kind):
        return _checked(left, sign, right, kind)
    box = "Integer" if kind == UINT else "Long"
    if is_unsigned and sign in COMPARISONS:
        return binary(_static(f"{box}.compareUnsigned", INT, left, right), sign, int_literal(0), BOOL)
    if is_unsigned and sign in "/%":
        return _static(f"{box}.{'divide' if sign == '/' else 'remainder'}Unsigned", kind, left, right)
    return binary(left, sign, right, BOOL if sign in COMPARISONS + EQUALITIES else kind)

"""Unary, binary, conditional and assignment operators."""

import operator
import re
from collections.abc import Callable

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError, binary, conditional, prefixed
from sapflow.features.translate.rules.nodes import children, field, text_of
from sapflow.features.translate.rules.types import FUNCTION, NULL, UNKNOWN, Type
from sapflow.features.translate.to_csharp.conversions import (
    cast,
    checked_constant,
    exactly,
    helper_call,
    number_as,
    unboxed,
)
from sapflow.features.translate.to_csharp.java_types import (
    BITS,
    BOOLEAN,
    BOX_OF,
    INT,
    LONG,
    OBJECT,
    STRING,
    is_nullable,
    nullable,
    present,
    primitive,
    promoted,
    widening,
    wrapped,
)
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.strings import concatenation, shown

_SHIFTS = ("<<", ">>", ">>>")
# Stands for the value of a constant fraction, of which only the fact that it is constant matters.
_UNFOLDED = 0.5
_TESTS = ("<", ">", "<=", ">=", "&&", "||")


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


_FOLDS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _quotient,
    "%": lambda left, right: left - right * _quotient(left, right),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}


def _folded(code: Code, left: Code, sign: str, right: Code) -> Code:
    first, second = left.constant, right.constant
    if not (isinstance(first, int) and isinstance(second, int) and code.type in BITS):
        return code._replace(constant=None if None in (first, second) or code.type == BOOLEAN else _UNFOLDED)
    if sign not in _SHIFTS:
        return checked_constant(code, _FOLDS[sign](first, second))
    bits = BITS[code.type]
    first, second = first % (1 << bits) if sign == ">>>" else first, second % bits
    return code._replace(constant=wrapped(first << second if sign == "<<" else first >> second, code.type))


def _arithmetic(state: State, left: Code, sign: str, right: Code) -> Code:
    left, right = unboxed(state, left), unboxed(state, right)
    if sign in _SHIFTS:
        kind = promoted(left.type) or UNKNOWN
        right = number_as(state, right, INT) if primitive(right.type) == LONG else right
    elif sign in _TESTS or BOOLEAN in (primitive(left.type), primitive(right.type)):
        kind = BOOLEAN
    else:
        kind = promoted(left.type, right.type) or UNKNOWN
    if sign in "/%" and kind in BITS and right.constant == 0:
        right = helper_call("AtRunTime", right.type, right)
    return _folded(binary(left, sign, right, kind), left, sign, right)


def _has_own_equality(state: State, kind: Type) -> bool:
    """Whether C#'s `==` would compare contents, or not apply at all."""
    declared = state.project.declared(kind)
    return kind == STRING or kind.is_variable or bool(declared and declared.kind == "record")


def _equality(state: State, left: Code, sign: str, right: Code) -> Code:
    kinds = (left.type, right.type)
    if NULL in kinds:
        return binary(left, sign, right, BOOLEAN)
    if any(each in BOX_OF for each in kinds) and OBJECT not in kinds:
        return binary(unboxed(state, left), sign, unboxed(state, right), BOOLEAN)
    values = [state.reader.is_value(present(each)) for each in kinds]
    if left.text != right.text and {left.text, right.text} <= state.boxed_apart:
        test = helper_call("ShareBox", BOOLEAN, left, right)
    elif any(each.is_variable for each in kinds) or (any(values) and not all(values) and UNKNOWN not in kinds):
        test = helper_call("AreSame", BOOLEAN, left, right)
    elif any(_has_own_equality(state, each) for each in kinds):
        test = Code(f"ReferenceEquals({left.text}, {right.text})", BOOLEAN)
    else:
        return binary(left, sign, right, BOOLEAN)
    return test if sign == "==" else prefixed("!", test, BOOLEAN)


def _sum(state: State, node: Node) -> Code:
    """A long chain is walked in a loop, and all that follows its first string is one concatenation."""
    operands = []
    while node.type == "binary_expression" and field(node, "operator").type == "+":
        operands.append(field(node, "right"))
        node = field(node, "left")
    total, *rest = (state.expression(each) for each in (node, *reversed(operands)))
    for index, each in enumerate(rest):
        if STRING in (total.type, each.type):
            return concatenation(state, [total, *rest[index:]])
        total = _arithmetic(state, total, "+", each)
    return total


def binary_expression(state: State, node: Node, _: Type) -> Code:
    if (sign := field(node, "operator").type) == "+":
        return _sum(state, node)
    left, right = state.expression(field(node, "left")), state.expression(field(node, "right"))
    return (_equality if sign in ("==", "!=") else _arithmetic)(state, left, sign, right)


def negated(code: Code) -> Code:
    if code.text.startswith("!") and code.precedence == Precedence.UNARY:
        return code._replace(text=code.text[1:], constant=None)
    if test := re.fullmatch(r"([\w.@]+) ([=!])= (\w+)", code.text):
        return code._replace(text=f"{test[1]} {'!' if test[2] == '=' else '='}= {test[3]}")
    return prefixed("!", code, BOOLEAN)


def unary_expression(state: State, node: Node, _: Type) -> Code:
    sign, operand = field(node, "operator").type, unboxed(state, state.expression(field(node, "operand")))
    if sign == "!":
        return negated(operand)
    code, value = prefixed(sign, operand, promoted(operand.type) or UNKNOWN), operand.constant
    if isinstance(value, int) and code.type in BITS:
        return checked_constant(code, {"-": -value, "+": value, "~": ~value}[sign])
    return code._replace(constant=value)


def update_expression(state: State, node: Node, _: Type) -> Code:
    (target,) = map(state.expression, children(node))
    if (sign := node.children[0].type) in ("++", "--"):
        return prefixed(sign, target, target.type)
    return Code(target.operand + node.children[-1].type, target.type)


def _assigned(target: Code, sign: str, value: Code) -> Code:
    return Code(f"{target.text} {sign} {value.text}", target.type, Precedence.ASSIGNMENT)


def _may_be_unset(state: State, target: Node) -> bool:
    """Java appends to a null string as to "null"."""
    name = re.escape(text_of(target).rpartition(".")[2])
    return state.mentions(rf"\b{name}\s*=\s*null") or not state.mentions(rf"\b{name}\s*=[^=]")


def assignment_expression(state: State, node: Node, _: Type) -> Code:
    target, sign = state.expression(field(node, "left")), text_of(field(node, "operator"))
    if sign == "=":
        return _assigned(target, sign, state.value(field(node, "right"), target.type))
    value = state.expression(field(node, "right"))
    if target.type in (STRING, OBJECT):
        if target.is_pure and _may_be_unset(state, field(node, "left")):
            return _assigned(target, "=", concatenation(state, [target, value]))
        return _assigned(target, sign, shown(state, value))
    kind, value = primitive(target.type), unboxed(state, value)
    given = primitive(value.type)
    if sign[:-1] in _SHIFTS:
        return _assigned(target, sign, number_as(state, value, INT) if given == LONG else value)
    if not kind or not given or widening(given, kind) is not None:
        return _assigned(target, sign, value)
    # Java narrows the result by itself. These operators keep the low bits, so the operand can be narrowed instead.
    if given in BITS and kind in BITS and sign[0] in "+-*&|^":
        return _assigned(target, sign, number_as(state, value, kind))
    if not target.is_pure:
        raise UnsupportedError("a compound assignment narrows its result, and its target has a side effect")
    return _assigned(target, "=", number_as(state, _arithmetic(state, target, sign[:-1], value), kind))


def branch_codes(state: State, nodes: list[Node], expected: Type) -> list[Code]:
    """A branch such as `List.of()` takes its type arguments from the others."""
    codes = [state.expression(each, expected) for each in nodes]
    known = next((each.type for each in codes if each.type.arguments and each.type.is_complete), None)
    is_vague = [each.type.arguments and not each.type.is_complete for each in codes]
    return [
        state.expression(node, known) if known and vague else code
        for node, code, vague in zip(nodes, codes, is_vague, strict=True)
    ]


def branch_type(state: State, branches: list[Code], expected: Type) -> Type:
    """Of a conditional or a switch."""
    kinds = [each.type for each in branches]
    known = [each for each in kinds if each != NULL] or [expected]
    if len({primitive(each) for each in known}) > 1 and (number := promoted(*known)):
        narrow = {
            primitive(each.type) or INT for each in branches if not (each.type == INT and each.constant is not None)
        }
        return narrow.pop() if len(narrow) == 1 and number == INT else number
    if any(each.name == FUNCTION for each in kinds):
        return expected
    kind = known[0]
    for each in known[1:]:
        if present(each) != present(kind):
            is_number = primitive(each) and primitive(each) == primitive(kind)
            boxes = (BOX_OF.get(one, present(one)) for one in (kind, each))
            kind = (
                primitive(each) or each
                if is_number
                else expected
                if expected.is_complete and not primitive(expected)
                else state.common_type(*boxes)
            )
    may_be_null = NULL in kinds or (any(map(is_nullable, kinds)) and not any(each in BOX_OF for each in kinds))
    return nullable(BOX_OF.get(kind, kind)) if may_be_null and state.reader.is_value(present(kind)) else present(kind)


def unified(state: State, branches: list[Code], kind: Type) -> list[Code]:
    """C# needs one branch to whose type the others convert."""
    codes = [
        exactly(state, each, kind)
        if each.constant is not None and primitive(each.type) != primitive(kind)
        else state.converted(each, kind)
        for each in branches
    ]
    is_named = any(
        each.type == kind
        or (primitive(each.type) == primitive(kind) and state.reader.is_value(kind) and primitive(kind))
        for each in codes
    )
    if not is_named and kind.is_complete and codes:
        codes[0] = cast(state, codes[0], kind)
    return codes


def ternary_expression(state: State, node: Node, expected: Type) -> Code:
    test = state.value(field(node, "condition"), BOOLEAN)
    branches = branch_codes(state, [field(node, each) for each in ("consequence", "alternative")], expected)
    kind = branch_type(state, branches, expected)
    first, second = unified(state, branches, kind)
    code = conditional(test, first, second, kind)
    if all(each.type == STRING and (each.constant is not None or each.text in state.never_null) for each in branches):
        state.never_null.add(code.text)
    return code

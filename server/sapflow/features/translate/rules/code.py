"""A translated expression, and the parentheses that it needs."""

from enum import IntEnum
from typing import NamedTuple

from sapflow.features.translate.rules.types import UNKNOWN, Type


class UnsupportedError(Exception):
    """Makes a gap of the statement or member around it. The message is shown to the user."""


class Precedence(IntEnum):
    """Java and C# agree on these."""

    ASSIGNMENT = 0
    CONDITIONAL = 1
    COALESCING = 2
    OR = 3
    AND = 4
    BIT_OR = 5
    BIT_XOR = 6
    BIT_AND = 7
    EQUALITY = 8
    RELATION = 9
    SHIFT = 10
    SUM = 11
    PRODUCT = 12
    SWITCH = 13
    UNARY = 14
    PRIMARY = 15


OPERATORS = {
    operator: precedence
    for precedence, operators in {
        Precedence.ASSIGNMENT: "= += -= *= /= %= &= |= ^= <<= >>= >>>= ??= => ->",
        Precedence.CONDITIONAL: "? :",
        Precedence.COALESCING: "??",
        Precedence.OR: "||",
        Precedence.AND: "&&",
        Precedence.BIT_OR: "|",
        Precedence.BIT_XOR: "^",
        Precedence.BIT_AND: "&",
        Precedence.EQUALITY: "== !=",
        Precedence.RELATION: "< > <= >= instanceof is as",
        Precedence.SHIFT: "<< >> >>>",
        Precedence.SUM: "+ -",
        Precedence.PRODUCT: "* / %",
    }.items()
    for operator in operators.split()
}


class Code(NamedTuple):
    text: str
    # The type that the expression has in the source.
    type: Type = UNKNOWN
    precedence: int = Precedence.PRIMARY
    # Whether it may be evaluated twice, out of turn or not at all, as a literal or a variable may.
    is_pure: bool = False
    # Whether it names a type, as `Math` does in `Math.abs`.
    is_type: bool = False
    # Its value, if it is a constant.
    constant: bool | int | float | str | None = None

    def within(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"

    @property
    def operand(self) -> str:
        """Ready for a `.` or a `[`."""
        return self.within(Precedence.PRIMARY)


def binary(left: Code, operator: str, right: Code, kind: Type) -> Code:
    precedence = OPERATORS[operator]
    text = f"{left.within(precedence)} {operator} {right.within(precedence + 1)}"
    return Code(text, kind, precedence, left.is_pure and right.is_pure)


def prefixed(operator: str, operand: Code, kind: Type) -> Code:
    """`operator` may be a cast."""
    text = operand.within(Precedence.UNARY)
    # `- -x` must not become `--x`, nor `(T) -x` a subtraction.
    text = f"({text})" if text[0] in "+-" and operator not in "!~" else text
    return Code(operator + text, kind, Precedence.UNARY, operand.is_pure and operator not in ("++", "--"))


def conditional(test: Code, if_true: Code, if_false: Code, kind: Type) -> Code:
    first, second = (each.within(Precedence.COALESCING) for each in (test, if_true))
    text = f"{first} ? {second} : {if_false.within(Precedence.CONDITIONAL)}"
    return Code(text, kind, Precedence.CONDITIONAL, test.is_pure and if_true.is_pure and if_false.is_pure)

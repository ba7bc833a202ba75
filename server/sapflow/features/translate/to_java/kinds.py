"""C#'s built-in types, and what is known of an expression beyond its type."""

import re
from collections.abc import Iterable, Sequence

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, Precedence, binary, prefixed
from sapflow.features.translate.rules.types import NULL, NULLABLE, UNKNOWN, Type

BOOL, CHAR, INT, UINT, LONG, ULONG = map(Type, ("bool", "char", "int", "uint", "long", "ulong"))
FLOAT, DOUBLE, DECIMAL, STRING, OBJECT = map(Type, ("float", "double", "decimal", "string", "object"))
EXCEPTION = Type("Exception")
ENUMERABLE, ANONYMOUS = "IEnumerable", "anonymous"
# A LINQ query while it is a Java stream, which can be read only once. It becomes an Iterable where it is kept.
QUERY, ORDERED_QUERY = "Query", "OrderedQuery"

# In the order in which C# prefers them. An unsigned type keeps its bits in the signed type of the same width.
PRIMITIVES = {
    "sbyte": "byte",
    "byte": "byte",
    "short": "short",
    "ushort": "short",
    "char": "char",
    "int": "int",
    "uint": "int",
    "long": "long",
    "ulong": "long",
    "float": "float",
    "double": "double",
    "bool": "boolean",
}
UNSIGNED = frozenset(("byte", "ushort", "uint", "ulong"))


class Boxed(Code):
    """Of a primitive type in C#, but an `Integer` or the like in Java, where `==` would compare references."""


class Present(Code):
    """A string that is not null."""


class Fresh(Code):
    """A struct that no variable holds, so that it need not be copied."""


def is_number(kind: Type) -> bool:
    return kind.name in PRIMITIVES and kind != BOOL


def is_integer(kind: Type) -> bool:
    return is_number(kind) and kind not in (FLOAT, DOUBLE)


def is_query(kind: Type) -> bool:
    return kind.name in (QUERY, ORDERED_QUERY)


def is_foreign(kind: Type) -> bool:
    """Whether it may come from a file that was not read."""
    return kind == UNKNOWN or kind.name.startswith("?:")


def variables_in(kind: Type) -> list[Type]:
    return list(dict.fromkeys(each for each in kind.parts() if each.is_variable))


def kept(kind: Type) -> Type:
    """The type that a variable would have."""
    return Type(ENUMERABLE, kind.arguments) if is_query(kind) else kind


def underlying(kind: Type) -> Type:
    return kind.arguments[0] if kind.name == NULLABLE and kind.arguments else kind


def typed(code: Code, kind: Type, is_boxed: bool = False) -> Code:
    """The same text as another type."""
    shape = Boxed if is_boxed and kind.name in PRIMITIVES else Code
    return shape(code.text, kind, code.precedence, code.is_pure, constant=code.constant)


def called(function: str, arguments: Iterable[Code], kind: Type = UNKNOWN) -> Code:
    return Code(f"{function}({', '.join(each.text for each in arguments)})", kind)


def helped(name: str, arguments: Sequence[Code], kind: Type = UNKNOWN) -> Code:
    """A call to a helper that has no side effects."""
    return called(marks.helper(name), arguments, kind)._replace(is_pure=all(each.is_pure for each in arguments))


def applied(receiver: Code, method: str, kind: Type, *arguments: Code) -> Code:
    """A call to a method that has no side effects."""
    is_pure = all(each.is_pure for each in (receiver, *arguments))
    return called(f"{receiver.operand}.{method}", arguments, kind)._replace(is_pure=is_pure)


def objects(method: str, arguments: Sequence[Code], kind: Type) -> Code:
    return applied(Code(marks.imported("java.util", "Objects"), is_pure=True), method, kind, *arguments)


NULL_CODE = Code("null", NULL, is_pure=True)
TRUE = Code("true", BOOL, is_pure=True, constant=True)


def negated(code: Code) -> Code:
    if code.precedence == Precedence.UNARY and code.text.startswith("!"):
        return code._replace(text=code.text[1:], constant=None)
    if found := re.fullmatch(r"([\w.()]+) ([=!])= (\w+)", code.text):
        return code._replace(text=f"{found[1]} {'=' if found[2] == '!' else '!'}= {found[3]}", constant=None)
    return prefixed("!", code, BOOL)


def all_of(tests: Iterable[Code]) -> Code:
    first, *rest = [each for each in tests if each.text != TRUE.text] or [TRUE]
    for each in rest:
        text = f"{first.within(Precedence.AND)} && {each.within(Precedence.AND)}"
        first = Code(text, BOOL, Precedence.AND, first.is_pure and each.is_pure)
    return first


def is_present(code: Code) -> Code:
    return binary(code, "!=", NULL_CODE, BOOL)

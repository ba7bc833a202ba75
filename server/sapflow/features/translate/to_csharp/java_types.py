"""Java's built-in types. A box such as `Integer` stands for C#'s `int`, and is wrapped in NULLABLE for `int?`."""

from sapflow.features.translate.rules.types import NULLABLE, Type

BOOLEAN, CHAR, BYTE, SHORT, INT, LONG, FLOAT, DOUBLE = map(
    Type, "boolean char byte short int long float double".split()
)
OBJECT, STRING = Type("Object"), Type("String")
BOX_OF = {
    **{each: Type(each.name.title()) for each in (BOOLEAN, BYTE, SHORT, LONG, FLOAT, DOUBLE)},
    CHAR: Type("Character"),
    INT: Type("Integer"),
}
BITS = {BYTE: 8, SHORT: 16, CHAR: 16, INT: 32, LONG: 64}
_PRIMITIVE_OF = {**{box: each for each, box in BOX_OF.items()}, **{each: each for each in BOX_OF}}
_RANK = {BYTE: 0, SHORT: 1, CHAR: 1, INT: 2, LONG: 3, FLOAT: 4, DOUBLE: 5}


def is_nullable(kind: Type) -> bool:
    return kind.name == NULLABLE


def present(kind: Type) -> Type:
    return present(kind.arguments[0]) if is_nullable(kind) else kind


def nullable(kind: Type) -> Type:
    return Type(NULLABLE, (present(kind),))


def primitive(kind: Type) -> Type | None:
    """`kind` itself, or what it boxes."""
    return _PRIMITIVE_OF.get(present(kind.bound))


def widening(actual: Type, wanted: Type) -> int | None:
    """How many steps lead from one primitive type to a wider one."""
    if actual == wanted:
        return 0
    steps = _RANK[wanted] - _RANK[actual] if actual in _RANK and wanted in _RANK and wanted != CHAR else 0
    return steps if steps > 0 else None


def promoted(*kinds: Type) -> Type | None:
    """The type in which arithmetic on these is done, if they are all numbers."""
    numbers = [number for each in kinds if (number := primitive(each)) and number in _RANK]
    return max(INT, *numbers, key=_RANK.__getitem__) if len(numbers) == len(kinds) else None


def wrapped(value: int, kind: Type) -> int:
    """What is left of `value` in an integer type."""
    size = 1 << BITS[kind]
    return value % size if kind == CHAR else (value + size // 2) % size - size // 2


def simple_name(kind: Type) -> str:
    return kind.name.rpartition(":")[2].rpartition(".")[2].partition("@")[0].lstrip("'")

"""Types of the source language, whichever it is."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

# Names of the types that no declaration gives. A rectangular array is "[,]", with a comma for each further rank.
ARRAY, NULLABLE, TUPLE = "[]", "Nullable", "ValueTuple"
# Java's `? extends T` and `? super T`, with T as their argument. A bare `?` extends Object.
EXTENDS, SUPER = "? extends", "? super"
# A lambda or method reference. Its arguments are its parameters, and then what its body gives.
FUNCTION = "->"


class Type(NamedTuple):
    """A library's type goes by its simple name, as `Map.Entry`, and a user's by `namespace:Outer.Inner`."""

    name: str
    arguments: tuple["Type", ...] = ()
    # The names of a tuple's elements.
    labels: tuple[str, ...] = ()

    @property
    def is_variable(self) -> bool:
        return self.name.startswith("'")

    @property
    def is_array(self) -> bool:
        return self.name.startswith("[")

    @property
    def is_complete(self) -> bool:
        return UNKNOWN not in self.parts()

    @property
    def bound(self) -> "Type":
        """The type itself, or what a wildcard names."""
        return self.arguments[0].bound if self.name in (EXTENDS, SUPER) else self

    def parts(self) -> Iterator["Type"]:
        yield self
        for each in self.arguments:
            yield from each.parts()

    def substituted(self, bindings: "Bindings") -> "Type":
        if not self.arguments:
            return bindings.get(self.name, self)
        return Type(self.name, tuple(each.substituted(bindings) for each in self.arguments), self.labels)

    def __str__(self) -> str:
        """For messages."""
        name, arguments = self.name.rpartition(":")[2].lstrip("'"), ", ".join(map(str, self.arguments))
        return arguments + name if self.is_array else f"{name}<{arguments}>" if arguments else name


Bindings = Mapping[str, Type]

UNKNOWN, NULL, VOID = Type("?"), Type("null"), Type("void")


def variable(name: str) -> Type:
    return Type(f"'{name}")


def array_of(element: Type) -> Type:
    return Type(ARRAY, (element,))

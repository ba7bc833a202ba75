"""Which variable a name means at some point of a function."""

from typing import NamedTuple

HOISTED = -1


class Variable(NamedTuple):
    name: bytes
    # None for a field or global.
    scope: "Scope | None"
    # The index of the first access that can see the variable.
    since: int


class Scope:
    __slots__ = ("_variables", "function", "parent")

    def __init__(self, parent: "Scope | None", *, is_function: bool) -> None:
        self.parent = parent
        self.function: Scope = self if is_function or parent is None else parent.function
        self._variables: dict[bytes, list[Variable]] = {}

    def has(self, name: bytes) -> bool:
        return name in self._variables

    def declare(self, name: bytes, since: int) -> None:
        self._variables.setdefault(name, []).append(Variable(name, self, since))

    def keep_outer(self, name: bytes) -> None:
        self.function._variables[name] = []

    def resolve(self, name: bytes, access: int) -> Variable:
        scope: Scope | None = self
        while scope:
            if name in scope._variables:
                variables = scope._variables[name]
                for variable in reversed(variables):
                    if variable.since <= access:
                        return variable
                # A closure runs later, so it sees a variable that is declared after it.
                if variables and scope.function is not self.function:
                    return variables[0]
            scope = scope.parent
        return Variable(name, None, HOISTED)

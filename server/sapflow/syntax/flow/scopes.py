"""Which variable a name means at some point of a function."""

from typing import NamedTuple

_HOISTED = -1


class Variable(NamedTuple):
    name: bytes
    # None for a field or global.
    scope: "Scope | None"
    # The index of the first access that can see the variable.
    since: int

    @property
    def is_local(self) -> bool:
        return self.scope is not None


class Scope:
    def __init__(self, parent: "Scope | None", *, is_function: bool) -> None:
        self.parent = parent
        self.function: Scope = self if is_function or parent is None else parent.function
        self._variables: dict[bytes, list[Variable]] = {}

    def declare(self, name: bytes, since: int) -> None:
        self._variables.setdefault(name, []).append(Variable(name, self, since))

    def hoist(self, name: bytes) -> None:
        """Makes `name` local to the whole function, unless it is a parameter or declared outer."""
        if name not in self.function._variables:
            self.function.declare(name, _HOISTED)

    def keep_outer(self, name: bytes) -> None:
        self.function._variables[name] = []

    def resolve(self, name: bytes, access: int) -> Variable:
        scope: Scope | None = self
        while scope:
            for variable in reversed(scope._variables.get(name, ())):
                if variable.since <= access:
                    return variable
            scope = scope.parent
        return Variable(name, None, _HOISTED)

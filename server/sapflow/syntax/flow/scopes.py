"""Which variable a name means at some point of a function."""

from msgspec import Struct

HOISTED = -1


class Variable(Struct, eq=False):
    """A local variable. A field or global is known by its name alone."""

    scope: "Scope"
    # The index of the first access that can see the variable.
    since: int


class Scope:
    __slots__ = ("_variables", "function", "parent", "seen_by_closures")

    def __init__(self, parent: "Scope | None", *, is_function: bool) -> None:
        self.parent = parent
        self.function: Scope = self if is_function or parent is None else parent.function
        self.seen_by_closures = self
        self._variables: dict[bytes, list[Variable]] = {}

    def has(self, name: bytes) -> bool:
        return name in self._variables

    def declare(self, name: bytes, since: int) -> None:
        self._variables.setdefault(name, []).append(Variable(self, since))

    def keep_outer(self, name: bytes) -> None:
        self.function._variables[name] = []

    def resolve(self, name: bytes, access: int) -> Variable | None:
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
        return None

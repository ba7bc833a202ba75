"""Every type that a translation knows: the library's, and those of the files being read."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from sapflow.features.translate.rules.declared import CONSTRUCTOR, Declared, Member
from sapflow.features.translate.rules.types import FUNCTION, UNKNOWN, Bindings, Type

# Only source that does not compile has a longer line of ancestors, through a cycle.
_MAX_ANCESTORS = 100


class Found(NamedTuple):
    member: Member
    # What the type parameters of the member's class stand for.
    bindings: Bindings

    @property
    def type(self) -> Type:
        return self.member.type.substituted(self.bindings)


class Project:
    def __init__(self, library: Iterable[Declared], root: Type) -> None:
        """`root` is the type that all others extend."""
        self.root = root
        self.types: dict[str, list[Declared]] = {}
        self._ancestors: dict[Type, list[Type]] = {}
        for declared in library:
            self.add(declared)

    def add(self, declared: Declared) -> None:
        self.types.setdefault(declared.name, []).append(declared)

    def declared(self, kind: Type) -> Declared | None:
        """In C#, `Func<T>` and `Func<T, R>` differ. A raw type finds its generic declaration."""
        named = self.types.get(kind.name, ())
        return next((each for each in named if len(each.parameters) == len(kind.arguments)), next(iter(named), None))

    def bindings(self, kind: Type) -> Bindings:
        parameters = declared.parameters if (declared := self.declared(kind)) else ()
        arguments = [each.bound for each in kind.arguments] + [UNKNOWN] * len(parameters)
        return {parameter.name: argument for parameter, argument in zip(parameters, arguments, strict=False)}

    def ancestors(self, kind: Type) -> list[Type]:
        """`kind` itself, then its supertypes from the nearest on, and the root last."""
        if kind not in self._ancestors:
            found = [kind]
            for each in found:
                if len(found) < _MAX_ANCESTORS and (declared := self.declared(each)):
                    bindings = self.bindings(each)
                    above = (supertype.substituted(bindings) for supertype in declared.supertypes)
                    found += [supertype for supertype in above if supertype not in (*found, self.root)]
            self._ancestors[kind] = found if kind == self.root else [*found, self.root]
        return self._ancestors[kind]

    def view_as(self, kind: Type, name: str) -> Type | None:
        """`ArrayList<String>` viewed as `Iterable` is `Iterable<String>`."""
        return next((each for each in self.ancestors(kind.bound) if each.name == name), None)

    def members(self, kind: Type, name: str) -> Iterator[Found]:
        """Inherited ones too, the nearest first."""
        for each in [kind] if name == CONSTRUCTOR else self.ancestors(kind.bound):
            if (declared := self.declared(each)) and name in declared.members:
                bindings = self.bindings(each)
                yield from (Found(member, bindings) for member in declared.members[name])

    def extensions(self, name: str) -> list[Found]:
        return self._extensions.get(name, [])

    @cached_property
    def _extensions(self) -> dict[str, list[Found]]:
        """The user's come first. A table that holds some has the trait `extensions`."""
        holders = [
            each
            for named in self.types.values()
            for each in named
            if "static" in each.modifiers or "extensions" in each.traits
        ]
        found: dict[str, list[Found]] = {}
        for holder in sorted(holders, key=lambda each: each.is_library):
            for name, members in holder.members.items():
                found.setdefault(name, []).extend(Found(each, {}) for each in members if each.is_extension)
        return found

    def function_member(self, kind: Type) -> Found | None:
        """The method that a lambda of type `kind` stands for."""
        declared = self.declared(kind.bound)
        return next(self.members(kind, declared.function), None) if declared and declared.function else None

    def function_type(self, kind: Type) -> Type | None:
        """The parameters and result of a lambda of type `kind`."""
        if kind.name == FUNCTION:
            return kind
        if not (found := self.function_member(kind)):
            return None
        parts = (*(each.type for each in found.member.parameters or ()), found.member.type)
        return Type(FUNCTION, parts).substituted(found.bindings)

"""The user's declarations, with the place that gives their names a meaning."""

import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules.context import File
from sapflow.features.translate.rules.declared import Declared, Member
from sapflow.features.translate.rules.nodes import child, children, text_of
from sapflow.features.translate.rules.types import Type, variable
from sapflow.features.translate.to_java.syntax import accessors_of, after, body_of, has, name_of, subnodes

IMPLICIT_USINGS = frozenset(
    "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading "
    "System.Threading.Tasks".split()
)


class Scope(NamedTuple):
    file: File
    namespace: str = ""
    usings: frozenset[str] = IMPLICIT_USINGS
    aliases: tuple[tuple[str, Node], ...] = ()
    static_usings: tuple[Node, ...] = ()
    owner: "UserType | None" = None
    # The declarations whose type parameters are in scope, outermost first.
    generics: tuple[Node, ...] = ()

    def inside(self, declaration: Node) -> "Scope":
        return self._replace(generics=(*self.generics, declaration)) if type_parameters(declaration) else self

    @property
    def variables(self) -> tuple[Type, ...]:
        return tuple(dict.fromkeys(each for node in self.generics for each in type_parameters(node)))

    @property
    def owners(self) -> Iterator["UserType"]:
        """Innermost first."""
        return self.owner.nesting if self.owner else iter(())

    def constraints(self, parameter: Type) -> list[Node]:
        clauses = (each for node in self.generics for each in children(node, "type_parameter_constraints_clause"))
        own = (each for each in clauses if variable(text_of(subnodes(each)[0])) == parameter)
        return [constraint for each in own for constraint in children(each, "type_parameter_constraint")]


class Part(NamedTuple):
    node: Node
    # As it is inside the declaration.
    scope: Scope


@dataclass(eq=False, kw_only=True)
class UserType(Declared):
    """Its `parameters` start with those of the types around it, as a static nested class in Java has none of theirs."""

    simple_name: str
    parts: list[Part] = dataclasses.field(default_factory=list)
    own_arity: int = 0

    @property
    def nesting(self) -> Iterator["UserType"]:
        yield self
        if isinstance(self.outer, UserType):
            yield from self.outer.nesting

    @property
    def top(self) -> "UserType":
        return [*self.nesting][-1]

    @property
    def home(self) -> Part:
        """The part that the whole of a partial type is written in."""
        file = self.outer.home.scope.file.stem if isinstance(self.outer, UserType) else self.simple_name
        return next((each for each in self.parts if each.scope.file.stem == file), self.parts[0])

    @property
    def is_record(self) -> bool:
        return self.parts[0].node.type == "record_declaration"

    @cached_property
    def primary(self) -> Part | None:
        """The part with a primary constructor."""
        return next((each for each in self.parts if has(each.node, "parameter_list")), None)

    @cached_property
    def in_order(self) -> list["UserMember"]:
        members = [each for named in self.members.values() for each in named if isinstance(each, UserMember)]
        return sorted(members, key=lambda each: each.position)


Role = Literal["field", "property", "component", "capture", "event", "method", "constant"]


@dataclass(eq=False, kw_only=True)
class UserMember(Member):
    """A component is a record's positional property, and a capture a primary constructor's parameter that is kept."""

    role: Role
    declaration: Node
    scope: Scope
    position: int = 0

    @cached_property
    def accessors(self) -> dict[str, Node]:
        return accessors_of(self.declaration)

    @property
    def initializer(self) -> Node | None:
        return after(self.declaration, "=") if self.role not in ("component", "capture", "method") else None

    @cached_property
    def is_stored(self) -> bool:
        """Whether it is or has a field."""
        if self.role in ("property", "event"):
            is_abstract = "abstract" in self.modifiers or (self.owner.kind == "interface" and not self.is_static)
            return not is_abstract and not any(map(body_of, self.accessors.values()))
        return self.role != "method"

    @cached_property
    def reified(self) -> list[Type]:
        """The type parameters that it needs at run time, and so takes a `Class` for."""
        uses = r"typeof\({0}\)|\bnew {0}\(\)|\b(?:is|as|case|is not) {0}\b|(?:OfType|Parse|GetValues|GetNames)<{0}>"
        text = text_of(self.declaration)
        return [each for each in self.type_parameters if re.search(uses.format(each.name[1:]), text)]

    @property
    def is_private(self) -> bool:
        is_open = self.modifiers & {"public", "protected", "internal"} or self.owner.kind in ("interface", "enum")
        return not is_open and not self.is_explicit

    @property
    def is_explicit(self) -> bool:
        return has(self.declaration, "explicit_interface_specifier")

    @property
    def is_virtual(self) -> bool:
        return bool(self.modifiers & {"virtual", "override", "abstract"})


def type_parameters(declaration: Node) -> tuple[Type, ...]:
    return tuple(variable(name_of(each)) for each in subnodes(child(declaration, "type_parameter_list")))

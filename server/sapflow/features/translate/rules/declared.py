"""Classes and their members, in one form for the library's tables and for the user's files."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules.types import Type

CONSTRUCTOR, INDEXER = "new", "[]"
# For each use of a member, the templates to try in turn. Every member has `value`; see docs/translation.md.
Forms = Mapping[str, Sequence[str]]


class Parameter(NamedTuple):
    type: Type
    name: str = ""
    # "out", "ref", "in", or "this" for the receiver of an extension method.
    modifier: str = ""
    default: Node | None = None


@dataclass(eq=False, kw_only=True)
class Member:
    # An operator is named as "operator+".
    name: str
    owner: "Declared"
    type: Type
    # None for a field or a property.
    parameters: tuple[Parameter, ...] | None = None
    type_parameters: tuple[Type, ...] = ()
    modifiers: frozenset[str] = frozenset()
    # The last parameter, an array, may be given as loose arguments.
    is_variadic: bool = False
    # Only a library's member has forms, and only a user's has a node.
    forms: Forms = field(default_factory=dict)
    node: Node | None = None

    @property
    def is_static(self) -> bool:
        return "static" in self.modifiers

    @property
    def is_extension(self) -> bool:
        return bool(self.parameters and self.parameters[0].modifier == "this")


@dataclass(eq=False, kw_only=True)
class Declared:
    # As in `Type.name`.
    name: str
    namespace: str
    kind: Literal["class", "interface", "enum", "record", "struct", "delegate"] = "class"
    parameters: tuple[Type, ...] = ()
    # These are called on first use, when every type that they may name is known.
    read_supertypes: Callable[["Declared"], Sequence[Type]] = lambda _: ()
    read_members: Callable[["Declared"], Sequence[Member]] = lambda _: ()
    # The member that a lambda stands for, if one can.
    function: str | None = None
    modifiers: frozenset[str] = frozenset()
    # For a library's type: templates for its name, and whatever else its table says of it.
    becomes: Sequence[str] = ()
    traits: Mapping[str, str] = field(default_factory=dict)
    # For a user's type. A partial class has several nodes.
    nodes: list[Node] = field(default_factory=list)
    outer: "Declared | None" = None

    @property
    def type(self) -> Type:
        return Type(self.name, self.parameters)

    @property
    def is_library(self) -> bool:
        return ":" not in self.name

    @cached_property
    def supertypes(self) -> Sequence[Type]:
        return self.read_supertypes(self)

    @cached_property
    def members(self) -> dict[str, list[Member]]:
        by_name: dict[str, list[Member]] = {}
        for member in self.read_members(self):
            by_name.setdefault(member.name, []).append(member)
        return by_name

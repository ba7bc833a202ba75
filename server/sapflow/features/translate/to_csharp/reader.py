"""Reads the types and members that the user's files declare."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from tree_sitter import Node

from sapflow.features.translate.rules.context import File
from sapflow.features.translate.rules.declared import CONSTRUCTOR, Declared, Member, Parameter
from sapflow.features.translate.rules.nodes import child, children, enclosing, field, text_of
from sapflow.features.translate.rules.project import Project
from sapflow.features.translate.rules.types import EXTENDS, SUPER, UNKNOWN, Type, array_of
from sapflow.features.translate.to_csharp.java_types import (
    BOX_OF,
    OBJECT,
    is_nullable,
    nullable,
    present,
    primitive,
    simple_name,
)
from sapflow.features.translate.to_csharp.nulls import code_only, find_nulls
from sapflow.features.translate.to_csharp.scopes import Scopes, is_anonymous, type_parameters
from sapflow.features.translate.to_csharp.syntax import (
    ANNOTATIONS,
    CONSTRUCTORS,
    FIELDS,
    members_of,
    modifiers_of,
    name_of,
    own_field,
)

_BUILT_IN = ("integral_type", "floating_point_type", "boolean_type", "void_type")
_SHARED = frozenset(("public", "static", "final"))


def with_dimensions(kind: Type, node: Node | None) -> Type:
    """Adds the `[]` that `node` has after its name or element type."""
    for each in children(node, "dimensions", "dimensions_expr"):
        for _ in children(each, "["):
            kind = array_of(kind)
    return kind


def _parts(node: Node) -> list[Node]:
    return [each for each in children(node) if each.type not in (*ANNOTATIONS, "modifiers")]


def supertype_nodes(node: Node) -> list[Node]:
    if node.type == "object_creation_expression":
        return [field(node, "type")]
    listed = child(child(node, "super_interfaces", "extends_interfaces"), "type_list")
    return [*children(child(node, "superclass")), *children(listed)]


def is_diamond(node: Node) -> bool:
    return node.type == "generic_type" and not children(child(node, "type_arguments"))


class Reader:
    def __init__(self, library: Sequence[Declared], files: Sequence[File], boxes_with_null: Iterable[str] = ()) -> None:
        self.project = Project(library, OBJECT)
        self.scopes = Scopes(self.project, files)
        # The text of each file, without its comments and strings.
        self.code = {root: code_only(text_of(root)) for root in self.scopes.units}
        self.nulls = find_nulls(self.code.values(), self.scopes.declared_by, boxes_with_null)
        self._written: dict[Node, Type] = {}
        for declared in self.scopes.declared_by.values():
            declared.read_supertypes, declared.read_members = self._supertypes, self._members

    @cached_property
    def declaring(self) -> dict[str, list[Declared]]:
        """The types that have a method of each name."""
        found: dict[str, list[Declared]] = {}
        for node, declared in self.scopes.declared_by.items():
            for name in {name_of(each) for each in members_of(node) if each.type == "method_declaration"}:
                found.setdefault(name, []).append(declared)
        return found

    def trait(self, kind: Type, name: str) -> str | None:
        declared = self.project.declared(kind.bound)
        return declared.traits.get(name) if declared else None

    def is_native_enum(self, kind: Type) -> bool:
        """Whether it becomes a C# enum, which has only names and is never null."""
        declared = self.project.declared(kind)
        if not declared or declared.kind != "enum":
            return False
        return declared.is_library or (
            simple_name(kind) not in self.nulls.variables
            and not supertype_nodes(declared.nodes[0])
            and all(each.type == "enum_constant" and len(_parts(each)) == 1 for each in members_of(declared.nodes[0]))
        )

    def is_value(self, kind: Type) -> bool:
        """Whether C# has no null for it."""
        return not is_nullable(kind) and bool(
            primitive(kind) or self.trait(kind, "struct") or self.is_native_enum(kind)
        )

    def as_argument(self, kind: Type) -> Type:
        kind = BOX_OF.get(present(kind), present(kind))
        return nullable(kind) if simple_name(kind) in self.nulls.arguments and self.is_value(kind) else kind

    def as_variable(self, kind: Type) -> Type:
        may_be_null = kind in BOX_OF.values() or (kind not in BOX_OF and simple_name(kind) in self.nulls.variables)
        return nullable(kind) if may_be_null and self.is_value(kind) else kind

    def settled(self, kind: Type) -> Type:
        """A table's type as it is in this project, where only value types are marked as nullable."""
        if is_nullable(kind):
            inner = self.settled(present(kind))
            return nullable(inner) if self.is_value(inner) else inner
        arguments = (each if each in BOX_OF else self.as_argument(self.settled(each)) for each in kind.arguments)
        return Type(kind.name, tuple(arguments))

    def erased(self, kind: Type) -> Type:
        """With each wildcard replaced by its bound, and each missing argument by Object."""
        return Type(
            kind.bound.name, tuple(OBJECT if each == UNKNOWN else self.erased(each) for each in kind.bound.arguments)
        )

    def written(self, node: Node) -> Type:
        """The type that `node` spells, with its wildcards. Arguments that are left out are UNKNOWN."""
        if node not in self._written:
            kind = self._partial(node)
            self._written[node] = self.completed(kind)
        return self._written[node]

    def completed(self, kind: Type) -> Type:
        wanted = len(declared.parameters) if (declared := self.project.declared(kind)) else len(kind.arguments)
        return Type(kind.name, (*kind.arguments, *[UNKNOWN] * wanted)[:wanted])

    def _partial(self, node: Node) -> Type:
        parts = _parts(node)
        match node.type:
            case "array_type":
                element = self.written(parts[0])
                return with_dimensions(element if element in BOX_OF else self.as_argument(element), node)
            case "generic_type":
                raw = self._partial(parts[0])
                return Type(raw.name, (*raw.arguments, *self.arguments(parts[-1])))
            case "wildcard":
                bounds = [self.as_argument(self.written(each)) for each in parts if each.type != "super"]
                return Type(SUPER if child(node, "super") else EXTENDS, (*bounds, OBJECT)[:1])
            case "annotated_type":
                return self._partial(parts[-1])
            case "scoped_type_identifier":
                if found := self.scopes.by_path("".join(text_of(node).split())):
                    return found
                outer, name = self.written(parts[0]), text_of(parts[-1])
                unread = f"{outer.name if ':' in outer.name else f'java:{outer.name}'}.{name}"
                return self.scopes.member_type(outer, name) or Type(unread)
        name = text_of(node)
        if node.type in _BUILT_IN:
            return Type(name)
        return self.scopes.named(name, node) or Type(f"{self.scopes.unit(node).package}:{name}")

    def arguments(self, node: Node | None) -> list[Type]:
        return [self.as_argument(self.written(each)) for each in children(node)]

    def stored(self, node: Node, declarator: Node | None = None) -> Type:
        """The type of a variable or result that is declared with `node`."""
        return self.as_variable(self.erased(with_dimensions(self.written(node), declarator)))

    def bounds(self, node: Node) -> dict[Type, tuple[Type, ...]]:
        listed = zip(type_parameters(node), children(child(node, "type_parameters")), strict=True)
        return {
            name: tuple(self.erased(self.written(bound)) for bound in children(child(each, "type_bound")))
            for name, each in listed
        }

    def _supertypes(self, declared: Declared) -> list[Type]:
        node = declared.nodes[0]
        if node.type == "enum_constant" and declared.outer:
            return [declared.outer.type]
        self.scopes.awaiting_supertypes.add(declared.name)
        try:
            found = [self.erased(self._undiamonded(each)) for each in supertype_nodes(node)]
        finally:
            self.scopes.awaiting_supertypes.discard(declared.name)
        return [*found, Type("Enum", (declared.type,))] if declared.kind == "enum" else found

    def _undiamonded(self, node: Node) -> Type:
        """An anonymous class takes its arguments from the variable or result that it is made for."""
        kind = self.written(node)
        holder = (
            enclosing(node, ("local_variable_declaration", "method_declaration", *CONSTRUCTORS, *FIELDS))
            if is_diamond(node)
            else None
        )
        if (
            holder
            and (assignment := enclosing(node, ("assignment_expression",)))
            and (around := self.scopes.around(node))
        ):
            name = own_field(field(assignment, "left")) or ""
            fields = (each for each in members_of(around.nodes[0]) if each.type in FIELDS)
            holder = next(
                (each for each in fields if name in map(name_of, children(each, "variable_declarator"))), holder
            )
        written = holder.child_by_field_name("type") if holder else None
        target = self.written(written) if written else kind
        return Type(kind.name, target.arguments) if len(target.arguments) == len(kind.arguments) else kind

    def parameter(self, node: Node, keeps_wildcards: bool = False) -> Parameter:
        written = self.written(_parts(node)[0])
        if node.type == "spread_parameter":
            return Parameter(
                array_of(self.erased(written if written in BOX_OF else self.as_argument(written))), name_of(node)
            )
        kind = self.stored(_parts(node)[0], node)
        declared = self.project.declared(kind)
        if (
            keeps_wildcards
            and declared
            and kind.name == written.name
            and not ((declared.is_library and declared.function) or "erased" in declared.traits)
        ):
            pairs = zip(written.arguments, kind.arguments, strict=True)
            kind = Type(
                kind.name, tuple(Type(old.name, (new,)) if old.name in (EXTENDS, SUPER) else new for old, new in pairs)
            )
        return Parameter(kind, name_of(node))

    def _callable(self, owner: Declared, node: Node, signature: Node) -> Member:
        is_method = node.type == "method_declaration"
        listed = children(signature.child_by_field_name("parameters"), "formal_parameter", "spread_parameter")
        modifiers = (
            modifiers_of(node) - {"static", "final"} if node.type == "record_declaration" else modifiers_of(node)
        )
        if owner.kind == "interface":
            modifiers |= {"public"} if "private" not in modifiers else set()
            modifiers |= set() if node.child_by_field_name("body") else {"abstract"}
        return Member(
            name=name_of(node) if is_method else CONSTRUCTOR,
            owner=owner,
            type=self.stored(field(node, "type"), node) if is_method else owner.type,
            parameters=tuple(self.parameter(each, is_method) for each in listed),
            type_parameters=type_parameters(node) if node.type != "record_declaration" else (),
            modifiers=modifiers,
            is_variadic=any(each.type == "spread_parameter" for each in listed),
            node=node,
        )

    def _written_members(self, owner: Declared) -> Iterator[Member]:
        for node in members_of(owner.nodes[0]):
            if node.type in FIELDS:
                modifiers = _SHARED if owner.kind == "interface" else modifiers_of(node)
                for each in children(node, "variable_declarator"):
                    kind = self.stored(field(node, "type"), each)
                    yield Member(name=name_of(each), owner=owner, type=kind, modifiers=modifiers, node=each)
            elif node.type == "enum_constant":
                yield Member(name=name_of(node), owner=owner, type=owner.type, modifiers=_SHARED, node=node)
            elif node.type in ("method_declaration", "constructor_declaration"):
                yield self._callable(owner, node, node)
            elif node.type == "compact_constructor_declaration":
                yield self._callable(owner, node, owner.nodes[0])

    def _record_members(self, owner: Declared, written: Sequence[Member]) -> Iterator[Member]:
        """The node of a field or an implied accessor is its component."""
        canonical = self._callable(owner, owner.nodes[0], owner.nodes[0])
        if not any(each.name == CONSTRUCTOR and each.parameters == canonical.parameters for each in written):
            yield canonical
        for node in children(field(owner.nodes[0], "parameters")):
            kind, name, *_ = self.parameter(node)
            yield Member(name=name, owner=owner, type=kind, modifiers=frozenset(("private", "final")), node=node)
            if not any(each.name == name and each.parameters == () for each in written):
                yield Member(
                    name=name, owner=owner, type=kind, parameters=(), modifiers=frozenset(["public"]), node=node
                )

    def _members(self, owner: Declared) -> list[Member]:
        members = list(self._written_members(owner))
        if owner.kind == "record":
            members += list(self._record_members(owner, members))
        elif (
            owner.kind != "interface" and not is_anonymous(owner) and all(each.name != CONSTRUCTOR for each in members)
        ):
            members.append(Member(name=CONSTRUCTOR, owner=owner, type=owner.type, parameters=()))
        for member in members:
            if member.node and member.node.type == "method_declaration":
                self._match_inherited_boxes(member)
        return members

    def _match_inherited_boxes(self, member: Member) -> None:
        """Where a supertype's method has a type argument such as `int`, the override cannot have `int?`."""
        own = [*(each.type for each in member.parameters or ()), member.type]
        for supertype in member.owner.supertypes if any(map(is_nullable, own)) else ():
            for found in self.project.members(supertype, member.name):
                above = [*(each.type.substituted(found.bindings) for each in found.member.parameters or ()), found.type]
                if list(map(present, own[:-1])) == list(map(present, above[:-1])):
                    pairs = zip(member.parameters or (), above, strict=False)
                    member.parameters = tuple(each._replace(type=kind) for each, kind in pairs)
                    member.type = found.type if present(found.type) == present(member.type) else member.type
                    return

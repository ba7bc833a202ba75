"""Finds the types that the files declare, and what a type's name means at a place."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from sapflow.features.translate.rules.context import File
from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.nodes import child, children, text_of
from sapflow.features.translate.rules.project import Project
from sapflow.features.translate.rules.types import Type, variable
from sapflow.features.translate.to_csharp.syntax import TYPE_BODIES, TYPE_DECLARATIONS, modifiers_of, name_of

_BODIES = f"[{' '.join(f'({each})' for each in TYPE_BODIES)}] @body"
_ANONYMOUS = ("object_creation_expression", "enum_constant")


class Unit(NamedTuple):
    """The head of a file."""

    package: str
    # Dotted names. One on demand ends in `.*`.
    imports: list[str]
    static_imports: list[str]


def _unit(root: Node) -> Unit:
    def path(node: Node) -> str:
        named = child(node, "identifier", "scoped_identifier")
        return "".join(text_of(named or node).split()) + (".*" if child(node, "asterisk") else "")

    imports, package = children(root, "import_declaration"), child(root, "package_declaration")
    return Unit(
        path(package) if package else "",
        [path(each) for each in imports if not child(each, "static")],
        [path(each) for each in imports if child(each, "static")],
    )


def lineage(node: Node) -> Iterator[Node]:
    above: Node | None = node
    while above:
        yield above
        above = above.parent


def outward(declared: Declared | None) -> Iterator[Declared]:
    while declared:
        yield declared
        declared = declared.outer


def type_parameters(node: Node) -> tuple[Type, ...]:
    listed = children(child(node, "type_parameters"))
    return tuple(variable(text_of(child(each, "type_identifier") or each)) for each in listed)


def is_anonymous(declared: Declared) -> bool:
    return any(each.type in _ANONYMOUS for each in declared.nodes)


def is_local(declared: Declared) -> bool:
    return "@" in declared.name.rpartition(".")[2]


def _is_in_static_member(node: Node) -> bool:
    for each in lineage(node):
        if each.type in TYPE_BODIES:
            break
        if each.type in ("static_initializer", "enum_constant", "constant_declaration") or "static" in modifiers_of(
            each
        ):
            return True
    return False


class Scopes:
    def __init__(self, project: Project, files: Sequence[File]) -> None:
        self.project = project
        self.declared_by: dict[Node, Declared] = {}
        self.units = {file.source.tree.root_node: _unit(file.source.tree.root_node) for file in files}
        self._by_path: dict[str, Declared] = {}
        self._nested: dict[Declared, dict[str, Declared]] = {}
        # Those whose supertypes are being read, which may name their members, as in `A extends B<A.Inner>`.
        self.awaiting_supertypes: set[str] = set()
        query = Query(files[0].source.tree.language, _BODIES) if files else None
        for root, unit in self.units.items():
            bodies = QueryCursor(query).captures(root).get("body", []) if query else []
            for body in sorted(bodies, key=lambda each: each.start_byte):
                if body.parent:
                    self._declare(body.parent, unit.package)

    def _declare(self, node: Node, package: str) -> None:
        outer = self.around(node)
        is_member = node.type in TYPE_DECLARATIONS and not (
            node.parent and node.parent.type.endswith(("block", "group", "constructor_body"))
        )
        name = name_of(node) if node.type != "object_creation_expression" else ""
        name += "" if is_member else f"@{node.start_byte}"
        is_inner = bool(outer and node.type in ("class_declaration", *_ANONYMOUS) and not _is_in_static_member(node))
        is_inner &= not (outer and is_member and outer.kind == "interface")
        declared = Declared(
            name=f"{outer.name}.{name}" if outer else f"{package}:{name}",
            namespace=package,
            parameters=(*self._borrowed_parameters(node, outer, is_inner), *type_parameters(node)),
            modifiers=modifiers_of(node) | {"inner"} if is_inner else modifiers_of(node),
            nodes=[node],
            outer=outer,
        )
        for kind in ("interface", "enum", "record"):
            if node.type == f"{kind}_declaration":
                declared.kind = kind
        self.declared_by[node] = declared
        self.project.add(declared)
        if is_member:
            self._by_path[declared.name.replace(":", ".").lstrip(".")] = declared
            if outer:
                self._nested.setdefault(outer, {})[name] = declared

    def _borrowed_parameters(self, node: Node, outer: Declared | None, is_inner: bool) -> tuple[Type, ...]:
        """The type parameters of the class and method around it, which it has too once it stands apart."""
        borrowed = outer.parameters if outer and is_inner else ()
        if node.type in ("class_declaration", *_ANONYMOUS):
            holder = next(
                each for each in lineage(node) if each.type in ("method_declaration", "program", *TYPE_BODIES)
            )
            borrowed += type_parameters(holder)
        return borrowed

    def around(self, node: Node) -> Declared | None:
        """The type in whose body `node` is."""
        body = next((each for each in lineage(node) if each.type in TYPE_BODIES), None)
        return self.declared_by.get(body.parent) if body and body.parent else None

    def unit(self, node: Node) -> Unit:
        *_, root = lineage(node)
        return self.units[root]

    def nested(self, declared: Declared) -> dict[str, Declared]:
        return self._nested.get(declared, {})

    def member_type(self, owner: Type, name: str) -> Type | None:
        for each in [owner] if owner.name in self.awaiting_supertypes else self.project.ancestors(owner):
            declared = self.project.declared(each)
            if declared and (found := self.nested(declared).get(name)):
                return Type(found.name, each.arguments if "inner" in found.modifiers else ())
            if f"{each.name}.{name}" in self.project.types:
                return Type(f"{each.name}.{name}")
        return None

    def by_path(self, path: str) -> Type | None:
        """For a name with its package. One that was not read is told by its capital."""
        if declared := self._by_path.get(path):
            return Type(declared.name)
        if not (parts := re.fullmatch(r"((?:[a-z_]\w*\.)+)([A-Z][\w.]*)", path)):
            return None
        package, name = parts[1][:-1], parts[2]
        is_known = any(each.namespace == package for each in self.project.types.get(name, ()))
        return Type(name if is_known else f"{package}:{name}")

    def named(self, name: str, place: Node) -> Type | None:
        """What a simple name means. Its arguments are those that it has from the scope around it."""
        previous = place
        for node in lineage(place):
            if node.type in (*TYPE_DECLARATIONS, "method_declaration", "constructor_declaration") and variable(
                name
            ) in type_parameters(node):
                return variable(name)
            if node.type in ("block", "constructor_body", "switch_block_statement_group"):
                for each in children(node, *TYPE_DECLARATIONS):
                    if name_of(each) == name:
                        local = self.declared_by[each]
                        return Type(local.name, local.parameters[: len(local.parameters) - len(type_parameters(each))])
            elif (declared := self.declared_by.get(node)) and previous.type in TYPE_BODIES:
                if found := self.member_type(declared.type, name):
                    return found
            elif declared and (nested := self.nested(declared).get(name)):
                return Type(nested.name)
            previous = node
        return self._imported(name, self.units[previous])

    def _imported(self, name: str, unit: Unit) -> Type | None:
        for path in unit.imports:
            if path.endswith(f".{name}"):
                return self.by_path(path)
        holders = [
            unit.package,
            *(
                each.rpartition(".")[0]
                for each in (*unit.imports, *unit.static_imports)
                if each.endswith((".*", f".{name}"))
            ),
        ]
        for holder in holders:
            if declared := self._by_path.get(f"{holder}.{name}".lstrip(".")):
                return Type(declared.name)
        library = next(iter(self.project.types.get(name, ())), None)
        return Type(name) if library and library.namespace else None

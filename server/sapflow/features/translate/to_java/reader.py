"""Reads the types that files declare, and their members."""

from collections.abc import Iterable, Iterator
from typing import Literal

from tree_sitter import Node

from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.nodes import child, children, field, text_of
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_java.member_reader import read_members
from sapflow.features.translate.to_java.model import Part, Scope, UserType, type_parameters
from sapflow.features.translate.to_java.syntax import has, last, modifiers_of, name_of, subnodes
from sapflow.features.translate.to_java.type_names import TypeNames, type_key

_Kind = Literal["class", "interface", "enum", "record", "struct", "delegate"]
TYPE_DECLARATIONS: dict[str, _Kind] = {
    "class_declaration": "class",
    "delegate_declaration": "delegate",
    "enum_declaration": "enum",
    "interface_declaration": "interface",
    "record_declaration": "record",
    "struct_declaration": "struct",
}
NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")


def with_usings(scope: Scope, directives: Iterable[Node]) -> Scope:
    for each in directives:
        if has(each, "="):
            scope = scope._replace(aliases=(*scope.aliases, (name_of(each), last(each))))
        elif has(each, "static"):
            scope = scope._replace(static_usings=(*scope.static_usings, last(each)))
        else:
            scope = scope._replace(usings=scope.usings | {text_of(last(each)).removeprefix("global::")})
    return scope


class Reader:
    def __init__(self, types: TypeNames) -> None:
        self._types = types
        # What each declaration node declares.
        self.declared: dict[Node, UserType] = {}

    def read(self, container: Node, scope: Scope) -> Iterator[UserType]:
        """Gives the outermost types in a file or a namespace."""
        scope = with_usings(scope, children(container, "using_directive"))
        if statements := children(container, "global_statement"):
            yield self._add(statements[0], scope, "Program", "class")
        for node in subnodes(container):
            if node.type in NAMESPACES:
                namespace = f"{scope.namespace}.{''.join(text_of(field(node, 'name')).split())}".lstrip(".")
                yield from self.read(child(node, "declaration_list") or node, scope._replace(namespace=namespace))
            elif node.type in TYPE_DECLARATIONS:
                kind = "struct" if has(node, "struct") else TYPE_DECLARATIONS[node.type]
                yield self._add(node, scope, name_of(node), kind)

    def _add(self, node: Node, scope: Scope, name: str, kind: _Kind) -> UserType:
        outer, arity = scope.owner, len(type_parameters(node))
        key = type_key(f"{outer.name}." if outer else f"{scope.namespace}:", name, arity)
        declared = self._types.user_type(Type(key))
        scope = scope.inside(node)
        if not declared or not ("partial" in modifiers_of(node) or node.type == "global_statement"):
            earlier, declared = (
                declared,
                UserType(
                    name=key,
                    namespace=scope.namespace,
                    kind=kind,
                    parameters=scope.variables if kind != "enum" else (),
                    read_supertypes=self._supertypes,
                    read_members=lambda owner: list(read_members(self._types, owner)),
                    function="Invoke" if kind == "delegate" else None,
                    outer=outer,
                    simple_name=name,
                    own_arity=arity,
                ),
            )
            # Two programs in one folder may each have a type of this name.
            declared.name += f"#{len(self.declared)}" if earlier else ""
            self._types.project.add(declared)
        self.declared[node] = declared
        declared.modifiers |= modifiers_of(node)
        declared.nodes.append(node)
        declared.parts.append(Part(node, scope := scope._replace(owner=declared)))
        if body := child(node, "declaration_list"):
            list(self.read(body, scope))
        return declared

    def _supertypes(self, declared: Declared) -> list[Type]:
        if declared.kind == "enum" or not isinstance(declared, UserType):
            return [Type("Enum")]
        return [
            self._types.read(subnodes(each)[0] if each.type == "primary_constructor_base_type" else each, scope)
            for node, scope in declared.parts
            for each in subnodes(child(node, "base_list"))
            if each.type != "argument_list"
        ]

"""Finds the type that a name in the source means."""

from functools import cache, reduce
from pathlib import Path

from tree_sitter import Node

from sapflow.features.translate.rules.nodes import child, children, field, text_of
from sapflow.features.translate.rules.project import Project
from sapflow.features.translate.rules.types import NULLABLE, TUPLE, UNKNOWN, Type, variable
from sapflow.features.translate.to_java.kinds import CHAR, DECIMAL, ENUMERABLE, OBJECT, STRING, underlying
from sapflow.features.translate.to_java.model import Scope, UserType
from sapflow.features.translate.to_java.syntax import has, last, name_of, subnodes

KEYWORDS = {
    "Boolean": "bool",
    "Byte": "byte",
    "Char": "char",
    "Decimal": "decimal",
    "Double": "double",
    "Int16": "short",
    "Int32": "int",
    "Int64": "long",
    "Object": "object",
    "SByte": "sbyte",
    "Single": "float",
    "String": "string",
    "UInt16": "ushort",
    "UInt32": "uint",
    "UInt64": "ulong",
}
_QUALIFIED = ("qualified_name", "member_access_expression", "alias_qualified_name")


@cache
def _standard_types() -> frozenset[str]:
    """The full names of .NET's types, which tell one that no table has from one of the user's unread files."""
    lines = (Path(__file__).parent / "standard_types.txt").read_text("utf-8").splitlines()
    return frozenset(f"{namespace}.{name}" for namespace, *names in map(str.split, lines) for name in names)


def _path(node: Node) -> list[Node]:
    if node.type not in _QUALIFIED:
        return [node]
    return [*(_path(subnodes(node)[0]) if node.type != "alias_qualified_name" else ()), last(node)]


def is_name(node: Node) -> bool:
    return all(each.type in ("identifier", "generic_name", "predefined_type") for each in _path(node))


def type_key(prefix: str, name: str, arity: int) -> str:
    """`Result` and `Result<T>` are different types."""
    return f"{prefix}{name}`{arity}" if arity else prefix + name


class TypeNames:
    def __init__(self, project: Project) -> None:
        self.project = project

    def user_type(self, kind: Type) -> UserType | None:
        return declared if isinstance(declared := self.project.declared(kind), UserType) else None

    def category(self, kind: Type) -> str:
        return declared.kind if (declared := self.project.declared(kind)) else ""

    def trait(self, kind: Type, name: str) -> str:
        return declared.traits.get(name, "") if (declared := self.project.declared(kind)) else ""

    def is_value_type(self, kind: Type) -> bool:
        return kind.name != NULLABLE and self.category(kind) in ("struct", "enum")

    def nullable(self, kind: Type) -> Type:
        return Type(NULLABLE, (kind,)) if self.is_value_type(kind) else kind

    def has_plain_equality(self, kind: Type) -> bool:
        """Java's `equals` heeds a decimal's scale, and compares collections by their elements."""
        if underlying(kind).name in (TUPLE, "Tuple", "KeyValuePair"):
            return all(map(self.has_plain_equality, underlying(kind).arguments))
        is_collection = self.project.view_as(kind, ENUMERABLE) and kind != STRING and not kind.is_array
        return underlying(kind) != DECIMAL and not (is_collection and not self.user_type(kind))

    def element_type(self, kind: Type) -> Type:
        view = self.project.view_as(kind, ENUMERABLE)
        return UNKNOWN if not view else view.arguments[0] if view.arguments else OBJECT

    def read(self, node: Node, scope: Scope) -> Type:
        """UNKNOWN for `var`."""
        match node.type:
            case "implicit_type":
                return UNKNOWN
            case "nullable_type":
                inner = self.read(subnodes(node)[0], scope)
                is_struct = any(has(each, "struct") for each in scope.constraints(inner))
                return Type(NULLABLE, (inner,)) if is_struct else self.nullable(inner)
            case "array_type":
                return self._array(node, scope)
            case "tuple_type":
                elements = subnodes(node)
                labels = tuple(name_of(each) if each.child_by_field_name("name") else "" for each in elements)
                kinds = tuple(self.read(field(each, "type"), scope) for each in elements)
                return Type(TUPLE, kinds, labels if any(labels) else ())
            case "scoped_type":
                return self.read(last(node), scope)
        if not is_name(node):
            return Type(text_of(node))
        return self.known(node, scope) or Type(f"?:{name_of(node)}", self.arguments(_path(node)[-1], scope))

    def _array(self, node: Node, scope: Scope) -> Type:
        """The first brackets are the outermost array's."""
        ranks = []
        while node.type == "array_type":
            ranks.append(f"[{',' * len(children(field(node, 'rank'), ','))}]")
            node = field(node, "type")
        return reduce(lambda element, rank: Type(rank, (element,)), ranks, self.read(node, scope))

    def arguments(self, name: Node, scope: Scope) -> tuple[Type, ...]:
        return tuple(self.read(each, scope) for each in subnodes(child(name, "type_argument_list")))

    def known(self, node: Node, scope: Scope) -> Type | None:
        """The type that a simple or dotted name stands for, if it was read or is the standard library's."""
        found: Type | None = None
        namespace = ""
        for part in _path(node):
            name, arguments = name_of(part), self.arguments(part, scope)
            if part.type == "predefined_type":
                found = Type(name)
            elif found:
                if not (found := self.nested(found, name, arguments)):
                    return None
            elif not (found := self._first(namespace, name, arguments, scope)):
                alias = None if namespace else dict(scope.aliases).get(name)
                namespace = text_of(alias) if alias else f"{namespace}.{name}".lstrip(".")
        return found

    def nested(self, outer: Type, name: str, arguments: tuple[Type, ...], is_inherited: bool = True) -> Type | None:
        for each in self.project.ancestors(outer) if is_inherited else [outer]:
            if found := self.user_type(Type(type_key(f"{each.name}.", name, len(arguments)))):
                return Type(found.name, (*each.arguments, *arguments) if found.parameters else ())
        return None

    def _first(self, namespace: str, name: str, arguments: tuple[Type, ...], scope: Scope) -> Type | None:
        if not namespace and (near := self._near(name, arguments, scope)):
            return near
        words = scope.namespace.split(".")
        around = [".".join([*words[:length], namespace]).strip(".") for length in range(len(words), -1, -1)]
        visible = around if namespace else [*around, *sorted(scope.usings)]
        for each in visible:
            if found := self.user_type(Type(type_key(f"{each}:", name, len(arguments)))):
                return Type(found.name, arguments)
        declared = self.project.declared(Type(name, arguments))
        is_standard = any(f"{each}.{name}" in _standard_types() for each in visible)
        if is_standard or (declared and declared.namespace and declared.namespace in visible):
            is_text = (name, arguments) == ("ReadOnlySpan", (CHAR,))
            return STRING if is_text else Type(KEYWORDS.get(name, name), arguments)
        return Type(name) if name in ("dynamic", "nint", "nuint") else None

    def _near(self, name: str, arguments: tuple[Type, ...], scope: Scope) -> Type | None:
        if variable(name) in scope.variables:
            return variable(name)
        for owner in scope.owners:
            # A base list is read before the bases are known.
            if found := self.nested(owner.type, name, arguments, is_inherited="supertypes" in vars(owner)):
                return found
        alias = dict(scope.aliases).get(name)
        outside = scope._replace(aliases=(), owner=None)
        return (self.known(alias, outside) if is_name(alias) else self.read(alias, outside)) if alias else None

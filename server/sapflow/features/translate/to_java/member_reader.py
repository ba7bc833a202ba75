"""Reads the members of one of the user's types."""

from collections.abc import Iterator

from tree_sitter import Node

from sapflow.features.translate.rules.declared import CONSTRUCTOR, INDEXER, Declared, Parameter
from sapflow.features.translate.rules.nodes import child, children, descendants, field, text_of
from sapflow.features.translate.rules.types import UNKNOWN
from sapflow.features.translate.to_java.model import Part, Role, Scope, UserMember, UserType, type_parameters
from sapflow.features.translate.to_java.syntax import after, fields, has, last, modifiers_of, name_of
from sapflow.features.translate.to_java.type_names import TypeNames

_ROLES: dict[str, Role] = {
    "constructor_declaration": "method",
    "conversion_operator_declaration": "method",
    "enum_member_declaration": "constant",
    "event_declaration": "event",
    "event_field_declaration": "event",
    "field_declaration": "field",
    "indexer_declaration": "property",
    "method_declaration": "method",
    "operator_declaration": "method",
    "property_declaration": "property",
}


def parameter_names(declaration: Node) -> list[Node]:
    """The grammar leaves the parts of a `params` parameter loose in the list."""
    if single := child(declaration, "implicit_parameter"):
        return [single]
    listed = child(declaration, "parameter_list", "bracketed_parameter_list")
    named = [each.child_by_field_name("name") or last(each) for each in children(listed, "parameter")]
    return [*named, *(fields(listed, "name") if listed else ())]


def read_parameters(types: TypeNames, declaration: Node, scope: Scope) -> tuple[Parameter, ...]:
    found = []
    for name in parameter_names(declaration):
        holder = name if name.type == "implicit_parameter" else name.parent or name
        kind = holder.child_by_field_name("type")
        modifier = min(modifiers_of(holder) & {"out", "ref", "this"}, default="")
        found.append(
            Parameter(types.read(kind, scope) if kind else UNKNOWN, name_of(name), modifier, after(holder, "="))
        )
    return tuple(found)


def _name(node: Node) -> str:
    match node.type:
        case "constructor_declaration":
            return CONSTRUCTOR if "static" not in modifiers_of(node) else "static"
        case "delegate_declaration":
            return "Invoke"
        case "indexer_declaration":
            return INDEXER
        case "operator_declaration":
            return f"operator{text_of(field(node, 'operator'))}"
        case "conversion_operator_declaration":
            return "implicit" if has(node, "implicit") else "explicit"
    return CONSTRUCTOR if node.type.startswith(("class", "struct", "record")) else name_of(node)


def read_declaration(types: TypeNames, owner: Declared, node: Node, scope: Scope, role: Role = "method") -> UserMember:
    """Anything but a field."""
    scope = scope.inside(node) if node not in scope.generics else scope
    result = node.child_by_field_name("returns") or node.child_by_field_name("type")
    listed = child(node, "parameter_list", "bracketed_parameter_list")
    is_type = node in owner.nodes
    return UserMember(
        name=_name(node),
        owner=owner,
        type=types.read(result, scope) if result else owner.type,
        parameters=read_parameters(types, node, scope) if listed else None,
        type_parameters=() if is_type else type_parameters(node),
        modifiers=frozenset(["public"])
        if is_type
        else modifiers_of(node) | ({"static"} if role == "constant" else set()),
        is_variadic=bool(listed and has(listed, "params")),
        node=node,
        role=role,
        declaration=node,
        scope=scope,
    )


def _fields(types: TypeNames, owner: Declared, node: Node, scope: Scope) -> Iterator[UserMember]:
    modifiers = modifiers_of(node)
    for variables in children(node, "variable_declaration"):
        for each in children(variables, "variable_declarator"):
            yield UserMember(
                name=name_of(each),
                owner=owner,
                type=types.read(field(variables, "type"), scope),
                modifiers=modifiers | {"static"} if "const" in modifiers else modifiers,
                node=node,
                role=_ROLES[node.type],
                declaration=each,
                scope=scope,
            )


def _declared(types: TypeNames, owner: UserType) -> Iterator[UserMember]:
    for part, scope in owner.parts:
        for node in children(part.child_by_field_name("body"), *_ROLES):
            if has(node, "variable_declaration"):
                yield from _fields(types, owner, node, scope)
            elif not node.has_error or node.child_by_field_name("name"):
                yield read_declaration(types, owner, node, scope, _ROLES[node.type])


def _is_inherited(types: TypeNames, owner: UserType, name: str) -> bool:
    above = (found.member for each in owner.supertypes for found in types.project.members(each, name))
    return any(each.owner.kind != "interface" and "abstract" not in each.modifiers for each in above)


def _positional(types: TypeNames, owner: UserType, primary: Part, declared: list[UserMember]) -> Iterator[UserMember]:
    yield (constructor := read_declaration(types, owner, primary.node, primary.scope))
    bodies = [each.declaration for each in declared if each.role == "method" or not each.is_stored]
    used = {text_of(each) for body in bodies for each in descendants(body) if each.type == "identifier"}
    own = {each.name for each in declared}
    for name, parameter in zip(parameter_names(primary.node), constructor.parameters or (), strict=True):
        if parameter.name in own or _is_inherited(types, owner, parameter.name):
            continue
        if owner.is_record or parameter.name in used:
            yield UserMember(
                name=parameter.name,
                owner=owner,
                type=parameter.type,
                modifiers=frozenset(["public"] if owner.is_record else []),
                node=name,
                role="component" if owner.is_record else "capture",
                declaration=name,
                scope=primary.scope,
            )


def read_members(types: TypeNames, owner: Declared) -> Iterator[UserMember]:
    if not isinstance(owner, UserType):
        return
    if owner.kind == "delegate":
        yield read_declaration(types, owner, *owner.home)
        return
    declared = list(_declared(types, owner))
    positional = _positional(types, owner, owner.primary, declared) if owner.primary else ()
    for position, member in enumerate((*positional, *declared)):
        member.position = position
        yield member

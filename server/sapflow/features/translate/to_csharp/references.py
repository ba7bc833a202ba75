"""Names, fields, array elements, and the objects that Java reaches without naming them."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from tree_sitter import Node

from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import Declared, Member
from sapflow.features.translate.rules.nodes import child, children, field, text_of
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import UNKNOWN, Type
from sapflow.features.translate.to_csharp.catching import INDEX_ERRORS, may_be_caught
from sapflow.features.translate.to_csharp.conversions import cast, helper_call, unboxed
from sapflow.features.translate.to_csharp.hierarchy import all_members
from sapflow.features.translate.to_csharp.java_types import BOX_OF, INT, STRING
from sapflow.features.translate.to_csharp.library_calls import library_code
from sapflow.features.translate.to_csharp.naming import pascal
from sapflow.features.translate.to_csharp.scopes import outward
from sapflow.features.translate.to_csharp.spelling import is_standard, sees_statics, static_holder
from sapflow.features.translate.to_csharp.state import State

OUTER = "outer"


def members_named(state: State, kind: Type, name: str) -> list[Found]:
    """A type parameter has the members of its bounds."""
    holders = state.ancestors(kind)[1:] if state.bounds.get(kind) else [kind]
    return list({found.member: found for each in holders for found in state.project.members(each, name)}.values())


def _field(state: State, kind: Type, name: str) -> Found | None:
    return next((each for each in members_named(state, kind, name) if each.member.parameters is None), None)


def instances(state: State) -> Iterator[tuple[Declared, Code]]:
    """The classes around the current place, each with its instance."""
    for depth, declared in enumerate(outward(state.place.owner)):
        yield declared, Code(".".join([OUTER] * depth) or "this", declared.type, is_pure=True)


def instance_where(state: State, test: Callable[[Declared], bool]) -> Code:
    if found := next((code for declared, code in instances(state) if test(declared)), None):
        return found
    raise UnsupportedError("the instance that this belongs to is not known")


def type_code(kind: Type) -> Code:
    return Code("", kind, is_pure=True, is_type=True)


def statically_imported(state: State, name: str, place: Node) -> Iterator[Code]:
    paths = (each.rpartition(".") for each in state.reader.scopes.unit(place).static_imports)
    for holder, _, last in sorted(paths, key=lambda each: each[2] == "*"):
        if last in (name, "*") and (kind := state.reader.scopes.by_path(holder)):
            yield type_code(state.reader.completed(kind))


def _is_hidden(state: State, member: Member) -> bool:
    """Names that differ in Java, such as `SIZE` and `size`, may be the same in C#, where the nearer one wins."""
    name = state.naming.member(member)
    for holder in takewhile(lambda each: each is not member.owner, outward(state.place.owner)):
        for above in state.hierarchy.lineage(holder):
            if above.is_library:
                if above.kind == "class" and above.name != "Object":
                    return True
            elif any(each is not member and state.naming.member(each) == name for each in all_members(above)):
                return True
    return False


def qualified(state: State, member: Member, receiver: Code, is_implied: bool) -> str:
    """The member's name, after as much of its receiver as C# needs."""
    name = state.naming.member(member)
    is_shadowed = any(each.text == name for each in state.variables.values())
    if member.is_static:
        is_bare = is_implied and not is_shadowed and sees_statics(state, member.owner) and not _is_hidden(state, member)
        return name if is_bare else f"{static_holder(state, member.owner)}.{name}"
    return name if is_implied and receiver.text == "this" and not is_shadowed else f"{receiver.operand}.{name}"


def constant_of(state: State, member: Member) -> bool | int | float | str | None:
    if member not in state.constants:
        state.constants[member] = None
        value = member.node.child_by_field_name("value") if member.node else None
        if value and {"static", "final"} <= member.modifiers and member.type in (*BOX_OF, STRING):
            try:
                with state.inside(member.owner):
                    state.constants[member] = state.value(value, member.type).constant
            except UnsupportedError:
                return None
    found: bool | int | float | str | None = state.constants[member]
    return found


def _read(state: State, found: Found, receiver: Code, is_implied: bool) -> Code:
    member = found.member
    if member.owner.is_library:
        return library_code(state, Call(member, found.bindings, receiver=receiver))
    text = qualified(state, member, receiver, is_implied)
    return Code(text, state.reader.settled(found.type), is_pure=receiver.is_pure, constant=constant_of(state, member))


def _unread(receiver: Code | None, name: str, holder: str = "") -> Code:
    """A field of a type that was not read. Constants may be an enum's, and so keep their names."""
    before = holder or (receiver.operand if receiver else "")
    return Code(f"{before}.{name if name.isupper() else pascal(name)}".lstrip("."), is_pure=True)


def identifier(state: State, node: Node, _: Type) -> Code:
    name = text_of(node)
    if code := state.variables.get(name):
        return code
    imported = list(statically_imported(state, name, node))
    for receiver in (*(code for _, code in instances(state)), *imported):
        if found := _field(state, receiver.type, name):
            return _read(state, found, receiver, is_implied=True)
    if kind := state.reader.scopes.named(name, node):
        return type_code(state.reader.completed(kind))
    if name[0].isupper() and not (name.isupper() and len(name) > 3):
        return type_code(state.reader.written(node))
    unread = next((each for each in imported if not state.project.declared(each.type)), None)
    return _unread(None, name, state.spelled(unread.type)) if unread else Code(state.naming.escaped(name), is_pure=True)


def this(state: State, node: Node, _: Type) -> Code:
    owner = state.place.owner
    if node.type == "this" or not owner:
        return Code("this", owner.type if owner else UNKNOWN, is_pure=True)
    above = Type("Enum", (owner.type,)) if owner.kind == "enum" else state.hierarchy.superclass(owner)
    return Code("base", above or state.project.root, is_pure=True)


def is_open(state: State, kind: Type) -> bool:
    """Whether it may have members that were not read, outside Java's own library."""
    unread = [each for each in state.ancestors(kind) if not each.is_variable and not state.project.declared(each)]
    return bool(unread) and not any(map(is_standard, unread))


def _package_type(state: State, node: Node) -> Type | None:
    path = "".join(text_of(node).split())
    first = path.partition(".")[0]
    if (
        first in state.variables
        or any(_field(state, code.type, first) for _, code in instances(state))
        or first == "this"
    ):
        return None
    kind = state.reader.scopes.by_path(path)
    return kind if kind and "." not in kind.name.rpartition(":")[2] else None


def field_access(state: State, node: Node, _: Type) -> Code:
    if kind := _package_type(state, node):
        return type_code(state.reader.completed(kind))
    receiver, name = unboxed(state, state.expression(field(node, "object"))), text_of(field(node, "field"))
    if name == "this":
        return instance_where(state, lambda each: each.name == receiver.type.name)
    if child(node, "super") and receiver.is_type:
        raise UnsupportedError("C# cannot reach the base of an outer class")
    if found := _field(state, receiver.type, name):
        return _read(state, found, receiver, is_implied=False)
    if receiver.is_type and (kind := state.reader.scopes.member_type(receiver.type, name)):
        return type_code(state.reader.completed(kind))
    if not is_open(state, receiver.type):
        raise UnsupportedError(f"`{receiver.type}.{name}` has no translation")
    if receiver.is_type and name[0].isupper() and not name.isupper():
        return type_code(Type(f"{receiver.type.name}.{name}"))
    return _unread(receiver, name, state.spelled(receiver.type) if receiver.is_type else "")


def array_access(state: State, node: Node, _: Type) -> Code:
    array, index = state.expression(field(node, "array")), state.value(field(node, "index"), INT)
    kind, is_pure = array.type.arguments[0] if array.type.is_array else UNKNOWN, array.is_pure and index.is_pure
    if may_be_caught(state, INDEX_ERRORS, node):
        return helper_call("Element", kind, array, index)._replace(is_pure=is_pure)
    holder = f"({array.text})" if array.text.startswith("new ") else array.operand
    return Code(f"{holder}[{index.text}]", kind, is_pure=is_pure)


def class_literal(state: State, node: Node, _: Type) -> Code:
    kind = state.reader.erased(state.reader.written(children(node)[0]))
    return Code(f"typeof({state.spelled(kind)})", Type("Class", (state.reader.as_argument(kind),)), is_pure=True)


def through_interface(state: State, receiver: Code, member: Member) -> Code:
    """C# shows an interface's default methods only through the interface."""
    holder = state.project.declared(receiver.type)
    if member.owner.kind != "interface" or "abstract" in member.modifiers or not holder or holder.kind == "interface":
        return receiver
    return cast(state, receiver, state.project.view_as(receiver.type, member.owner.name) or member.owner.type)

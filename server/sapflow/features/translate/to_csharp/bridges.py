"""Members that C# needs before it agrees that a type implements its interfaces."""

from collections.abc import Iterator

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import Declared, Member
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import FUNCTION, Type
from sapflow.features.translate.to_csharp.generics import (
    captures,
    method_bounds,
    parameter_types,
    where_clauses,
    with_bounds,
)
from sapflow.features.translate.to_csharp.hierarchy import all_members, is_method
from sapflow.features.translate.to_csharp.spelling import from_trait, type_arguments
from sapflow.features.translate.to_csharp.state import State


def _name(state: State, member: Member) -> str:
    return member.forms["declared"][0] if member.owner.is_library else state.naming.member(member)


def _is_property(state: State, member: Member) -> bool:
    return not member.owner.is_library and state.naming.is_property(member)


def _parameters(state: State, found: Found) -> list[Code]:
    pairs = enumerate(zip(found.member.parameters or (), parameter_types(found.member), strict=True))
    return [
        Code(state.naming.escaped(each.name or f"value{index + 1}"), kind.substituted(found.bindings))
        for index, (each, kind) in pairs
    ]


def _variables(member: Member) -> tuple[Type, ...]:
    return (*member.type_parameters, *(each.variable for each in captures(member)))


def _signature(state: State, found: Found, holder: str = "") -> str:
    head = f"{state.spelled(found.type)} {holder}{_name(state, found.member)}"
    if _is_property(state, found.member):
        return head
    listed = ", ".join(f"{state.spelled(each.type)} {each.text}" for each in _parameters(state, found))
    return f"{head}{type_arguments(state, _variables(found.member))}({listed})"


def _bridge(state: State, interface: Type, wanted: Found, given: Found) -> str:
    listed = ", ".join(each.text for each in _parameters(state, wanted))
    call = "" if _is_property(state, given.member) else f"{type_arguments(state, _variables(wanted.member))}({listed})"
    value = Code(_name(state, given.member) + call, given.type)
    text = value.text if wanted.member.type_parameters else state.converted(value, wanted.type).text
    return f"{_signature(state, wanted, f'{base_name(state, interface)}.')} => {text};"


def base_name(state: State, kind: Type) -> str:
    """How it is written among a type's bases. A delegate cannot be, and gives nothing."""
    declared = state.project.declared(kind)
    if not declared or not declared.is_library or state.hierarchy.extends(kind, "Throwable"):
        return state.spelled(kind)
    if state.hierarchy.is_delegate(declared) or declared.traits.get("base") == "":
        return ""
    if name := from_trait(state, kind, "base"):
        return name
    raise UnsupportedError(f"extending `{declared.name}` has no translation")


def _interface_methods(state: State, owner: Declared) -> Iterator[tuple[Type, Found]]:
    for kind in state.project.ancestors(owner.type)[1:]:
        declared = state.project.declared(kind)
        if declared and declared.kind == "interface":
            for member in all_members(declared):
                is_open = (
                    "abstract" in member.forms if declared.is_library else not {"static", "private"} & member.modifiers
                )
                if is_method(member) and is_open:
                    yield kind, Found(member, state.project.bindings(kind))


def _own_override(state: State, owner: Declared, wanted: Member) -> Member | None:
    own = owner.members.get(wanted.name, ())
    return next(
        (each for each in own if any(above.member is wanted for above in state.hierarchy.overridden(each))), None
    )


def relisted_interfaces(state: State, owner: Declared) -> list[Type]:
    """A class overrides a default method only if it names the interface itself."""
    superclass = state.hierarchy.superclass(owner)
    parent = state.project.declared(superclass) if superclass else None
    found = (
        kind
        for kind, wanted in _interface_methods(state, owner)
        if parent and wanted.member.owner in state.hierarchy.lineage(parent) and not wanted.member.owner.is_library
        if _own_override(state, owner, wanted.member) and "abstract" not in wanted.member.modifiers
        if not state.hierarchy.implementation(parent, wanted)
    )
    return list(dict.fromkeys(found))


def _differs(state: State, wanted: Found, given: Found) -> bool:
    result = marks.plain(state.spelled(given.type)) != marks.plain(state.spelled(wanted.type))
    shape = _is_property(state, wanted.member) != _is_property(state, given.member)
    return (
        shape
        or (result and not wanted.member.type_parameters)
        or _name(state, wanted.member) != _name(state, given.member)
    )


def bridges(state: State, owner: Declared) -> Iterator[str]:
    superclass = state.hierarchy.superclass(owner)
    parent = state.project.declared(superclass) if superclass else None
    inherited = state.hierarchy.lineage(parent) if parent else []
    for kind, wanted in _interface_methods(state, owner):
        member = wanted.member
        if member.owner in inherited:
            continue
        is_listed = not member.owner.is_library or (
            bool(member.owner.traits.get("base")) and "bridge" not in member.owner.traits
        )
        if owner.kind == "interface":
            own = _own_override(state, owner, member)
            if own and is_listed:
                yield _bridge(state, kind, wanted, Found(own, {}))
        elif given := state.hierarchy.implementation(owner, wanted):
            if is_listed and not given.member.owner.is_library and _differs(state, wanted, given):
                yield _bridge(state, kind, wanted, given)
        elif "abstract" in {*member.modifiers, *member.forms} and not _has_nearer(state, owner, member):
            with with_bounds(state, method_bounds(state, member)):
                ending = " { get; }" if _is_property(state, member) else f"{where_clauses(state, _variables(member))};"
                yield f"public abstract {_signature(state, wanted)}{ending}"
    for kind in state.project.ancestors(owner.type)[1:]:
        if (
            owner.kind != "interface"
            and state.project.declared(kind) not in inherited
            and (bridge := from_trait(state, kind, "bridge"))
        ):
            yield from bridge.split("\n")


def _has_nearer(state: State, owner: Declared, member: Member) -> bool:
    nearer = (each.member for each in state.project.members(owner.type, member.name))
    return any(above.member is member for each in nearer for above in state.hierarchy.overridden(each))


def adapter(state: State, interface: Declared, kind: Type) -> str:
    """The name of a class that implements `interface` with a delegate. It is written at the end of the file."""
    if interface.is_library:
        return from_trait(state, kind, "adapter") or ""
    function = state.project.function_member(interface.type)
    if not function or function.member.type_parameters or captures(function.member):
        raise UnsupportedError("a lambda for a generic method has no translation")
    name = f"{state.naming.type(interface).removeprefix('I')}Function"
    with state.at(owner=None), with_bounds(state, state.reader.bounds(interface.nodes[0])):
        parameters = _parameters(state, function)
        delegate = state.spelled(Type(FUNCTION, (*(each.type for each in parameters), function.type)))
        head = f"file sealed class {name}{type_arguments(state, interface.parameters)}({delegate} implementation)"
        call = f"implementation({', '.join(each.text for each in parameters)})"
        head += f" : {state.spelled(interface.type)}{where_clauses(state, interface.parameters)}"
        state.adapters[name] = state.block(head, [f"public {_signature(state, function)} => {call};"])
    return name + type_arguments(state, kind.arguments)

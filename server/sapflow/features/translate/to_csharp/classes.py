"""Classes, interfaces, enums and records."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import UnsupportedError
from sapflow.features.translate.rules.declared import CONSTRUCTOR, Declared
from sapflow.features.translate.rules.nodes import child, children, descendants, text_of
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_csharp import records
from sapflow.features.translate.to_csharp.bridges import base_name, bridges, relisted_interfaces
from sapflow.features.translate.to_csharp.constructors import constructor, hidden_fields, implied_constructor
from sapflow.features.translate.to_csharp.creation import constructor_call, enum_instance
from sapflow.features.translate.to_csharp.fields import deferred, field_declaration, member_at, static_constructor
from sapflow.features.translate.to_csharp.generics import where_clauses, with_bounds
from sapflow.features.translate.to_csharp.hierarchy import all_members
from sapflow.features.translate.to_csharp.invocations import arguments_of
from sapflow.features.translate.to_csharp.java_types import simple_name
from sapflow.features.translate.to_csharp.methods import declared_parameters, method
from sapflow.features.translate.to_csharp.reader import supertype_nodes
from sapflow.features.translate.to_csharp.scopes import is_anonymous, is_local
from sapflow.features.translate.to_csharp.spelling import has_companion, own_parameters, type_arguments
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import (
    CONSTRUCTORS,
    FIELDS,
    TYPE_DECLARATIONS,
    body_of,
    is_variable_use,
    members_of,
    modifiers_of,
    name_of,
)


def _is_static(state: State, owner: Declared, node: Node) -> bool:
    if nested := state.reader.scopes.declared_by.get(node):
        return "inner" not in nested.modifiers
    return "static" in modifiers_of(node) or (node.type in FIELDS and owner.kind == "interface")


def _member(state: State, owner: Declared, node: Node, late: list[Node]) -> str:
    if node.type in FIELDS:
        return field_declaration(state, owner, node, late)
    if node.type == "enum_constant":
        name, value = state.naming.escaped(name_of(node)), enum_instance(state, node, owner)
        return f"public static readonly {state.naming.type(owner)} {name} = {value.text};"
    member = member_at(owner, node)
    if node.type in CONSTRUCTORS:
        return constructor(
            state,
            member,
            node,
            [
                each
                for each in late
                if each.type == "block" or (each.type == "variable_declarator" and not member_at(owner, each).is_static)
            ],
        )
    return "" if member in state.naming.auto_properties(owner) else method(state, member, node)


def _guarded_member(state: State, owner: Declared, node: Node, late: list[Node]) -> str:
    if node.type in TYPE_DECLARATIONS:
        return type_declaration(state, node)
    if node.type in ("block", "static_initializer"):
        return ""
    # A selected accessor brings the property that stands in its field's place.
    merged = (
        state.naming.auto_properties(owner).get(member_at(owner, each))
        for each in children(node, "variable_declarator")
    )
    accessors = [each.node for auto in merged if auto for each in (auto.getter, auto.setter) if each and each.node]
    with state.naming_within(node):
        texts = (
            state.guarded(each, "member", partial(_member, state, owner, node, late)) for each in (node, *accessors)
        )
        return next(filter(None, texts), "")


def _made_up(state: State, owner: Declared, make: Callable[[], list[str]]) -> list[str]:
    """Members that have no node of their own. If they cannot be made, the gap shows the type's name."""
    try:
        return make()
    except UnsupportedError as error:
        return [
            marks.gap(owner.nodes[0].child_by_field_name("name") or owner.nodes[0].children[0], "member", str(error))
        ]


def _leading_members(state: State, owner: Declared, late: list[Node], passed: list[Type]) -> list[str]:
    members = [
        "\n".join(f"private readonly {state.spelled(each.type)} {each.text};" for each in hidden_fields(state, owner))
    ]
    if owner.kind == "record":
        return records.record_state(state, owner)
    if owner.kind != "interface" and not any(each.node for each in owner.members.get(CONSTRUCTOR, ())):
        members.append(implied_constructor(state, owner, late, passed))
    return members


def _trailing_members(state: State, owner: Declared) -> list[str]:
    return [*(records.record_methods(state, owner) if owner.kind == "record" else ()), *bridges(state, owner)]


def _members(state: State, owner: Declared, passed: list[Type]) -> Iterator[tuple[str, bool]]:
    """Those of the companion or of the type itself, each with whether it may stand right under another like it."""
    late, static_late = deferred(state, owner, is_static=False), deferred(state, owner, is_static=True)
    is_companion = state.place.is_in_companion
    if not is_companion:
        yield from (
            (each, False) for each in _made_up(state, owner, partial(_leading_members, state, owner, late, passed))
        )
    for node in members_of(owner.nodes[0]):
        if not has_companion(owner) or _is_static(state, owner, node) == is_companion:
            yield _guarded_member(state, owner, node, [*late, *static_late]), node.type in (*FIELDS, "enum_constant")
            yield from _hoisted(state, owner)
    yield static_constructor(state, owner, static_late), False
    yield from _hoisted(state, owner)
    if not is_companion:
        yield from ((each, False) for each in _made_up(state, owner, partial(_trailing_members, state, owner)))


def _hoisted(state: State, owner: Declared) -> list[tuple[str, bool]]:
    return [(state.hoisted.pop(each), False) for each in list(state.hoisted) if each.outer is owner]


def _body(state: State, owner: Declared, passed: list[Type], gaps: list[str]) -> str:
    members = [
        ("", False),
        *((each, False) for each in gaps),
        *(each for each in _members(state, owner, passed) if each[0]),
    ]
    lines = [
        f"\n{text}" if before and not (is_close and was_close) else text
        for (before, was_close), (text, is_close) in pairwise(members)
    ]
    text = state.block("", lines)
    return text if state.place.is_in_companion else marks.placed(body_of(owner.nodes[0]) or owner.nodes[0], text)


def _bases(state: State, owner: Declared) -> tuple[str, list[str]]:
    """The list of base types, and gaps for those that cannot be named."""
    names, gaps = [], []
    kinds = sorted([*owner.supertypes, *relisted_interfaces(state, owner)], key=lambda each: each.name != "Enum")
    written = dict(zip(owner.supertypes, supertype_nodes(owner.nodes[0]), strict=False))
    with state.at(owner=owner.outer, is_in_companion="inner" not in owner.modifiers):
        for kind in dict.fromkeys(kinds):
            try:
                names.append(base_name(state, kind))
            except UnsupportedError as error:
                gaps.append(marks.gap(written.get(kind, owner.nodes[0].children[0]), "member", str(error)))
    listed = ", ".join(filter(None, names))
    return f" : {listed}" if listed else "", gaps


def _visibility(state: State, owner: Declared) -> str:
    is_nested_in_interface = owner.outer and owner.outer.kind == "interface"
    return (
        "private"
        if is_anonymous(owner)
        else "public"
        if state.hierarchy.is_public(owner) or is_nested_in_interface
        else "internal"
    )


def _keywords(state: State, owner: Declared) -> str:
    if owner.kind == "interface":
        return "interface"
    if owner.kind == "record":
        return "sealed record" if records.is_csharp_record(owner) else "sealed class"
    if owner.kind == "enum" and owner.name in state.hierarchy.extended:
        is_abstract = any("abstract" in each.modifiers for each in all_members(owner)) or any(
            each.startswith("public abstract") for each in bridges(state, owner)
        )
        return "abstract class" if is_abstract else "class"
    is_sealed = "final" in owner.modifiers or owner.kind == "enum" or is_anonymous(owner)
    return "abstract class" if "abstract" in owner.modifiers else "sealed class" if is_sealed else "class"


def _native_enum(state: State, owner: Declared) -> str:
    constants = (marks.placed(each, f"{state.naming.escaped(name_of(each))},") for each in members_of(owner.nodes[0]))
    body = marks.placed(body_of(owner.nodes[0]) or owner.nodes[0], state.block("", constants))
    return f"{_visibility(state, owner)} enum {state.naming.type(owner)}\n{body}"


def _delegate(state: State, owner: Declared) -> str:
    (member,) = all_members(owner)
    member.parameters = tuple(each._replace(type=state.reader.erased(each.type)) for each in member.parameters or ())
    name = state.naming.type(owner) + type_arguments(state, owner.parameters)
    signature = f"{state.spelled(member.type)} {name}({', '.join(declared_parameters(state, member))})"
    return f"{_visibility(state, owner)} delegate {signature}{where_clauses(state, owner.parameters)};"


def _original_name(state: State, owner: Declared) -> str:
    """Java prints the names of classes, those around an exception's too."""
    name = simple_name(owner.type)
    is_renamed = name != state.naming.type(owner) and owner.kind == "class" and not is_anonymous(owner)
    if is_renamed and state.mentions(r"getClass|\.class\b|extends \w*Exception"):
        return f'[{marks.imported("System.ComponentModel", "DisplayName")}("{name}")]\n'
    return ""


def _declaration(state: State, owner: Declared, passed: list[Type]) -> str:
    if owner.nodes[0].type == "annotation_type_declaration":
        raise UnsupportedError("annotation types have no translation")
    with state.inside(owner), with_bounds(state, state.reader.bounds(owner.nodes[0])):
        if state.reader.is_native_enum(owner.type):
            return _native_enum(state, owner)
        if state.hierarchy.is_delegate(owner):
            return _delegate(state, owner)
        name, variables = state.naming.type(owner), own_parameters(owner)
        head = f"{_original_name(state, owner)}{_visibility(state, owner)} {_keywords(state, owner)} "
        head += name + type_arguments(state, variables)
        if owner.kind == "record" and records.is_positional(state, owner):
            with state.at(owner=owner.outer, is_in_companion=True):
                head += records.positional_parameters(state, owner)
        bases, gaps = _bases(state, owner)
        text = f"{head}{bases}{where_clauses(state, variables)}\n{_body(state, owner, passed, gaps)}"
        if not has_companion(owner):
            return text
        with state.at(is_in_companion=True):
            return f"{text}\n\n{_visibility(state, owner)} static class {name}\n{_body(state, owner, [], [])}"


def type_declaration(state: State, node: Node) -> str:
    return state.guarded(node, "type", partial(_declaration, state, state.reader.scopes.declared_by[node], []))


def hoist(state: State, declared: Declared) -> None:
    node = declared.nodes[0]
    if declared.kind == "class" and is_local(declared):
        used = {text_of(each) for each in descendants(body_of(node) or node) if is_variable_use(each)}
        own = {
            name
            for name in used
            if any(each.member.parameters is None for each in state.project.members(declared.type, name))
        }
        state.captured[declared] = {
            name: code._replace(constant=None) for name, code in state.variables.items() if name in used - own
        }
    above = state.hierarchy.superclass(declared) if is_anonymous(declared) and child(node, "argument_list") else None
    passed = [each.type_alone(state) for each in arguments_of(node)] if above else []
    if above and state.project.declared(above):
        call = constructor_call(state, above, arguments_of(node))
        passed = (
            [each.type for each in call.arguments]
            if call.is_loose
            else [each.type.substituted(call.bindings) for each in call.member.parameters or ()]
        )
    text = _declaration(state, declared, passed)
    state.hoisted[declared] = text if is_anonymous(declared) else marks.placed(node, text)

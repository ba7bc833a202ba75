"""Fields, and the initializers that C# must run in a constructor instead."""

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.declared import Declared, Member
from sapflow.features.translate.rules.nodes import child, children, descendants, field, text_of
from sapflow.features.translate.to_csharp.hierarchy import all_members, is_method
from sapflow.features.translate.to_csharp.java_types import simple_name
from sapflow.features.translate.to_csharp.methods import access
from sapflow.features.translate.to_csharp.naming import AutoProperty
from sapflow.features.translate.to_csharp.references import constant_of
from sapflow.features.translate.to_csharp.scopes import is_anonymous, outward
from sapflow.features.translate.to_csharp.spelling import has_companion, static_holder
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import (
    CONSTRUCTORS,
    FIELDS,
    is_variable_use,
    members_of,
    modifiers_of,
    name_of,
)
from sapflow.features.translate.to_csharp.variables import assignment_of, initial_text


def member_at(owner: Declared, node: Node) -> Member:
    return next(each for each in all_members(owner) if each.node == node)


def _needs_instance(state: State, owner: Declared, value: Node) -> bool:
    for node in (value, *descendants(value)):
        is_bare_call = node.type == "method_invocation" and not node.child_by_field_name("object")
        if node.type in ("this", "super"):
            return True
        if is_bare_call or is_variable_use(node):
            name = name_of(node)
            found = [each for holder in outward(owner) for each in state.project.members(holder.type, name)]
            if name in state.captured.get(owner, ()) or any(
                not each.member.is_static and is_method(each.member) == is_bare_call for each in found
            ):
                return True
        if node.type == "object_creation_expression":
            made = state.reader.scopes.declared_by.get(node) or state.project.declared(
                state.reader.written(node.child_by_field_name("type") or node)
            )
            if made and state.hierarchy.needs_outer(made):
                return True
    return False


def _runs_code_before(state: State, owner: Declared) -> bool:
    """C# sets fields before a base class's constructor runs, which shows if that calls or counts anything."""
    return any(
        each.type in ("method_invocation", "update_expression")
        for above in state.hierarchy.lineage(owner)[1:]
        if not above.is_library
        for node in members_of(above.nodes[0])
        if node.type in ("constructor_declaration", "block", "field_declaration") and "static" not in modifiers_of(node)
        for each in descendants(node)
    )


def _runs_own_code(state: State, node: Node) -> bool:
    if node.type == "object_creation_expression":
        made = state.project.declared(state.reader.written(field(node, "type")))
        constructors = filter(None, (each.node for each in made.members.get("new", ()))) if made else ()
        return any(each.type == "method_invocation" for body in constructors for each in descendants(body))
    if node.type != "method_invocation":
        return False
    holder = node.child_by_field_name("object")
    names = {simple_name(each.type) for each in state.reader.declaring.get(name_of(node), ())}
    return holder is None or text_of(holder) in names


def _has_static_effects(state: State, owner: Declared) -> bool:
    """Whether it may show when its static fields are set."""
    members = members_of(owner.nodes[0])
    if owner.kind == "enum" and any(each.type in CONSTRUCTORS and "print" in text_of(each) for each in members):
        return True
    return "print" in state.code and any(
        _runs_own_code(state, each)
        for node in members
        if node.type in FIELDS and "static" in modifiers_of(node)
        for each in descendants(node, ("lambda_expression", "class_body"))
    )


def _base_to_initialize(state: State, owner: Declared) -> Declared | None:
    """Java initializes a class's bases before it, and C# only when they are used."""
    bases = (each for each in state.hierarchy.lineage(owner)[1:] if each.kind == "class" and not each.is_library)
    return next(
        (
            each
            for each in bases
            if not is_anonymous(owner)
            and (_has_static_effects(state, each) or child(field(each.nodes[0], "body"), "static_initializer"))
        ),
        None,
    )


def deferred(state: State, owner: Declared, is_static: bool) -> list[Node]:
    """The initializer blocks and declarators that go into a constructor: the first that must, and all after it."""
    found: list[Node] = []
    is_late = bool(_base_to_initialize(state, owner)) if is_static else _runs_code_before(state, owner)
    for node in members_of(owner.nodes[0]):
        if node.type == ("static_initializer" if is_static else "block"):
            found.append(node)
        elif node.type in FIELDS and ("static" in modifiers_of(node) or owner.kind == "interface") == is_static:
            for each in children(node, "variable_declarator"):
                value = each.child_by_field_name("value")
                if (
                    value
                    and constant_of(state, member_at(owner, each)) is None
                    and (found or is_late or (not is_static and _needs_instance(state, owner, value)))
                ):
                    found.append(each)
    return found


def deferred_statement(state: State, owner: Declared, node: Node) -> str:
    def assignment() -> str:
        member = member_at(owner, node)
        value = state.value(node.child_by_field_name("value") or node, member.type)
        return f"{'' if member.is_static else 'this.'}{state.naming.member(member)} = {value.text};"

    with (
        state.inside(owner),
        state.at(
            is_in_companion=node.type == "static_initializer"
            or (node.type != "block" and member_at(owner, node).is_static)
        ),
        state.naming_within(node),
    ):
        if node.type == "variable_declarator":
            return state.guarded(node, "statement", assignment)
        return state.statement(children(node)[-1] if node.type == "static_initializer" else node)


def _accessors(state: State, auto: AutoProperty) -> str:
    if auto.setter:
        return "{ get; set; }"
    if "final" in auto.field.modifiers:
        return "{ get; }"
    own = access(state, auto.field)
    return "{ get; set; }" if own == _property_access(state, auto) else f"{{ get; {own} set; }}"


def _property_access(state: State, auto: AutoProperty) -> str:
    own = access(state, auto.getter)
    return access(state, auto.field) if own == "private" else own


def _declarator(state: State, member: Member, node: Node, is_deferred: bool) -> str:
    spelled, value = state.spelled(member.type), None if is_deferred else node.child_by_field_name("value")
    initial = assignment_of(initial_text(state.value(value, member.type), member.type, spelled)) if value else ""
    name = f"{spelled} {state.naming.member(member)}"
    if auto := state.naming.auto_properties(member.owner).get(member):
        text = f"{_property_access(state, auto)} {name} {_accessors(state, auto)}{initial}{';' * bool(initial)}"
        for each in filter(None, (auto.setter, auto.getter)):
            text = marks.placed(each.node or node, text)
        return text
    if constant_of(state, member) is not None:
        return f"{access(state, member)} const {name}{initial};"
    is_volatile = "volatile" in member.modifiers and member.type.name not in ("long", "double", "Nullable")
    words = [
        access(state, member),
        *["static"] * member.is_static,
        *["readonly"] * ("final" in member.modifiers),
        *["volatile"] * is_volatile,
    ]
    return f"{' '.join(words)} {name}{initial};"


def field_declaration(state: State, owner: Declared, node: Node, late: list[Node]) -> str:
    declarators = children(node, "variable_declarator")
    return "\n".join(_declarator(state, member_at(owner, each), each, each in late) for each in declarators)


def static_constructor(state: State, owner: Declared, late: list[Node]) -> str:
    """Its presence also makes C# set the static fields when Java would."""
    base, is_elsewhere = _base_to_initialize(state, owner), has_companion(owner) != state.place.is_in_companion
    if is_elsewhere or not (late or base or _has_static_effects(state, owner)):
        return ""
    lines = [deferred_statement(state, owner, each) for each in late]
    if base:
        runtime = marks.imported("System.Runtime.CompilerServices", "RuntimeHelpers")
        lines.insert(0, f"{runtime}.RunClassConstructor(typeof({static_holder(state, base)}).TypeHandle);")
    return state.block(f"static {state.naming.type(owner)}()", lines)

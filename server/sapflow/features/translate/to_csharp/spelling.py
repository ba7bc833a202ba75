"""How a type is written in C#."""

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import UnsupportedError
from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.templates import filled, library_type
from sapflow.features.translate.rules.types import FUNCTION, NULL, UNKNOWN, VOID, Type
from sapflow.features.translate.to_csharp.hierarchy import all_members
from sapflow.features.translate.to_csharp.java_types import BOX_OF, is_nullable, present, simple_name
from sapflow.features.translate.to_csharp.naming import namespace_of
from sapflow.features.translate.to_csharp.scopes import outward
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import TYPE_DECLARATIONS, members_of, modifiers_of


def is_standard(kind: Type) -> bool:
    """Whether it belongs to Java's own library."""
    return (
        not kind.is_variable
        and kind != UNKNOWN
        and (":" not in kind.name or kind.name.startswith(("java:", "java.", "javax.")))
    )


def spelled(state: State, kind: Type) -> str:
    kind = kind.bound
    if kind in (UNKNOWN, NULL):
        return "object"
    if kind == VOID or kind.is_variable:
        return state.naming.escaped(simple_name(kind)) if kind.is_variable else "void"
    if kind.is_array:
        return f"{spelled(state, kind.arguments[0])}[]"
    if is_nullable(kind):
        return spelled(state, present(kind)) + "?" * state.reader.is_value(present(kind))
    if kind.name == FUNCTION:
        return _delegate(state, kind)
    if is_standard(kind):
        return library_type(state, BOX_OF.get(kind, kind))
    if declared := state.project.declared(kind):
        return _user_type(state, declared, state.reader.completed(kind).arguments)
    package, _, name = kind.name.partition(":")
    return marks.imported(namespace_of(package), name) + type_arguments(state, kind.arguments)


def type_arguments(state: State, arguments: tuple[Type, ...]) -> str:
    return f"<{', '.join(spelled(state, each) for each in arguments)}>" if arguments else ""


def _delegate(state: State, function: Type) -> str:
    name, arguments = (
        ("Action", function.arguments[:-1]) if function.arguments[-1] == VOID else ("Func", function.arguments)
    )
    return marks.imported("System", name) + type_arguments(state, arguments)


def from_trait(state: State, kind: Type, name: str) -> str | None:
    template = state.reader.trait(kind, name)
    code = filled(state, template, state.project.bindings(kind)) if template else None
    return code.text if code else None


def has_companion(declared: Declared) -> bool:
    """Java shares a generic type's static members among all its instantiations, so they go into a plain class."""
    return bool(own_parameters(declared)) and any(
        each.type in ("static_initializer", "constant_declaration")
        or "static" in modifiers_of(each)
        or (each.type in TYPE_DECLARATIONS and (declared.kind == "interface" or each.type != "class_declaration"))
        for each in members_of(declared.nodes[0])
    )


def own_parameters(declared: Declared) -> tuple[Type, ...]:
    """Those that it does not have from the class around it."""
    return declared.parameters[
        len(declared.outer.parameters) if declared.outer and "inner" in declared.modifiers else 0 :
    ]


def _holders(state: State) -> list[tuple[Declared, bool]]:
    """The C# classes around the current place, each with whether it is a companion."""
    holders, is_companion = [], state.place.is_in_companion
    for each in outward(state.place.owner):
        holders.append((each, is_companion and has_companion(each)))
        is_companion = "inner" not in each.modifiers
    return holders


def sees_statics(state: State, owner: Declared) -> bool:
    """Whether a static member or a nested type of `owner` can be named without it."""
    for holder, is_companion in _holders(state):
        if holder is owner:
            return is_companion or not has_companion(owner)
        if (
            owner.kind != "interface"
            and owner in state.hierarchy.lineage(holder)
            and not (has_companion(owner) or is_companion)
        ):
            return True
    return False


def static_holder(state: State, declared: Declared) -> str:
    """The class through which its static members are reached."""
    name = _user_type(state, declared, () if has_companion(declared) else declared.parameters)
    return _in_full(state, declared) if _is_hidden(state, declared, marks.plain(name).partition(".")[0]) else name


def _is_hidden(state: State, declared: Declared, name: str) -> bool:
    """In an expression a member hides a type of its name, unless it is of that type."""
    members = (
        member
        for holder in outward(state.place.owner)
        for above in state.hierarchy.lineage(holder)
        if not above.is_library
        for member in all_members(above)
        if name.lower() in member.name.lower().replace("_", "") and state.naming.member(member) == name
    )
    return any(
        each.type != declared.type or (each.parameters is not None and not state.naming.is_property(each))
        for each in members
    )


def _in_full(state: State, declared: Declared) -> str:
    names = [state.naming.type(each) for each in outward(declared)]
    return "global::" + ".".join(filter(None, (namespace_of(declared.namespace), *reversed(names))))


def _user_type(state: State, declared: Declared, arguments: tuple[Type, ...]) -> str:
    if declared.nodes[0].type == "annotation_type_declaration":
        raise UnsupportedError("annotation types have no translation")
    borrowed = len(declared.parameters) - len(own_parameters(declared))
    name, outer = state.naming.type(declared), declared.outer
    own = type_arguments(state, arguments[borrowed:])
    if outer is None:
        return marks.imported(namespace_of(declared.namespace), name) + own
    if "inner" in declared.modifiers and outer.parameters:
        is_visible = (outer, False) in _holders(state) and arguments[:borrowed] == outer.parameters
        return name + own if is_visible else f"{_user_type(state, outer, arguments[:borrowed])}.{name}{own}"
    if sees_statics(state, outer):
        return name + own
    return f"{_user_type(state, outer, () if has_companion(outer) else outer.parameters)}.{name}{own}"


def is_exact(state: State, kind: Type) -> bool:
    """Whether C# gives every expression of this type just this type, and so infers it rightly."""
    if kind.is_array:
        return is_exact(state, kind.arguments[0])
    declared = state.project.declared(kind)
    if not declared:
        return not is_nullable(kind)
    if declared.is_library:
        return state.reader.is_value(kind) or "exact" in declared.traits
    return declared.kind != "interface" and declared.name not in state.hierarchy.extended

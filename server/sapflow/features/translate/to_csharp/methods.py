"""Methods and properties."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import Member
from sapflow.features.translate.rules.nodes import children, field
from sapflow.features.translate.rules.types import VOID
from sapflow.features.translate.to_csharp.generics import (
    captures,
    method_bounds,
    parameter_types,
    where_clauses,
    with_bounds,
)
from sapflow.features.translate.to_csharp.scopes import outward
from sapflow.features.translate.to_csharp.spelling import has_companion, static_holder, type_arguments
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import only_statement


def _is_used_outside(member: Member) -> bool:
    """Java lets all classes inside one top-level class use each other's private members."""
    *_, top = outward(member.owner)
    whole, own = top.nodes[0], member.owner.nodes[0]
    text, name = whole.text or b"", own.child_by_field_name("name") if member.name == "new" else None
    outside = text[: own.start_byte - whole.start_byte] + text[own.end_byte - whole.start_byte :]
    return ((name.text or b"") if name else member.name.encode()) in outside


def access(state: State, member: Member) -> str:
    """An override has the access of the method that it overrides."""
    above = [each.member for each in state.hierarchy.overridden(member)]
    if library := next((each for each in above if each.owner.is_library and "declared" in each.forms), None):
        return library.forms.get("access", ["public"])[0]
    classes = [each for each in above if each.owner.kind != "interface" and not each.owner.is_library]
    modifiers = (classes[-1] if classes else member).modifiers
    if "private" in modifiers:
        return "internal" if has_companion(member.owner) or _is_used_outside(member) else "private"
    return "public" if "public" in modifiers else "protected internal" if "protected" in modifiers else "internal"


def _overrides(state: State, member: Member) -> bool:
    """In C#'s sense, in which a method that only implements an interface does not."""
    above = [each.member for each in state.hierarchy.overridden(member)]
    extends_library = any(
        each.is_library and each.kind == "class" and each.name not in ("Object", "Enum")
        for each in state.hierarchy.lineage(member.owner)
    )
    if (
        extends_library
        and any(each.owner.is_library for each in above)
        and not any("declared" in each.forms for each in above)
    ):
        raise UnsupportedError(f"the library's `{member.name}` cannot be overridden in C#")
    if any(each.owner.kind != "interface" and "implements" not in each.forms for each in above):
        return True
    superclass = state.hierarchy.superclass(member.owner)
    parent = state.project.declared(superclass) if superclass else None
    if not above:
        return (
            bool(superclass)
            and "@Override" in member.modifiers
            and not all(map(state.project.declared, state.project.ancestors(superclass or VOID)))
        )
    # An abstract class has been given an abstract method for each that it leaves to its subclasses.
    inherited = state.hierarchy.lineage(parent) if parent and not parent.is_library else []
    return any(each.owner in inherited and ("abstract" in each.modifiers or "abstract" in each.forms) for each in above)


def _modifiers(state: State, member: Member) -> list[str]:
    if member.owner.kind == "interface":
        hides = any(not each.member.owner.is_library for each in state.hierarchy.overridden(member))
        is_shared = member.is_static and has_companion(member.owner)
        own = ["public"] if is_shared else ["private"] * ("private" in member.modifiers)
        return [*own, *["static"] * member.is_static, *["new"] * hides]
    if member.is_static:
        return [access(state, member), "static"]
    if _overrides(state, member):
        return [access(state, member), *["abstract"] * ("abstract" in member.modifiers), "override"]
    if "abstract" in member.modifiers:
        return [access(state, member), "abstract"]
    return [access(state, member), *["virtual"] * any(state.hierarchy.overriders(member))]


def declared_parameters(state: State, member: Member) -> list[str]:
    """Brings them into scope."""
    pairs = zip(member.parameters or (), parameter_types(member), strict=True)
    names = [(state.declare(each.name, kind), kind) for each, kind in pairs]
    texts = [f"{state.spelled(kind)} {name}" for name, kind in names]
    return [*texts[:-1], f"params {texts[-1]}"] if member.is_variadic else texts


def body_block(state: State, body: Node, before: Sequence[str] = (), after: Sequence[str] = ()) -> str:
    statements = [each for each in children(body) if each.type != "explicit_constructor_invocation"]
    return marks.placed(body, state.block("", [*before, *map(state.statement, statements), *after]))


def _property(state: State, member: Member, head: str, node: Node) -> str:
    if not (body := node.child_by_field_name("body")):
        return f"{head} {{ get; }}"
    if result := only_statement(node, "return_statement"):
        return f"{head} => {state.value(result, member.type).text};"
    return state.block(head, [f"get\n{body_block(state, body)}"])


def _synchronized(state: State, member: Member, body: str) -> str:
    monitor = Code(f"typeof({static_holder(state, member.owner)})" if member.is_static else "this")
    return state.block("", [f"lock ({monitor.text})\n{body}"])


def _is_called_through_super(state: State, member: Member) -> bool:
    pattern = re.compile(rf"\bsuper\s*(?:\.|::)\s*{re.escape(member.name)}\b")
    return "default" in member.modifiers and any(map(pattern.search, state.reader.code.values()))


def method(state: State, member: Member, node: Node) -> str:
    if "native" in member.modifiers:
        raise UnsupportedError("native methods have no translation")
    with with_bounds(state, method_bounds(state, member)), state.at(result=member.type):
        modifiers, name = _modifiers(state, member), state.naming.member(member)
        head = " ".join((*modifiers, state.spelled(member.type), name))
        if state.naming.is_property(member):
            return _property(state, member, head, node)
        variables = (*member.type_parameters, *(each.variable for each in captures(member)))
        tail = f"{type_arguments(state, variables)}({', '.join(declared_parameters(state, member))})"
        tail += "" if "override" in modifiers else where_clauses(state, variables)
        head += tail
        if _is_called_through_super(state, member):
            passed = ", ".join(state.variables[each.name].text for each in member.parameters or ())
            apart = state.naming.default_body(member)
            head += f" => {apart}{type_arguments(state, variables)}({passed});\n\n"
            head += f"sealed {state.spelled(member.type)} {apart}{tail}"
        if not node.child_by_field_name("body"):
            return f"{head};"
        body = body_block(state, field(node, "body"))
        return f"{head}\n{_synchronized(state, member, body) if 'synchronized' in member.modifiers else body}"

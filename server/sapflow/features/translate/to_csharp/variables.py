"""Declarations of local variables."""

import re

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.nodes import children, enclosing, field, text_of
from sapflow.features.translate.rules.types import EXTENDS, FUNCTION, NULL, SUPER, UNKNOWN, Type
from sapflow.features.translate.to_csharp.java_types import BOX_OF, STRING, is_nullable, nullable, present
from sapflow.features.translate.to_csharp.reader import with_dimensions
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.switches import needs_statements, switch_expression, switch_into
from sapflow.features.translate.to_csharp.syntax import is_assigned, modifiers_of, name_of

_SCOPES = ("block", "constructor_body", "switch_block", "for_statement", "program")


def written_type(state: State, declaration: Node, declarator: Node) -> Type:
    """UNKNOWN for `var`."""
    written = field(declaration, "type")
    return UNKNOWN if text_of(written) == "var" else state.reader.stored(written, declarator)


def fitted(state: State, declaration: Node, kind: Type, given: Type, is_changed: bool) -> Type:
    """The type for a variable that starts as a `given`: nullable only if need be, and with no wildcards to guess."""
    if kind == UNKNOWN:
        return state.reader.as_variable(given) if is_changed else given
    if state.reader.is_value(present(kind)) and kind not in BOX_OF:
        view = state.project.view_as(present(given), present(kind).name)
        inner = view if view and view.is_complete else present(kind)
        may_be_null = is_nullable(given) or given in (NULL, UNKNOWN) or (is_changed and is_nullable(kind))
        return nullable(inner) if may_be_null else inner
    written = with_dimensions(state.reader.written(field(declaration, "type")), None)
    is_vague = any(each.name in (EXTENDS, SUPER, UNKNOWN.name) for each in written.parts())
    view = state.project.view_as(given, kind.name) if is_vague and not is_changed else None
    return view if view and view.is_complete else kind


def initial_text(code: Code, kind: Type, spelled: str) -> str:
    """An array's items need no `new` after its declared type."""
    head = f"new {spelled}"
    return (
        code.text.removeprefix(head).removeprefix(" ")
        if kind.is_array and re.match(rf"{re.escape(head)}\s\{{", code.text) and code.text.endswith("}")
        else code.text
    )


def assignment_of(text: str) -> str:
    return f" ={text}" if text.startswith("\n") else f" = {text}"


def _makes_box(code: Code, value: Node) -> bool:
    is_value_of = value.type == "method_invocation" and name_of(value) == "valueOf"
    return code.type in BOX_OF or (is_value_of and code.type in BOX_OF.values())


def _declarator(state: State, declaration: Node, node: Node) -> tuple[str, str]:
    """Its type, and the rest."""
    scope, value = enclosing(node, _SCOPES) or node, node.child_by_field_name("value")
    kind = written_type(state, declaration, node)
    name = state.declare_local(field(node, "name"), kind, scope)
    if value is None:
        return state.spelled(kind), name
    code, is_changed = state.expression(value, kind), is_assigned(name_of(node), scope)
    kind = fitted(state, declaration, kind, code.type, is_changed)
    state.declare_local(field(node, "name"), kind, scope)
    if not is_changed and kind not in BOX_OF and _makes_box(code, value):
        state.boxed_apart.add(name)
    code = state.converted(code, kind)
    if kind == STRING and not is_changed and (code.constant is not None or code.text in state.never_null):
        state.never_null.add(name)
    if kind == UNKNOWN or kind.name == FUNCTION:
        return "var", f"{name} = {code.text}"
    spelled = state.spelled(kind)
    if "final" in modifiers_of(declaration) and code.constant is not None and kind in (*BOX_OF, STRING):
        state.variables[name_of(node)] = state.variables[name_of(node)]._replace(constant=code.constant)
        return f"const {spelled}", f"{name} = {code.text}"
    is_evident = value.type == "object_creation_expression" and code.text.startswith(f"new {spelled}(")
    return "var" if is_evident and len(
        children(declaration, "variable_declarator")
    ) == 1 else spelled, name + assignment_of(initial_text(code, kind, spelled))


def _from_switch(state: State, declaration: Node, node: Node) -> str:
    value, kind = field(node, "value"), written_type(state, declaration, node)
    kind = switch_expression(state, value, UNKNOWN).type if kind == UNKNOWN else kind
    name = state.declare_local(field(node, "name"), kind, enclosing(node, _SCOPES) or node)
    return f"{state.spelled(kind)} {name};\n" + switch_into(
        state, value, lambda each: f"{name} = {state.value(each, kind).text};", returns=False
    )


def declarations(state: State, node: Node) -> list[str]:
    """Variables of one type stay together."""
    declarators, previous = children(node, "variable_declarator"), ""
    lines: list[str] = []
    try:
        for each in declarators:
            kind, rest = _declarator(state, node, each)
            if marks.plain(kind) == previous:
                lines[-1] += f", {rest}"
            else:
                lines.append(f"{kind} {rest}")
            previous = marks.plain(kind)
    except UnsupportedError:
        for each in declarators:
            state.declare_local(field(each, "name"), written_type(state, node, each), enclosing(each, _SCOPES) or each)
        raise
    return lines


def local_variable_declaration(state: State, node: Node) -> str:
    first, *others = children(node, "variable_declarator")
    value = first.child_by_field_name("value")
    if value and not others and needs_statements(value):
        return _from_switch(state, node, first)
    return "\n".join(f"{each};" for each in declarations(state, node))

"""Constructors, with the outer instance and the variables that an inner or local class is given."""

from collections.abc import Sequence

from tree_sitter import Node

from sapflow.features.translate.rules.calls import Argument
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import Declared, Member
from sapflow.features.translate.rules.nodes import child, field
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_csharp.creation import constructor_call, hidden_arguments
from sapflow.features.translate.to_csharp.fields import deferred_statement
from sapflow.features.translate.to_csharp.invocations import arguments_of, passed_text
from sapflow.features.translate.to_csharp.library_calls import library_code
from sapflow.features.translate.to_csharp.methods import access, body_block, declared_parameters
from sapflow.features.translate.to_csharp.overloads import clash_suffix
from sapflow.features.translate.to_csharp.records import component_assignments
from sapflow.features.translate.to_csharp.references import OUTER
from sapflow.features.translate.to_csharp.scopes import is_anonymous
from sapflow.features.translate.to_csharp.state import State


def hidden_fields(state: State, owner: Declared) -> list[Code]:
    outer = [Code(OUTER, owner.outer.type)] if owner.outer and state.hierarchy.needs_outer(owner) else []
    return [*outer, *state.captured.get(owner, {}).values()]


def _chained(state: State, owner: Declared, kind: Type | None, arguments: Sequence[Argument]) -> str:
    """The call of another constructor, of this class or its base."""
    declared = state.project.declared(kind) if kind else None
    if not (kind and declared):
        listed = ", ".join(each.code(state).text for each in arguments)
    elif declared.is_library:
        text = library_code(state, constructor_call(state, kind, arguments), "inherited").text
        listed = text[text.index("(") + 1 : -1]
    else:
        hidden = (
            [each.text for each in hidden_fields(state, owner)]
            if declared is owner
            else hidden_arguments(state, declared, Code(OUTER))
        )
        listed = ", ".join((*hidden, *passed_text(state, constructor_call(state, kind, arguments))))
    return f" : this({listed})" if declared is owner else f" : base({listed})" if listed else ""


def _start(state: State, owner: Declared, late: Sequence[Node]) -> list[str]:
    stored = [f"this.{each.text} = {each.text};" for each in hidden_fields(state, owner)]
    return [*stored, *(deferred_statement(state, owner, each) for each in late)]


def _head(state: State, owner: Declared, visibility: str, parameters: Sequence[str]) -> str:
    hidden = [f"{state.spelled(each.type)} {each.text}" for each in hidden_fields(state, owner)]
    return f"{visibility} {state.naming.type(owner)}({', '.join((*hidden, *parameters))})"


def constructor(state: State, member: Member, node: Node, late: Sequence[Node]) -> str:
    if member.type_parameters:
        raise UnsupportedError("C# has no generic constructors")
    if clash_suffix(state.reader, member):
        raise UnsupportedError("in C# another constructor has the same parameter types")
    owner, body = member.owner, field(node, "body")
    call = child(body, "explicit_constructor_invocation")
    delegates = bool(call and field(call, "constructor").type == "this")
    with state.scope():
        visibility = (
            "private" if owner.kind == "enum" else "public" if owner.kind == "record" else access(state, member)
        )
        head = _head(state, owner, visibility, declared_parameters(state, member))
        head += _chained(
            state,
            owner,
            owner.type if delegates else state.hierarchy.superclass(owner),
            arguments_of(call) if call else [],
        )
        after = component_assignments(state, owner) if node.type == "compact_constructor_declaration" else []
        return f"{head}\n{body_block(state, body, [] if delegates else _start(state, owner, late), after)}"


def implied_constructor(state: State, owner: Declared, late: Sequence[Node], passed: Sequence[Type]) -> str:
    """For a class that declares none. An anonymous class hands arguments of the `passed` types on to its base."""
    parameters = [Code(f"argument{index + 1}", kind, is_pure=True) for index, kind in enumerate(passed)]
    chained = _chained(state, owner, state.hierarchy.superclass(owner), [Argument(each) for each in parameters])
    if not (lines := _start(state, owner, late)) and not chained:
        return ""
    visibility = "private" if owner.kind == "enum" and not is_anonymous(owner) else "public"
    return state.block(
        _head(state, owner, visibility, [f"{state.spelled(each.type)} {each.text}" for each in parameters]) + chained,
        lines,
    )

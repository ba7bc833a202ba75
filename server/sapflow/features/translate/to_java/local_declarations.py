"""Declarations of local variables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.nodes import children, field
from sapflow.features.translate.rules.types import FUNCTION, UNKNOWN, Type
from sapflow.features.translate.to_java.conversions import stored
from sapflow.features.translate.to_java.creation import CREATIONS, Creation, creation_of, initialization
from sapflow.features.translate.to_java.kinds import Present, kept
from sapflow.features.translate.to_java.lambdas import natural_type
from sapflow.features.translate.to_java.places import place_of
from sapflow.features.translate.to_java.spelling import default_value, java_type, needs_default
from sapflow.features.translate.to_java.steps import finished
from sapflow.features.translate.to_java.syntax import after, last, modifiers_of, name_of
from sapflow.features.translate.to_java.variables import declare, is_stable, saved

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def without_array_type(code: Code, spelled: str) -> Code:
    """A declaration needs only the braces."""
    is_literal_array = code.text.startswith(f"new {spelled} {{") and code.text.endswith("}")
    return code._replace(text=code.text.removeprefix(f"new {spelled} ")) if is_literal_array else code


def initial_value(context: JavaContext, node: Node, kind: Type, is_split: bool = True) -> Creation:
    """With `is_split`, an object initializer is left to be applied to the variable itself."""
    if is_split and node.type in CREATIONS:
        given = node.child_by_field_name("type")
        if not given or kind in (UNKNOWN, context.type(given)):
            return creation_of(context, node, kind)
    return Creation(context.expression(node, kind))


def _inferred(code: Code) -> Type:
    return natural_type(code.type) if code.type.name == FUNCTION else kept(code.type)


def local_variable(
    context: JavaContext, declaration: Node, declarator: Node, is_split: bool = True
) -> tuple[Type, list[str]]:
    """Its type, and the statements that declare it."""
    name, value, kind = field(declarator, "name"), after(declarator, "="), context.type(field(declaration, "type"))
    # It is in scope in its own initializer, and stays so if that becomes a gap.
    outer = dict(context.java_locals.maps[0])
    slot = declare(context, name, kind)
    if not value:
        is_struct = needs_default(context, kind) and context.usage.declared[name].has_written_field
        return kind, [f"{slot.initialized(context, default_value(context, kind) if is_struct else None)};"]
    code, entries = initial_value(context, value, kind, is_split)
    kind = _inferred(code) if kind == UNKNOWN else kind
    context.java_locals.maps[0] = {
        **{key: it for key, it in context.java_locals.maps[0].items() if key != slot.name},
        **outer,
    }
    slot = declare(context, name, kind, shape=Present if isinstance(code, Present) else Code)
    is_constant = bool(declaration.parent and "const" in modifiers_of(declaration.parent))
    if is_constant:
        context.variables[name_of(name)] = slot.code._replace(constant=code.constant)
    if slot.is_reference:
        code = context.converted(code, kind)
    else:
        code = stored(context, code, kind)
        code = without_array_type(code, java_type(context, kind)) if kind.is_array and kind.is_complete else code
    return kind, [
        f"{'final ' * is_constant}{slot.initialized(context, code)};",
        *initialization(context, slot.code, entries),
    ]


def _alias(context: JavaContext, declarator: Node) -> str:
    """A `ref` local stands for its variable, whose receiver and indices are fixed now."""
    steps: list[str] = []
    place = place_of(
        context,
        last(last(declarator)),
        steps,
        lambda code: code if is_stable(context, code) or code.is_type else saved(context, code, steps),
    )
    if not place.variable:
        raise UnsupportedError("a `ref` local is translated only for a variable, a field or an array's element")
    context.variables[name_of(declarator)] = place.variable
    return "\n".join(map(finished, steps))


def local_declaration(context: JavaContext, node: Node) -> str:
    declaration = children(node, "variable_declaration")[0]
    declarators = children(declaration, "variable_declarator")
    if field(declaration, "type").type == "ref_type":
        return "\n".join(_alias(context, each) for each in declarators)
    return "\n".join(finished(line) for each in declarators for line in local_variable(context, declaration, each)[1])

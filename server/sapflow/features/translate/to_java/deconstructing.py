"""Assignments that take a value apart, or declare their variable."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.nodes import child, field
from sapflow.features.translate.rules.types import NULL, TUPLE, UNKNOWN, VOID
from sapflow.features.translate.to_java.access import Target, member_value
from sapflow.features.translate.to_java.conversions import content_of, element_of
from sapflow.features.translate.to_java.kinds import applied, kept, typed
from sapflow.features.translate.to_java.member_reader import parameter_names
from sapflow.features.translate.to_java.naming import camel
from sapflow.features.translate.to_java.places import Place, fitted, place_of
from sapflow.features.translate.to_java.steps import sequenced
from sapflow.features.translate.to_java.syntax import last, name_of, subnodes
from sapflow.features.translate.to_java.variables import hoisted, new_reference, repeatable, saved

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def is_discard(context: JavaContext, node: Node) -> bool:
    is_named = node.type in ("identifier", "discard", "declaration_expression") and name_of(node) == "_"
    return is_named and (node.type != "identifier" or "_" not in context.variables)


def targets_of(node: Node) -> list[Node] | None:
    """The parts of what is deconstructed into, or None for a single variable."""
    if node.type == "tuple_expression":
        return [last(each) for each in subnodes(node)]
    listed = (
        node if node.type == "parenthesized_variable_designation" else child(node, "parenthesized_variable_designation")
    )
    return subnodes(listed) if listed else None


def assignment_of(context: JavaContext, target: Node, value: Code) -> list[str]:
    steps: list[str] = []
    if is_discard(context, target):
        return steps
    if targets := targets_of(target):
        pairs = zip(targets, deconstructed(context, value, len(targets), steps), strict=True)
        return steps + [step for each in pairs for step in assignment_of(context, *each)]
    is_declared = target.type == "declaration_expression"
    if is_declared or (target.parent and target.parent.type == "parenthesized_variable_designation"):
        given = context.type(field(target, "type")) if is_declared else UNKNOWN
        kind = given if given != UNKNOWN else kept(value.type)
        name = field(target, "name") if is_declared else target
        return [f"{hoisted(context, name, context.converted(value, kind), kind)};"]
    place = place_of(context, target, steps)
    return [*steps, f"{place.write(fitted(context, place, value)).text};"]


def deconstructed(context: JavaContext, value: Code, size: int, steps: list[str]) -> list[Code]:
    value = content_of(repeatable(context, value, steps))
    if value.type.name == TUPLE:
        return [element_of(value, index) for index in range(size)]
    methods = (each for each in context.members(value.type, "Deconstruct") if len(each.member.parameters or ()) == size)
    if found := next(methods, None):
        kinds = [each.type.substituted(found.bindings) for each in found.member.parameters or ()]
        parts = [new_reference(context, "part", each, steps) for each in kinds]
        steps.append(f"{applied(value, context.names.method(found.member), VOID, *parts).text};")
        return [
            typed(part._replace(text=f"{part.text}.value"), kind, is_boxed=True)
            for part, kind in zip(parts, kinds, strict=True)
        ]
    declared = context.types.user_type(value.type)
    names = context.types.trait(value.type, "parts").split()
    if declared and declared.is_record and declared.primary:
        names = list(map(name_of, parameter_names(declared.primary.node)))
    if len(names) != size:
        raise UnsupportedError(f"deconstructing a `{value.type}` has no translation")
    return [member_value(context, Target(value, each)) for each in names]


def _is_existing(context: JavaContext, left: Node, target: Node) -> bool:
    is_variable = left.type == "tuple_expression" and target.type == "identifier" and not is_discard(context, target)
    return is_variable or target.type.endswith("access_expression")


def _listed_values(context: JavaContext, right: Node, places: Sequence[Place | None], steps: list[str]) -> list[Code]:
    pairs = zip(subnodes(right), places, strict=True)
    values = [context.expression(last(each), place.type if place else UNKNOWN) for each, place in pairs]
    are_pure = all(each.is_pure for each in values)
    targets = {place.variable.text for place in places if place and place.variable}

    def is_safe(index: int, code: Code) -> bool:
        """Whether no earlier store can change it."""
        is_untouched = code.text in context.java_locals and code.text not in targets
        return code.constant is not None or code.type == NULL or (are_pure and (not index or is_untouched))

    return [
        each if not any(places) or is_safe(index, each) else saved(context, each, steps)
        for index, each in enumerate(values)
    ]


def deconstruction(context: JavaContext, left: Node, right: Node) -> Code:
    """All values are read before any is stored, and so are the receivers and indices of the targets."""
    targets, steps = targets_of(left) or [], list[str]()
    written = {
        camel(name_of(each)) for each in targets if each.type == "identifier" and _is_existing(context, left, each)
    }

    def keep(code: Code) -> Code:
        return saved(context, code, steps) if not code.is_pure or written & set(re.findall(r"\w+", code.text)) else code

    places = [place_of(context, each, steps, keep) if _is_existing(context, left, each) else None for each in targets]
    if right.type == "tuple_expression":
        values = _listed_values(context, right, places, steps)
    else:
        values = deconstructed(context, keep(context.expression(right)), len(targets), steps)
    for target, place, value in zip(targets, places, values, strict=True):
        steps += (
            [f"{place.write(fitted(context, place, value)).text};"] if place else assignment_of(context, target, value)
        )
    return sequenced(steps, Code("", VOID))

"""Creates objects, with their initializers, and copies of records."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Argument, Call, described_call, resolve
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import CONSTRUCTOR, INDEXER
from sapflow.features.translate.rules.nodes import child, children, field
from sapflow.features.translate.rules.types import FUNCTION, NULL, UNKNOWN, Type
from sapflow.features.translate.to_java.access import Target, member_value
from sapflow.features.translate.to_java.casts import cast
from sapflow.features.translate.to_java.invocation import as_argument, call_of, read_arguments
from sapflow.features.translate.to_java.kinds import Present, applied, called, is_foreign, underlying
from sapflow.features.translate.to_java.library_members import library_use
from sapflow.features.translate.to_java.model import UserMember, UserType
from sapflow.features.translate.to_java.passing import Passing
from sapflow.features.translate.to_java.places import Place, element_place, fitted, named_place
from sapflow.features.translate.to_java.shapes import state_of
from sapflow.features.translate.to_java.spelling import (
    class_literal,
    created,
    default_value,
    type_arguments,
    with_diamond,
)
from sapflow.features.translate.to_java.steps import sequenced
from sapflow.features.translate.to_java.syntax import last, name_of, subnodes
from sapflow.features.translate.to_java.variables import discarded, repeatable, saved

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


CREATIONS = ("object_creation_expression", "implicit_object_creation_expression")


class Creation(NamedTuple):
    code: Code
    # The entries of its initializer that are still to be applied.
    entries: Sequence[Node] = ()


def _is_shrunk(context: JavaContext, node: Node) -> bool:
    """Whether a new collection may have entries removed. Unless it goes to a variable, any removal counts."""
    holder, shrunk = node.parent, context.shapes.shrunk_collections
    if holder and holder.type == "assignment_expression":
        holder = field(holder, "left")
    is_named = holder and holder.type in (
        "identifier",
        "member_access_expression",
        "property_declaration",
        "variable_declarator",
    )
    is_nested = (
        holder and holder.parent and holder.parent.parent and holder.parent.parent.type == "assignment_expression"
    )
    if not shrunk or not (holder and is_named) or is_nested:
        return bool(shrunk)
    return name_of(holder) in shrunk or context.shapes.shrinks_aliases


def constructor_call(context: JavaContext, kind: Type, arguments: Sequence[Argument]) -> Call | None:
    """None if the type declares no constructor for them, and does not need to."""
    call = resolve(context, context.project.members(kind, CONSTRUCTOR), arguments)
    if (
        not call
        and (arguments or not (context.types.user_type(kind) or context.types.is_value_type(kind)))
        and not is_foreign(kind)
    ):
        for each in arguments:
            if each.arity is None:
                each.code(context)
        raise UnsupportedError(f"{described_call(context, f'new {kind}', arguments)} has no translation")
    return call


def _constructed(context: JavaContext, node: Node, kind: Type, contents: Code | None = None) -> Code:
    arguments = read_arguments(context, child(node, "argument_list"))
    if context.types.category(kind) == "delegate":
        return cast(context, arguments[0].code(context, kind), kind)
    if kind.is_variable:
        return called(marks.helper("instanceOf"), [class_literal(context, kind)], kind)
    if not (call := constructor_call(context, kind, arguments)):
        is_default = context.types.is_value_type(kind)
        return (
            default_value(context, kind)
            if is_default
            else created(context, kind, [each.code(context) for each in arguments])
        )
    if isinstance(call.member, UserMember):
        passing = Passing(context, call, call.member)
        return passing.around(created(context, kind, passing.arguments))
    use = "shrunk" if "shrunk" in call.member.forms and _is_shrunk(context, node) else "value"
    return library_use(context, call, "filled" if contents else use, contents)


def listed(context: JavaContext, elements: Sequence[Code], kind: Type) -> Code:
    """A fixed list. `List.of` refuses null, and both would take a lone array for the elements."""
    is_safe = context.types.is_value_type(kind) or all(
        isinstance(each, Present) or each.text.startswith("new ") for each in elements
    )
    holder, method = ("List", "of") if is_safe else ("Arrays", "asList")
    is_ambiguous = len(elements) < 2 and (kind.is_array or not elements or elements[0].type == NULL)
    if is_ambiguous and elements and not is_safe:
        holder, method = "Collections", "singletonList"
    witness = (
        type_arguments(context, [kind]) if is_ambiguous or any(each.type.name == FUNCTION for each in elements) else ""
    )
    return called(f"{marks.imported('java.util', holder)}.{witness}{method}", elements, Type("IList", (kind,)))


def _filled_at_once(context: JavaContext, node: Node, kind: Type, entries: Sequence[Node]) -> Code | None:
    """A collection whose table has the form `filled` takes its elements as an argument."""
    forms = [each.member.forms for each in context.project.members(kind, CONSTRUCTOR) if "filled" in each.member.forms]
    is_listed = all(each.type not in ("assignment_expression", "initializer_expression") for each in entries)
    if (
        not (forms and is_listed)
        or subnodes(child(node, "argument_list"))
        or ("shrunk" in forms[0] and _is_shrunk(context, node))
    ):
        return None
    element = kind.arguments[0]
    elements = [context.converted(context.expression(each, element), element) for each in entries]
    with suppress(UnsupportedError):
        return _constructed(context, node, kind, listed(context, elements, element))
    return None


def creation_of(context: JavaContext, node: Node, expected: Type) -> Creation:
    given = node.child_by_field_name("type")
    kind = context.type(given) if given else underlying(expected)
    if kind == UNKNOWN:
        raise UnsupportedError("the type of `new()` cannot be worked out")
    entries = subnodes(child(node, "initializer_expression"))
    if entries and (collection := _filled_at_once(context, node, kind, entries)):
        return Creation(collection)
    code, declared = _constructed(context, node, kind), context.types.user_type(kind)
    if entries and declared and context.shapes.is_java_record(declared):
        changes = {name_of(field(each, "left")): field(each, "right") for each in entries}
        return Creation(_rebuilt(context, code, declared, changes))
    return Creation(code, entries)


def _store(context: JavaContext, place: Place, value: Node) -> str:
    return discarded(context, place.write(fitted(context, place, context.expression(value, place.type))))


def _entry(context: JavaContext, target: Code, entry: Node) -> list[str]:
    if entry.type != "assignment_expression":
        values = subnodes(entry) if entry.type == "initializer_expression" else [entry]
        arguments = [as_argument(context, each) for each in values]
        is_keyed = len(values) == 2 and values[0].type.endswith("_literal") and not context.types.user_type(target.type)
        if is_keyed and context.members(target.type, INDEXER):
            return [_store(context, element_place(context, target, arguments[:1]), values[1])]
        return [discarded(context, call_of(context, Target(target, "Add"), arguments, "statement"))]
    left, right = field(entry, "left"), field(entry, "right")
    if left.type == "identifier":
        place = named_place(context, Target(target, name_of(left)))
    else:
        place = element_place(context, target, read_arguments(context, left))
    if right.type == "initializer_expression":
        return initialization(context, place.read(), subnodes(right))
    return [_store(context, place, right)]


def initialization(context: JavaContext, target: Code, entries: Sequence[Node]) -> list[str]:
    return [line for each in entries for line in _entry(context, target, each)]


def object_creation(context: JavaContext, node: Node, expected: Type) -> Code:
    code, entries = creation_of(context, node, expected)
    if not entries:
        return code
    steps: list[str] = []
    target = saved(context, with_diamond(code), steps)
    return sequenced([*steps, *initialization(context, target, entries)], target)


def _rebuilt(context: JavaContext, original: Code, declared: UserType, changes: Mapping[str, Node]) -> Code:
    """A Java record with some components changed."""
    steps: list[str] = []
    original, components = repeatable(context, original, steps), state_of(declared)
    bindings = context.project.bindings(original.type)
    kinds = {each.name: each.type.substituted(bindings) for each in components}
    if not kinds.keys() >= changes.keys():
        raise UnsupportedError(f"it sets a property of `{declared.simple_name}` that is not positional")
    values = {
        name: context.converted(context.expression(node, kinds[name]), kinds[name]) for name, node in changes.items()
    }
    if list(values) != [each for each in kinds if each in values]:
        values = {name: repeatable(context, code, steps) for name, code in values.items()}
    arguments = [values.get(name) or member_value(context, Target(original, name)) for name in kinds]
    return sequenced(steps, created(context, original.type, arguments))


def with_expression(context: JavaContext, node: Node, _: Type) -> Code:
    original = context.expression(subnodes(node)[0])
    changes = {name_of(subnodes(each)[0]): last(each) for each in children(node, "with_initializer")}
    declared = context.types.user_type(original.type)
    if not declared:
        raise UnsupportedError(f"`with` on a `{original.type}` has no translation")
    if context.shapes.is_java_record(declared):
        return _rebuilt(context, original, declared, changes)
    steps: list[str] = []
    copy = saved(context, applied(original, "copy", original.type), steps, "copy")
    for name, value in changes.items():
        steps.append(_store(context, named_place(context, Target(copy, name)), value))
    return sequenced(steps, copy)

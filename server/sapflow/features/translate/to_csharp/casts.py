"""Casts and `instanceof`, where Java forgets type arguments and C# does not."""

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.nodes import children, enclosing, field
from sapflow.features.translate.rules.templates import with_references
from sapflow.features.translate.rules.types import EXTENDS, FUNCTION, NULL, SUPER, UNKNOWN, Type
from sapflow.features.translate.to_csharp.conversions import by_trait, cast, cast_through_object, number_as, unboxed
from sapflow.features.translate.to_csharp.java_types import BOOLEAN, BOX_OF, OBJECT, present, primitive
from sapflow.features.translate.to_csharp.scopes import outward
from sapflow.features.translate.to_csharp.spelling import from_trait
from sapflow.features.translate.to_csharp.state import State

_BLOCKS = ("block", "constructor_body", "switch_block", "lambda_expression", "class_body", "program")


def narrowed(state: State, written: Type, actual: Type) -> Type:
    """Fills wildcards and raw arguments from what is known of the value, or else from the class that the code is in."""
    declared = state.project.declared(written)
    if not declared or written.is_array:
        return state.reader.erased(written)
    view = state.project.view_as(declared.type, present(actual).name)
    known = dict(zip(view.arguments, present(actual).arguments, strict=False)) if view else {}
    if not known and declared in outward(state.place.owner):
        known = {each: each for each in declared.parameters}
    pairs = zip(declared.parameters, written.arguments, strict=False)
    arguments = (known.get(name, each) if each.name in (EXTENDS, SUPER, UNKNOWN.name) else each for name, each in pairs)
    return state.reader.erased(Type(written.name, tuple(arguments)))


def _check_arguments_known(state: State, written: Type, kind: Type, actual: Type) -> None:
    declared = state.project.declared(kind)
    is_guessed = any(old != new and new == OBJECT for old, new in zip(written.arguments, kind.arguments, strict=False))
    if declared and not declared.is_library and is_guessed and OBJECT not in actual.arguments:
        raise UnsupportedError(
            f"C# needs the type arguments of `{kind.name.rpartition(':')[2]}` here, and they are not known"
        )


def cast_expression(state: State, node: Node, expected: Type) -> Code:
    written = state.reader.written(field(node, "type"))
    code = state.expression(field(node, "value"), UNKNOWN if written in BOX_OF else state.reader.erased(written))
    if written in BOX_OF:
        return (
            number_as(state, unboxed(state, code), written)
            if primitive(code.type)
            else cast_through_object(state, code, written)
            if code.type.is_variable
            else cast(state, code, written)
        )
    kind = narrowed(state, written, code.type)
    _check_arguments_known(state, written, kind, code.type)
    if primitive(kind) and primitive(kind) == primitive(code.type):
        return code if code.type not in BOX_OF else code._replace(type=kind)
    kind = state.reader.as_variable(kind) if not state.reader.is_value(expected) else kind
    if code.type == kind:
        return code
    if code.type == NULL or code.type.name == FUNCTION:
        return state.converted(code, kind) if kind.is_variable else cast(state, code, kind)
    if state.project.view_as(code.type, kind.name) == kind:
        return cast(state, state.converted(code, kind), kind)
    if (
        kind.name == code.type.name
        and state.project.function_type(kind)
        and (adapted := state.converted(code, kind)) != code
    ):
        return adapted
    is_unrelated = kind.is_variable or code.type.is_variable or (bool(kind.arguments) and kind.name == code.type.name)
    return by_trait(state, code, kind, "cast") or (cast_through_object if is_unrelated else cast)(state, code, kind)


def pattern_variable(state: State, name: Node, kind: Type) -> str:
    return state.declare_local(name, kind, enclosing(name, _BLOCKS) or name)


def instanceof_expression(state: State, node: Node, _: Type) -> Code:
    if node.child_by_field_name("pattern"):
        raise UnsupportedError("record patterns are newer than Java 17")
    code, written = state.expression(field(node, "left")), state.reader.written(field(node, "right"))
    kind, name = narrowed(state, written, code.type), node.child_by_field_name("name")
    if test := state.reader.trait(kind, "tested"):
        result = (
            f", out {state.spelled(kind)} {pattern_variable(state, name, kind)}"
            if name
            else f", out {state.spelled(kind)} _"
        )
        if not state.project.view_as(kind, code.type.name) or not code.type.arguments:
            return Code(f"{with_references(test)}({code.text}{result})", BOOLEAN)
    if kind.name == "Comparable":
        raise UnsupportedError("C# cannot ask whether a value is `Comparable` without knowing to what")
    _check_arguments_known(state, written, kind, code.type)
    wider = from_trait(state, kind, "pattern")
    operand = code.within(Precedence.RELATION)
    if wider and name:
        return Code(
            f"{operand} is ({wider}) and {state.spelled(kind)} {pattern_variable(state, name, kind)}",
            BOOLEAN,
            Precedence.RELATION,
        )
    pattern = wider or state.spelled(kind) + (f" {pattern_variable(state, name, kind)}" if name else "")
    return Code(
        f"{operand} is {pattern}", BOOLEAN, Precedence.RELATION, code.is_pure and not children(node, "identifier")[1:]
    )

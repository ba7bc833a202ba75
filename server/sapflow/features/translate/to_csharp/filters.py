"""The filters and specials that the tables may use. docs/translation.md describes them."""

import re
from collections.abc import Callable

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.nodes import descendants, enclosing, field, text_of
from sapflow.features.translate.rules.templates import filled
from sapflow.features.translate.rules.types import UNKNOWN, Type
from sapflow.features.translate.to_csharp.conversions import exactly, helper_call, number_as
from sapflow.features.translate.to_csharp.java_types import (
    BITS,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    OBJECT,
    STRING,
    nullable,
    present,
    primitive,
)
from sapflow.features.translate.to_csharp.literals import escaped
from sapflow.features.translate.to_csharp.spelling import type_arguments
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.strings import printable, shown
from sapflow.features.translate.to_csharp.syntax import name_of

# In a collector's template, where the items go.
_ITEMS = "ITEMS"


def _named(state: State, code: Code) -> Code:
    return code._replace(text=state.spelled(code.type)) if code.is_type else code


def _only(test: Callable[[State, Type], object]) -> Callable[[State, Code], Code | None]:
    return lambda state, code: _named(state, code) if test(state, code.type) else None


def has_plain_equality(state: State, kind: Type) -> bool:
    """Whether C#'s `Equals` compares it as Java does."""
    kind = present(kind)
    declared = state.project.declared(kind)
    is_collection = any(state.hierarchy.extends(kind, each) for each in ("Collection", "Map", "Map.Entry", "Optional"))
    return not (
        kind in (OBJECT, UNKNOWN)
        or kind.is_variable
        or primitive(kind) in (FLOAT, DOUBLE)
        or (is_collection and declared and "equals" not in declared.members)
        or (is_collection and declared and declared.is_library)
    )


def _optional(state: State, code: Code) -> Code:
    return code._replace(text=state.spelled(present(code.type)).removesuffix("?") + "?")


def _as_nullable(state: State, code: Code) -> Code:
    return code._replace(text=state.spelled(nullable(code.type)))


def _separator(_: State, code: Code) -> Code | None:
    """A regular expression that is one plain character, as that character."""
    found = re.fullmatch(r"([^\\.$|()\[{^?*+])|\\(\W)", code.constant) if isinstance(code.constant, str) else None
    return (
        Code("'" + escaped(found[1] or found[2], "'") + "'", is_pure=True)
        if found and ord(found[0][-1]) <= 0xFFFF
        else None
    )


def _downstream(state: State, code: Code) -> Code:
    if _ITEMS not in code.text:
        raise UnsupportedError("only collectors that are written in place have a translation")
    name = state.unused_name("group", code.text)
    return Code(f"{name} => {code.text.replace(_ITEMS, name, 1)}", precedence=Precedence.ASSIGNMENT)


_FILTERS: dict[str, Callable[[State, Code], Code | None]] = {
    "shown": shown,
    "printable": printable,
    "nonempty": lambda _, code: code if code.constant else None,
    "separator": _separator,
    "operand": lambda _, code: code._replace(text=code.operand, precedence=Precedence.PRIMARY),
    "int": lambda state, code: exactly(state, code, INT),
    "long": lambda state, code: exactly(state, code, LONG),
    "double": lambda state, code: exactly(state, code, DOUBLE),
    "struct": _only(lambda state, kind: state.reader.is_value(kind)),
    "plain": _only(has_plain_equality),
    "integral": _only(lambda _, kind: primitive(kind) in BITS),
    "string": _only(lambda _, kind: kind == STRING),
    "native": _only(lambda state, kind: state.reader.is_native_enum(kind)),
    "own": _only(lambda state, kind: ":" in kind.name),
    "ordinary": lambda state, code: None if state.mentions("MIN_VALUE") else code,
    "optional": _optional,
    "nullable": _as_nullable,
    "key": _only(
        lambda state, kind: (
            has_plain_equality(state, kind) and (state.reader.is_value(kind) or not state.mentions(r"\bnull\b"))
        )
    ),
    "count": lambda state, code: number_as(state, code, INT) if primitive(code.type) == LONG else code,
    "console": lambda _, code: (
        code._replace(text=code.text.removesuffix(".Out")) if marks.plain(code.text) == "Console.Out" else code
    ),
    "omitted": lambda _, code: code._replace(text="", precedence=Precedence.PRIMARY),
    "downstream": _downstream,
}


def filtered(state: State, name: str, code: Code) -> Code | None:
    if name not in _FILTERS:
        raise UnsupportedError(f"a table uses the filter `{name}`, which does not exist")
    return _FILTERS[name](state, code)


def _collecting(collector: Code, items: Code, kind: Type) -> Code | None:
    text = collector.text.replace(_ITEMS, items.operand, 1)
    return collector._replace(text=text, type=kind) if _ITEMS in collector.text else None


def _collect(_: State, call: Call) -> Code | None:
    return _collecting(call.arguments[0], call.receiver, call.type) if call.receiver else None


def _initializer(state: State, call: Call) -> Code | None:
    """`new ArrayList<>(List.of(a, b))` as `new List<T> { a, b }`."""
    if not (items := state.listed.get(call.arguments[0].text)):
        return None
    return Code(
        f"new {state.spelled(call.type)} {{ {', '.join(each.within(Precedence.CONDITIONAL) for each in items)} }}",
        call.type,
    )


def _map_behind(name: str, place: Node) -> Node | None:
    """The map in whose `entrySet()` the variable `name` has its origin."""
    member = enclosing(place, ("method_declaration", "constructor_declaration")) or place
    for node in reversed([each for each in descendants(member) if each.start_byte < place.start_byte]):
        if node.type in ("variable_declarator", "enhanced_for_statement") and name_of(node) == name:
            origin = node.child_by_field_name("value")
        elif node.type == "lambda_expression" and text_of(field(node, "parameters")).strip("()") == name:
            origin = enclosing(node, ("method_invocation",))
        else:
            continue
        while origin and origin.type == "method_invocation":
            if name_of(origin) == "entrySet":
                return origin.child_by_field_name("object")
            origin = origin.child_by_field_name("object")
        return _map_behind(text_of(origin), node) if origin and origin.type == "identifier" else None
    return None


def _set_value(state: State, call: Call) -> Code | None:
    """C#'s entries are copies, so the map has to be told."""
    place = call.passed[0].argument.value
    if not isinstance(place, Node) or not call.receiver or not (holder := _map_behind(call.receiver.text, place)):
        return None
    owner = state.expression(holder)
    return (
        helper_call("SetValue", call.type, owner, Code(f"ref {call.receiver.text}"), *call.arguments)
        if owner.is_pure
        else None
    )


def _map_of(state: State, call: Call) -> Code:
    texts = [each.text for each in call.arguments]
    pairs = ", ".join(f"({key}, {value})" for key, value in zip(texts[::2], texts[1::2], strict=True))
    return Code(
        f"{marks.helper('MapOf')}{type_arguments(state, state.reader.settled(call.type).arguments)}({pairs})", call.type
    )


def _then_downstream(state: State, call: Call) -> Code | None:
    """The form `items` gives what the last argument, a collector, is to collect."""
    *others, collector = call.arguments
    items = filled(state, call.member.forms["items"][0], call.bindings, others)
    return _collecting(collector, items, call.type) if items else None


_SPECIALS = {
    "collect": _collect,
    "map_of": _map_of,
    "downstream": _then_downstream,
    "initializer": _initializer,
    "set_value": _set_value,
}


def special(state: State, name: str, call: Call) -> Code | None:
    if name not in _SPECIALS:
        raise UnsupportedError(f"a table uses `#{name}`, which does not exist")
    return _SPECIALS[name](state, call)

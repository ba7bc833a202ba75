"""Finds, by types, where a box that may be null is kept as a type argument or an element, and not unboxed."""

import re

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.nodes import enclosing, text_of
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_csharp.java_types import BOX_OF, is_nullable
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import name_of

_REFUSES_NULL = re.compile(r"comparing|thenComparing|compareTo|merge")
_HOLDER = re.compile(r"(\w+)\s*(?:\.|::)\s*(get|remove|poll|peek)(?:First|Last)?\b")
_GUARDS = {**dict.fromkeys(("get", "remove"), "containsKey|keySet"), **dict.fromkeys(("poll", "peek"), "isEmpty|size")}


def _is_present(state: State, code: Code, place: Node) -> bool:
    """Whether the method has made sure of the value, or nothing suggests that a variable is ever null."""
    around = enclosing(place, ("method_declaration", "constructor_declaration")) or place
    method = (around.text or b"")[: place.end_byte - around.start_byte].decode(errors="replace")
    if (name := marks.plain(code.text)).isidentifier():
        if re.search(rf"\b{name}\s*[!=]=\s*null\b", method):
            return True
        origins = " ".join(re.findall(rf"\b{name}\s*=[^=;][^;]*", method))
    else:
        origins = text_of(place)
    if holders := _HOLDER.findall(origins):
        return all(re.search(rf"\b{each}\s*\.\s*(?:{_GUARDS[call]})\(", method) for each, call in holders)
    return code.is_pure and not state.mentions(r"\bnull\b")


def check_room_for_null(state: State, code: Code, wanted: Type) -> None:
    """A trial translation notes the box, so that the real one has room. What no trial has seen is a gap."""
    if not (is_nullable(code.type) and wanted in BOX_OF.values() and state.open_nodes):
        return
    calls = (each for each in state.open_nodes[-2:] if each.type == "method_invocation")
    if (
        wanted.name in state.reader.nulls.arguments
        or any(_REFUSES_NULL.fullmatch(name_of(each)) for each in calls)
        or _is_present(state, code, state.open_nodes[-1])
    ):
        return
    if state.boxes_with_null is None:
        raise UnsupportedError(f"a value that may be null is stored where `{wanted}` has become a value type")
    state.boxes_with_null.add(wanted.name)

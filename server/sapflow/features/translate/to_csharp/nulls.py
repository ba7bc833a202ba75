"""Which types need room for null, where C# would use a value type.

Every file must agree on a type's spelling before any is translated, so this goes by the look of the text.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules.nodes import child, children, field, text_of
from sapflow.features.translate.to_csharp.syntax import members_of, modifiers_of, name_of

_REMARKS_AND_TEXT = re.compile(r'//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])+\'')
_ARGUMENTS = r"<(?:[^<>;(){}=]|<(?:[^<>;(){}=]|<[^<>;(){}=]*>)*>)*>"
_DECLARATION = re.compile(rf"\b([A-Z]\w*)\s*({_ARGUMENTS})?((?:\[\])*)\s+(\w+)\s*(?=[=;,():])")
_GENERIC_TYPE = re.compile(rf"\b(?:class|interface|record)\s+(\w+)\s*({_ARGUMENTS})")
_GENERIC_METHOD = re.compile(rf"[\s;{{}}]({_ARGUMENTS})\s+[\w.]+\s*(?:{_ARGUMENTS})?(?:\[\])*\s+(\w+)\s*\(")
_INSTANCE = re.compile(rf"\b(\w+)\s*({_ARGUMENTS})")
_MET = re.compile(r"(\w+)\s*(?:\([^()]*\))?\s*(?:[!=]=\s*null\b|=\s*(?:[^;=]*[?:]\s*)?null\b)|\bnull\s*[!=]=\s*(\w+)")
_MET_ELEMENT = re.compile(r"(\w+)(?:\[[^\]]*\])+\s*[!=]?=\s*null\b|(\w+)\s*=[^;=]*[{,(]\s*null\s*[,})]")
_STORED = re.compile(
    r"(\w+)\.(?:add|put|set|offer|push|fill)\w*\((?:[^;]*,\s*)?null\s*\)|(\w+)\s*=[^;=]*->[^;]*[>?:]\s*null\b"
)
_PASSED = re.compile(r"(\w+)\s*(?:<>)?\((?:[^;()]|\([^;()]*\))*?(?<![=\w] )(?<![=\w])null\s*[,)]")
_SIFTED = re.compile(r"::\s*(?:nonNull|isNull)\b|\b(\w+)\s*->\s*\1\s*[!=]=\s*null\b")
_LOOKED_UP = re.compile(r"\bnew\s+([A-Z]\w*)\s*\[\s*[^\]\s0]|Map<[^<>;]*,\s*(\w+)\s*>")
# What gives a null without saying so, and where the type of that null is written.
_SLOTS = [
    (re.compile(r"\bnew\s+(?:Object|Comparable)\s*\["), re.compile(r"\((\w+)(?:\[\])*\)")),
    (re.compile(r"\.(?:get|remove)\("), re.compile(r"Map<[^<>;]*,\s*(\w+)\s*>")),
    (re.compile(r"\.(?:poll|peek)\w*\("), re.compile(r"(?:Queue|Deque|LinkedList)<(\w+)>")),
]
BOXES = r"\b(?:Integer|Long|Short|Byte|Double|Float|Character|Boolean)\b"
_NEW_BOXES = re.compile(rf"(\w+)\s*=\s*new\s+({BOXES})\s*\[\s*[^\]\s0]")
_MAY_BE_NULL = r"\bnull\s*[;:)]|\.(?:poll|peek|floor|ceiling|higher|lower)\w*\("
_LOOKUP = r"|\.(?:get|remove|put)\("


class Nulls(NamedTuple):
    # Simple names of the types whose variables or results may be null.
    variables: set[str]
    # Those of the types that may be null as elements or type arguments.
    arguments: set[str]


def code_only(text: str) -> str:
    return _REMARKS_AND_TEXT.sub('""', text)


@lru_cache(maxsize=256)
def _names(pattern: re.Pattern[str], code: str) -> frozenset[str]:
    return frozenset(name for found in pattern.finditer(code) for name in found.groups() if name)


def _types_in(arguments: str) -> list[str]:
    return re.findall(r"\b[A-Z]\w*", arguments)


def _braced(code: str, start: int) -> str:
    """From `start` to the end of the block or declaration there."""
    depth = 0
    for mark in re.compile(r"[{};]").finditer(code, start):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth <= 0:
            return code[start : mark.end()]
    return code[start:]


def _nullable_declarations(code: str) -> Iterator[tuple[str, str]]:
    """The type and name of each."""
    met, given_null = _names(_MET, code), _names(_PASSED, code)
    result = re.compile(rf"return\b[^;]*?(?:{_MAY_BE_NULL}{_LOOKUP if 'Map<' in code else ''})")
    for found in _DECLARATION.finditer(code):
        kind, arguments, dimensions, name = found.groups()
        is_method = code.startswith("(", found.end())
        if not dimensions and (name in met or (is_method and result.search(_braced(code, found.end())))):
            yield kind, name
        if kind == "Optional" and arguments:
            yield from ((each, "") for each in _types_in(arguments) if len(each) <= 2)
    for name in given_null:
        for parameters in re.findall(
            rf"\b{name}\s*(?:{_ARGUMENTS})?\(([^()]*\w\s+\w+)\)\s*(?:\{{|throws|implements)", code
        ):
            yield from ((each[1], each[4]) for each in _DECLARATION.finditer(f"{parameters})"))


def _nullable_variables(code: str) -> set[str]:
    return {kind for kind, _ in _nullable_declarations(code)}


def _given_by_functions(code: str) -> Iterator[str]:
    """What a lambda gives becomes a type argument."""
    if _SIFTED.search(code):
        yield from re.findall(BOXES, code)
    for kind, name in _nullable_declarations(code):
        accessor = rf"(?:{name}|get{name[:1].upper()}{name[1:]})\b"
        if name and re.search(rf"::\s*{accessor}|->\s*(?:\w+\.{accessor}(?:\(\))?|{accessor}\([^()]*\))\s*[,;)]", code):
            yield kind


def _unfilled_arrays(code: str) -> Iterator[str]:
    for name, box in _NEW_BOXES.findall(code):
        loop = rf"for\s*\([^;]*=\s*0\s*;[^;]*;[^)]*\)\s*\{{?\s*{name}\[\w+\]\s*=[^=]"
        if not re.search(rf"{loop}|\.(?:fill|setAll|toArray)\(\s*{name}\b", code):
            yield box


def _nullable_elements(code: str) -> Iterator[str]:
    yield from _unfilled_arrays(code)
    yield from _given_by_functions(code)
    holders, met = _names(_MET_ELEMENT, code) | _names(_STORED, code), _names(_MET, code)
    holders |= {holder for name, holder in re.findall(r"(\w+)\s*:\s*(\w+)\s*\)", code) if name in met}
    for kind, arguments, dimensions, name in _DECLARATION.findall(code):
        if name in holders:
            yield from [kind] if dimensions else _types_in(arguments)[-1:]


def _generics_with_null(code: str, variables: set[str]) -> Iterator[tuple[str, bool]]:
    """The generic types and methods whose type parameters meet null, each with whether it is a type."""
    for found in _GENERIC_TYPE.finditer(code):
        if variables.intersection(_types_in(found[2])):
            yield found[1], True
    for found in _GENERIC_METHOD.finditer(code):
        if _nullable_variables(_braced(code, found.start(1)) + " Map<" * ("Map<" in code)) & {*_types_in(found[1])}:
            yield found[2], False


def _has_empty_slots(declaration: Node, unset: set[str]) -> bool:
    """Whether a field or an element whose type is one of its type parameters may be unset or missing."""
    names = {
        text_of(name)
        for each in children(child(declaration, "type_parameters"))
        for name in children(each, "type_identifier")
    }
    code = text_of(declaration) if names else ""
    return bool(names & unset) or any(use.search(code) and names & _names(kind, code) for use, kind in _SLOTS)


def find_nulls(codes: Iterable[str], declarations: Iterable[Node], known_arguments: Iterable[str]) -> Nulls:
    nulls, generic_types = Nulls(set(), set(known_arguments)), set()
    for declaration in declarations:
        nulls.variables.update(unset := set(_unset_field_types(declaration)))
        if _has_empty_slots(declaration, unset):
            generic_types.add(name_of(declaration))
    instances: list[tuple[str, str]] = []
    for code in codes:
        variables, elements = _nullable_variables(code), set(_nullable_elements(code))
        nulls.variables.update(variables, elements, _names(_LOOKED_UP, code))
        nulls.arguments.update(elements)
        instances += (own := _INSTANCE.findall(code))
        for name, is_type in _generics_with_null(code, variables | elements):
            if is_type:
                generic_types.add(name)
            else:
                nulls.arguments.update(each for _, arguments in own for each in _types_in(arguments))
                nulls.arguments.add("Integer")
    nulls.arguments.update(
        each for name, arguments in instances if name in generic_types for each in _types_in(arguments)
    )
    nulls.variables.update(nulls.arguments)
    return nulls


def _unset_field_types(declaration: Node) -> Iterator[str]:
    """Those of the fields that start as null, since neither they nor every constructor give them a value."""
    members = members_of(declaration)
    constructors = [text_of(each) for each in members if each.type == "constructor_declaration"]
    setting = [each for each in constructors if not re.search(r"\bthis\s*\(", each)] or [""]
    for node in members:
        if node.type == "field_declaration" and "final" not in modifiers_of(node):
            unset = (
                name_of(each) for each in children(node, "variable_declarator") if not each.child_by_field_name("value")
            )
            if any(not re.search(rf"\b{re.escape(name)}\s*=", each) for name in unset for each in setting):
                yield text_of(field(node, "type")).partition("<")[0].rpartition(".")[2]

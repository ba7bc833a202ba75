"""What a translation must preserve. Training pairs and the model's output pass the same check."""

from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from sapflow.encoding.placeholders import Token, copied_in_order
from sapflow.syntax.flow import Flow
from sapflow.syntax.leaves import walk
from sapflow.syntax.outline import Function

_CONTROL = frozenset(
    {"if", "else", "for", "while", "do", "switch", "case", "try", "catch", "finally", "return", "throw"}
    | {"break", "continue", "instanceof", "true", "false", "null", "->"}
    # Library calls with one counterpart. Without one of them, the code would still compile.
    | {"println", "print", "sort", "reverse", "fill", "ceil", "toLowerCase", "toUpperCase", "MAX_VALUE", "MIN_VALUE"}
)
_SAME_AS = {
    "foreach": "for",
    "is": "instanceof",
    "=>": "->",
    "WriteLine": "println",
    "Write": "print",
    "Sort": "sort",
    "Reverse": "reverse",
    "Fill": "fill",
    "Ceiling": "ceil",
    "ToLower": "toLowerCase",
    "ToUpper": "toUpperCase",
    "MaxValue": "MAX_VALUE",
    "MinValue": "MIN_VALUE",
}
_OPERATIONS = ("binary_expression", "unary_expression", "update_expression", "assignment_expression")
_GROUPINGS = ("binary_expression", "ternary_expression", "conditional_expression")
_WIDE_NUMBERS = frozenset({"long", "float", "double"})
_BLOCKS = ("block", "constructor_body")


class Invariants(NamedTuple):
    names_and_literals: tuple[str, ...]
    types: frozenset[str]
    operators_and_control_flow: tuple[str, ...]
    data_flow: tuple[tuple[int, ...], ...]


def _casts_a_group(cast: Node) -> bool:
    value = cast.named_children[-1]
    return value.type == "parenthesized_expression" and value.named_children[-1].type in _GROUPINGS


def invariants(function: Function, tokens: Sequence[Token], flow: Flow) -> Invariants:
    steps = []
    copied = {token.leaf.start for token in tokens if token.kind}
    kinds_above: list[str] = []
    for node, depth, leaf in walk(function):
        kinds_above[depth:] = [node.type]
        if leaf is None:
            if node.type in _BLOCKS:
                steps.append("{")
            elif node.type in _GROUPINGS or (node.type == "cast_expression" and _casts_a_group(node)):
                # Where each operation starts shows how parentheses group them.
                steps.append("(")
        elif leaf.start in copied:
            continue
        elif (text := _SAME_AS.get(leaf.text, leaf.text)) in _CONTROL or (
            not node.is_named and text != "=" and kinds_above[depth - 1].endswith(_OPERATIONS)
        ):
            steps.append(text)
    local = sorted((each for each in flow if each.is_local), key=lambda each: each.start)
    rank = {each.start: index for index, each in enumerate(local)}
    return Invariants(
        tuple(token.key for token in copied_in_order(tokens)),
        frozenset(token.key for token in tokens if token.kind == "type")
        | _WIDE_NUMBERS.intersection(token.key.lower() for token in tokens if not token.kind),
        tuple(steps),
        tuple(tuple(sorted(rank[flow[index].start] for index in each.definitions)) for each in local),
    )


def first_difference(original: Invariants, translated: Invariants) -> str | None:
    """The name, in words, of something that the translation changed."""
    changed = (name for name in Invariants._fields if getattr(original, name) != getattr(translated, name))
    return next((name.replace("_", " ") for name in changed), None)

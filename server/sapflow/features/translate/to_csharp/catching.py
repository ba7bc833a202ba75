"""Which failures a program may catch, so that they need Java's type and message."""

import re

from tree_sitter import Node

from sapflow.features.translate.rules.nodes import children, text_of
from sapflow.features.translate.to_csharp.scopes import lineage
from sapflow.features.translate.to_csharp.state import State

INDEX_ERRORS = re.compile(r"catch\s*\([^)]*OutOfBoundsException")
NULL_ERRORS = re.compile(r"catch\s*\([^)]*NullPointerException")
ANY_ERROR = re.compile(r"\b(?:Exception|RuntimeException|Throwable)\b")


def may_be_caught(state: State, by_name: re.Pattern[str], node: Node | None = None) -> bool:
    """By a clause anywhere in the file that names it, or a wide one around `node` or else the current place."""
    if "catch" not in state.code:
        return False
    clauses = (
        each
        for place in ([node] if node else state.open_nodes[-1:])
        for above in lineage(place)
        for each in children(above, "catch_clause")
        if place.end_byte <= each.start_byte
    )
    return bool(by_name.search(state.code)) or any(ANY_ERROR.search(text_of(children(each)[0])) for each in clauses)

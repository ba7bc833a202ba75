"""Java refuses a statement that cannot be reached, where C# only warns."""

from collections.abc import Sequence

from tree_sitter import Node

from sapflow.features.translate.rules.nodes import child, children, field, text_of
from sapflow.features.translate.to_java.switches import breaks_of
from sapflow.features.translate.to_java.syntax import has, last, subnodes

_JUMPS = frozenset("break_statement continue_statement goto_statement return_statement throw_statement".split())


def all_complete(nodes: Sequence[Node]) -> bool:
    is_reached = True
    for each in nodes:
        is_reached = (is_reached or each.type == "labeled_statement") and completes(each)
    return is_reached


def completes(node: Node) -> bool:
    """Whether the statement after it can be reached."""
    match node.type:
        case "block":
            return all_complete(subnodes(node))
        case "yield_statement":
            return not has(node, "break")
        case "if_statement":
            other = node.child_by_field_name("alternative")
            return not other or completes(field(node, "consequence")) or completes(other)
        case "while_statement" | "for_statement" | "do_statement":
            condition = node.child_by_field_name("condition")
            return bool(condition and text_of(condition) != "true") or any(breaks_of(node))
        case "switch_statement":
            sections = subnodes(field(node, "body"))
            return any(breaks_of(node)) or not any(has(each, "default") for each in sections)
        case "try_statement":
            blocks = [last(each) for each in children(node, "catch_clause")]
            final = child(node, "finally_clause")
            return any(map(completes, (field(node, "body"), *blocks))) and (not final or completes(last(final)))
        case "using_statement" | "lock_statement" | "checked_statement" | "labeled_statement":
            return completes(last(node))
    return node.type not in _JUMPS

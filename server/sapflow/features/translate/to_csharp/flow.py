"""Where control goes in Java statements."""

from tree_sitter import Node

from sapflow.features.translate.rules.nodes import child, children, descendants, enclosing, field, text_of
from sapflow.features.translate.to_csharp.syntax import LOOPS, TYPE_BODIES, unwrapped

JUMPS = ("return_statement", "throw_statement", "break_statement", "continue_statement", "yield_statement")
_APART = ("lambda_expression", *TYPE_BODIES)


def jumps_to(node: Node, kind: str, label: str) -> bool:
    return any(each.type == kind and text_of(child(each) or each) == label for each in descendants(node, _APART))


def _is_broken(node: Node) -> bool:
    breaks = (each for each in descendants(node, _APART) if each.type == "break_statement" and not child(each))
    return any(enclosing(each, (*LOOPS, "switch_expression")) == node for each in breaks)


def case_statements(case: Node) -> list[Node]:
    return [each for each in children(case) if each.type != "switch_label"]


def has_default(switch: Node) -> bool:
    labels = (label for case in children(field(switch, "body")) for label in children(case, "switch_label"))
    return any("default" in text_of(each).replace(",", " ").split() for each in labels)


def all_complete(statements: list[Node]) -> bool:
    return all(map(completes, statements))


def _switch_completes(node: Node) -> bool:
    cases = children(field(node, "body"))
    ends = cases if cases and cases[0].type == "switch_rule" else cases[-1:]
    return not has_default(node) or _is_broken(node) or any(all_complete(case_statements(each)) for each in ends)


def completes(node: Node) -> bool:
    """Whether the statement after it can be reached through it."""
    match node.type:
        case "block":
            return all_complete(children(node))
        case "if_statement":
            otherwise = node.child_by_field_name("alternative")
            return not otherwise or completes(field(node, "consequence")) or completes(otherwise)
        case "while_statement" | "for_statement" | "do_statement":
            test = node.child_by_field_name("condition")
            return bool(test and unwrapped(test).type != "true") or _is_broken(node)
        case "try_statement" | "try_with_resources_statement":
            return any(completes(field(each, "body")) for each in (node, *children(node, "catch_clause")))
        case "synchronized_statement":
            return completes(field(node, "body"))
        case "switch_expression":
            return _switch_completes(node)
    return node.type not in JUMPS


def leaves(block: Node) -> bool:
    """Whether a `return`, `break` or `continue` jumps out of `block`."""
    for each in descendants(block, _APART):
        target = (
            enclosing(each, (*LOOPS, "switch_expression"))
            if each.type in ("break_statement", "continue_statement")
            else None
        )
        if each.type == "return_statement" or (target and target.start_byte < block.start_byte):
            return True
    return False

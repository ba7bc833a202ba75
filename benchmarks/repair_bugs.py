"""Bugs for repair_quality.py. These rules share no code with those that the model was trained on."""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.syntax.text import Edit, Span

OPERATORS = {"==": "!=", "!=": "==", "&&": "||", "||": "&&", "+": "-", "-": "+", "*": "/", "/": "*", "<": ">", ">": "<"}
OPERATORS |= {"<=": ">=", ">=": "<=", "+=": "-=", "-=": "+=", "++": "--", "--": "++"}
BOUNDS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "0": "1", "1": "0"}
FAMILIES = [each.split() for each in ("== != < <= > >=", "+ - * / %", "&& ||", "& | ^", "<< >> >>>", "+= -= *= /=")]
OPERATIONS = ("binary_expression", "assignment_expression", "update_expression")


def nodes(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from nodes(child)


def spelled(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def wrong_variables(source: Source, function: Function, *, of_any_type: bool) -> Iterator[Edit]:
    """A read of a local variable or parameter becomes a read of another in scope."""
    declared = []
    for node in nodes(function.node):
        if node.type in ("formal_parameter", "variable_declarator", "enhanced_for_statement") and node.parent:
            holder = node.parent if node.type == "variable_declarator" else node
            scope = node if node.type == "enhanced_for_statement" else holder.parent
            scope = scope.parent if scope and scope.type == "formal_parameters" else scope
            first = (node.child_by_field_name("value") or node).end_byte
            name, kind = node.child_by_field_name("name"), holder.child_by_field_name("type")
            declared.append((spelled(name), spelled(kind), range(first, scope.end_byte if scope else first)))
    for access in source.flow(function):
        span = Span(function.span.start + access.start, function.span.start + access.end)
        visible = {name: kind for name, kind, scope in declared if span.start in scope}
        if access.is_local and access.reads and (name := source.text.string(span)) in visible:
            others = (each for each in visible if of_any_type or visible[each] == visible[name])
            yield from (Edit(span, other) for other in others if other != name)


def body_nodes(function: Function) -> Iterator[Node]:
    return nodes(function.node.child_by_field_name("body") or function.node)


def by_kind(found: Iterable[tuple[str, Edit]]) -> dict[str, list[Edit]]:
    kinds: dict[str, list[Edit]] = {}
    for kind, edit in found:
        kinds.setdefault(kind, []).append(edit)
    return kinds


def blind_changes(source: Source, function: Function) -> dict[str, list[Edit]]:
    """What a mutation tool does that knows no types, so many of these do not compile."""
    found = [("variable", edit) for edit in wrong_variables(source, function, of_any_type=True)]
    for node in body_nodes(function):
        span = Span(*node.byte_range)
        if node.parent and node.parent.type in OPERATIONS:
            family = next((each for each in FAMILIES if node.type in each), [])
            found += (("operator", Edit(span, other)) for other in family if other != node.type)
        if node.type == "decimal_integer_literal" and spelled(node).isdigit():
            found += (("number", Edit(span, str(abs(int(spelled(node)) + step)))) for step in (-1, 1))
    return by_kind(found)


def slips(source: Source, function: Function) -> dict[str, list[Edit]]:
    """What a person might write, which nearly always compiles."""
    found = [("variable", edit) for edit in wrong_variables(source, function, of_any_type=False)]
    for node in body_nodes(function):
        span, parent = Span(*node.byte_range), node.parent or node
        joins_text = node.type in ("+", "+=") and '"' in spelled(parent)
        if node.type in OPERATORS and parent.type in OPERATIONS and not joins_text:
            found.append(("operator", Edit(span, OPERATORS[node.type])))
        is_number = node.type == "decimal_integer_literal"
        if (is_number or (parent.type == "binary_expression" and not node.children)) and spelled(node) in BOUNDS:
            found.append(("bound", Edit(span, BOUNDS[spelled(node)])))
        if node.type == "binary_expression" and [spelled(each) for each in node.children[1:]] in (
            ["-", "1"],
            ["+", "1"],
        ):
            found.append(("bound", Edit(span, spelled(node.children[0]))))
        if node.type == "!":
            found.append(("negation", Edit(span, "")))
        if node.type in ("true", "false"):
            found.append(("boolean", Edit(span, "false" if node.type == "true" else "true")))
    return by_kind(found)

"""Questions about Java's syntax tree that need no types."""

import re

from tree_sitter import Node

from sapflow.features.translate.rules.nodes import child, children, descendants, text_of

TYPE_DECLARATIONS = {
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
}
FIELDS = ("field_declaration", "constant_declaration")
CONSTRUCTORS = ("constructor_declaration", "compact_constructor_declaration")
ANNOTATIONS = ("annotation", "marker_annotation")
TYPE_BODIES = ("class_body", "interface_body", "enum_body", "annotation_type_body")
LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")


def name_of(node: Node) -> str:
    named = child(node, "variable_declarator") if node.type == "spread_parameter" else node
    name = named and (named.child_by_field_name("name") or child(named, "identifier"))
    return text_of(name or node)


def modifiers_of(node: Node) -> frozenset[str]:
    """An annotation is among them as `@Name`."""
    listed = child(node, "modifiers")
    return frozenset(
        f"@{name_of(each)}" if each.type in ANNOTATIONS else each.type for each in (listed.children if listed else ())
    )


def body_of(declaration: Node) -> Node | None:
    return child(declaration, *TYPE_BODIES)


def members_of(declaration: Node) -> list[Node]:
    """An enum's constants come first."""
    listed = children(body_of(declaration))
    return [each for node in listed for each in (children(node) if node.type == "enum_body_declarations" else [node])]


def unwrapped(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = children(node)[0]
    return node


def words_in(node: Node) -> set[str]:
    return set(re.findall(r"\w+", text_of(node)))


def is_variable_use(node: Node) -> bool:
    """Whether an identifier declares or names a variable, rather than a member after a dot or a method."""
    parent = node.parent
    role = {"field_access": "field", "method_invocation": "name"}.get(parent.type) if parent else None
    return node.type == "identifier" and not (parent and role and parent.child_by_field_name(role) == node)


def is_assigned(name: str, scope: Node) -> bool:
    if not re.search(
        rf"\b{re.escape(name)}\s*(?:[-+*/%&|^<>]*=(?!=)|\+\+|--)|(?:\+\+|--)\s*{re.escape(name)}", text_of(scope)
    ):
        return False
    changes = (each for each in descendants(scope) if each.type in ("assignment_expression", "update_expression"))
    return any(text_of(children(each)[0]) == name for each in changes)


def own_field(node: Node) -> str | None:
    """The name in `name` or `this.name`."""
    found = re.fullmatch(r"(?:this\s*\.\s*)?(\w+)", text_of(node))
    return found[1] if found and node.type in ("identifier", "field_access") else None


def only_statement(method: Node, kind: str) -> Node | None:
    """The expression of a body that is one statement of that kind."""
    statements = children(method.child_by_field_name("body"))
    return child(statements[0]) if len(statements) == 1 and statements[0].type == kind else None

"""How a member uses its local variables, since a Java lambda can capture only one that never changes."""

import dataclasses
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from tree_sitter import Node

from sapflow.features.translate.rules.nodes import field
from sapflow.features.translate.to_java.naming import camel
from sapflow.features.translate.to_java.syntax import FUNCTIONS, fields, has, name_of, operator_of, subnodes

_SCOPES = FUNCTIONS | {
    "accessor_declaration",
    "block",
    "catch_clause",
    "do_statement",
    "for_statement",
    "foreach_statement",
    "query_expression",
    "switch_body",
    "switch_expression_arm",
    "using_statement",
    "while_statement",
}
_CLOSURES = FUNCTIONS | {"query_expression"}
_DECLARING = frozenset(
    "catch_declaration declaration_expression declaration_pattern from_clause join_clause join_into_clause let_clause "
    "list_pattern local_function_statement parameter parameter_list parenthesized_variable_designation "
    "recursive_pattern variable_declarator".split()
)


@dataclass(eq=False)
class Local:
    name: str
    scope: Node
    # The lambda or local function that it belongs to, or else the member.
    home: Node
    # Set if it is a local function.
    function: Node | None = None
    # Any write after its declaration, one that replaces the whole value, and one to a field of it.
    is_written: bool = False
    is_replaced: bool = False
    has_written_field: bool = False
    is_captured: bool = False
    # The variables and functions from outside that a local function names.
    needs: dict["Local", None] = dataclasses.field(default_factory=dict)

    @property
    def captures(self) -> list["Local"]:
        """The variables that a local function needs, also for the functions that it calls."""
        reached = [self]
        for each in reached:
            reached += [other for other in each.needs if other not in reached]
        outside = (each for each in reached if not (self.function and _holds(self.function, each.scope)))
        return [each for each in outside if not each.function]


def _holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def _write(path: Sequence[Node]) -> str:
    """The operator that writes to the last node of `path`, if one does."""
    node, parent = path[-1], path[-2]
    match parent.type:
        case "assignment_expression" if parent.child_by_field_name("left") == node:
            is_member = path[-3].type == "initializer_expression" and "object_creation" in path[-4].type
            return "" if is_member else operator_of(parent)
        case "prefix_unary_expression" | "postfix_unary_expression" if has(parent, "++", "--"):
            return "++"
        case "argument" if has(parent, "ref", "out"):
            return "="
        case "argument" if path[-3].type == "tuple_expression":
            return _write(path[:-2])
    return ""


class Usage:
    def __init__(self, member: Node | None) -> None:
        self.declared: dict[Node, Local] = {}
        self.by_name: dict[str, list[Local]] = defaultdict(list)
        self._uses: list[tuple[Node, ...]] = []
        if member:
            self._visit((member,) * 4, member, member)
        self.java_names = frozenset(map(camel, self.by_name))
        for path in self._uses:
            if local := self.named(path[-1]):
                self._record(local, path)

    def named(self, use: Node) -> Local | None:
        visible = (each for each in self.by_name.get(name_of(use), ()) if _holds(each.scope, use))
        return max(visible, key=lambda each: each.scope.start_byte, default=None)

    def _declare(self, name: Node, text: str, scope: Node, home: Node) -> Local:
        self.declared[name] = local = Local(text, scope, home)
        self.by_name[text].append(local)
        return local

    def _visit(self, path: tuple[Node, ...], scope: Node, home: Node) -> None:
        node = path[-1]
        names = (
            fields(node, "name" if node.type in _DECLARING else "left")
            if node.type in (*_DECLARING, "foreach_statement")
            else []
        )
        if node.type == "local_function_statement":
            self._declare(names[0], name_of(node), scope, home).function = node
        scope = node if node.type in _SCOPES else scope
        home = node if node.type in _CLOSURES else home
        if node.type == "accessor_declaration":
            self._declare(node, "value", scope, home)
        for each in subnodes(node):
            if each in self.declared or (each.type.endswith("_declaration") and node.type == "compilation_unit"):
                continue
            if each.type == "implicit_parameter" or (each.type == "identifier" and each in names):
                local = self._declare(each, name_of(each), scope, home)
                is_in_loop = scope.type in ("while_statement", "do_statement", "for_statement")
                local.is_written = is_in_loop and node.type != "variable_declarator"
            elif each.type != "identifier":
                self._visit((*path, each), scope, home)
            elif each != node.child_by_field_name("name"):
                self._uses.append((*path, each))

    def _record(self, local: Local, path: tuple[Node, ...]) -> None:
        sign = _write(path)
        local.is_written |= bool(sign)
        local.is_replaced |= sign == "="
        local.has_written_field |= path[-2].type == "member_access_expression" and bool(_write(path[:-1]))
        for each in takewhile(lambda node: node != local.home, reversed(path)):
            local.is_captured |= each.type in _CLOSURES
            if each.type == "local_function_statement":
                self.declared[field(each, "name")].needs[local] = None

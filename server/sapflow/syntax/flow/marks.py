"""Turns the captures of a `flow.scm` query into a sparse tree."""

from dataclasses import dataclass, field

from tree_sitter import QueryCursor

from sapflow.syntax.outline import Function

# The role that a node plays in the construct around it.
PARTS = (
    "value",  # what an assignment stores, a loop iterates or a switch tests
    "condition",
    "then",
    "elif",
    "else",
    "body",
    "step",
    "case",
    "case.falls",  # runs on into the next case
    "catch",
    "finally",
    "optional",  # may be skipped, like the right side of `&&`
    "declares",  # every name bound inside is new to the innermost scope
)
CONSTRUCTS = (
    "closure",  # a function: its own variables, run later or never
    "scope",
    "comprehension",
    "labelled",
    "assignment",
    "branch",
    "loop",
    "loop.do",
    "loop.each",
    "switch",
    "match",  # a switch that `break` does not leave
    "try",
    "may_throw",
    "return",
    "throw",
    "break",
    "continue",
    "leave_switch",
)
# Flags on the construct around them.
FLAGS = ("forever", "default")
# Where several capture one node, the first in this list wins.
NAMES = (
    "label",
    "closure.name",
    "outer",  # belongs to an enclosing function or to the module
    "declare",  # a new variable of the innermost scope, with a value
    "declare.empty",
    "bind",  # written here, and therefore local to the whole function
    "bind.update",
    "ignore",  # no variable, and none inside
    "assign",
    "update.maybe",
    "update",
    "use",
)
_RANK = {kind: rank for rank, kind in enumerate(PARTS + CONSTRUCTS + FLAGS + NAMES)}
_FIRST_NAME = _RANK[NAMES[0]]


@dataclass(slots=True)
class Mark:
    kind: str
    start: int
    end: int
    children: list["Mark"] = field(default_factory=list)

    def parts(self, *kinds: str) -> list["Mark"]:
        return [child for child in self.children if child.kind in kinds]

    def others(self, *kinds: str) -> list["Mark"]:
        return [child for child in self.children if child.kind not in kinds]


def mark_tree(function: Function) -> Mark:
    """Marks nest by range. On one range, a part holds a construct, which holds a name."""
    origin = function.span.start
    captures = QueryCursor(function.language.flow_query).captures(function.node)
    ranges = {
        (node.start_byte - origin, origin - node.end_byte, _RANK[kind], kind)
        for kind, nodes in captures.items()
        for node in nodes
    }
    root = Mark("scope", 0, len(function.source))
    around, named_until = [root], 0
    for start, negative_end, rank, kind in sorted(ranges):
        end = -negative_end
        if start < named_until or start == end:
            continue
        while around[-1].end < end:
            around.pop()
        mark = Mark(kind, start, end)
        if rank >= _FIRST_NAME:
            named_until = end
        if kind != "ignore":
            around[-1].children.append(mark)
            around.append(mark)
    return root

"""Turns the captures of a `flow.scm` query into a sparse tree. These tables define the captures.

Marks nest by range. On one range they nest in the order of the groups below, and within a group only the first
that matches counts, so a query can state a rule and then its exceptions.
"""

from msgspec import Struct
from tree_sitter import QueryCursor

from sapflow.syntax.outline import Function

# The role that a node plays in the construct around it.
PARTS = (
    "value",  # what an assignment stores, a loop iterates or a switch tests
    "condition",
    "condition.inverted",  # of `unless` and `until`
    "guard",  # of a case; if it fails, the next case is tried
    "then",
    "elif",
    "else",
    "else.outside",  # cannot see what the condition declared
    "otherwise",  # runs in place of an assignment whose pattern fails
    "body",
    "setup",  # runs once before a for-each loop
    "step",
    "case.falls",  # runs on into the next case
    "case",
    "catch",
    "finally",
    "afterwards",  # takes effect after the rest, like an `out` argument
    "fallback",  # an ordinary expression inside a pattern
)
# How the names inside are bound.
BINDINGS = (
    "pattern",  # every name is declared
    "pattern.empty",  # every name is declared without a value
    "declares",  # every written name is declared
    "binds",  # every written name is local to the whole function
)
LOOPS = ("loop.each", "loop.do", "loop")
SWITCHES = (
    "exhaustive",  # some case always matches
    "switch",  # `break` leaves it
    "match",
)
JUMPS = ("return", "throw", "break", "continue", "leave_switch", "goto.case", "goto", "retry")
CLOSURES = (
    "closure.sealed",  # sees no outer variable
    "closure.block",  # runs during the call that takes it, and `return` leaves the outer function
    "closure.copying",  # works on copies of the outer variables, taken when it is made
    "closure.borrowing",  # nothing else can write the variables that it uses while it lives
    "closure",  # runs at any later time, or never
)
FLAGS = ("forever", "never", "default")
NAMES = (
    "label",
    "levels",  # how many loops a `break` leaves
    "closure.name",
    "closure.hoisted",  # the name of a function that can be called before its declaration
    "outer",  # belongs to an enclosing function or to the module
    "copy",  # a closure's own copy of an outer variable
    "format",  # a string that names variables in braces
    "declare.empty",
    "declare",  # a new variable of the innermost scope, with a value
    "declare.once",  # the same, unless that scope has it already
    "bind.empty",
    "bind",  # written here, and therefore local to the whole function
    "introduce.maybe",
    "introduce",  # written here, and local from here on unless a variable of that name is visible
    "erase",
    "ignore",  # no variable, and none inside
    "assign",
    "update.maybe",
    "bind.update",
    "update",
    "use",
)
_GROUPS = (
    PARTS,
    ("optional",),  # may be skipped
    ("item",),  # one of several targets or values that pair up, or of several alternatives
    BINDINGS,
    ("labelled",),
    ("scope",),
    (
        "assignment",
        "defaulted",  # a target that gets its `fallback` if the value is absent
        "assignment.early",  # a default value that is computed when the function is made
    ),
    JUMPS,
    (
        *CLOSURES,
        *LOOPS,
        *SWITCHES,
        "branch",
        "branch.open",  # everything but its `else` is the first arm
        "class",  # runs at once, and its variables are hidden from the functions inside
        "comprehension",
        "and",
        "or",
        "not",
        "either",
        "try",
        "call",  # may throw, and may run any closure made so far
        "may_throw",
        "may_return",
    ),
    FLAGS,
    NAMES,
)
KINDS = [kind for group in _GROUPS for kind in group]
_GROUP_OF = [number for number, group in enumerate(_GROUPS) for _ in group]
_RANK = {kind: rank for rank, kind in enumerate(KINDS)}
_FIRST_NAME = _RANK[NAMES[0]]
_DEFERRED = frozenset(CLOSURES) - {"closure.block"}
_IGNORE = _RANK["ignore"]
_PASSIVE = (*PARTS, "optional", "item", "scope", "assignment", "branch", "and", "or", "not", "match", "use", "ignore")
_IS_PASSIVE = [kind in _PASSIVE and kind not in ("fallback", "case.falls") for kind in KINDS]


class Mark(Struct, eq=False):
    kind: str
    start: int
    end: int
    children: list["Mark"]
    # False if all that happens inside is that variables are read.
    is_active: bool = True

    def parts(self, *kinds: str) -> list["Mark"]:
        # A loop, since a comprehension costs a call of its own in Python 3.11 and this is the hottest line.
        found = []
        for child in self.children:
            if child.kind in kinds:
                found.append(child)
        return found

    def others(self, *kinds: str) -> list["Mark"]:
        return [child for child in self.children if child.kind not in kinds]


def mark_tree(function: Function, *, all_control: bool) -> Mark:
    """Offsets count from the start of the function.

    Without `all_control`, calls and branches that cannot change which definitions reach a use are left inert.
    """
    origin = function.span.start
    captures = QueryCursor(function.language.flow_query).captures(function.node)
    if "try" not in captures:
        captures.pop("may_throw", None)
        closures = sum(map(len, map(captures.__getitem__, _DEFERRED.intersection(captures))))
        if not (all_control or closures > bool(function.name) or "afterwards" in captures):
            captures.pop("call", None)
    # A capture that only serves a predicate has no rank.
    ranges = [
        (node.start_byte - origin, origin - node.end_byte, rank)
        for kind, nodes in captures.items()
        if (rank := _RANK.get(kind)) is not None
        for node in nodes
    ]
    ranges.sort()
    root = parent = Mark("root", 0, len(function.source), [], True)
    around: list[Mark] = []
    named_until, parent_group = 0, -1
    for start, end, rank in ranges:
        # The node of a broken function may reach past the text that is known to be its own.
        end = -end if -end < root.end else root.end
        if start < named_until or start >= end:
            continue
        while parent.end < end:
            parent, parent_group = around.pop(), -1
        if rank >= _FIRST_NAME:
            named_until = end
            if rank != _IGNORE:
                parent.children.append(Mark(KINDS[rank], start, end, [], True))
        elif _GROUP_OF[rank] != parent_group or parent.start != start or parent.end != end:
            around.append(parent)
            parent.children.append(parent := Mark(KINDS[rank], start, end, [], all_control))
            parent_group = _GROUP_OF[rank]
        if not (parent.is_active or _IS_PASSIVE[rank]):
            parent.is_active = True
            for outer in reversed(around):
                if outer.is_active:
                    break
                outer.is_active = True
    return root

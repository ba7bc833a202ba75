"""Scope-aware data flow within one function.

A language's `flow.scm` marks the tree (`marks`). The marks are walked in evaluation order (`constructs`,
`recorder`) into a control-flow graph with nested scopes (`graph`, `scopes`), which gives reaching definitions.
"""

from collections.abc import Sequence

from msgspec import Struct

from sapflow.errors import TooComplexError
from sapflow.syntax.flow.constructs import record
from sapflow.syntax.flow.marks import mark_tree
from sapflow.syntax.flow.recorder import Recorder
from sapflow.syntax.outline import Function

MAX_NODES = 200_000


class Occurrence(Struct, frozen=True, gc=False):
    """One appearance of a variable. Its offsets count from the start of the function."""

    start: int
    end: int
    is_local: bool
    reads: bool
    writes: bool
    # Indices of the writes that this read may see.
    definitions: tuple[int, ...]
    # Indices of the occurrences in the expression that this write stores.
    computed_from: Sequence[int]


# Occurrences in evaluation order.
Flow = tuple[Occurrence, ...]


def data_flow(function: Function) -> Flow:
    return analyse(function, all_control=False)[0]


def analyse(function: Function, *, all_control: bool = True) -> tuple[Flow, Recorder]:
    """The data flow, and the walk that holds its control-flow graph."""
    if function.node.descendant_count > MAX_NODES:
        raise TooComplexError(f"data flow is not followed in code of over {MAX_NODES:,} nodes")
    walk = record(mark_tree(function, all_control=all_control), function.source, is_function=bool(function.name))
    accesses = walk.accesses
    variables = [access.scope.resolve(access.name, index) or access.name for index, access in enumerate(accesses)]
    reaching = walk.graph.reaching_definitions(accesses, variables)
    flow = [
        Occurrence(each.start, each.end, variable is not each.name, each.reads, each.writes, definitions, each.value)
        for each, variable, definitions in zip(accesses, variables, reaching, strict=True)
    ]
    return tuple(flow), walk

"""Scope-aware data flow within one function.

A language's `flow.scm` marks the tree (`marks`), the marks are walked in evaluation order (`walker`) into a
control-flow graph (`graph`) with nested scopes (`scopes`), and that graph gives the reaching definitions.
"""

from dataclasses import dataclass

from sapflow.syntax.flow.marks import mark_tree
from sapflow.syntax.flow.walker import Walker
from sapflow.syntax.outline import Function
from sapflow.syntax.text import Span


@dataclass(frozen=True, slots=True)
class Occurrence:
    """One appearance of a variable. Its span counts from the start of the function."""

    span: Span
    is_local: bool
    reads: bool
    writes: bool
    # Indices of the writes that this read may see.
    definitions: tuple[int, ...]
    # Indices of the occurrences in the expression that this write stores.
    computed_from: range


Flow = tuple[Occurrence, ...]


def data_flow(function: Function) -> Flow:
    """The function's occurrences in evaluation order."""
    walker = Walker(function.source)
    walker.walk(mark_tree(function))
    accesses = walker.accesses
    variables = [access.scope.resolve(access.name, index) for index, access in enumerate(accesses)]
    reaching = walker.graph.reaching_definitions(accesses, variables)
    return tuple(
        Occurrence(access.span, variable.is_local, access.reads, access.writes, definitions, access.value)
        for access, variable, definitions in zip(accesses, variables, reaching, strict=True)
    )

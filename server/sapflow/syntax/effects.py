"""What a function's `effects.scm` query finds: its parameters, calls, stores and results.

Captures:
- `call` with `callee`, `receiver` and `arguments`; `hidden_call` for anything else that may run other code.
- `keyword` names an argument, and `spread` makes positions unknown.
- `parameters` is a parameter list, in which `rest` takes all remaining arguments. `self` names a Go receiver,
  and `self.owned` is a receiver that the caller gives up.
- `place` is a store that outlives the function. `place.inside` is one only if it goes through a `pointer` or
  `reference` parameter, and assigning to a `reference` is one too. `address` lets other code write a variable.
- `thrown` is the type that a statement throws, unless it is `guarded` by a handler. `thrown.panic` has no type.
- `result` is an expression whose value is returned, which for a `sequence` is its last statement.
- `unsure` is anything that hides what the result depends on.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node, QueryCursor

from sapflow.syntax.outline import Function
from sapflow.syntax.text import Span


class Argument(NamedTuple):
    span: Span
    keyword: str | None
    is_spread: bool


class Call(NamedTuple):
    span: Span
    callee: Span
    name: str
    # The text before the dot, if any.
    receiver: str
    arguments: tuple[Argument, ...]


@dataclass(frozen=True)
class Effects:
    """All offsets count from the start of the function."""

    function: Function
    _nodes: dict[str, list[Node]]
    _call_matches: list[dict[str, list[Node]]]

    @classmethod
    def of(cls, function: Function) -> "Effects":
        nodes: dict[str, list[Node]] = defaultdict(list)
        calls = []
        for _, match in QueryCursor(function.language.effects_query).matches(function.node):
            if "callee" in match:
                calls.append(match)
            for name, captured in match.items():
                nodes[name] += captured
        return cls(function, nodes, calls)

    def span(self, node: Node) -> Span:
        return Span(node.start_byte - self.function.span.start, node.end_byte - self.function.span.start)

    def text(self, span: Span) -> str:
        return self.function.source[span.start : span.end].decode(errors="replace")

    def nodes(self, capture: str) -> list[Node]:
        return self._nodes.get(capture, [])

    def spans(self, *captures: str) -> list[Span]:
        return sorted({self.span(node) for capture in captures for node in self.nodes(capture)})

    @cached_property
    def calls(self) -> list[Call]:
        keywords = {span.start: self.text(span) for span in self.spans("keyword")}
        spreads = {span.start for span in self.spans("spread")}
        calls = {}
        for match in self._call_matches:
            listed = (child for each in match.get("arguments", ()) for child in each.named_children)
            spans = [self.span(node) for node in listed if node.type not in self.function.language.comment_nodes]
            callee = self.span(match["callee"][0])
            receiver = "".join(self.text(self.span(node)) for node in match.get("receiver", ()))
            arguments = tuple(Argument(span, keywords.get(span.start), span.start in spreads) for span in spans)
            calls[callee] = Call(self.span(match["call"][0]), callee, self.text(callee), receiver, arguments)
        return [calls[callee] for callee in sorted(calls)]

    def parameter_list(self, inner_functions: list[Span]) -> Node | None:
        """The function's own, which is the first that is not inside another function."""
        own = (node for node in self.nodes("parameters") if not within(self.span(node), inner_functions))
        return min(own, key=lambda node: node.start_byte, default=None)


def within(span: Span, outer: list[Span]) -> bool:
    return any(each.start <= span.start and span.end <= each.end for each in outer)

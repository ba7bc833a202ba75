"""One function's data flow and effects together, for the features that explain code."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from sapflow.syntax.effects import Effects, within
from sapflow.syntax.flow import analyse
from sapflow.syntax.outline import Function
from sapflow.syntax.text import Span

SELF_NAMES = frozenset({"this", "self", "cls", "$this", "Self", "static"})
_TAKES_SELF = re.compile(r"\(\s*(?:&\s*(?:'\w+\s*)?)?(?:mut\s+)?(self|cls)\b")
_ROOT = re.compile(r"[\s*(]*([@$]*\w+)")
_PARTS_OF_A_TARGET = ("_list", "_pattern", "_declarator", "_target", "list_literal")


class Parameter(NamedTuple):
    occurrence: int
    name: str
    # Counted as a call would, so without `self`.
    position: int
    is_rest: bool


class Store(NamedTuple):
    """A write to a field or an element."""

    span: Span
    # What the place starts from, and its occurrence if that is a variable.
    root_name: str
    root: int | None
    statement: Span


class Analysis:
    """All offsets count from the start of the function, and occurrences are indices into `flow`."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.flow, self.walk = analyse(function)
        self.effects = Effects.of(function)
        self._by_start = sorted(range(len(self.flow)), key=lambda index: self.flow[index].start)
        self._starts = [self.flow[index].start for index in self._by_start]

    def span(self, occurrence: int) -> Span:
        return Span(self.flow[occurrence].start, self.flow[occurrence].end)

    def name(self, occurrence: int) -> str:
        return self.effects.text(self.span(occurrence))

    def occurrences_in(self, span: Span) -> list[int]:
        return self._by_start[bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)]

    def occurrence_at(self, offset: int) -> int | None:
        """The end of a name counts too, since a cursor often rests there."""
        if not (later := bisect_left(self._starts, offset + 1)):
            return None
        # A closure's copy of a variable is a read and a write on one spot, and the read comes first.
        nearest = self._by_start[bisect_left(self._starts, self._starts[later - 1])]
        return nearest if offset <= self.flow[nearest].end else None

    @cached_property
    def inner_functions(self) -> list[Span]:
        return [Span(mark.start, mark.end) for mark in self.walk.closures]

    @cached_property
    def callees(self) -> set[int]:
        """The occurrences that only name a function defined elsewhere."""
        named = (each for call in self.effects.calls for each in self.occurrences_in(call.callee))
        return {each for each in named if not self.flow[each].is_local}

    @cached_property
    def self_names(self) -> frozenset[str]:
        return SELF_NAMES.union(map(self.effects.text, self.effects.spans("self")))

    @cached_property
    def takes_self(self) -> str:
        """`self` or `cls` if the parameter list starts with it."""
        listed = self.effects.parameter_list(self.inner_functions)
        first = listed and self.function.owners and _TAKES_SELF.match(self.effects.text(self.effects.span(listed)))
        return first[1] if first else ""

    @cached_property
    def parameter_lists(self) -> list[Span]:
        return self.effects.spans("parameters", "self")

    def statement_of(self, occurrence: int) -> Span:
        """The assignment or declaration that writes `occurrence`."""
        origin, span = self.function.span.start, self.span(occurrence)
        return self._statement(self.function.node.descendant_for_byte_range(origin + span.start, origin + span.end))

    def _statement(self, target: Node | None) -> Span:
        node = target and target.parent
        while node and node.parent and node.type.endswith(_PARTS_OF_A_TARGET):
            node = node.parent
        return self.effects.span(node or self.function.node)

    @cached_property
    def stores(self) -> list[Store]:
        stores = []
        for node in (*self.effects.nodes("place"), *self.effects.nodes("place.inside")):
            span = self.effects.span(node)
            name = _ROOT.match(self.effects.text(span))
            root = self.occurrence_at(span.start + name.start(1)) if name else None
            stores.append(Store(span, name[1] if name else "", root, self._statement(node)))
        return stores

    @cached_property
    def parameters(self) -> list[Parameter]:
        if (listed := self.effects.parameter_list(self.inner_functions)) is None:
            return []
        # Go's `a, b int` holds a comma of its own.
        groups = [child for child in listed.children if len(child.children_by_field_name("name")) > 1]
        commas = sorted(
            self.effects.span(each).start for node in (listed, *groups) for each in node.children if each.type == ","
        )
        rests, parameters = self.effects.spans("rest"), []
        for each in self.occurrences_in(self.effects.span(listed)):
            span = self.span(each)
            position = bisect_left(commas, span.start) - bool(self.takes_self)
            if self.flow[each].writes and position >= 0 and not within(span, self.inner_functions):
                parameters.append(Parameter(each, self.name(each), position, within(span, rests)))
        return parameters

    def may_take(self, argument_count: int) -> bool:
        if (listed := self.effects.parameter_list(self.inner_functions)) is None:
            return True
        text = self.effects.text(self.effects.span(listed))
        if "..." in text or any(each.is_rest for each in self.parameters):
            return True
        declared = sum(each.type == "," for each in listed.children) + bool(text.strip("() \t\r\n") not in ("", "void"))
        return argument_count == declared or (argument_count < declared and "=" in text)

"""Where a value comes from and where it goes, as a chain of steps."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from sapflow.errors import SourceError
from sapflow.features.calls import Site, callers, function_of, resolve
from sapflow.syntax.analysis import Analysis, Parameter
from sapflow.syntax.effects import Argument, Call, within
from sapflow.syntax.text import Span, Text
from sapflow.workspace.workspace import Workspace

Direction = Literal["sources", "uses"]
# Gives the indexed workspace. It is asked for only when a chain leaves its function.
Project = Callable[[], Workspace]

MAX_STEPS = 200
_MAX_NAME_CHARACTERS = 60


class Step(NamedTuple):
    path: str
    text: Text
    span: Span
    role: Literal["use", "definition", "parameter", "argument"]
    # The index of the step that this one follows from; None for the first.
    parent: int | None
    # Why the chain goes no further from here, if it does not.
    stop: str | None

    @property
    def name(self) -> str:
        return " ".join(self.text.string(self.span).split())[:_MAX_NAME_CHARACTERS]


class _Node(NamedTuple):
    site: Site
    span: Span
    # None for a whole argument.
    occurrence: int | None


def direct_definitions(site: Site, occurrence: int) -> list[Span]:
    """In source order, counted from the start of the file."""
    analysis = site.analysis
    return sorted(_in_file(site, analysis.span(each)) for each in analysis.flow[occurrence].definitions)


def chain(site: Site, occurrence: int, direction: Direction, project: Project) -> list[Step]:
    """The starting point, and then the steps depth first."""
    tracer = _Tracer(project)
    follow = tracer.sources if direction == "sources" else tracer.uses
    steps: list[Step] = []
    pending: list[tuple[_Node, int | None]] = [(_node(site, occurrence), None)]
    seen = {_identity(pending[0][0])}
    while pending:
        node, parent = pending.pop()
        following, stop = follow(node, parent is None)
        fresh = [each for each in following if _identity(each) not in seen]
        if following and not fresh:
            stop = stop or "goes on at a step shown elsewhere"
        if len(seen) + len(fresh) > MAX_STEPS:
            fresh, stop = fresh[: MAX_STEPS - len(seen)], f"the chain is cut at {MAX_STEPS} steps"
        seen.update(map(_identity, fresh))
        pending += [(each, len(steps)) for each in reversed(fresh)]
        steps.append(
            Step(
                node.site.path,
                node.site.source.text,
                _in_file(node.site, node.span),
                _role(node),
                parent,
                stop,
            )
        )
    return steps


def _in_file(site: Site, span: Span) -> Span:
    origin = site.analysis.function.span.start
    return Span(span.start + origin, span.end + origin)


def _node(site: Site, occurrence: int) -> _Node:
    return _Node(site, site.analysis.span(occurrence), occurrence)


def _nodes(site: Site, occurrences: set[int]) -> list[_Node]:
    return sorted((_node(site, each) for each in occurrences), key=lambda node: node.span)


def _identity(node: _Node) -> tuple[str, Span, str]:
    return node.site.path, _in_file(node.site, node.span), _role(node)


def _role(node: _Node) -> Literal["use", "definition", "parameter", "argument"]:
    if node.occurrence is None:
        return "argument"
    if not node.site.analysis.flow[node.occurrence].writes:
        return "use"
    return "parameter" if within(node.span, node.site.analysis.parameter_lists) else "definition"


def _reads(analysis: Analysis, occurrences: Sequence[int]) -> set[int]:
    return {each for each in occurrences if analysis.flow[each].reads and each not in analysis.callees}


class _Tracer:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._followers: dict[Analysis, dict[int, set[int]]] = {}

    def sources(self, node: _Node, is_first: bool) -> tuple[list[_Node], str | None]:
        site, analysis = node.site, node.site.analysis
        if node.occurrence is None:
            variables = _nodes(site, _reads(analysis, analysis.occurrences_in(node.span)))
            # An argument that is just a variable needs no second step on the same spot.
            if len(variables) == 1 and variables[0].span == node.span:
                return self.sources(variables[0], False)
            return variables, None if variables else "the argument holds no variable"
        occurrence = analysis.flow[node.occurrence]
        earlier = _nodes(site, {*occurrence.definitions, *_reads(analysis, occurrence.computed_from)})
        if _role(node) == "parameter":
            arguments, stop = self._arguments_for(node)
            return earlier + arguments, stop
        if earlier:
            return earlier, None
        if occurrence.writes and not occurrence.reads:
            return [], "computed from no variable"
        return [], "no assignment reaches this point" if occurrence.is_local else "set outside this function"

    def _arguments_for(self, node: _Node) -> tuple[list[_Node], str | None]:
        offset = _in_file(node.site, node.span).start
        function = node.site.source.function_at(offset)
        if function is None:
            return [], "a parameter of a function without a name"
        own = node.site.analysis if function is node.site.analysis.function else Analysis(function)
        parameter = next(
            (each for each in own.parameters if own.span(each.occurrence).start + function.span.start == offset),
            None,
        )
        if parameter is None:
            is_self = node.site.analysis.effects.text(node.span) in own.self_names
            return (
                [],
                "the object that the method is called on" if is_self else "a parameter of a function without a name",
            )
        arguments, has_calls = [], False
        for site, call in callers(self._project(), node.site, function):
            has_calls = True
            arguments += [
                _Node(site, each.span, None) for each in call.arguments if _receives(own, parameter, call, each)
            ]
        if arguments:
            return arguments, None
        return (
            [],
            f"no known call passes it to {function.name}"
            if has_calls
            else f"no call resolves to {function.name} without ambiguity",
        )

    def uses(self, node: _Node, is_first: bool) -> tuple[list[_Node], str | None]:
        site, analysis, index = node.site, node.site.analysis, node.occurrence
        assert index is not None
        followers, occurrence = self._followers_in(analysis), analysis.flow[index]
        later = set(followers[index])
        if is_first and not occurrence.writes:
            # The same value is also read further on.
            later |= {each for definition in occurrence.definitions for each in followers[definition] if each > index}
        following = _nodes(site, later)
        if occurrence.writes:
            unread = "not read afterwards" if occurrence.is_local else "may be read outside this function"
            return following, None if following else unread
        calls = [call for call in analysis.effects.calls if within(node.span, [each.span for each in call.arguments])]
        call = min(calls, key=lambda call: call.span.end - call.span.start, default=None)
        parameters = list(self._parameters_for(node, call)) if call else []
        if call and not parameters:
            return following, f"passed to {call.name}, which does not resolve to one function"
        return following + parameters, None if following or parameters else _destination(analysis, index)

    def _parameters_for(self, node: _Node, call: Call) -> Iterator[_Node]:
        workspace = self._project()
        entry = resolve(workspace, node.site, call)
        try:
            source = entry and workspace.source(entry.path)
        except SourceError:
            return
        if entry and source and (function := function_of(source, entry)):
            callee = Site(entry.path, source, Analysis(function))
            argument = next(each for each in call.arguments if within(node.span, [each.span]))
            for parameter in callee.analysis.parameters:
                if _receives(callee.analysis, parameter, call, argument):
                    yield _node(callee, parameter.occurrence)

    def _followers_in(self, analysis: Analysis) -> dict[int, set[int]]:
        if analysis not in self._followers:
            followers = self._followers.setdefault(analysis, defaultdict(set))
            for index, each in enumerate(analysis.flow):
                for source in (*each.definitions, *_reads(analysis, each.computed_from)):
                    followers[source].add(index)
        return self._followers[analysis]


def _receives(callee: Analysis, parameter: Parameter, call: Call, argument: Argument) -> bool:
    if argument.keyword:
        return argument.keyword == parameter.name.lstrip("$")
    position = call.arguments.index(argument)
    if any(each.is_spread or each.keyword for each in call.arguments[: position + 1]):
        return False
    # In `Stack.push(stack, x)` the object is passed by hand.
    position -= callee.takes_self == "self" and call.receiver in (callee.function.owners[-1], "Self")
    first_rest = min((each.position for each in callee.parameters if each.is_rest), default=None)
    return parameter.position == (position if first_rest is None else min(position, first_rest))


def _destination(analysis: Analysis, occurrence: int) -> str:
    span = analysis.span(occurrence)
    for mark, _ in analysis.walk.exits:
        if within(span, [Span(mark.start, mark.end)]):
            return "thrown" if mark.kind == "throw" else "returned"
    if any(within(span, [store.statement]) and not within(span, [store.span]) for store in analysis.stores):
        return "stored in a field or element"
    if any(occurrence in block.tests for block in analysis.walk.graph.blocks):
        return "decides a branch"
    return "not stored in any variable"

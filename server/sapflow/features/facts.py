"""Exact facts about a function. Where the analysis cannot be sure, it says nothing."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from sapflow.errors import TooComplexError
from sapflow.syntax.analysis import Analysis, Store
from sapflow.syntax.effects import within
from sapflow.syntax.flow.control import controlling_blocks
from sapflow.syntax.flow.graph import Block
from sapflow.syntax.outline import Function
from sapflow.syntax.text import Span

_RETURNS_A_VALUE = re.compile(r"(?:co_)?return\b\s*[^\s;]")
_RESULT_FIELDS, _NO_RESULT = ("return_type", "returns", "result", "type"), ("void", "None", "never", "()")
_ERROR_TYPE = re.compile(r"(?:.*(?:\.|::|\\))?[A-Z]\w*|std::\w+")
_SIMPLE_PLACE = re.compile(r"\**[@$]*\w+(?:(?:\.|->|::)[#$]?\w+)*")
# Slicing takes time with the square of the length, and a hover must not keep the user waiting.
MAX_FUNCTION_BYTES = 50_000


class Facts(NamedTuple):
    # None if there is no result, or no certainty.
    result_depends_on: tuple[str, ...] | None
    # Parameters and fields that the function itself stores into. What its callees change is not included.
    changes: tuple[str, ...]
    throws: tuple[str, ...]


def facts_of(function: Function) -> Facts:
    if function.has_body and not function.is_broken and len(function.source) <= MAX_FUNCTION_BYTES:
        with suppress(TooComplexError):
            analysis = Analysis(function)
            return Facts(_result_dependencies(analysis), _changes(analysis), thrown_by(analysis))
    return Facts(None, (), ())


def declared_result(function: Function) -> str | None:
    if not (node := next(filter(None, map(function.node.child_by_field_name, _RESULT_FIELDS)), None)):
        return None
    start, end = (offset - function.span.start for offset in node.byte_range)
    return function.source[start:end].decode().strip(": ") + "*" * (
        b"*" in function.source[end : function.own_name.start]
    )


def gives_a_result(analysis: Analysis) -> bool:
    effects, function = analysis.effects, analysis.function
    if declared := declared_result(function):
        return declared not in _NO_RESULT
    exits = (effects.text(Span(mark.start, mark.end)) for mark, _ in analysis.walk.exits)
    is_implicit = any(not within(span, analysis.inner_functions) for span in effects.spans("result"))
    is_implicit &= function.node.type != "function_item"
    return is_implicit or any(map(_RETURNS_A_VALUE.match, exits)) or b"yield" in function.code


def _changes(analysis: Analysis) -> tuple[str, ...]:
    flow, effects = analysis.flow, analysis.effects
    parameters = {each.occurrence for each in analysis.parameters}
    references = {each for span in effects.spans("reference") for each in analysis.occurrences_in(span)}
    shared = references | {each for span in effects.spans("pointer") for each in analysis.occurrences_in(span)}
    reference_names = {analysis.name(each) for each in references & parameters}
    changed = [
        analysis.span(index)
        for index, each in enumerate(flow)
        if each.writes and index not in parameters
        if not each.is_local or analysis.name(index) in reference_names
    ]
    passed_whole = {each.occurrence for each in analysis.parameters if not each.is_rest}
    always_seen = set(effects.spans("place"))
    for span, root_name, root, _ in analysis.stores:
        if root is None:
            is_seen = root_name in analysis.self_names and not effects.nodes("self.owned")
        elif not flow[root].is_local:
            is_seen = True
        else:
            # A parameter that has been assigned to may no longer be the caller's object.
            owners = (passed_whole | _selves(analysis)) if span in always_seen else shared
            is_seen = bool(flow[root].definitions) and owners.issuperset(flow[root].definitions)
        if is_seen:
            changed.append(span)
    places = (_place_name(effects.text(span)) for span in sorted(changed) if not within(span, analysis.inner_functions))
    return tuple(dict.fromkeys(filter(None, places)))


def _selves(analysis: Analysis) -> set[int]:
    return {
        index for index, each in enumerate(analysis.flow) if each.writes and analysis.name(index) in analysis.self_names
    }


def _place_name(text: str) -> str | None:
    """`rows[i + 1].total` gives `rows[…]`. A place reached through a call has no name."""
    text = text.replace("!.", ".").replace("![", "[")
    text = text.strip("()") if text.startswith("(*") and text.endswith(")") else text
    simple = _SIMPLE_PLACE.match(text)
    rest = text[simple.end() :] if simple else "("
    return None if not simple or rest.startswith("(") else simple[0] + ("[…]" if rest.startswith("[") else "")


def thrown_by(analysis: Analysis) -> tuple[str, ...]:
    effects = analysis.effects
    hidden = analysis.inner_functions + effects.spans("guarded")
    reachable = [Span(mark.start, mark.end) for mark, block in analysis.walk.exits if block.entry]

    def escapes(span: Span) -> bool:
        is_variable = any(analysis.flow[each].is_local for each in analysis.occurrences_in(span))
        return within(span, reachable) and not within(span, hidden) and not is_variable

    types = map(effects.text, filter(escapes, effects.spans("thrown")))
    panics = ["panic"] * any(map(escapes, effects.spans("thrown.panic")))
    return (*dict.fromkeys(filter(_ERROR_TYPE.fullmatch, types)), *panics)


class _Slicer:
    """Follows values backwards through definitions, stores and the tests that control them."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._controllers = controlling_blocks(analysis.walk.graph)
        self._block_of = {
            event: block for block in analysis.walk.graph.blocks for event in block.events if isinstance(event, int)
        }
        # A nested function's name stands for everything in it.
        self._named_functions = {
            name: inside
            for mark in analysis.walk.closures
            if (inside := analysis.occurrences_in(Span(mark.start, mark.end)))
            for name in inside[: bool(mark.parts("closure.name", "closure.hoisted"))]
        }

    def slice(self, occurrences: Iterable[int], blocks: Iterable[Block] = ()) -> set[int]:
        flow = self._analysis.flow
        pending: list[int | Block] = [*occurrences, *blocks]
        seen: set[int | Block] = set()
        while pending:
            if (item := pending.pop()) in seen:
                continue
            seen.add(item)
            if isinstance(item, Block):
                for controller in self._controllers.get(item, ()):
                    pending += [controller, *controller.tests]
            elif self._block_of[item].entry:
                pending += [self._block_of[item], *flow[item].definitions, *flow[item].computed_from]
                pending += self._named_functions.get(item, ())
        return {item for item in seen if isinstance(item, int) and self._block_of[item].entry}


def _result_dependencies(analysis: Analysis) -> tuple[str, ...] | None:
    """The parameters that surely feed the result, provided that no other one might, through a side effect."""
    effects, inner = analysis.effects, analysis.inner_functions
    exits = [(Span(mark.start, mark.end), mark.kind, block) for mark, block in analysis.walk.exits if block.entry]
    returns = [
        (span, block)
        for span, kind, block in exits
        if kind == "may_return" or _RETURNS_A_VALUE.match(effects.text(span))
    ]
    implicit = [span for span in effects.spans("result") if not within(span, inner)]
    if not (returns or implicit) or not analysis.parameters or effects.nodes("unsure") or analysis.walk.finally_exits:
        return None
    discarded = _discarded(analysis)
    roots = [each for span, _ in returns for each in analysis.occurrences_in(span)]
    roots += [
        each
        for span in implicit
        for each in analysis.occurrences_in(span)
        if not within(analysis.span(each), discarded)
    ]
    slicer = _Slicer(analysis)
    sure = slicer.slice(roots, (block for _, block in returns))

    stores = analysis.stores
    while more := [store for store in stores if _feeds(analysis, store, sure)]:
        sure |= slicer.slice(each for store in more for each in analysis.occurrences_in(store.statement))
        stores = [store for store in stores if store not in more]
    results = [span for span, _ in returns] + implicit
    possible = sure | slicer.slice(*_side_effects(analysis, stores, sure, results))
    # Anything under a handler might throw, or be what is thrown.
    possible |= slicer.slice(each for span in effects.spans("guarded") for each in analysis.occurrences_in(span))
    sure_names, possible_names = (
        tuple(each.name for each in analysis.parameters if each.occurrence in found) for found in (sure, possible)
    )
    return sure_names if sure_names == possible_names else None


def _discarded(analysis: Analysis) -> list[Span]:
    """In languages where a block has a value, the statements that do not give it."""
    effects, spans = analysis.effects, []
    for sequence in effects.nodes("sequence"):
        comments = analysis.function.language.comment_nodes
        statements = [effects.span(child) for child in sequence.named_children if child.type not in comments]
        spans += statements if statements and effects.text(statements[-1]).endswith(";") else statements[:-1]
    return spans


def _feeds(analysis: Analysis, store: Store, found: set[int]) -> bool:
    """Whether the store goes into a local object that `found` then reads whole."""
    flow = analysis.flow
    if store.root is None or not flow[store.root].is_local:
        return False
    definitions, source = set(flow[store.root].definitions), analysis.function.source
    return any(
        each > store.root
        and not definitions.isdisjoint(flow[each].definitions)
        and not source.startswith((b".", b"->", b"["), flow[each].end)
        for each in found
    )


def _side_effects(
    analysis: Analysis, stores: list[Store], found: set[int], results: list[Span]
) -> tuple[list[int], list[Block]]:
    """What goes into the calls and stores that might alter something that `found` reads."""
    flow, effects = analysis.flow, analysis.effects
    # A call that mentions no variable still has a block, and a test may control it.
    call_blocks = [
        block for block in analysis.walk.graph.blocks if any(not isinstance(event, int) for event in block.events)
    ]
    if effects.nodes("address"):
        return [index for index, each in enumerate(flow) if each.reads], call_blocks
    calls = effects.spans("call", "hidden_call")
    side_effects = calls + [store.statement for store in stores]
    computed = results + [
        analysis.statement_of(each)
        for each in found
        if flow[each].writes and not within(analysis.span(each), analysis.parameter_lists)
    ]
    reads_shared_state = (
        any(not flow[each].is_local or analysis.name(each) in analysis.self_names for each in found)
        or any(within(call, computed) or not found.isdisjoint(analysis.occurrences_in(call)) for call in calls)
        or any(re.search(r"\b(this|self)\b", effects.text(span)) for span in computed)
    )
    if reads_shared_state:
        every = [each for span in side_effects for each in analysis.occurrences_in(span)]
        every += [index for index, each in enumerate(flow) if each.writes and not each.is_local]
        return every, call_blocks
    # Otherwise only an effect on one of these variables matters, or on another name for the same object.
    related = {analysis.name(each) for each in found}
    for index, each in enumerate(flow):
        if not related.isdisjoint(map(analysis.name, each.computed_from)):
            related.add(analysis.name(index))
    # `alias += x` may extend an object in place.
    side_effects += [analysis.statement_of(index) for index, each in enumerate(flow) if each.reads and each.writes]
    touching = (analysis.occurrences_in(span) for span in side_effects)
    return [
        each for mentioned in touching if not related.isdisjoint(map(analysis.name, mentioned)) for each in mentioned
    ], []

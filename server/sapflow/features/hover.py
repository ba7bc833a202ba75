"""What to say about the function under the cursor, at its definition or at a call."""

from typing import NamedTuple

from sapflow.features.calls import function_of, resolve, resolve_on_object, site_at
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.groups import findings_in
from sapflow.features.facts import Facts, facts_of
from sapflow.features.summaries.sentences import Summary, summarise
from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span
from sapflow.workspace.workspace import Workspace


class Hover(NamedTuple):
    span: Span
    summary: Summary | None
    facts: Facts | None
    copies: int


def hover(workspace: Workspace, path: str, source: Source, offset: int) -> Hover | None:
    function = source.function_at(offset)
    if function and function.name_span.start <= offset < function.name_span.end:
        return _describe(workspace, function.name_span, path, source, function)
    # Most hovers are not on a function's name, and this finds that out without analysing anything.
    node = source.node_at(Span(offset, offset + 1))
    if not node or node.child_count or not workspace.snapshot().rows_named(source.text.string(Span(*node.byte_range))):
        return None
    site = site_at(path, source, offset)
    origin = site.analysis.function.span.start
    call = next((each for each in site.analysis.effects.calls if each.callee.start + origin == node.start_byte), None)
    if entry := call and (resolve(workspace, site, call) or resolve_on_object(workspace, site, call)):
        defining = workspace.source(entry.path)
        if called := function_of(defining, entry):
            return _describe(workspace, Span(*node.byte_range), entry.path, defining, called)
    return None


def _describe(workspace: Workspace, span: Span, path: str, source: Source, function: Function) -> Hover:
    settings = workspace.settings.hover
    is_wanted = settings.doc if function.doc else settings.generated
    copies = 0
    if settings.clones:
        finder = CloneFinder(workspace)
        rows = finder.snapshot.rows_at(path, source.text.position(function.name_span.start))
        copies = sum(finding.total for finding in findings_in(finder, rows) if not finding.copy.is_block)
    summary = source.derived(summarise, function, workspace.models) if is_wanted else None
    return Hover(span, summary, source.derived(facts_of, function) if settings.facts else None, copies)

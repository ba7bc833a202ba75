"""Which function a call means, when that is beyond doubt."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from sapflow.cancellation import check_cancelled
from sapflow.errors import SourceError, TooComplexError
from sapflow.features.receivers import receiver_class
from sapflow.languages import languages
from sapflow.syntax.analysis import Analysis
from sapflow.syntax.effects import Call
from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.syntax.terms import term_hashes
from sapflow.syntax.text import Span
from sapflow.workspace.snapshot import Entry, Snapshot
from sapflow.workspace.workspace import Workspace

_MAX_FILES_SEARCHED, _MAX_OVERLOADS = 200, 20
_HAS_BASE = re.compile(
    r"(?:<[^{]*>|\[[^{]*?\])?\s*(?:final\s*)?(?:extends|implements|\(\s*\w|:[^{#\n]*[\w>,]\s*[{\n(]|< )"
)
_METHOD_NODES = ("method_declaration", "method_definition", "function_declaration", "function_expression", "pair")


class Site(NamedTuple):
    """A function, or a file's top-level code, that is being read."""

    path: str
    source: Source
    analysis: Analysis

    def occurrence_at(self, offset: int) -> int | None:
        return self.analysis.occurrence_at(offset - self.analysis.function.span.start)


def site_at(path: str, source: Source, offset: int) -> Site:
    return Site(path, source, Analysis(source.outermost_at(offset)))


def function_of(source: Source, entry: Entry) -> Function | None:
    start = source.text.offset(entry.unit.name_start.position("utf-8"))
    return next((each for each in source.functions if each.name_span.start == start), None)


def resolve(workspace: Workspace, site: Site, call: Call) -> Entry | None:
    return _resolve(workspace.snapshot(), workspace.source, site, call)


def resolve_on_object(workspace: Workspace, site: Site, call: Call) -> Entry | None:
    """`x.f()`, where the class of `x` is written out and no subclass could have an `f` of its own."""
    if not (kind := receiver_class(site.source, site.analysis, call)):
        return None
    named, on_class = _named(workspace.snapshot(), site, call), call._replace(receiver=kind.name)
    own = [each for each in named if each.unit.owners[-1:] == (kind.name,) and _is_visible(each, site, on_class)]
    others = [each for each in named if each.unit.owners[-1:] not in ((), (kind.name,)) and not kind.is_exact]
    if not own or len(others) > _MAX_OVERLOADS or any(_may_inherit(workspace, each) for each in others):
        return None
    return _only_fitting(workspace.source, site, call, own)


def _may_inherit(workspace: Workspace, method: Entry) -> bool:
    try:
        source = workspace.source(method.path)
    except SourceError:
        return True
    owners = (each for each in source.outline.types if each.name == method.unit.owners[-1] and each.is_searched)
    return any(_HAS_BASE.match(source.text.string(Span(each.name_span.end, each.span.end))) for each in owners)


def _resolve(snapshot: Snapshot, source_of: Callable[[str], Source], site: Site, call: Call) -> Entry | None:
    return _only_fitting(source_of, site, call, _in_scope(snapshot, site, call))


def _only_fitting(source_of: Callable[[str], Source], site: Site, call: Call, candidates: list[Entry]) -> Entry | None:
    if site.source.language.has_overloads and len(candidates) <= _MAX_OVERLOADS:
        candidates = [each for each in candidates if _may_take(source_of, site, each, call)]
    return candidates[0] if len(candidates) == 1 else None


def _named(snapshot: Snapshot, site: Site, call: Call) -> list[Entry]:
    entries = (snapshot.entries[row] for row in snapshot.rows_named(call.name))
    return [each for each in entries if languages()[each.file.language].family == site.source.language.family]


def _in_scope(snapshot: Snapshot, site: Site, call: Call) -> list[Entry]:
    language, analysis, named = site.source.language, site.analysis, _named(snapshot, site, call)
    around = site.source.functions_around(analysis.function.span.start + call.callee.start)
    if call.receiver in analysis.self_names:
        # A method of an anonymous class or an object literal has a `this` of its own.
        method = next((each for each in reversed(around) if _has_own_self(each)), analysis.function)
        return [each for each in named if each.unit.owners == method.owners != () and _is_near(each, site)]
    if call.receiver:
        is_variable = any(
            analysis.flow[each].is_local for each in analysis.occurrences_in(call.span._replace(end=call.callee.start))
        )
        if is_variable and analysis.function.name:
            return []
        return [each for each in named if call.receiver in _qualifiers(each) and _is_visible(each, site, call)]

    # From the innermost scope outwards. A method is in scope only where `this.` may be left out.
    scope = (*around[-1].owners, around[-1].name) if around else ()
    function_scopes = {(), *((*each.owners, each.name) for each in site.source.functions)}
    for depth in range(len(scope), -1, -1):
        found = [each for each in named if (each.path, each.unit.owners) == (site.path, scope[:depth])]
        if found and (scope[:depth] in function_scopes or language.implicit_receiver):
            break
    else:
        found = [
            each for each in named if each.unit.owners[-1:] in ((), (call.name,)) and _is_visible(each, site, call)
        ]
    return [] if found and _is_shadowed(site, call, found[0]) else found


def _has_own_self(function: Function) -> bool:
    return function.node.type in _METHOD_NODES or bool(re.match(rb"[^(]*\(\s*self\b", function.code))


def _may_take(source_of: Callable[[str], Source], site: Site, entry: Entry, call: Call) -> bool:
    """False only if the number of arguments rules this overload out."""
    try:
        function = function_of(site.source if entry.path == site.path else source_of(entry.path), entry)
    except SourceError:
        return True
    if function is None or any(each.is_spread for each in call.arguments):
        return True
    return Analysis(function).may_take(len(call.arguments))


def _is_shadowed(site: Site, call: Call, entry: Entry) -> bool:
    """Whether the name is a parameter or another local variable there."""
    analysis = site.analysis
    if not analysis.function.name:
        return False
    is_nested = entry.path == site.path and analysis.function.name in entry.unit.owners
    return not is_nested and any(analysis.flow[each].is_local for each in analysis.occurrences_in(call.callee))


def _qualifiers(entry: Entry) -> tuple[str, ...]:
    """Its class, or else its module or package."""
    path = PurePath(entry.path)
    return entry.unit.owners[-1:] or (path.stem, path.parent.name)


def _is_near(entry: Entry, site: Site) -> bool:
    shares = site.source.language.shares_functions and PurePath(entry.path).parent == PurePath(site.path).parent
    return entry.path == site.path or shares


def _is_visible(entry: Entry, site: Site, call: Call) -> bool:
    """The name may be a library's, so an import of it must also name the function's file or folder."""
    path, word, language = PurePath(entry.path), call.receiver or call.name, site.source.language
    if entry.path == site.path:
        return True
    # `import lib` names a module once, but `from lib import lib` names both it and a function.
    needed = 1 + (word == path.stem and bool(entry.unit.owners or not call.receiver))
    if naming := [words for words in site.source.imports if word in words]:
        return any(words.count(path.stem) >= needed or path.parent.name in words for words in naming)
    if any("*" in words and path.stem in words for words in site.source.imports):
        return True
    if entry.unit.owners:
        return language.implicit_receiver or language.shares_functions
    return _is_near(entry, site) or (language.shares_functions and site.source.mentions(path.stem))


def callers(workspace: Workspace, home: Site, function: Function) -> Iterator[tuple[Site, Call]]:
    """The calls that resolve to `function`, those in its own file first."""
    snapshot, path, place = workspace.snapshot(), home.path, home.source.text.position(function.name_span.start)
    found = [rows for rows, _ in snapshot.find("terms", term_hashes([function.name]))]
    rows = reduce(np.intersect1d, found).tolist() if found else []
    files = {**snapshot.base.files, **snapshot.changes}
    scripts = {each for each, record in files.items() if record and function.name in record.called_at_top_level}
    others = sorted(scripts.union(snapshot.entries[row].path for row in rows) - {path})
    # Every call is checked against the same few definitions, whose files should be parsed once.
    source_of = lru_cache(maxsize=_MAX_OVERLOADS)(workspace.source)
    for each in (path, *others[:_MAX_FILES_SEARCHED]):
        check_cancelled()
        try:
            source = source_of(each)
        except SourceError:
            continue
        for site in _sites_that_mention(each, source, function.name):
            for call in site.analysis.effects.calls:
                is_elsewhere = not site.analysis.function.name and source.function_at(call.callee.start)
                if call.name == function.name and not is_elsewhere:
                    entry = _resolve(snapshot, source_of, site, call)
                    if entry and entry.path == path and entry.unit.name_start.position("utf-8") == place:
                        yield site, call


def _sites_that_mention(path: str, source: Source, name: str) -> Iterator[Site]:
    word = re.compile(rb"(?<!\w)%b(?!\w)" % re.escape(encoded := name.encode()))
    functions = [each for each in source.outermost_functions if encoded in each.source and word.search(each.code)]
    for function in [*functions, source.whole_file] if name in source.called_at_top_level() else functions:
        with suppress(TooComplexError):
            yield Site(path, source, Analysis(function))

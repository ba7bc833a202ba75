"""Clone warnings and drift notes, as diagnostics."""

from pathlib import PurePath
from typing import NamedTuple

from lsprotocol import types

from sapflow.features.clones.copies import Copy
from sapflow.features.clones.drift import Drift, drift_in
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.groups import MAX_OTHERS_LISTED, Finding, findings_in
from sapflow.lsp.documents import Document, Documents
from sapflow.syntax.text import Span, Text

SOURCE = "sapflow"
_MAX_QUOTED, _MAX_NAMED = 80, 3


class CloneNote(NamedTuple):
    diagnostic: types.Diagnostic
    copy: Copy
    # Each other copy, after the piece of `copy` to set beside it.
    pairs: list[tuple[Copy, Copy]]


def clone_notes(finder: CloneFinder, documents: Documents, document: Document) -> list[CloneNote]:
    settings, path, notes = finder.workspace.settings.clones, document.path, []
    if settings.warnings:
        findings = findings_in(finder, finder.snapshot.rows_of(path))
        notes += [_warning(documents, document.buffer.text, finding) for finding in findings]
    if settings.warnings and settings.drift and document.earlier[0] is not document.buffer:
        # While a function does not parse, the user is still making the change.
        source = document.buffer.source()
        broken = {source.text.line_of(each.name_span.start) for each in source.functions if each.is_broken}
        drifts = drift_in(finder, path, [buffer.record() for buffer in document.earlier])
        notes += [_drift(documents, source.text, each) for each in drifts if each.changed.first_line not in broken]
    return notes


def described(copy: Copy, line: int | None = None) -> str:
    name = PurePath(copy.entry.path.removeprefix("untitled:")).name
    # A notebook cell's URI ends in the cell's id.
    name = name.partition("#")[0] if copy.entry.path.startswith("vscode-notebook-cell:") else name
    place = f"{name}:{(copy.first_line if line is None else line) + 1}"
    return f"{'a block in ' * copy.is_block}{copy.entry.unit.qualified_name} ({place})"


def heading_of(documents: Documents, copy: Copy) -> types.Location:
    return _line_start(documents, copy, copy.first_line) if copy.is_block else documents.name_location(copy.entry)


def _line_start(documents: Documents, copy: Copy, line: int) -> types.Location:
    start = types.Position(line, 0)
    return types.Location(documents.uri(copy.entry.path), types.Range(start, start))


def _code_on(text: Text, line: int) -> Span:
    start, end = text.line_span(line)
    content = text.data[start:end]
    return Span(end - len(content.lstrip()), start + len(content.rstrip()))


def _warning(documents: Documents, text: Text, finding: Finding) -> CloneNote:
    copy, others, total = finding
    closest, verdict = others[0]
    extent = f"{len(copy.lines)}-line " if copy.is_block else ""
    message = f"{verdict.kind.capitalize()} {extent}copy of {described(closest)}"
    message += f", {verdict.similarity:.0%} alike" if verdict.kind != "exact" else ""
    message += f", and of {total - 1:,} more" if total > 1 else ""
    links = [
        types.DiagnosticRelatedInformation(
            heading_of(documents, other), f"{other.entry.unit.qualified_name}: {kind}, {similarity:.0%} alike"
        )
        for other, (kind, similarity, _) in others
    ]
    place = (
        documents.range(text, _code_on(text, copy.first_line)) if copy.is_block else heading_of(documents, copy).range
    )
    diagnostic = types.Diagnostic(
        place, message, types.DiagnosticSeverity.Warning, "clone", source=SOURCE, related_information=links
    )
    return CloneNote(diagnostic, copy, [(copy, other) for other, _ in others])


def _drift(documents: Documents, text: Text, drift: Drift) -> CloneNote:
    changed, line, lacking = drift
    named = ", ".join(described(each.copy, each.line) for each in lacking[:_MAX_NAMED])
    more = f" and {len(lacking) - _MAX_NAMED} more" if len(lacking) > _MAX_NAMED else ""
    subject = "1 copy lacks" if len(lacking) == 1 else f"{len(lacking)} copies lack"
    span = _code_on(text, line)
    links = [
        types.DiagnosticRelatedInformation(
            _line_start(documents, each.copy, each.line),
            f"{each.copy.entry.unit.qualified_name} lacks the change at: {text.string(span)[:_MAX_QUOTED]}",
        )
        for each in lacking[:MAX_OTHERS_LISTED]
    ]
    diagnostic = types.Diagnostic(
        documents.range(text, span),
        f"{subject} this change: {named}{more}",
        types.DiagnosticSeverity.Information,
        "drift",
        source=SOURCE,
        related_information=links,
    )
    return CloneNote(diagnostic, changed, [(each.source, each.copy) for each in lacking])

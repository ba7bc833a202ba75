"""Actions are only offered here. Their work is done by commands, when the user picks one."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from lsprotocol import types

from sapflow.errors import SourceError, TooComplexError
from sapflow.features.clones.silencing import silencing
from sapflow.features.repair.suggestions import can_be_repaired
from sapflow.features.summaries.doc_comments import doc_comment
from sapflow.features.summaries.names import can_be_renamed
from sapflow.features.translate.engine import TARGET_OF
from sapflow.languages import languages
from sapflow.lsp.clone_diagnostics import CloneNote, described
from sapflow.lsp.documents import Document
from sapflow.lsp.front.handshake import ACTION_KINDS
from sapflow.lsp.gap_diagnostics import gap_diagnostics
from sapflow.lsp.requests.clones import location_of
from sapflow.lsp.session import Session

FIX_KIND, REPAIR_KIND, DOC_KIND, NAME_KIND, TRANSLATE_KIND, FLOW_KIND, FIND_KIND = ACTION_KINDS
_MAX_COMPARISONS = 3


async def code_actions(session: Session, params: types.CodeActionParams) -> list[types.CodeAction]:
    if (document := session.documents.get(params.text_document.uri)) is None:
        return []
    lines = range(params.range.start.line, params.range.end.line + 1)

    def offers() -> list[types.CodeAction]:
        notes = (note for note in session.diagnostics.notes(document) if note.diagnostic.range.start.line in lines)
        fixes = [action for note in list(notes)[:_MAX_COMPARISONS] for action in _for_note(session, document, note)]
        return [*fixes, *_for_gaps(session, document, lines), *_for_place(session, document, params.range)]

    try:
        actions = await session.requests.run(offers)
    except SourceError:
        return []
    wanted = [getattr(kind, "value", kind) for kind in params.context.only or ()]
    return [action for action in actions if not wanted or any(f"{action.kind}.".startswith(f"{k}.") for k in wanted)]


def _action(title: str, kind: str, command: str, **arguments: Any) -> types.CodeAction:
    shown = [{**arguments, "show": True}] if arguments else []
    return types.CodeAction(title, kind, command=types.Command(title=title, command=command, arguments=shown))


def _for_note(session: Session, document: Document, note: CloneNote) -> Iterator[types.CodeAction]:
    diagnostic, copy, pairs = note
    for own, other in pairs[:_MAX_COMPARISONS]:
        title = (
            f"Compare with {described(other)}" if diagnostic.code == "clone" else f"Show what {described(other)} lacks"
        )
        sides = {"left": location_of(session, own), "right": location_of(session, other)}
        action = _action(title, FIX_KIND, "sapflow.clones.diff", **sides)
        action.diagnostics = [diagnostic]
        yield action
    insertion = diagnostic.code == "clone" and silencing(
        document.buffer.source(), range(copy.first_line, copy.lines.stop)
    )
    if insertion:
        edit = types.WorkspaceEdit({document.uri: [session.documents.text_edit(document, insertion)]})
        yield types.CodeAction("Ignore this copy", FIX_KIND, [diagnostic], edit=edit)


def _for_gaps(session: Session, document: Document, lines: range) -> Iterator[types.CodeAction]:
    for diagnostic, fix in gap_diagnostics(session.documents, document):
        if fix and fix.range.start.line < lines.stop and lines.start <= fix.range.end.line:
            edit = types.WorkspaceEdit({document.uri: [fix]})
            yield types.CodeAction("Apply the generated proposal", FIX_KIND, [diagnostic], edit=edit)


def _translations(session: Session, document: Document, selected: types.Range) -> Iterator[types.CodeAction]:
    source = document.buffer.source()
    if (target := TARGET_OF.get(source.language.name)) is None:
        return
    title, (start, end) = languages()[target].title, session.documents.span(source.text, selected)
    offer = partial(_action, kind=TRANSLATE_KIND, command="sapflow.translate", uri=document.uri)
    if len(source.text.data[start:end].split()) > 1:
        yield offer(f"Translate selection to {title}", range=selected)
    if source.functions_around(start):
        yield offer(f"Translate method to {title}", position=selected.start)
        if "translator" not in session.workspace.models.problems:
            yield offer(f"Translate method to {title} with the model", position=selected.start, engine="model")
    yield offer(f"Translate file to {title}")


def _for_place(session: Session, document: Document, selected: types.Range) -> Iterator[types.CodeAction]:
    source, problems = document.buffer.source(), session.workspace.models.problems
    offset, end = session.documents.span(source.text, selected)
    start, stop = ({"line": each.line, "character": each.character} for each in (selected.start, selected.end))
    place = {"uri": document.uri, "position": start}
    yield from _translations(session, document, selected)

    outermost = source.outermost_at(offset)
    if any(
        each.is_local and each.start <= offset - outermost.span.start <= each.end for each in source.flow(outermost)
    ):
        yield _action("Where does this value come from?", FLOW_KIND, "sapflow.flow.sources", **place)
        yield _action("Where does it go?", FLOW_KIND, "sapflow.flow.uses", **place)
    if session.diagnostics.flow_marks:
        yield _action("Clear the data-flow marks", FLOW_KIND, "sapflow.flow.clear")

    if (headed := source.function_headed_at(offset)) and "summariser" not in problems:
        at_name = {"uri": document.uri, "position": session.documents.range(source.text, headed.name_span).start}
        with suppress(TooComplexError):
            if doc_comment(source, headed, None):
                yield _action("Write doc comment", DOC_KIND, "sapflow.doc", **at_name)
        if can_be_renamed(headed):
            yield _action("Suggest a name", NAME_KIND, "sapflow.names", **at_name)

    function = source.function_at(offset)
    if (method := function or headed) and can_be_repaired(method) and "repair" not in problems:
        yield _action("Suggest a fix", REPAIR_KIND, "sapflow.repair", **place)
    is_on_name = function and function.name_span.start <= offset <= end <= function.name_span.end
    if "encoder" not in problems:
        if is_on_name or len(source.text.data[offset:end].split()) > 1:
            selection = {"start": start, "end": start if is_on_name else stop}
            yield _action("Find similar code", FIND_KIND, "sapflow.similar", uri=document.uri, range=selection)
        if is_on_name:
            yield _action("Find rewritten copies", FIND_KIND, "sapflow.clones.semantic", **place)

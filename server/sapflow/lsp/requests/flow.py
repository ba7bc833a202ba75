from typing import Any

from lsprotocol import types

from sapflow.errors import SapflowError
from sapflow.features.calls import site_at
from sapflow.features.flow import Direction, Step, chain
from sapflow.lsp.clone_diagnostics import SOURCE
from sapflow.lsp.requests.arguments import NoArguments, PlaceArguments
from sapflow.lsp.session import Session


async def trace(direction: Direction, session: Session, arguments: PlaceArguments) -> list[dict[str, Any]]:
    await session.indexer.scanned.wait()
    document, offset = arguments.locate(session)

    def steps_at_cursor() -> list[Step]:
        site = site_at(document.path, document.buffer.source(), offset or 0)
        if offset is None or (occurrence := site.occurrence_at(offset)) is None:
            raise SapflowError("there is no variable at that position")
        return chain(site, occurrence, direction, lambda: session.workspace)

    steps = await session.requests.run(steps_at_cursor)
    locations = [
        types.Location(session.documents.uri(step.path), session.documents.range(step.text, step.span))
        for step in steps
    ]
    if arguments.show and session.documents.get(arguments.uri) is document:
        _show(session, direction, steps, locations)
    return [
        {
            "uri": location.uri,
            "range": location.range,
            "name": step.name,
            "role": step.role,
            "parent": step.parent,
            "stop": step.stop,
        }
        for step, location in zip(steps, locations, strict=True)
    ]


def _show(session: Session, direction: Direction, steps: list[Step], locations: list[types.Location]) -> None:
    """As diagnostics, which every editor can step through. The first links to all, also those in closed files."""
    title = f"Where {steps[0].name} {'comes from' if direction == 'sources' else 'goes'}"
    labels = [
        f"{number}/{len(steps)}: {step.role} {step.name}" + (f" ({step.stop})" if step.stop else "")
        for number, step in enumerate(steps, 1)
    ]
    links = [types.DiagnosticRelatedInformation(*pair) for pair in zip(locations, labels, strict=True)][1:]
    marks: dict[str, list[types.Diagnostic]] = {}
    for step, location, label in zip(steps, locations, labels, strict=True):
        mark = types.Diagnostic(
            location.range, f"{title}, {label}", types.DiagnosticSeverity.Information, "flow", source=SOURCE
        )
        mark.related_information = links if step.parent is None else None
        marks.setdefault(step.path, []).append(mark)
    session.diagnostics.flow_marks = marks
    session.diagnostics.schedule(steps[0].path)


async def clear(session: Session, _: NoArguments) -> None:
    session.diagnostics.flow_marks = {}
    session.diagnostics.schedule()

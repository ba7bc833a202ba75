from pathlib import PurePath
from typing import Any

from msgspec import Struct

from sapflow.errors import SapflowError
from sapflow.features.clones.copies import Copy, Verdict
from sapflow.features.clones.diffs import Line, aligned, as_columns, lines_of
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.groups import find_groups, findings_in
from sapflow.interpreter import release_memory
from sapflow.lsp.clone_diagnostics import described, heading_of
from sapflow.lsp.documents import path_of
from sapflow.lsp.requests.arguments import PlaceArguments, Range
from sapflow.lsp.session import Session
from sapflow.lsp.showing import offer_places, show_text


class GroupArguments(Struct):
    semantic: bool = False
    wait: bool = False


class Location(Struct):
    uri: str
    range: Range


class DiffArguments(Struct):
    left: Location
    right: Location
    show: bool = False


def location_of(session: Session, copy: Copy) -> dict[str, Any]:
    """Whole lines."""
    start, end = ({"line": line, "character": 0} for line in (copy.lines.start, copy.lines.stop))
    return {"uri": session.documents.uri(copy.entry.path), "range": {"start": start, "end": end}}


def _member(session: Session, copy: Copy) -> dict[str, Any]:
    return {**location_of(session, copy), "name": copy.entry.unit.qualified_name, "block": copy.is_block}


async def groups(session: Session, arguments: GroupArguments) -> dict[str, Any]:
    await session.indexer.ready(completely=arguments.wait)

    def find() -> list[dict[str, Any]]:
        return [
            {"kind": kind, "similarity": similarity, "members": [_member(session, each) for each in members]}
            for kind, similarity, members in find_groups(CloneFinder(session.workspace), semantic=arguments.semantic)
        ]

    found = await session.requests.run(find)
    await session.requests.run(release_memory)
    return {"groups": found}


async def semantic(session: Session, arguments: PlaceArguments) -> list[dict[str, Any]]:
    """The copies of the function at a position, rewritten and translated ones too."""
    document, offset = arguments.locate(session)
    await session.indexer.scanned.wait()

    def find() -> list[tuple[Copy, Verdict]]:
        finder, source = CloneFinder(session.workspace), document.buffer.source()
        if offset is None or not (function := source.function_at(offset)):
            raise SapflowError("there is no function at that position")
        rows = finder.snapshot.rows_at(document.path, source.text.position(function.name_span.start))
        return [
            other
            for each in findings_in(finder, rows, semantic=True)
            if not each.copy.is_block
            for other in each.others
        ]

    others = await session.requests.run(find)
    if arguments.show:
        places = {
            f"{described(copy)}, {verdict.similarity:.0%}": heading_of(session.documents, copy)
            for copy, verdict in others
        }
        offer_places(
            session, "Copies, rewritten ones too" if places else "Sapflow found no copy of this function.", places
        )
    return [
        {**_member(session, copy), "kind": each.kind, "similarity": round(each.similarity, 3)} for copy, each in others
    ]


async def diff(session: Session, arguments: DiffArguments) -> dict[str, Any]:
    workspace = session.workspace

    def side(location: Location) -> tuple[str, list[Line]]:
        path, (start, end) = path_of(location.uri), (location.range.start, location.range.end)
        if path not in workspace.buffers and path not in workspace.disk:
            raise SapflowError(f"{location.uri} is not in the workspace")
        lines = range(start.line, max(start.line + 1, end.line + bool(end.character)))
        return f"{PurePath(path).name}:{lines.start + 1}-{lines.stop}", lines_of(workspace.text(path), lines)

    def render() -> str:
        (left_title, left), (right_title, right) = side(arguments.left), side(arguments.right)
        return as_columns((left_title, right_title), list(aligned(left, right)))

    result = {"text": await session.requests.run(render)}
    if arguments.show:
        result["uri"] = show_text(session, "copies side by side.txt", result["text"], "the comparison")
    return result

from collections.abc import Callable
from pathlib import PurePath
from typing import Annotated, Any

from lsprotocol import types
from msgspec import Meta, Struct

from sapflow.features.search import query as by_query
from sapflow.features.search import similar as by_example
from sapflow.features.search.context import contexts
from sapflow.features.search.early import FILES_PARSED, search_early
from sapflow.features.search.results import NO_FILTERS, Filters, Hit
from sapflow.lsp.requests.arguments import Range, open_document
from sapflow.lsp.session import Session
from sapflow.lsp.showing import offer_places
from sapflow.workspace.workspace import Workspace

_SYMBOL_LIMIT = 20
_FILES_WORTH_A_WAIT = 10 * FILES_PARSED
_SYMBOL_KINDS = {"type": types.SymbolKind.Class, "top-level": types.SymbolKind.Module, "member": types.SymbolKind.Field}


class _Options(Struct, kw_only=True):
    limit: Annotated[int, Meta(ge=1)] = 10
    wait: bool = False
    languages: list[str] = []
    paths: list[str] = []

    @property
    def filters(self) -> Filters:
        return Filters.of(self.languages, self.paths)


class SearchArguments(_Options):
    query: str


class SimilarArguments(_Options):
    uri: str
    range: Range
    show: bool = False


def _results(session: Session, hits: list[Hit], query: str) -> list[dict[str, Any]]:
    return [
        {
            "uri": session.documents.uri(hit.entry.path),
            "range": session.documents.range_between(hit.entry.unit.start, hit.entry.unit.end),
            "name": hit.name,
            "kind": hit.entry.unit.kind,
            "score": hit.score,
            "summary": hit.entry.unit.summary,
            "context": context.text,
            "contextLine": context.line,
        }
        for hit, context in zip(hits, contexts(session.workspace, hits, query), strict=True)
    ]


async def search(session: Session, arguments: SearchArguments) -> list[dict[str, Any]]:
    query, limit, filters = arguments.query, arguments.limit, arguments.filters
    find = await _way_to_search(session, wait=arguments.wait)
    return await session.requests.run(lambda: _results(session, find(session.workspace, query, limit, filters), query))


async def _way_to_search(session: Session, *, wait: bool) -> Callable[[Workspace, str, int, Filters], list[Hit]]:
    if not wait and await session.indexer.has_far_to_go(_FILES_WORTH_A_WAIT):
        return search_early
    await session.indexer.ready(completely=wait)
    return by_query.search


async def similar(session: Session, arguments: SimilarArguments) -> list[dict[str, Any]]:
    document = open_document(session, arguments.uri)
    selection = session.documents.span(document.buffer.text, arguments.range.to_protocol())
    filters = arguments.filters
    await session.indexer.ready(completely=arguments.wait)

    def find() -> tuple[list[Hit], list[dict[str, Any]]]:
        source = document.buffer.source()
        hits = by_example.similar(session.workspace, document.path, source, selection, arguments.limit, filters)
        return hits, _results(session, hits, "")

    hits, results = await session.requests.run(find)
    if arguments.show:
        places = {
            f"{hit.name} ({PurePath(hit.entry.path).name}:{hit.entry.unit.name_start.line + 1}), "
            f"{hit.score:.0%}": session.documents.name_location(hit.entry)
            for hit in hits
        }
        offer_places(session, "Similar code" if hits else "Sapflow found no similar code.", places)
    return results


async def workspace_symbol(session: Session, params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
    """Search for editors without a plugin. One word is a symbol's name, which is the main server's job."""
    if len(params.query.split()) < 2:
        return []
    find = await _way_to_search(session, wait=False)
    hits = await session.requests.run(lambda: find(session.workspace, params.query, _SYMBOL_LIMIT, NO_FILTERS))
    return [types.SymbolInformation(session.documents.name_location(hit.entry), hit.name, _kind(hit)) for hit in hits]


def _kind(hit: Hit) -> types.SymbolKind:
    unit = hit.entry.unit
    return _SYMBOL_KINDS.get(unit.kind, types.SymbolKind.Method if unit.owners else types.SymbolKind.Function)

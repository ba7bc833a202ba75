from typing import Annotated, Any

from lsprotocol import types
from msgspec import Meta, Struct

from sapflow.features import search as feature
from sapflow.lsp.session import Session

_SYMBOL_LIMIT = 20


class SearchArguments(Struct):
    query: str
    limit: Annotated[int, Meta(ge=1)] = 10
    wait: bool = False


async def _hits(session: Session, arguments: SearchArguments) -> list[feature.Hit]:
    if arguments.wait:
        session.indexer.refresh(urgently=False)
    await (session.indexer.complete if arguments.wait else session.indexer.scanned).wait()
    return await session.requests.run(lambda: feature.search(session.workspace, arguments.query, arguments.limit))


async def search(session: Session, arguments: SearchArguments) -> list[dict[str, Any]]:
    return [
        {
            "uri": session.documents.uri(path),
            "range": session.documents.range_between(function.start, function.end),
            "name": function.qualified_name,
            "score": score,
            "summary": function.summary,
        }
        for (path, _, function), score in await _hits(session, arguments)
    ]


async def workspace_symbol(session: Session, params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
    """Search for editors without a plugin. One word is a symbol's name, which is the main server's job."""
    if len(params.query.split()) < 2:
        return []
    documents = session.documents
    return [
        types.SymbolInformation(
            types.Location(documents.uri(path), documents.range_between(function.name_start, function.name_end)),
            function.qualified_name,
            types.SymbolKind.Method if function.owners else types.SymbolKind.Function,
        )
        for (path, _, function), _ in await _hits(session, SearchArguments(params.query, _SYMBOL_LIMIT))
    ]

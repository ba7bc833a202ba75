"""The commands that watch and steer indexing."""

from typing import Any

from msgspec import Struct

from sapflow.lsp.requests.arguments import NoArguments
from sapflow.lsp.session import Session


class PauseArguments(Struct):
    paused: bool = True


async def status(session: Session, _: NoArguments) -> dict[str, Any]:
    return session.status()


async def pause(session: Session, arguments: PauseArguments) -> dict[str, Any]:
    session.diagnostics.is_paused = arguments.paused
    session.diagnostics.schedule()
    session.indexer.pause(arguments.paused)
    return session.status()


async def reindex(session: Session, _: NoArguments) -> dict[str, Any]:
    session.indexer.start_over()
    return await pause(session, PauseArguments(paused=False))

"""Progress from an indexing thread, shown in the editor."""

import asyncio
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

_SECONDS_FOR_THE_EDITOR_TO_AGREE = 2


@contextmanager
def editor_progress(
    server: LanguageServer, loop: asyncio.AbstractEventLoop, title: str, total: int
) -> Iterator[Callable[[int], object]]:
    """Lends a function to call with the amount done so far."""
    token = str(uuid.uuid4())
    is_accepted = False
    if (window := server.client_capabilities.window) and window.work_done_progress:

        async def create() -> None:
            await server.window_work_done_progress_create_async(types.WorkDoneProgressCreateParams(token))

        with suppress(TimeoutError, JsonRpcException):
            asyncio.run_coroutine_threadsafe(create(), loop).result(_SECONDS_FOR_THE_EDITOR_TO_AGREE)
            is_accepted = True

    def send(value: object) -> None:
        if is_accepted:
            loop.call_soon_threadsafe(server.progress, types.ProgressParams(token, value))

    def show(done: int) -> None:
        send(types.WorkDoneProgressReport(message=f"{done:,} of {total:,}", percentage=min(100, 100 * done // total)))

    send(types.WorkDoneProgressBegin(title=f"Sapflow: {title.lower()}", percentage=0))
    try:
        yield show
    finally:
        send(types.WorkDoneProgressEnd())

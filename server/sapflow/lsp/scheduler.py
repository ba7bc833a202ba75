"""Runs work off the event loop. Cancelling the task that awaits it stops the work at its next check."""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sapflow.cancellation import current_flag

Result = TypeVar("Result")


class Lane:
    """Threads of its own, so that a request never queues behind indexing or diagnostics."""

    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, name)

    async def run(self, work: Callable[[], Result]) -> Result:
        flag, context = threading.Event(), contextvars.copy_context()
        context.run(current_flag.set, flag)
        try:
            return await asyncio.wrap_future(self._executor.submit(context.run, work))
        except asyncio.CancelledError:
            flag.set()
            raise

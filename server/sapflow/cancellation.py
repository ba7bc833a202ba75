"""Stops long work that nobody waits for any more."""

import threading
from contextvars import ContextVar

# Set by whoever runs a job, and read by the loops inside it.
current_flag: ContextVar[threading.Event | None] = ContextVar("cancellation", default=None)


class CancelledError(Exception):
    pass


def check_cancelled() -> None:
    if (flag := current_flag.get()) and flag.is_set():
        raise CancelledError

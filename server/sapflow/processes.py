"""Starts a child process the same way on every system."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from multiprocessing.context import SpawnContext
from multiprocessing.process import BaseProcess
from typing import NamedTuple


class Child(NamedTuple):
    process: BaseProcess
    inbox: Connection
    outbox: Connection


def process_context() -> SpawnContext:
    """Forking a process that has threads is unsafe, and Windows cannot fork at all."""
    # Python would else import a `signal.py` or `random.py` of the user's project in place of its own.
    os.environ["PYTHONSAFEPATH"] = "1"
    return multiprocessing.get_context("spawn")


def end_with_parent() -> None:
    """However the parent ends, and whatever this process is doing then. Ctrl-C is left to the parent."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def start_child(main: Callable[..., None], *arguments: object, daemon: bool = False) -> Child:
    """Calls `main(inbox, outbox, *arguments)` in a new process. Either side's end closes the pipes for the other."""
    context = process_context()
    (its_inbox, outbox), (inbox, its_outbox) = context.Pipe(duplex=False), context.Pipe(duplex=False)
    process = context.Process(target=_run, args=(main, its_inbox, its_outbox, *arguments), daemon=daemon)
    with its_inbox, its_outbox:
        process.start()
    return Child(process, inbox, outbox)


def _run(main: Callable[..., None], *arguments: object) -> None:
    end_with_parent()
    main(*arguments)

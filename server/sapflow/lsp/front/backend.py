"""The child process that does the work."""

import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from queue import SimpleQueue

from sapflow.processes import start_child


class Backend:
    """`on_message` and `on_end` are called from a thread of its own."""

    def __init__(
        self,
        user_settings: Path | None,
        on_message: Callable[[bytes], None],
        on_end: Callable[[int | None], None],
        *,
        is_careful: bool,
    ) -> None:
        self._child = start_child(_serve, user_settings, is_careful)
        # A child that is busy or still loading must not keep the editor's messages from being read.
        self._unsent: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._send_all, daemon=True).start()
        threading.Thread(target=self._receive_all, args=(on_message, on_end), daemon=True).start()

    def send(self, body: bytes) -> None:
        self._unsent.put(body)

    def stop(self) -> None:
        """It holds nothing that must be saved, and its workers end with it."""
        self._child.process.kill()
        self._child.process.join()

    def _send_all(self) -> None:
        with suppress(OSError), self._child.outbox as outbox:
            while body := self._unsent.get():
                outbox.send_bytes(body)

    def _receive_all(self, on_message: Callable[[bytes], None], on_end: Callable[[int | None], None]) -> None:
        with suppress(EOFError, OSError), self._child.inbox as inbox:
            while True:
                on_message(inbox.recv_bytes())
        self.send(b"")
        self.stop()
        on_end(self._child.process.exitcode)


def _serve(inbox: Connection, outbox: Connection, user_settings: Path | None, is_careful: bool) -> None:
    from sapflow.lsp.server import run_server

    run_server(inbox, outbox, user_settings, is_careful=is_careful)

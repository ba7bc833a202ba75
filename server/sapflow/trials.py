"""Parses each text in a child process first, so that a crash in a grammar is an error about one file."""

import threading
from contextlib import suppress
from multiprocessing.connection import Connection

from sapflow.errors import SourceError
from sapflow.languages import Language, languages
from sapflow.processes import Child, start_child
from sapflow.syntax import parsing


def try_parses_first() -> None:
    """For the rest of this process's life."""
    parsing.trial = _Trial()


class _Trial:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: Child | None = None

    def __call__(self, language: Language, data: bytes) -> None:
        with self._lock:
            if not (self._child and self._child.process.is_alive()):
                self._child = start_child(_parse_all, daemon=True)
            try:
                self._child.outbox.send((language.name, data))
                refusal = self._child.inbox.recv()
            except (EOFError, OSError):
                self._child, refusal = None, "the parser crashed on it"
        if refusal:
            raise SourceError(refusal)


def _parse_all(inbox: Connection, outbox: Connection) -> None:
    with suppress(EOFError, OSError):
        while True:
            name, data = inbox.recv()
            try:
                parsing.parse_input(languages()[name], data)
                outbox.send(None)
            except SourceError as error:
                outbox.send(str(error))

"""Stands between the editor and the backend: every request gets one reply, whatever happens to the backend."""

import json
import logging
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, NoReturn

import msgspec

from sapflow.lsp.front.backend import Backend
from sapflow.lsp.front.handshake import REQUESTS, Initialize
from sapflow.lsp.front.mirror import OWN_ID, Mirror
from sapflow.lsp.front.wire import Code, Message, encoded, read_messages, write_message

MAX_CRASHES = 5
_SHOWN_AS_ERROR = 1
_log = logging.getLogger(__name__)


class _Pending(NamedTuple):
    body: bytes
    # How many edits came before it.
    edits: int


def serve(reader: BinaryIO, writer: BinaryIO, user_settings: Path | None) -> NoReturn:
    relay = _Relay(writer, user_settings)
    try:
        for message in read_messages(reader):
            relay.from_editor(message)
    except Exception:
        _log.exception("Cannot read from the editor")
    finally:
        relay.leave()


class _Relay:
    def __init__(self, writer: BinaryIO, user_settings: Path | None) -> None:
        self._writer, self._user_settings = writer, user_settings
        self._lock = threading.Lock()
        self._mirror: Mirror | None = None
        self._pending: dict[int | str, _Pending] = {}
        self._progress_tokens: set[str] = set()
        self._crashes = 0
        self._is_shut_down = self._is_ending = False
        with self._lock:
            self._backend = self._new_backend()

    def _new_backend(self) -> Backend:
        return Backend(self._user_settings, self._from_backend, self._on_crash, is_careful=self._crashes > 0)

    def leave(self) -> NoReturn:
        self._is_ending = True
        self._backend.stop()
        os._exit(0 if self._is_shut_down else 1)

    def _write(self, body: bytes) -> None:
        try:
            write_message(self._writer, body)
        except OSError:
            self.leave()

    def _refuse(self, request_id: int | str | None, code: Code, reason: str) -> None:
        self._write(encoded(id=request_id, error={"code": code, "message": reason}))

    def from_editor(self, message: Message | tuple[Code, str]) -> None:
        with self._lock:
            if isinstance(message, tuple):
                self._refuse(None, *message)
                return
            method, request_id = message.get("method"), message.get("id")
            request_id = request_id if type(request_id) in (int, str) else None
            if method is None and ("result" in message or "error" in message):
                self._backend.send(encoded(**{k: message[k] for k in ("id", "result", "error") if k in message}))
            elif not isinstance(method, str) or message.get("jsonrpc") != "2.0":
                self._refuse(request_id, Code.INVALID_REQUEST, 'A request needs "jsonrpc": "2.0" and a method')
            elif "id" not in message:
                self._notification(method, message.get("params"))
            elif request_id is None or request_id in self._pending:
                self._refuse(request_id, Code.INVALID_REQUEST, "An id must be an integer or a string, and not in use")
            else:
                self._request(request_id, method, message.get("params"))

    def _notification(self, method: str, params: Any) -> None:
        if method == "exit":
            self.leave()
        if self._mirror and not self._is_shut_down and method not in ("initialize", *REQUESTS):
            body = encoded(method=method, params={} if params is None else params)
            self._backend.send(body)
            self._mirror.note(method, params, body)

    def _request(self, request_id: int | str, method: str, params: Any) -> None:
        if self._is_shut_down:
            self._refuse(request_id, Code.INVALID_REQUEST, "The server is shutting down")
        elif method == "initialize":
            self._initialize(request_id, params)
        elif self._mirror is None:
            self._refuse(request_id, Code.NOT_INITIALIZED, "Send initialize first")
        elif method == "shutdown":
            self._is_shut_down = self._is_ending = True
            self._backend.stop()
            self._refuse_pending(Code.CANCELLED, "The server is shutting down")
            self._write(encoded(id=request_id, result=None))
        elif method not in REQUESTS:
            self._refuse(request_id, Code.METHOD_NOT_FOUND, f"Unknown method {method}")
        else:
            body = encoded(id=request_id, method=method, params=params)
            self._pending[request_id] = _Pending(body, self._mirror.edits)
            self._backend.send(body)
            self._mirror.note(method, params, body)

    def _initialize(self, request_id: int | str, params: Any) -> None:
        if self._mirror:
            self._refuse(request_id, Code.INVALID_REQUEST, "The server is initialized already")
            return
        try:
            initialize = msgspec.convert(params, Initialize)
        except msgspec.ValidationError as error:
            self._refuse(request_id, Code.INVALID_PARAMS, f"Malformed params for initialize: {error}")
            return
        self._write(encoded(id=request_id, result=initialize.result()))
        self._mirror = Mirror(initialize)
        for body in self._mirror.messages():
            self._backend.send(body)
        if initialize.process_id:
            threading.Thread(target=self._leave_with, args=(initialize.process_id,), daemon=True).start()

    def _leave_with(self, editor_id: int) -> None:
        """For when another process has inherited the editor's end of our input."""
        import psutil

        # An editor outside our container has an id that means nothing here.
        with suppress(psutil.Error, ValueError, OverflowError):
            psutil.Process(editor_id).wait()
            self.leave()

    def _from_backend(self, body: bytes) -> None:
        message = json.loads(body)
        with self._lock:
            if message.get("method") == "$/progress":
                token, kind = message["params"]["token"], message["params"]["value"]["kind"]
                (self._progress_tokens.discard if kind == "end" else self._progress_tokens.add)(token)
            if "method" not in message and message["id"] == OWN_ID and "error" in message:
                _log.error("The backend refused to start: %s", message["error"])
            is_awaited = "method" in message or self._pending.pop(message["id"], None) is not None
            if is_awaited and not self._is_ending:
                self._write(body)

    def _on_crash(self, status: int | None) -> None:
        with self._lock:
            if self._is_ending:
                return
            self._crashes += 1
            _log.error("The analysis process ended with status %s", status)
            while self._progress_tokens:
                ending = {"token": self._progress_tokens.pop(), "value": {"kind": "end"}}
                self._write(encoded(method="$/progress", params=ending))
            # The first time a parser is the likely cause, and the next backend is proof against that.
            if self._crashes > 1:
                self._refuse_pending(Code.INTERNAL_ERROR, "Sapflow's analysis process crashed")
            if self._crashes == MAX_CRASHES:
                shown = f"Sapflow stops, as it has crashed {MAX_CRASHES} times. Its log has the details."
                self._write(encoded(method="window/showMessage", params={"type": _SHOWN_AS_ERROR, "message": shown}))
                self.leave()
            self._backend = self._new_backend()
            if self._mirror:
                self._catch_up(self._mirror)

    def _catch_up(self, mirror: Mirror) -> None:
        for body in mirror.messages():
            self._backend.send(body)
        for request_id, pending in list(self._pending.items()):
            if pending.edits == mirror.edits:
                self._backend.send(pending.body)
            else:
                del self._pending[request_id]
                self._refuse(request_id, Code.CONTENT_MODIFIED, "A document has changed since this request")

    def _refuse_pending(self, code: Code, reason: str) -> None:
        for request_id in self._pending:
            self._refuse(request_id, code, reason)
        self._pending.clear()

"""pygls's protocol, changed so that every request gets a reply and nothing is kept for each edit."""

import json
import logging
from collections.abc import Callable

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol

# pygls would keep a second copy of every document, and could not cancel a running command.
_HANDLED_BY_US = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_EXECUTE_COMMAND,
)
_log = logging.getLogger(__name__)


class Protocol(LanguageServerProtocol):
    send: Callable[[bytes], object]

    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _HANDLED_BY_US:
            del self.fm.builtin_features[method]

    def _send_data(self, data: object) -> None:
        """Raises for a result that is not JSON, which then gets an error reply where pygls would send none."""
        self.send(json.dumps(data, default=self._serialize_message, allow_nan=False).encode())

    def receive(self, body: bytes) -> None:
        """The front has checked all but the params."""
        data = json.loads(body)
        method = data.get("method")
        is_known = method in self.fm.features or method == types.CANCEL_REQUEST
        if method is not None and not is_known:
            return
        try:
            message = self.structure_message(data)
        except JsonRpcException:
            if method and "id" in data:
                error = types.ResponseError(types.ErrorCodes.InvalidParams, f"Malformed params for {method}")
                self._send_response(data["id"], error=error)
            else:
                _log.warning("Ignored a malformed %s message", method or "response")
            return
        self.handle_message(message)
        # pygls leaves a finished future behind for many notifications.
        for key in [key for key, future in self._request_futures.items() if future.done()]:
            del self._request_futures[key]

"""pygls's protocol, changed so that every request gets a reply and nothing is kept for each edit."""

import logging
from typing import Any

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
    def _register_builtin_features(self) -> None:
        super()._register_builtin_features()  # type: ignore[no-untyped-call]
        for method in _HANDLED_BY_US:
            del self.fm.builtin_features[method]

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException:
            if "id" in data and "method" in data and not self.get_message_type(str(data["method"])):
                self._refuse(data["id"], types.ErrorCodes.MethodNotFound, f"Unknown method {data['method']}")
            elif "id" in data and "method" in data:
                self._refuse(data["id"], types.ErrorCodes.InvalidParams, f"Malformed params for {data['method']}")
            else:
                _log.warning("Ignored a malformed %s message", data.get("method", "response"))
            return None

    def handle_message(self, message: Any) -> None:
        if message is None:
            return
        method = getattr(message, "method", None)
        is_request = method and hasattr(message, "id")
        if is_request and self._shutdown:
            self._refuse(message.id, types.ErrorCodes.InvalidRequest, "The server is shutting down")
        elif method == types.INITIALIZE and self._workspace:
            self._refuse(message.id, types.ErrorCodes.InvalidRequest, "The server is initialized already")
        elif self._workspace is None and method not in (types.INITIALIZE, types.EXIT):
            if is_request:
                self._refuse(message.id, types.ErrorCodes.ServerNotInitialized, "Send initialize first")
        else:
            super().handle_message(message)
        # pygls leaves a finished future behind for many notifications.
        for key in [key for key, future in self._request_futures.items() if future.done()]:
            del self._request_futures[key]

    def _refuse(self, request_id: int | str, code: int, message: str) -> None:
        self._send_response(request_id, error=types.ResponseError(code=code, message=message))

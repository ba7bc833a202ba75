"""JSON-RPC messages on a stream of bytes."""

import json
import re
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, BinaryIO

Message = dict[str, Any]

MAX_MESSAGE_BYTES = 200_000_000
# Not anchored, so the stream recovers from a body that was longer than its header said.
_LENGTH = re.compile(rb"content-length[ \t]*:[ \t]*(\d{1,18})\s*\Z", re.IGNORECASE)
_SKIP_BYTES = 1_000_000


class Code(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    NOT_INITIALIZED = -32002
    CANCELLED = -32800
    CONTENT_MODIFIED = -32801


def read_messages(stream: BinaryIO) -> Iterator[Message | tuple[Code, str]]:
    """Each message, or what is wrong with it, until the stream ends."""
    length, has_headers = None, False
    while line := stream.readline(MAX_MESSAGE_BYTES):
        if line.strip():
            length, has_headers = int(found[1]) if (found := _LENGTH.search(line)) else length, True
            continue
        if length is None and has_headers:
            yield Code.PARSE_ERROR, "The message has no valid Content-Length"
        elif length is not None and length > MAX_MESSAGE_BYTES:
            yield Code.INVALID_REQUEST, f"The message is larger than {MAX_MESSAGE_BYTES // 1_000_000} MB"
            while length and (skipped := stream.read(min(length, _SKIP_BYTES))):
                length -= len(skipped)
        elif length is not None:
            yield _decoded(stream.read(length))
        length, has_headers = None, False


def _decoded(body: bytes) -> Message | tuple[Code, str]:
    try:
        # Neovim sends a buffer's stray bytes as they are. Each becomes `?`, which takes as many columns, and so does
        # half a surrogate pair.
        message = json.loads(body.decode(errors="surrogateescape"))
        message = json.loads(json.dumps(message, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError) as error:
        return Code.PARSE_ERROR, f"The message is not JSON: {error}"
    return message if isinstance(message, dict) else (Code.INVALID_REQUEST, "A message must be one JSON object")


def encoded(**fields: Any) -> bytes:
    return json.dumps({"jsonrpc": "2.0", **fields}).encode()


def write_message(stream: BinaryIO, body: bytes) -> None:
    stream.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    stream.flush()

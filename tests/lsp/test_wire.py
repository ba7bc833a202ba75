"""Raw bytes, for what a well-behaved client cannot send or would not notice."""

import json
import os
import subprocess
import sys

from pygls.io_ import StdoutWriter

from sapflow.lsp.server import build_server
from support import SCRIPTS

INITIALIZE = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}


def send(process, **message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    process.stdin.flush()


def reply(process, **request):
    """Fails on any byte that is not part of a message."""
    send(process, **request)
    while True:
        length = int(process.stdout.readline().removeprefix(b"Content-Length: "))
        while process.stdout.readline().strip():
            pass
        if (message := json.loads(process.stdout.read(length))).get("id") == request["id"]:
            return message


def test_every_request_gets_a_reply_and_exit_is_clean():
    with subprocess.Popen([SCRIPTS / "sapflow", "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert reply(server, id=0, method="workspace/symbol", params={"query": ""})["error"]["code"] == -32002
        reply(server, **INITIALIZE)
        send(server, method="initialized", params={})
        send(server, method="textDocument/didChange", params={"nonsense": 1})
        assert reply(server, id=2, method="textDocument/hover", params={"position": "here"})["error"]["code"] == -32602
        assert reply(server, id=3, method="no/such")["error"]["code"] == -32601
        assert reply(server, **INITIALIZE)["error"]["code"] == -32600
        assert reply(server, id=4, method="shutdown")["result"] is None
        assert reply(server, id=5, method="workspace/symbol", params={"query": ""})["error"]["code"] == -32600
        send(server, method="exit")
        assert server.stdout.read() == b""
        assert server.wait(20) == 0


def test_what_libraries_print_stays_off_the_protocol():
    noisy = """
import os, sys
from sapflow.lsp import session
from sapflow.cli.main import main
real = session.Documents
session.Documents = lambda: (print("noise", flush=True), os.write(1, b"noise"), real())[2]
main()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", noisy, "serve"], **pipes) as server:
        assert "capabilities" in reply(server, **INITIALIZE)["result"]
        output, errors = server.communicate(timeout=20)
    assert (output, errors.count(b"noise")) == (b"", 2)


async def test_notifications_leave_nothing_behind():
    protocol = build_server(None).protocol
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        protocol.set_writer(StdoutWriter(nowhere))
        changed = {"method": "workspace/didChangeWorkspaceFolders", "params": {"event": {"added": [], "removed": []}}}
        for message in (INITIALIZE, *[changed] * 50):
            protocol.handle_message(protocol.structure_message({"jsonrpc": "2.0", **message}))
    assert not protocol._request_futures

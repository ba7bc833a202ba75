"""Every request gets one reply, and nothing else reaches the protocol."""

import asyncio
import json
import subprocess
from types import SimpleNamespace

import pytest
from raw_editor import RawEditor, RefusedError, framed, inject, place

from sapflow.lsp import server
from sapflow.lsp.front import handshake
from support import ORIGINAL, write_files

HERE = {"line": 1, "character": 9}
ODD_VALUES = [None, True, -1, 2**70, 1.5, "", "\0", "\ud83d", "file:///\0", "file://[", [], [[]], {}, {"line": "x"}]


def code_of(editor, method, params=None):
    with pytest.raises(RefusedError) as refused:
        editor.request(method, params)
    return refused.value.code


def test_requests_out_of_turn_are_refused_and_exit_is_clean():
    with RawEditor() as editor:
        assert code_of(editor, "workspace/symbol", {"query": ""}) == -32002
        assert code_of(editor, "initialize", {"capabilities": 3}) == -32602
        editor.request("initialize", {"capabilities": {"textDocument": {"hover": {"contentFormat": ["newer"]}}}})
        assert code_of(editor, "initialize", {"capabilities": {}}) == -32600
        # It waits for the index, although `initialized` was never sent.
        assert editor.request("workspace/symbol", {"query": "two words"}) == []
        assert code_of(editor, "no/such") == -32601
        assert editor.request("shutdown") is None
        assert code_of(editor, "workspace/symbol", {"query": ""}) == -32600
        editor.send(method="exit")
        assert editor.process.wait(20) == 0


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    root = tmp_path_factory.mktemp("project")
    write_files(root, {"Orders.java": ORIGINAL})
    with RawEditor(root, home=tmp_path_factory.mktemp("home")).initialize() as started:
        started.open("Orders.java", ORIGINAL)
        yield started


def is_well(editor):
    return "Result depends on" in editor.hover("Orders.java", place(ORIGINAL, "totalPrice"))["contents"]["value"]


@pytest.mark.parametrize(
    ("data", "request_id", "code"),
    [
        (framed(b"{"), None, -32700),
        (framed(b""), None, -32700),
        (framed(b"\xff\xfe"), None, -32700),
        (framed(b"[" * 100_000), None, -32700),
        (b"Content-Length: many\r\n\r\n", None, -32700),
        (b"Content-Length: 1\r\n\r\n{}", None, -32700),
        (framed(b"[]"), None, -32600),
        (framed(b'{"id": "a"}'), "a", -32600),
        (framed(b'{"id": "b", "method": "workspace/symbol"}'), "b", -32600),
        (framed(b'{"jsonrpc": "2.0", "id": [1], "method": "workspace/symbol"}'), None, -32600),
        (framed(b'{"jsonrpc": "2.0", "id": "c", "method": 7}'), "c", -32600),
        (framed(b'{"jsonrpc": "2.0", "id": "d", "method": "textDocument/hover"}'), "d", -32602),
        (framed(b'{"jsonrpc": "2.0", "id": "e", "method": "textDocument/didOpen"}'), "e", -32601),
    ],
    ids=range(13),
)
def test_a_malformed_message_is_refused(editor, data, request_id, code):
    editor.write(data)
    assert editor.reply(request_id)["error"]["code"] == code
    assert is_well(editor)


def with_one_value_replaced(value):
    yield from ODD_VALUES
    if isinstance(value, dict):
        for key in value:
            yield {name: each for name, each in value.items() if name != key}
            yield from ({**value, key: each} for each in with_one_value_replaced(value[key]))
    elif isinstance(value, list) and value:
        yield from ([each] for each in with_one_value_replaced(value[0]))


def test_no_params_cause_an_internal_error(editor):
    uri, span = editor.uri("Orders.java"), {"start": HERE, "end": HERE}
    arguments = {
        "search": {"query": "total", "limit": 1, "languages": ["java"], "paths": ["*"]},
        "similar": {"uri": uri, "range": span},
        "clones": {"semantic": True},
        "clones.diff": {"left": {"uri": uri, "range": span}, "right": {"uri": uri, "range": span}},
        "translate": {"uri": uri, "range": span, "engine": "rules"},
        "flow.uses": {"uri": uri, "position": HERE},
    }
    actions = {"textDocument": {"uri": uri}, "range": span, "context": {"diagnostics": [], "only": ["quickfix"]}}
    requests = [
        ("textDocument/hover", {"textDocument": {"uri": uri}, "position": HERE}),
        ("textDocument/codeAction", actions),
        ("workspace/symbol", {"query": "total price"}),
        *(("workspace/executeCommand", {"command": f"sapflow.{k}", "arguments": [v]}) for k, v in arguments.items()),
    ]
    asked = {editor.ask(method, odd): odd for method, params in requests for odd in with_one_value_replaced(params)}
    errors = [(odd, editor.reply(each).get("error")) for each, odd in asked.items()]
    failures = [each for each in errors if each[1] and each[1]["code"] not in (-32602, -32803)]
    assert not failures, "\n".join(map(str, failures))


def test_malformed_notifications_and_stray_replies_change_nothing(editor):
    other = {"uri": editor.uri("Other.java"), "version": 1}
    folders = [{"uri": editor.uri("nowhere"), "name": ""}]
    notifications = {
        "textDocument/didOpen": {"textDocument": {**other, "languageId": "java", "text": "class Other {}"}},
        "textDocument/didChange": {
            "textDocument": other,
            "contentChanges": [{"text": "x", "range": {"start": HERE, "end": HERE}}],
        },
        "textDocument/didSave": {"textDocument": other},
        "textDocument/didClose": {"textDocument": other},
        "workspace/didChangeWorkspaceFolders": {"event": {"added": folders, "removed": folders}},
        "$/cancelRequest": {"id": "never asked"},
        "initialized": {},
        "initialize": {"capabilities": {}},
        "workspace/executeCommand": {"command": "sapflow.pause"},
    }
    backend = editor.backend()
    for method, params in notifications.items():
        for odd in with_one_value_replaced(params):
            editor.send(method=method, params=odd)
    for odd in ODD_VALUES:
        editor.send(id=odd, result=odd)
        editor.send(id="never asked", error=odd)
    assert editor.found("total") == {"Orders.java:Orders.totalPrice"}
    assert is_well(editor)
    assert editor.backend() == backend
    assert [each for each in editor.shown if "does not exist" not in each] == []


def test_cancelled_requests_are_answered(editor):
    search = {"command": "sapflow.search", "arguments": [{"query": "total", "wait": True}]}
    names = [f"cancelled {number}" for number in range(30)]
    for name in names:
        asking = {"jsonrpc": "2.0", "id": name, "method": "workspace/executeCommand", "params": search}
        cancelling = {"jsonrpc": "2.0", "method": "$/cancelRequest", "params": {"id": name}}
        editor.write(b"".join(framed(json.dumps(each).encode()) for each in (asking, cancelling, cancelling)))
    outcomes = {editor.reply(name).get("error", {}).get("code") for name in names}
    assert -32800 in outcomes and outcomes <= {-32800, None}
    assert is_well(editor)


def test_pausing_and_shutting_down_answer_those_who_wait(tmp_path):
    write_files(tmp_path, {"Orders.java": ORIGINAL})
    search = {"command": "sapflow.search", "arguments": [{"query": "total", "wait": True}]}
    with RawEditor(tmp_path).initialize() as editor:
        waiting = editor.ask("workspace/executeCommand", search)
        editor.execute("pause")
        assert "paused" in editor.reply(waiting)["error"]["message"]
        editor.execute("pause", paused=False)
        editor.backend().suspend()
        waiting = editor.ask("workspace/executeCommand", search)
        editor.request("shutdown")
        assert editor.reply(waiting)["error"]["code"] == -32800


def test_what_libraries_print_stays_off_the_protocol(tmp_path, monkeypatch):
    noisy = """
import os, sys
sys.addaudithook(lambda event, about: event == "import" and about[0] == "msgspec" and os.write(1, b"noise\\n"))
"""
    inject(monkeypatch, tmp_path, noisy)
    with RawEditor(stderr=subprocess.PIPE).initialize() as editor:
        assert editor.execute("status")["version"]
        editor.process.stdin.close()
        assert editor.process.stderr.read().count(b"noise") == 2


def test_the_front_offers_the_commands_that_the_server_has():
    assert set(handshake.COMMANDS) == set(server.COMMANDS)


async def test_a_result_that_is_not_json_is_an_error_and_nothing_is_left_behind(monkeypatch):
    async def unfit(*_):
        return {1, 2}

    monkeypatch.setitem(server.COMMANDS, "sapflow.status", (unfit, server.NoArguments))
    protocol, sent = server.build_server(None).protocol, asyncio.Queue()
    protocol.send = lambda body: sent.put_nowait(json.loads(body, object_hook=lambda each: SimpleNamespace(**each)))
    changed = {"method": "workspace/didChangeWorkspaceFolders", "params": {"event": {"added": [], "removed": []}}}
    status = {"id": 2, "method": "workspace/executeCommand", "params": {"command": "sapflow.status"}}
    for message in ({"id": 1, "method": "initialize", "params": {"capabilities": {}}}, *[changed] * 50, status):
        protocol.receive(json.dumps({"jsonrpc": "2.0", **message}).encode())
    _, reply = await sent.get(), await sent.get()
    assert (reply.id, reply.error.code) == (2, -32603)
    assert not protocol._request_futures

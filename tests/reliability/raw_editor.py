"""An editor that writes the bytes itself, for what a well-behaved client cannot send or would not notice."""

import json
import os
import subprocess
import threading
import time
from itertools import count
from queue import SimpleQueue

import psutil

from support import SCRIPTS, write_files

PATIENCE = 21


class RefusedError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def framed(body):
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def all_end(processes):
    until(lambda: not any(map(is_running, processes)))


def inject(monkeypatch, folder, code):
    """Every Python process that starts from now on runs `code` first."""
    write_files(folder, {"sitecustomize.py": code})
    monkeypatch.setenv("PYTHONPATH", str(folder))


def place(text, needle, encoding="utf-16"):
    """Of the first `needle`, with lines that end as LSP says."""
    *lines, last = (text[: text.index(needle)] + "|").encode().splitlines()
    column = len(last) if encoding == "utf-8" else len(last.decode().encode("utf-16-le")) // 2
    return {"line": len(lines), "character": column - 1}


class RawEditor:
    def __init__(self, root=None, home=None, **options):
        """`home` is for a server that outlasts one test, and so cannot use that test's private folders."""
        self.root = root
        if home:
            options["env"] = os.environ | dict.fromkeys(("SAPFLOW_CACHE_DIR", "XDG_CONFIG_HOME", "TMPDIR"), str(home))
        self.process = subprocess.Popen(
            [SCRIPTS / "sapflow", "serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=root, **options
        )
        self.diagnostics, self.shown = {}, []
        self._ids, self._replies, self._early = count(1), SimpleQueue(), {}
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def _read(self):
        """Stops at any byte that is not part of a message."""
        stream = self.process.stdout
        try:
            while header := stream.readline():
                assert stream.readline() == b"\r\n"
                message = json.loads(stream.read(int(header.removeprefix(b"Content-Length: "))))
                if message.get("method") == "textDocument/publishDiagnostics":
                    self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
                elif message.get("method") == "window/showMessage":
                    self.shown.append(message["params"]["message"])
                elif "method" not in message:
                    self._replies.put(message)
        finally:
            self._replies.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, **message):
        self.write(framed(json.dumps({"jsonrpc": "2.0", **message}).encode()))

    def ask(self, method, params=None):
        self.send(id=(request_id := next(self._ids)), method=method, params=params)
        return request_id

    def reply(self, request_id):
        while request_id not in self._early:
            message = self._replies.get(timeout=PATIENCE)
            assert message, "the server has ended"
            assert message["id"] not in self._early, "a second reply"
            self._early[message["id"]] = message
        return self._early.pop(request_id)

    def request(self, method, params=None):
        if "error" in (reply := self.reply(self.ask(method, params))):
            raise RefusedError(reply["error"])
        return reply["result"]

    def initialize(self, encoding="utf-16", **params):
        capabilities = {"general": {"positionEncodings": [encoding]}}
        root = {"rootUri": self.root.as_uri()} if self.root else {}
        self.request("initialize", {"capabilities": capabilities, **root, **params})
        self.send(method="initialized", params={})
        return self

    def uri(self, name):
        return name if ":" in name else (self.root / name).as_uri()

    def open(self, name, text, language=""):
        item = {"uri": self.uri(name), "languageId": language, "version": 0, "text": text}
        self.send(method="textDocument/didOpen", params={"textDocument": item})

    def change(self, name, text, start=None, end=None):
        change = {"text": text, "range": {"start": start, "end": end or start}} if start else {"text": text}
        document = {"uri": self.uri(name), "version": next(self._ids)}
        self.send(method="textDocument/didChange", params={"textDocument": document, "contentChanges": [change]})

    def close(self, name):
        self.send(method="textDocument/didClose", params={"textDocument": {"uri": self.uri(name)}})

    def hover(self, name, position):
        return self.request("textDocument/hover", {"textDocument": {"uri": self.uri(name)}, "position": position})

    def actions(self, name, position):
        here = {"textDocument": {"uri": self.uri(name)}, "range": {"start": position, "end": position}}
        return self.request("textDocument/codeAction", {**here, "context": {"diagnostics": []}})

    def execute(self, command, **argument):
        return self.request("workspace/executeCommand", {"command": f"sapflow.{command}", "arguments": [argument]})

    def found(self, query):
        """The functions that search finds once the index is complete, each as file:name."""
        hits = self.execute("search", query=query, wait=True, limit=50)
        return {f"{hit['uri'].rpartition('/')[2]}:{hit['name']}" for hit in hits if hit["kind"] == "function"}

    def family(self):
        """The server's process and all that it has started."""
        own = psutil.Process(self.process.pid)
        return [own, *own.children(recursive=True)]

    def backend(self):
        return until(
            lambda: next((each for each in self.family()[1:] if "spawn_main" in " ".join(each.cmdline())), None)
        )

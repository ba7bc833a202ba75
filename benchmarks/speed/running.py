"""Commands and servers, with the time and memory that they take."""

import json
import queue
import subprocess
import threading
import time
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import psutil

_SAMPLE_SECONDS, _PATIENCE_SECONDS = 0.1, 3_600
_REQUEST_FAILED = -32803


class RefusedError(Exception):
    """As for the name of a constructor."""


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def _over_family(process, measure):
    total = 0
    with suppress(psutil.Error):
        for each in (process, *process.children(recursive=True)):
            total += measure(each)
    return total


def memory_of(process):
    """Resident, with its children. A page that they share counts each time."""
    return _over_family(process, lambda each: each.memory_info().rss)


def cpu_seconds_of(process):
    return _over_family(process, lambda each: sum(each.cpu_times()[:2]))


def run(*command, environment=None, statuses=(0,)):
    started, samples, done = time.perf_counter(), [0], threading.Event()
    process = psutil.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)

    def sample():
        while not done.wait(_SAMPLE_SECONDS):
            samples.append(memory_of(process))

    threading.Thread(target=sample).start()
    _, errors = process.communicate()
    taken = time.perf_counter() - started
    done.set()
    if process.returncode not in statuses:
        raise RuntimeError(f"{command} failed: {errors.decode()}")
    return Cost(taken, max(samples))


class Server:
    """A client with next to no cost of its own, which a library's would add to every figure."""

    def __init__(self, command, root, environment=None):
        self.started = time.perf_counter()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = psutil.Popen(command, env=environment, **pipes)
        self._messages, self._numbers = queue.SimpleQueue(), count(1)
        threading.Thread(target=self._read, daemon=True).start()
        folders = [{"uri": root.as_uri(), "name": root.name}]
        self.ask("initialize", processId=None, rootUri=root.as_uri(), workspaceFolders=folders, capabilities={})
        self.seconds_to_initialize = self.age
        self.tell("initialized")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._send(id=0, method="shutdown")
        self._send(method="exit")
        self.process.stdin.close()
        self.process.wait(60)

    @property
    def age(self):
        return time.perf_counter() - self.started

    def _read(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            self._messages.put(json.loads(self.process.stdout.read(int(header.partition(b":")[2]))))

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, is_wanted, patience=_PATIENCE_SECONDS):
        while not is_wanted(message := self._messages.get(timeout=patience)):
            if "id" in message and "method" in message:
                self._send(id=message["id"], result=None)
        return message

    def tell(self, method, **params):
        self._send(method=method, params=params)

    def ask(self, method, **params):
        self._send(id=(number := next(self._numbers)), method=method, params=params)
        reply = self.wait_for(lambda each: each.get("id") == number and "method" not in each)
        if "error" in reply:
            failure = RefusedError if reply["error"]["code"] == _REQUEST_FAILED else RuntimeError
            raise failure(f"{method} {params}: {reply['error']}")
        return reply["result"]

    def execute(self, command, **argument):
        return self.ask("workspace/executeCommand", command=f"sapflow.{command}", arguments=[argument])

    def hover(self, uri, position):
        return self.ask("textDocument/hover", textDocument={"uri": uri}, position=position)

    def open(self, uri, text):
        self.tell("textDocument/didOpen", textDocument={"uri": uri, "languageId": "java", "version": 0, "text": text})

    def close(self, uri):
        self.tell("textDocument/didClose", textDocument={"uri": uri})

    def change(self, uri, **change):
        document = {"uri": uri, "version": next(self._numbers)}
        self.tell("textDocument/didChange", textDocument=document, contentChanges=[change])


def timed(action, *arguments, **keywords):
    started = time.perf_counter()
    action(*arguments, **keywords)
    return time.perf_counter() - started

"""Typing and pasting."""

import queue
import time
from contextlib import suppress
from statistics import median

from running import Server, cpu_seconds_of, memory_of, timed
from serving import indexed
from table import megabytes, row

_PASTES, _PATIENCE_SECONDS = 8, 15
_LINES, _EDITS, _IDLE_SECONDS = 10_000, 20_000, 20


def _paste_seconds(server, host, pasted):
    """Until a warning on the pasted lines; None if there is none."""
    uri, before = host.place["uri"], host.file_text.rstrip().removesuffix("}")

    def warns(message):
        found = message.get("params", {}) if message.get("method") == "textDocument/publishDiagnostics" else {}
        lines = [each["range"]["end"]["line"] for each in found.get("diagnostics", ())]
        return found.get("uri") == uri and max(lines, default=0) > before.count("\n")

    server.open(uri, host.file_text)
    # jscpd says nothing about a file without copies.
    with suppress(queue.Empty):
        server.wait_for(lambda message: message.get("params", {}).get("uri") == uri, _PATIENCE_SECONDS)
    time.sleep(0.5)
    started = time.perf_counter()
    server.change(uri, text=f"{before}\n{pasted.text}\n}}\n")
    try:
        server.wait_for(warns, _PATIENCE_SECONDS)
    except queue.Empty:
        return None
    else:
        return time.perf_counter() - started
    finally:
        server.close(uri)


def time_pastes(workload):
    with_logic = [each for each in workload.methods[_PASTES:] if "if (" in each.text]
    pairs, medians = list(zip(workload.methods[:_PASTES], with_logic, strict=False)), []
    for start in (lambda: indexed(workload), lambda: Server(["jscpd", "--lsp"], workload.root)):
        with start() as server:
            medians.append(median(filter(None, [_paste_seconds(server, *pair) for pair in pairs])))
    row("Paste to warning, median", medians[0], "`jscpd --lsp`", medians[1])


def _large_file(workload):
    """A class of the workspace's methods, and places in the body and the name of a documented one near its middle."""
    text, places = "class Large {\n", None
    for _, source in workload.sources():
        for each in source.outermost_functions:
            if each.has_body and each.name not in each.owners:
                line = text.count("\n") + each.raw_doc.count("\n") + 1
                code = each.source.decode()
                text += f"\t{each.raw_doc}\n\t{code}\n\n"
                if not places and line > _LINES / 2 and each.doc and code.partition("\n")[0].endswith("{"):
                    name = {"line": line, "character": 1 + each.own_name.start}
                    places = {"line": line + 1, "character": 0}, name
        if text.count("\n") >= _LINES:
            break
    return f"{text}}}\n", *places


def _insert(server, uri, place, text):
    server.change(uri, range={"start": place, "end": place}, text=text)


def time_edits(workload):
    """Each ends with a hover on the function, which needs its data flow and its copies."""
    text, body, name = _large_file(workload)
    afresh, edited = [], []

    def reopen(uri):
        server.open(uri, text)
        assert server.hover(uri, name)

    def edit(uri, typed):
        _insert(server, uri, body, typed)
        assert server.hover(uri, name)

    with indexed(workload) as server:
        for number in range(7):
            afresh.append(timed(reopen, uri := f"untitled:large-{number}"))
            for typed in (";", "1", "=", "x", " ", "t", "n", "i", "\n"):
                time.sleep(0.05 + 0.6 * (typed == ";"))
                edited.append(timed(edit, uri, typed))
            server.close(uri)
            time.sleep(0.3)
    row(f"An edit in {text.count(chr(10)):,} lines, to a hover", median(edited), "afresh", median(afresh))


def watch_memory(workload):
    method = workload.methods[0]
    uri, body = method.place["uri"], {"line": method.line + 1, "character": 0}
    with indexed(workload) as server:
        server.open(uri, method.file_text)
        sizes = []
        for number in range(1, _EDITS + _EDITS // 10 + 1):
            if number % 2:
                _insert(server, uri, body, f"int n{number} = 0;\n")
            else:
                server.change(uri, range={"start": body, "end": {**body, "line": body["line"] + 1}}, text="")
            if number % 25 == 0:
                server.hover(**method.place)
                server.execute("search", query=workload.queries[number % len(workload.queries)])
            if number in (_EDITS // 10, _EDITS + _EDITS // 10):
                time.sleep(2)
                sizes.append(memory_of(server.process))
        row("Idle memory, with the encoder and the summariser", sizes[0], unit=megabytes)
        row(f"The same after {_EDITS:,} more edits", sizes[1], unit=megabytes)
        used = cpu_seconds_of(server.process)
        time.sleep(_IDLE_SECONDS)
        row(f"Processor time in {_IDLE_SECONDS} idle seconds", cpu_seconds_of(server.process) - used)

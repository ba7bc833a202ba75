"""Starting the server, and its requests."""

import sys
import time
from contextlib import suppress
from functools import partial
from itertools import cycle
from statistics import median

from running import RefusedError, Server, run, timed
from table import p95, row, seconds
from workload import JSCPD, SAPFLOW

_EMPTY_SERVER = "from pygls.lsp.server import LanguageServer; LanguageServer('empty', '0').start_io()"
_ROUNDS = 3
# Between two requests, as a user's would be at the least.
_PAUSE_SECONDS = 0.02


def sapflow(workload, *, empty_cache=False):
    return Server([SAPFLOW, "serve"], workload.root, workload.environment(empty_cache=empty_cache))


def indexed(workload):
    server = sapflow(workload)
    server.execute("search", query="start", wait=True)
    return server


def time_initialize(workload):
    own, empty, first, scans = [], [], [], []
    for _ in range(3 * _ROUNDS):
        with Server([sys.executable, "-c", _EMPTY_SERVER], workload.root) as server:
            empty.append(server.seconds_to_initialize)
        with sapflow(workload, empty_cache=True) as server:
            own.append(server.seconds_to_initialize)
    row("Reply to `initialize`", median(own), "empty pygls server", median(empty))
    for _ in range(_ROUNDS):
        scans.append(run(*JSCPD, workload.root).seconds)
        with sapflow(workload, empty_cache=True) as server:
            assert server.execute("search", query=workload.queries[0])
            first.append(server.age)
    row("First search result, empty cache", median(first), "jscpd's scan", median(scans))


def _paced(action, *arguments, **keywords):
    time.sleep(_PAUSE_SECONDS)
    return timed(action, *arguments, **keywords)


def _searches_and_hovers(server, workload, goes_on=lambda: True):
    searches, hovers = [], []
    # The first of each loads a model.
    server.execute("search", query="start")
    for index, (query, method) in enumerate(zip(workload.queries, cycle(workload.methods))):
        searches.append(_paced(server.execute, "search", query=query))
        if index < len(workload.methods):
            server.open(method.place["uri"], method.file_text)
            time.sleep(10 * _PAUSE_SECONDS)
            hovers.append(timed(server.hover, **method.place))
            server.close(method.place["uri"])
        if index > 5 and not goes_on():
            break
    return searches, hovers[1:]


def time_requests(workload):
    with sapflow(workload) as server:
        busy = _searches_and_hovers(server, workload, lambda: server.execute("status")["state"] != "ready")
        server.execute("search", query="start", wait=True)
        row(f"Start to a complete index, empty cache, on the {server.execute('status')['device']}", server.age)
    with indexed(workload) as server:
        row("Start to a complete index, warm cache", server.age)
        idle = _searches_and_hovers(server, workload)
        greps = [run("rg", each.name, workload.root).seconds for each in workload.methods]
        row(f"Search, p95 (median {seconds(median(idle[0]))})", p95(idle[0]), "`rg`, median", median(greps))
        row(f"Generated hover, p95 (median {seconds(median(idle[1]))})", p95(idle[1]))
        for name, during, without in zip(("Search", "Hover"), busy, idle, strict=True):
            row(f"{name} during indexing, p95", p95(during), "idle", p95(without[: len(during)]))
        _time_others(server, workload)


def _time_others(server, workload):
    times = {}
    for method in workload.methods:
        uri, position = method.place.values()
        here = {"start": position, "end": position}
        server.open(uri, method.file_text)
        actions = {"textDocument": {"uri": uri}, "range": here, "context": {"diagnostics": []}}
        requests = {
            "Code actions": partial(server.ask, "textDocument/codeAction", **actions),
            "Similar code": partial(server.execute, "similar", uri=uri, range=here),
            "Write a doc comment": partial(server.execute, "doc", **method.place),
            "Suggest names": partial(server.execute, "names", **method.place),
            "Translate a method": partial(server.execute, "translate", **method.place),
            "Suggest a fix": partial(server.execute, "repair", **method.place),
        }
        if variable := method.variable:
            requests["Trace a variable"] = partial(server.execute, "flow.sources", uri=uri, position=variable)
        for name, request in requests.items():
            with suppress(RefusedError):
                times.setdefault(name, []).append(_paced(request))
        server.close(uri)
    for name, each in times.items():
        row(f"{name}, median (p95 {seconds(p95(each))})", median(each))
    row("List all clones", timed(server.execute, "clones"))

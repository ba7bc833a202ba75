"""The workspace against ten of it, each with other words so that they share no code."""

import re
import string
import time
from pathlib import Path

from running import memory_of, run, timed
from serving import sapflow
from table import megabytes, p95, row
from workload import SAPFLOW, Workload

from sapflow.languages import languages

_TIMES = 10
_KEPT = languages()["java"].keywords | {"import", "package", "record", "sealed", "non", "permits", "strictfp", "when"}


def _in_other_words(code, shift):
    lower, upper = string.ascii_lowercase, string.ascii_uppercase
    cipher = str.maketrans(lower + upper, lower[shift:] + lower[:shift] + upper[shift:] + upper[:shift])
    # Escapes, numbers and one-letter names stay.
    return re.sub(
        r"(?<![\\\w])[A-Za-z_]\w+", lambda word: word[0] if word[0] in _KEPT else word[0].translate(cipher), code
    )


def _costs(workload):
    clones = run(SAPFLOW, "clones", workload.root, environment=workload.environment(empty_cache=True))
    with sapflow(workload, empty_cache=True) as server:
        server.execute("search", query="start")
        first = server.age
        while server.execute("status")["state"] == "parsing":
            time.sleep(0.5)
        parsed = server.age
        # Once some rows have their vectors, a search multiplies all.
        time.sleep(15)
        searches = [timed(server.execute, "search", query=each) for each in workload.queries]
        return clones.seconds, clones.peak_bytes, first, parsed, p95(searches), memory_of(server.process)


def time_tenfold(workload):
    """The server is timed while it embeds, as ten times the whole index would take half an hour."""
    root = workload.scratch / "tenfold"
    for path in map(Path, workload.paths):
        for shift in range(_TIMES):
            (target := root / str(shift) / path.relative_to(workload.root)).parent.mkdir(parents=True, exist_ok=True)
            target.write_text(_in_other_words(path.read_text("utf-8", "replace"), shift), "utf-8")
    tenfold = Workload(root, workload.scratch, None)
    tenfold.queries = workload.queries
    names = (
        "`clones`, empty cache",
        "`clones`, peak memory",
        "First search result",
        "Start to a parsed workspace",
        "Search, p95",
        "Server's memory",
    )
    for name, one, ten in zip(names, _costs(workload), _costs(tenfold), strict=True):
        row(f"{name}, at ten times the size", ten, "as it is", one, *[megabytes] * ("memory" in name))

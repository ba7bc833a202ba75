"""Times the commands and the server on a Java workspace, from an empty cache.

Usage: latency.py WORKSPACE [JSCPD]
With the path of jscpd, its scan is timed in the same run.
"""

import asyncio
import os
import random
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path
from statistics import median, quantiles

from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from sapflow.features.kinds import is_test
from sapflow.workspace.files import list_sources, read_source

SAPFLOW = str(Path(sysconfig.get_path("scripts")) / "sapflow")
_QUERIES = (
    "read a file into a string",
    "check whether a header is present",
    "escape special characters",
    "open a connection",
)
_FILES = 12


def report(name: str, seconds: list[float]) -> None:
    spread = f", p95 {1000 * quantiles(seconds, n=20, method='inclusive')[-1]:,.0f} ms" if len(seconds) > 1 else ""
    print(f"| {name} | {1000 * median(seconds):,.0f} ms{spread} |", flush=True)


def time_command(name: str, *command: str | Path) -> None:
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    report(name, [time.perf_counter() - started])


async def timed(request: Awaitable[object]) -> float:
    started = time.perf_counter()
    await request
    return time.perf_counter() - started


async def time_server(root: Path) -> None:
    started = time.perf_counter()
    client = await ClientServerConfig([SAPFLOW, "serve"], server_env=dict(os.environ)).start()
    await client.initialize_session(types.InitializeParams(client_capabilities("neovim"), root_uri=root.as_uri()))
    report("LSP: start to `initialize` reply", [time.perf_counter() - started])

    def execute(command: str, **argument: object) -> Awaitable[object]:
        return client.workspace_execute_command_async(types.ExecuteCommandParams(command, [argument]))

    await execute("sapflow.search", query="start", wait=True)
    report("LSP: start to a complete index, warm cache", [time.perf_counter() - started])
    report("LSP: search", [await timed(execute("sapflow.search", query=each)) for each in _QUERIES * 10])
    times: dict[str, list[float]] = {"generated hover": [], "translate a method": [], "paste to warning": []}
    paths = [
        path for path in sorted(list_sources([root], ()).files) if path.endswith(".java") and not is_test(path, [root])
    ]
    for path in random.Random(0).sample(paths, len(paths)):
        source = read_source(path)
        methods = [each for each in source.functions if not each.doc and 10 <= each.code.count(b";") <= 20]
        if not methods or len(times["generated hover"]) == _FILES:
            continue
        uri, method = Path(path).as_uri(), methods[0]
        line, column = source.text.position(method.name_span.start, "utf-16")
        client.text_document_did_open(
            types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "java", 0, source.text.data.decode()))
        )
        hover = types.HoverParams(types.TextDocumentIdentifier(uri), types.Position(line, column))
        times["generated hover"].append(await timed(client.text_document_hover_async(hover)))
        translation = execute("sapflow.translate", uri=uri, position={"line": line, "character": column})
        times["translate a method"].append(await timed(translation))
        pasted = types.TextDocumentItem(
            f"untitled:{len(times['generated hover'])}", "java", 0, f"class P {{\n{method.source.decode()}\n}}"
        )
        started = time.perf_counter()
        client.text_document_did_open(types.DidOpenTextDocumentParams(pasted))
        while pasted.uri not in client.diagnostics:
            await asyncio.sleep(0.002)
        times["paste to warning"].append(time.perf_counter() - started)
    for name, seconds in times.items():
        report(f"LSP: {name}", seconds)
    await client.shutdown_session()
    await client.stop()


def main() -> None:
    root = Path(sys.argv[1]).resolve()
    print("| Work | Time |\n|---|---|")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SAPFLOW_CACHE_DIR"] = cache
        for jscpd in sys.argv[2:]:
            time_command("`jscpd --skip-comments --similarity=0.6`", jscpd, "--skip-comments", "--similarity=0.6", root)
        time_command("`sapflow clones`, empty cache", SAPFLOW, "clones", root)
        time_command("`sapflow clones`, warm cache", SAPFLOW, "clones", root)
        time_command("`sapflow index` after that", SAPFLOW, "index", root)
        time_command("`sapflow search`", SAPFLOW, "search", _QUERIES[0], root)
        asyncio.run(time_server(root))


if __name__ == "__main__":
    main()

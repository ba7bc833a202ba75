"""Trains every objective and head of the `paper` preset for a few steps, then scores, exports and serves each.

CORPUS is the output of `sapflow-train corpus`. DATA holds the folders bigclonebench-codexglue, codexglue-java-cs,
bugs2fix and codesearchnet-ruby. It needs about 10 GB of memory and of temporary disk space, and keeps nothing.
"""

import gzip
import json
import math
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import chdir
from pathlib import Path
from typing import Any

import click

from sapflow.cli.running import FOLDER

_STEPS, _BATCH_SIZE = "3", "2"
_TRAINING_ROWS, _VALIDATION_ROWS = 3_000, 4
_PROJECT, _FILE = "project", "project/Sums.java"
_JAVA = """class Sums {
    int total(int[] values) { int sum = 0; for (int value : values) { sum += value; } return sum; }
}
"""


def _spread(source: Path, target: str, count: int) -> None:
    data = source.read_bytes()
    lines = (gzip.decompress(data) if source.suffix == ".gz" else data).splitlines(keepends=True)
    Path(target).parent.mkdir(exist_ok=True)
    Path(target).write_bytes(b"".join(lines[:: max(1, len(lines) // count)][:count]))


def _lay_out(corpus: Path, data: Path) -> None:
    """Enough rows to learn vocabularies from, and few enough to validate on quickly."""
    for target, folder, train, valid in (
        ("corpus", corpus, "train.jsonl", "valid.jsonl"),
        ("pairs", data / "bigclonebench-codexglue", "train_sample.txt", "valid_balanced.txt"),
        ("ports", data / "codexglue-java-cs", "train.jsonl.gz", "valid.jsonl.gz"),
        ("fixes", data / "bugs2fix", "medium_valid.jsonl.gz", "small_valid.jsonl.gz"),
    ):
        _spread(folder / train, f"{target}/train.jsonl", _TRAINING_ROWS if target == "corpus" else 64)
        _spread(folder / valid, f"{target}/valid.jsonl", _VALIDATION_ROWS)
    _spread(data / "codesearchnet-ruby/valid.jsonl.gz", "ruby/valid.jsonl", _VALIDATION_ROWS)
    shutil.copy(data / "bigclonebench-codexglue/functions.jsonl.gz", "pairs")
    Path(_PROJECT).mkdir()
    Path(_FILE).write_text(_JAVA)


def _run(command: str, *more: str, statuses: tuple[int, ...] = (0,)) -> str:
    """A warning fails too, since that is how a command goes on without a model."""
    started = time.monotonic()
    done = subprocess.run([*command.split(), *more], capture_output=True, text=True, check=False)
    if done.returncode not in statuses or "cannot be used" in done.stderr:
        raise click.ClickException(f"{command} ended with status {done.returncode}:\n{done.stderr[-3_000:]}")
    click.echo(f"{command} ({time.monotonic() - started:.0f} s)\n    {' '.join(done.stdout.split())[:200]}")
    return done.stdout


def _train(run: str, task: str, *more: str) -> None:
    command, _, options = task.partition(" ")
    _run(f"sapflow-train {command} {run} --preset paper --steps {_STEPS} --batch-size {_BATCH_SIZE} {options}", *more)
    (saved,) = Path(run).glob("step-*")
    record = json.loads((saved / "manifest.json").read_bytes())["history"][-1]
    if record["steps"] != int(_STEPS) or not all(map(math.isfinite, record["validation"].values())):
        raise click.ClickException(f"{run} did not train: {record}")
    shutil.rmtree(Path(run, "best"))


def _score(run: str, task: str) -> None:
    _run(f"sapflow-train evaluate {task} --model {run}")


def _export(run: str, setting: str) -> None:
    """From here on `sapflow --config served.toml` uses it."""
    shutil.rmtree("export", ignore_errors=True)
    _run(f"sapflow-export {run} export")
    Path("served.toml").write_text(f"[models]\n{setting} = {json.dumps(str(Path('export').resolve()))}")


def _serve(command: str, statuses: tuple[int, ...] = (0,)) -> Any:
    return json.loads(_run(f"sapflow --config served.toml {command} --json", statuses=statuses))


def _search() -> None:
    if not _serve(f"search sum {_PROJECT}"):
        raise click.ClickException("search found nothing")


def _suggest_names() -> None:
    """Only the language server does that."""
    uri = Path(_FILE).resolve().as_uri()
    document = {"uri": uri, "languageId": "java", "version": 0, "text": _JAVA}
    ask = {"command": "sapflow.names", "arguments": [{"uri": uri, "position": {"line": 1, "character": 9}}]}
    command = ["sapflow", "--config", "served.toml", "serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        messages: tuple[dict[str, Any], ...] = (
            {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
            {"method": "initialized", "params": {}},
            {"method": "textDocument/didOpen", "params": {"textDocument": document}},
            {"id": 2, "method": "workspace/executeCommand", "params": ask},
        )
        for message in messages:
            body = json.dumps({"jsonrpc": "2.0", **message}).encode()
            reply: dict[str, Any] = {}
            server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            server.stdin.flush()
            while reply.get("id") != message.get("id"):
                length = int(server.stdout.readline().removeprefix(b"Content-Length:"))
                while server.stdout.readline().strip():
                    pass
                reply = json.loads(server.stdout.read(length))
    if "result" not in reply:
        raise click.ClickException(f"sapflow.names failed: {reply}")
    click.echo(f"sapflow serve, sapflow.names\n    {reply['result']['names']}")


def _graph_encoders(base: tuple[str, ...]) -> None:
    _train("pretrained", "pretrain --corpus corpus", *base)
    _score("pretrained", "objectives corpus/valid.jsonl")
    _export("pretrained", "encoder")
    _search()

    _train("search", "encoder --corpus corpus --start-from pretrained")
    _score("search", "search ruby/valid.jsonl")
    _export("search", "encoder")
    _search()
    shutil.rmtree("search")

    functions = "--functions pairs/functions.jsonl.gz"
    pairs = "--pairs pairs/train.jsonl --valid-pairs pairs/valid.jsonl"
    _train("clones", f"clone-pair {functions} {pairs} --start-from pretrained")
    _score("clones", f"clone-pairs pairs/valid.jsonl {functions}")
    _export("clones", "encoder")
    _search()
    _serve(f"clones {_PROJECT} --semantic")


def _translation(base: tuple[str, ...]) -> None:
    _train("translator", "translator --pairs ports/train.jsonl --valid-pairs ports/valid.jsonl", *base)
    _score("translator", "translation ports/valid.jsonl --to java --sample 1 --beams 1")
    _export("translator", "translator")
    # What so short a run writes fails the server's check, which leaves a marked gap.
    _serve(f"translate {_FILE} --to csharp --engine model --out translated", statuses=(0, 1))


def _refinement(base: tuple[str, ...]) -> None:
    _train("repair", "repair --pairs fixes/train.jsonl --valid-pairs fixes/valid.jsonl", *base)
    _score("repair", "refinement fixes/valid.jsonl --sample 1")
    _export("repair", "repair")
    _serve(f"repair {_FILE}:2")


def _tree(_: tuple[str, ...]) -> None:
    _train("pretrained", "pretrain-tree --corpus corpus")
    _score("pretrained", "objectives corpus/valid.jsonl")
    _export("pretrained", "summariser")
    _serve(f"summarize {_PROJECT}")

    _train("docs", "summariser --corpus corpus --only docs --start-from pretrained")
    _score("docs", "summaries ruby/valid.jsonl --sample 1")
    _export("docs", "summariser")
    _serve(f"summarize {_PROJECT}")
    shutil.rmtree("docs")

    _train("names", "summariser --corpus corpus --only names --start-from pretrained")
    _score("names", f"names {_PROJECT}")
    _export("names", "summariser")
    _suggest_names()


_PARTS = {"encoders": _graph_encoders, "translation": _translation, "refinement": _refinement, "tree": _tree}


@click.command(help=__doc__)
@click.argument("corpus", type=FOLDER)
@click.argument("data", type=FOLDER)
@click.option("--base", help="A Hugging Face name or folder, in place of CodeBERT and GraphCodeBERT.")
@click.option("--only", type=click.Choice(list(_PARTS)), multiple=True)
def main(corpus: Path, data: Path, base: str | None, only: tuple[str, ...]) -> None:
    corpus, data = corpus.resolve(), data.resolve()
    start = ("--base", str(Path(base).resolve()) if Path(base).exists() else base) if base else ()
    for part in only or _PARTS:
        with tempfile.TemporaryDirectory() as work, chdir(work):
            os.environ["SAPFLOW_CACHE_DIR"] = str(Path(work, "cache"))
            _lay_out(corpus, data)
            _PARTS[part](start)
        click.echo(f"Passed: {part}")


if __name__ == "__main__":
    main()

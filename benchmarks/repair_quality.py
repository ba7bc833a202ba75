"""How often "Suggest a fix" undoes one injected bug, how often it questions untouched code, and QuixBugs."""

import json
import random
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
from repair_bugs import blind_changes, slips
from sampling import read_rows
from speed.running import Server

from sapflow.cli.running import FILE, FOLDER
from sapflow.features.repair.suggestions import method_of, suggest_fixes
from sapflow.inference.models import BUNDLED
from sapflow.inference.repairer import Repairer
from sapflow.languages import languages
from sapflow.syntax.leaves import leaves
from sapflow.syntax.snippets import parse_function
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text
from sapflow.workspace.files import read_source

JAVA = languages()["java"]


class Fix(NamedTuple):
    text: str = ""
    confidence: float = -1.0


# From a file and the number of one of its functions to the first suggestion.
Ask = Callable[[Source, int], Fix]


def in_process(repairer: Repairer, threshold: float) -> Ask:
    def ask(source: Source, index: int) -> Fix:
        found = suggest_fixes(source, source.functions[index], repairer, threshold)
        return Fix(found[0].text, found[0].confidence) if found else Fix()

    return ask


def by_command(source: Source, index: int) -> Fix:
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch) / "Case.java").write_bytes(source.text.data)
        line = source.text.line_of(source.functions[index].name_span.start) + 1
        done = subprocess.run(["sapflow", "repair", f"{file}:{line}", "--json"], capture_output=True, check=True)
    return next((Fix(each["text"], each["confidence"]) for each in json.loads(done.stdout)), Fix())


@contextmanager
def by_server() -> Iterator[Ask]:
    with tempfile.TemporaryDirectory() as scratch, Server(["sapflow", "serve"], Path(scratch)) as server:
        uri = Path(scratch, "Case.java").as_uri()

        def ask(source: Source, index: int) -> Fix:
            server.open(uri, source.text.data.decode())
            line, character = source.text.position(source.functions[index].name_span.start, "utf-16")
            fixes = server.execute("repair", uri=uri, position={"line": line, "character": character})["fixes"]
            server.close(uri)
            return next((Fix(each["text"], each["confidence"]) for each in fixes), Fix())

        yield ask


def methods_of(source: Source) -> list[int]:
    return [
        index
        for index, each in enumerate(source.functions)
        if each.has_body and method_of(source, each) is each and not source.outermost_at(each.span.start).is_broken
    ]


def injected(folder: Path, ask: Ask, sample: int | None, thresholds: Sequence[float]) -> None:
    paths = (path for path in sorted(folder.rglob("*.java")) if "test" not in path.relative_to(folder).parts)
    methods = [(source, index) for source in map(read_source, paths) for index in methods_of(source)]
    # For each outcome, the confidence with which it came about in each case, or -1.
    outcomes: dict[str, list[float]] = defaultdict(list)
    order, seconds = random.Random(0), []
    for source, index in order.sample(methods, min(len(methods), sample or len(methods))):
        function, started = source.functions[index], time.perf_counter()
        outcomes["Untouched, fix offered"].append(doubt := ask(source, index).confidence)
        seconds.append(time.perf_counter() - started)
        if slips(source, function):
            outcomes["Untouched with room for a slip, fix offered"].append(doubt)
        for title, possible in (("Slip", slips), ("Blind change", blind_changes)):
            if bugs := possible(source, function):
                kind = order.choice(sorted(bugs))
                fix = ask(Source(JAVA, source.text.replace(*order.choice(bugs[kind])), source), index)
                right, wrong = (fix, Fix()) if fix.text == source.text.string(function.span) else (Fix(), fix)
                outcomes[f"{title}, restored"].append(right.confidence)
                outcomes[f"{title}, restored: {kind}"].append(right.confidence)
                outcomes[f"{title}, wrong fix first"].append(wrong.confidence)
    click.echo(f"| {folder.name} | Methods | {' | '.join(map(str, thresholds))} |\n|---|---|{'---|' * len(thresholds)}")
    for name, cases in sorted(outcomes.items()):
        shares = (sum(each >= threshold for each in cases) / len(cases) for threshold in thresholds)
        click.echo(f"| {name} | {len(cases):,} | {' | '.join(f'{share:.1%}' for share in shares)} |")
    click.echo(f"Seconds a method: median {median(seconds):.3f}, most {max(seconds):.3f}")


def tokens(code: str) -> list[str]:
    function = parse_function(JAVA, code)
    return [leaf.text for leaf in leaves(function)] if function else []


def quixbugs(path: Path, ask: Ask) -> None:
    """Every method of each program is asked about. A fix counts if it has the tokens of the published one."""
    programs = read_rows(path)
    outcomes: dict[str, list[str]] = {"mended": [], "another fix offered": [], "correct version questioned": []}
    for program in programs:
        buggy, fixed = (Source(JAVA, Text.of(program[side])) for side in ("java_buggy", "java_fixed"))
        wanted = [tokens(each.source.decode()) for each in fixed.functions]
        if offered := [text for index in methods_of(buggy) if (text := ask(buggy, index).text)]:
            is_mended = any(tokens(text) in wanted for text in offered)
            outcomes["mended" if is_mended else "another fix offered"].append(program["name"])
        if any(ask(fixed, index).text for index in methods_of(fixed)):
            outcomes["correct version questioned"].append(program["name"])
    for outcome, names in outcomes.items():
        click.echo(f"QuixBugs, {outcome}: {len(names)} of {len(programs)} ({', '.join(names)})")


@click.command(help=__doc__)
@click.argument("repositories", type=FOLDER, nargs=-1)
@click.option("--quixbugs", "programs", type=FILE, help="Its programs.jsonl.")
@click.option("--model", type=FOLDER, default=BUNDLED / "repair", help="An export other than the bundled one.")
@click.option(
    "--threshold", "thresholds", type=float, multiple=True, help="A column for each, in place of the model's."
)
@click.option("--sample", type=click.IntRange(1), help="Ask about this many methods of each repository.")
@click.option(
    "--through",
    type=click.Choice(["command", "server"]),
    help="Ask `sapflow repair` or `sapflow serve`, which take their model from your own settings.",
)
def main(
    repositories: tuple[Path, ...],
    programs: Path | None,
    model: Path,
    thresholds: tuple[float, ...],
    sample: int | None,
    through: str | None,
) -> None:
    repairer = Repairer(model, "cpu")
    thresholds = thresholds or (repairer.spec.threshold,)
    direct = by_command if through else in_process(repairer, min(thresholds))
    with by_server() if through == "server" else nullcontext(direct) as ask:
        for folder in repositories:
            injected(folder, ask, sample, thresholds)
        if programs:
            quixbugs(programs, ask)


if __name__ == "__main__":
    main()

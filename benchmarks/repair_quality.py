"""How often "Suggest a fix" undoes one injected bug, how often it questions untouched code, and QuixBugs.

The bugs come from the few rules below, which share no code with those that the model was trained on.
"""

import json
import random
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import click
from tree_sitter import Node

from sapflow.cli.running import FILE, FOLDER
from sapflow.features.repair.suggestions import suggest_fixes
from sapflow.inference.models import BUNDLED
from sapflow.inference.repairer import Repairer
from sapflow.languages import languages
from sapflow.syntax.leaves import leaves
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function
from sapflow.syntax.source import Source
from sapflow.syntax.text import Edit, Span, Text
from sapflow.workspace.files import read_source

# From a file and the number of one of its functions to the suggested methods, best first.
Ask = Callable[[Source, int], list[str]]

JAVA = languages()["java"]
OPERATORS = {"==": "!=", "!=": "==", "&&": "||", "||": "&&", "+": "-", "-": "+", "*": "/", "/": "*", "<": ">", ">": "<"}
OPERATORS |= {"<=": ">=", ">=": "<=", "+=": "-=", "-=": "+=", "++": "--", "--": "++"}
BOUNDS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "0": "1", "1": "0"}
OPERATIONS = ("binary_expression", "assignment_expression", "update_expression")


def nodes(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from nodes(child)


def spelled(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def wrong_variables(source: Source, function: Function) -> Iterator[Edit]:
    """A read of a local variable or parameter becomes a read of another in scope, of the same type."""
    declared = []
    for node in nodes(function.node):
        if node.type in ("formal_parameter", "variable_declarator", "enhanced_for_statement") and node.parent:
            holder = node.parent if node.type == "variable_declarator" else node
            scope = node if node.type == "enhanced_for_statement" else holder.parent
            scope = scope.parent if scope and scope.type == "formal_parameters" else scope
            first = (node.child_by_field_name("value") or node).end_byte
            name, kind = node.child_by_field_name("name"), holder.child_by_field_name("type")
            declared.append((spelled(name), spelled(kind), range(first, scope.end_byte if scope else first)))
    for access in source.flow(function):
        span = Span(function.span.start + access.start, function.span.start + access.end)
        visible = {name: kind for name, kind, scope in declared if span.start in scope}
        if access.is_local and access.reads and (name := source.text.string(span)) in visible:
            yield from (Edit(span, other) for other in visible if other != name and visible[other] == visible[name])


def possible_bugs(source: Source, function: Function) -> dict[str, list[Edit]]:
    found: list[tuple[str, Edit]] = [("variable", edit) for edit in wrong_variables(source, function)]
    for node in nodes(function.node.child_by_field_name("body") or function.node):
        span, parent = Span(*node.byte_range), node.parent or node
        joins_text = node.type in ("+", "+=") and '"' in spelled(parent)
        if node.type in OPERATORS and parent.type in OPERATIONS and not joins_text:
            found.append(("operator", Edit(span, OPERATORS[node.type])))
        is_number = node.type == "decimal_integer_literal"
        if (is_number or (parent.type == "binary_expression" and not node.children)) and spelled(node) in BOUNDS:
            found.append(("bound", Edit(span, BOUNDS[spelled(node)])))
        if node.type == "binary_expression" and [spelled(each) for each in node.children[1:]] in (
            ["-", "1"],
            ["+", "1"],
        ):
            found.append(("bound", Edit(span, spelled(node.children[0]))))
        if node.type == "!":
            found.append(("negation", Edit(span, "")))
        if node.type in ("true", "false"):
            found.append(("boolean", Edit(span, "false" if node.type == "true" else "true")))
    return {kind: [edit for each, edit in found if each == kind] for kind, _ in found}


def tokens(code: str) -> list[str]:
    function = parse_function(JAVA, code)
    return [leaf.text for leaf in leaves(function)] if function else []


def in_process(folder: Path) -> Ask:
    repairer = Repairer(folder, "cpu")
    return lambda source, index: [each.text for each in suggest_fixes(source, source.functions[index], repairer)]


def by_command(source: Source, index: int) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        (file := Path(scratch) / "Case.java").write_bytes(source.text.data)
        line = source.text.line_of(source.functions[index].name_span.start) + 1
        done = subprocess.run(["sapflow", "repair", f"{file}:{line}", "--json"], capture_output=True, check=True)
    return [each["text"] for each in json.loads(done.stdout)]


def methods_under(folder: Path) -> list[tuple[Source, int]]:
    sources = [
        read_source(path) for path in sorted(folder.rglob("*.java")) if "test" not in path.relative_to(folder).parts
    ]
    return [
        (source, index)
        for source in sources
        for index, function in enumerate(source.functions)
        if function.has_body and not source.outermost_at(function.span.start).is_broken
    ]


def injected(folder: Path, ask: Ask, sample: int | None) -> None:
    order, methods = random.Random(0), methods_under(folder)
    asked: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    seconds = []
    for source, index in order.sample(methods, min(len(methods), sample or len(methods))):
        function, started = source.functions[index], time.perf_counter()
        outcomes = {"untouched, fix offered": bool(ask(source, index))}
        seconds.append(time.perf_counter() - started)
        if bugs := possible_bugs(source, function):
            kind = order.choice(sorted(bugs))
            texts = ask(Source(JAVA, source.text.replace(*order.choice(bugs[kind])), source), index)
            is_restored = texts[:1] == [source.text.string(function.span)]
            outcomes["untouched with room for a bug, fix offered"] = outcomes["untouched, fix offered"]
            outcomes |= {"one bug, restored": is_restored, f"one bug, restored: {kind}": is_restored}
            outcomes["one bug, wrong fix first"] = bool(texts) and not is_restored
        asked.update(outcomes.keys())
        counts.update(name for name, happened in outcomes.items() if happened)
    for name in sorted(asked):
        click.echo(f"{name}: {counts[name]} of {asked[name]} ({counts[name] / asked[name]:.1%})")
    click.echo(f"seconds a method: median {median(seconds):.3f}, most {max(seconds):.3f}")


def quixbugs(path: Path, ask: Ask) -> None:
    """Every method of each program is asked about. A fix counts if it has the tokens of the published one."""
    programs = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    outcomes: dict[str, list[str]] = {"mended": [], "another fix offered": [], "correct version questioned": []}
    for program in programs:
        buggy, fixed = (Source(JAVA, Text.of(program[side])) for side in ("java_buggy", "java_fixed"))
        wanted = [tokens(each.source.decode()) for each in fixed.functions]
        offered = [
            texts[0] for index, each in enumerate(buggy.functions) if each.has_body and (texts := ask(buggy, index))
        ]
        if offered:
            is_mended = any(tokens(text) in wanted for text in offered)
            outcomes["mended" if is_mended else "another fix offered"].append(program["name"])
        if any(ask(fixed, index) for index, each in enumerate(fixed.functions) if each.has_body):
            outcomes["correct version questioned"].append(program["name"])
    for outcome, names in outcomes.items():
        click.echo(f"QuixBugs, {outcome}: {len(names)} of {len(programs)} ({', '.join(names)})")


@click.command(help=__doc__)
@click.argument("repositories", type=FOLDER, nargs=-1)
@click.option("--quixbugs", "programs", type=FILE, help="Its programs.jsonl.")
@click.option("--model", type=FOLDER, default=BUNDLED / "repair", help="An export other than the bundled one.")
@click.option("--sample", type=click.IntRange(1), help="Ask about this many methods of each repository.")
@click.option("--installed", is_flag=True, help="Run `sapflow repair` for each method, with your own settings.")
def main(
    repositories: tuple[Path, ...], programs: Path | None, model: Path, sample: int | None, installed: bool
) -> None:
    ask = by_command if installed else in_process(model)
    for folder in repositories:
        click.echo(folder.name)
        injected(folder, ask, sample)
    if programs:
        quixbugs(programs, ask)


if __name__ == "__main__":
    main()

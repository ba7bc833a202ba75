"""The options and the output that `search` and `similar` share."""

from collections.abc import Callable
from pathlib import Path

import click

from sapflow.cli.common import clickable, place_of, print_json, say
from sapflow.features.search.context import contexts
from sapflow.features.search.results import Hit
from sapflow.workspace.workspace import Workspace


def hit_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--path", "patterns", multiple=True, help="Only files that match this gitignore pattern."),
        click.option("--language", "languages", multiple=True, help="Only code in this language."),
        click.option("--limit", type=click.IntRange(1), default=10, show_default=True, help="The most results."),
    ):
        command = option(command)
    return command


def print_hits(workspace: Workspace, hits: list[Hit], query: str, path: Path, as_json: bool) -> None:
    results = [
        {
            **place_of(hit.entry, path),
            "name": hit.name,
            "kind": hit.entry.unit.kind,
            "score": hit.score,
            "summary": hit.entry.unit.summary,
            "context": context.text,
            "context_line": context.line + 1,
        }
        for hit, context in zip(hits, contexts(workspace, hits, query), strict=True)
    ]
    if as_json:
        print_json(results)
        return
    for result in results:
        say(f"{result['score']:.2f}  {result['name']}  {clickable(result, path)}")
        is_heading = result["context"] == result["summary"] or result["context_line"] == result["start_line"]
        number = "" if is_heading else f"{result['context_line']}: "
        say(f"      {number}{result['context']}")
    if not results:
        say("No code matches.")

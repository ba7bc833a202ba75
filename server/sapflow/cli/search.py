from pathlib import Path

import click

from sapflow.cli.common import (
    clickable,
    embed_all,
    json_option,
    path_argument,
    place_of,
    print_json,
    say,
    scanned_workspace,
)
from sapflow.features.search import search as find


@click.command()
@click.argument("query")
@path_argument
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True, help="The most results to show.")
@json_option
def search(query: str, path: Path, limit: int, as_json: bool) -> None:
    """Find the functions under PATH that do what QUERY says."""
    if not query.strip():
        raise click.BadParameter("it is empty", param_hint="QUERY")
    workspace = scanned_workspace(path)
    embed_all(workspace)
    hits = find(workspace, query, limit)
    results = [{**place_of(entry, path), "score": score, "summary": entry.function.summary} for entry, score in hits]
    if as_json:
        print_json(results)
        return
    for result in results:
        say(f"{result['score']:.2f}  {result['name']}  {clickable(result, path)}")
        if result["summary"]:
            say(f"      {result['summary']}")
    if not results:
        say("No function matches.")

from pathlib import Path

import click

from sapflow.cli.common import (
    embed_all,
    json_option,
    path_argument,
    print_json,
    relative,
    say,
    scanned_workspace,
)


@click.command()
@path_argument
@json_option
def index(path: Path, as_json: bool) -> None:
    """Parse and embed everything under PATH."""
    workspace = scanned_workspace(path, mention_skipped=False)
    embed_all(workspace)
    snapshot, embeddings = workspace.snapshot(), workspace.embeddings()
    rows = {row for row, entry in enumerate(snapshot.entries) if entry.unit.kind == "function"}
    functions, embedded = len(rows), len(rows.difference(embeddings.missing(snapshot))) if embeddings else 0
    skipped = [{"path": relative(file, path), "reason": reason} for file, reason in sorted(workspace.skipped.items())]
    if as_json:
        print_json({"files": len(workspace.disk), "functions": functions, "embedded": embedded, "skipped": skipped})
        return
    say(f"Indexed {functions:,} functions in {len(workspace.disk):,} files; {embedded:,} are embedded.")
    for each in skipped:
        say(f"Skipped {each['path']}: {each['reason']}")

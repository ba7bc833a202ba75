from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import click

from sapflow.cli.common import (
    json_option,
    path_argument,
    place_of,
    print_json,
    progress_bar,
    say,
    scanned_workspace,
)
from sapflow.features.summaries import summarise
from sapflow.workspace.workers import usable_cores


@click.command()
@path_argument
@json_option
def summarize(path: Path, as_json: bool) -> None:
    """Print one sentence for each function in the file or folder PATH."""
    workspace = scanned_workspace(path)
    entries = [entry for entry in workspace.snapshot().entries if entry.unit.kind == "function"]
    rows: list[dict[str, Any]] = []
    with progress_bar("Summarising", len(entries)) as advance, ThreadPoolExecutor(usable_cores()) as pool:
        for file, in_file in groupby(entries, lambda entry: entry.path):
            summaries = pool.map(partial(summarise, models=workspace.models), workspace.source(file).functions)
            for entry, summary in zip(in_file, summaries, strict=False):
                text, source = summary or (None, None)
                rows.append({**place_of(entry, path), "summary": text, "source": source})
                advance(1)
    if as_json:
        print_json(rows)
        return
    for file, of_file in groupby(rows, lambda row: row["path"]):
        say(file)
        for row in of_file:
            label = " (generated)" if row["source"] == "model" else ""
            say(f"  {row['start_line']:>4}  {row['name']}" + (f": {row['summary']}{label}" if row["summary"] else ""))

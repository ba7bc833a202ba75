from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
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
    relative,
    say,
    scanned_workspace,
)
from sapflow.features.summaries.sentences import Summary, from_doc, summarise
from sapflow.syntax.outline import Function, Type
from sapflow.syntax.source import Source
from sapflow.workspace.workers import usable_cores


@click.command()
@path_argument
@json_option
def summarize(path: Path, as_json: bool) -> None:
    """Print an outline of the file or folder PATH, with one sentence for each function."""
    workspace = scanned_workspace(path)
    entries = [entry for entry in workspace.snapshot().entries if entry.unit.kind == "function"]
    rows: list[dict[str, Any]] = []
    # The outline appears file by file, which shows progress well enough.
    bar = progress_bar("Summarising", len(entries)) if as_json else nullcontext(int)
    with bar as advance, ThreadPoolExecutor(usable_cores()) as pool:
        for file, in_file in groupby(entries, lambda entry: entry.path):
            parsed = workspace.source(file)
            summaries = list(pool.map(partial(summarise, models=workspace.models), parsed.functions))
            if not as_json:
                say("\n".join((relative(file, path), *_outline(parsed, summaries))))
                continue
            for entry, summary in zip(in_file, summaries, strict=False):
                text, source = summary or (None, None)
                rows.append({**place_of(entry, path), "summary": text, "source": source})
            advance(len(summaries))
    if as_json:
        print_json(rows)


def _outline(source: Source, summaries: Sequence[Summary | None]) -> Iterator[str]:
    items: list[tuple[Function | Type, Summary | None]] = [(each, from_doc(each.doc)) for each in source.outline.types]
    items += zip(source.functions, summaries, strict=True)
    around: list[Function | Type] = []
    for item, summary in sorted(items, key=lambda each: each[0].span.start):
        around = [each for each in around if item.span.start < each.span.end]
        # A Go or C++ method stands outside its type.
        name = ".".join((*item.owners[len(around[-1].owners) + 1 if around else 0 :], item.name))
        sentence = f": {summary.text}{' (generated)' * (summary.source == 'model')}" if summary else ""
        yield f"{source.text.line_of(item.name_span.start) + 1:>6}  {'  ' * len(around)}{name}{sentence}"
        around.append(item)

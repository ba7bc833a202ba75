import re
from pathlib import Path

import click

from sapflow.cli.common import embed_all, json_option, path_argument, scanned_workspace
from sapflow.cli.hits import hit_options, print_hits
from sapflow.errors import SapflowError
from sapflow.features.search.results import Filters
from sapflow.features.search.similar import similar as find
from sapflow.syntax.text import Position, Span
from sapflow.trials import try_parses_first
from sapflow.workspace.files import read_source


@click.command()
@click.argument("place", metavar="FILE:LINE[-LINE]")
@path_argument
@hit_options
@json_option
def similar(place: str, path: Path, limit: int, languages: list[str], patterns: list[str], as_json: bool) -> None:
    """Find code under PATH, in any language, that is like the function at a line or like a range of lines."""
    if not (match := re.fullmatch(r"(.+?):([1-9]\d*)(?:-([1-9]\d*)|:\d+)?", place)):
        raise click.BadParameter("write it as FILE:LINE or FILE:FIRST-LAST", param_hint="FILE:LINE[-LINE]")
    file, filters = str(Path(match[1]).resolve()), Filters.of(languages, patterns)
    try_parses_first()
    source, (first, last) = read_source(file), sorted((int(match[2]), int(match[3] or match[2])))
    selection = Span(source.text.offset(Position(first - 1, 0)), source.text.offset(Position(last, 0)))
    if selection.start == selection.end:
        raise SapflowError(f"{match[1]} has no line {first}")
    if not match[3]:
        touching = (each.span for each in reversed(source.functions) if each.span.start < selection.end)
        selection = next((span for span in touching if span.end > selection.start), selection)
    workspace = scanned_workspace(path)
    embed_all(workspace)
    print_hits(workspace, find(workspace, file, source, selection, limit, filters), "", path, as_json)

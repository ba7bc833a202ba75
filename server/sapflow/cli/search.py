from pathlib import Path

import click

from sapflow.cli.common import embed_all, json_option, path_argument, scanned_workspace
from sapflow.cli.hits import hit_options, print_hits
from sapflow.features.search.query import search as find
from sapflow.features.search.results import Filters


@click.command()
@click.argument("query")
@path_argument
@hit_options
@json_option
def search(query: str, path: Path, limit: int, languages: list[str], patterns: list[str], as_json: bool) -> None:
    """Find the code under PATH that does what QUERY says, or that QUERY names."""
    if not query.strip():
        raise click.BadParameter("it is empty", param_hint="QUERY")
    filters = Filters.of(languages, patterns)
    workspace = scanned_workspace(path)
    embed_all(workspace)
    print_hits(workspace, find(workspace, query, limit, filters), query, path, as_json)

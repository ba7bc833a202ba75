import importlib
import sys
from functools import partial
from pathlib import Path

import click

from sapflow.cli.common import json_option, path_argument, progress_bar, relative, say, scanned_workspace
from sapflow.cli.reports.report import Report
from sapflow.cli.running import FILE
from sapflow.errors import SapflowError
from sapflow.features.clones.baseline import Member, Reported, decode_baseline, encode_baseline, new_since
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.remembered import remembered_groups
from sapflow.languages import language_of
from sapflow.workspace.files import decode

_MODULES = {"text": "report", "json": "report", "sarif": "sarif", "html": "html"}
_NEW_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@path_argument
@click.option("--semantic", is_flag=True, help="Also report rewritten functions, in any language.")
@click.option("--format", "form", type=click.Choice(list(_MODULES)), help="Text unless this or --json says otherwise.")
@json_option
@click.option("--output", type=_NEW_FILE, help="Write the report to this file.")
@click.option("--baseline", type=FILE, help="Report only what this baseline does not account for.")
@click.option("--write-baseline", type=_NEW_FILE, help="Accept today's copies, in this file.")
@click.option("--fail-on-new", is_flag=True, help="Exit with status 1 if a group is reported.")
@click.option("--suppressed", is_flag=True, help="List the groups with a suppressed copy, and why.")
def clones(
    path: Path,
    semantic: bool,
    form: str | None,
    as_json: bool,
    output: Path | None,
    baseline: Path | None,
    write_baseline: Path | None,
    fail_on_new: bool,
    suppressed: bool,
) -> None:
    """List the groups of copied functions and blocks under PATH, largest saving first."""
    if as_json and form not in (None, "json"):
        raise click.UsageError(f"--json and --format {form} disagree")
    if suppressed and (baseline or write_baseline or fail_on_new):
        raise click.UsageError("--suppressed only lists; it does not go with a baseline or --fail-on-new")
    if output and (
        language_of(output) or output.resolve() in (each.resolve() for each in (baseline, write_baseline) if each)
    ):
        raise SapflowError(f"{output} is a source file or the baseline, and would be overwritten")
    known = _read_baseline(baseline) if baseline else None
    if write_baseline and write_baseline.exists() and write_baseline.stat().st_size:
        _read_baseline(write_baseline)

    workspace = scanned_workspace(path, for_search=False)
    finder = CloneFinder(workspace, with_suppressed=suppressed, progress=progress_bar)
    groups, from_path = remembered_groups(finder, semantic=semantic), partial(relative, path=path)
    if write_baseline:
        _replace(write_baseline, content := encode_baseline(groups, from_path))
        known = decode_baseline(content.decode())
    if suppressed:
        groups = [group for group in groups if any(map(finder.suppression.reason, group.members))]
    reported = (
        [Reported(each, each.members) for each in groups]
        if known is None
        else list(new_since(known, groups, from_path))
    )
    report = Report(path, finder, reported, None if known is None else len(groups) - len(reported))
    _show(report, "json" if as_json else form or "text", output)
    if fail_on_new and reported:
        sys.exit(1)


def _read_baseline(path: Path) -> list[list[Member]]:
    try:
        return decode_baseline(decode(path.read_bytes()).data.decode())
    except SapflowError as error:
        raise SapflowError(f"{path}: {error}") from error


def _replace(path: Path, content: bytes) -> None:
    """Whole or not at all."""
    partial_file = path.with_name(f"{path.name}.partial")
    partial_file.write_bytes(content)
    partial_file.replace(path.resolve())


def _show(report: Report, form: str, output: Path | None) -> None:
    text = getattr(importlib.import_module(f"sapflow.cli.reports.{_MODULES[form]}"), f"as_{form}")(report)
    if output:
        output.write_bytes(text.encode())
        say(f"{report.totals} Wrote {output}")
    elif form == "text":
        say(text.removesuffix("\n"))
    else:
        click.echo(text.encode(), nl=False)

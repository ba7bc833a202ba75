import os
import re
from functools import cache
from pathlib import Path
from typing import Any

import click

from sapflow.cli.common import json_option, new_workspace, print_json, progress_bar, say
from sapflow.cli.pictures import dot, mermaid
from sapflow.cli.running import FILE, FOLDER
from sapflow.errors import SapflowError
from sapflow.features.calls import site_at
from sapflow.features.flow import Step, chain, direct_definitions
from sapflow.syntax.text import Position, Span, Text
from sapflow.trials import try_parses_first
from sapflow.workspace.files import is_too_broad, read_source, repository_of
from sapflow.workspace.workspace import Workspace

_LINE_WIDTH, _MAX_INDENT = 56, 16


@click.command()
@click.argument("place", metavar="FILE:LINE:COLUMN")
@click.option("--root", type=FOLDER, help="Where to look for callers.  [default: the file's repository]")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "mermaid", "dot"]),
    default="text",
    show_default=True,
)
@json_option
def flow(place: str, root: Path | None, form: str, as_json: bool) -> None:
    """Show where the variable at a place gets its value, and where the value goes."""
    if not (parts := re.fullmatch(r"(.+):([1-9]\d*):([1-9]\d*)", place)):
        raise click.BadParameter(f"{place!r} is not FILE:LINE:COLUMN with numbers from 1")
    file: Path = FILE.convert(parts[1], None, None).resolve()
    try_parses_first()
    source = read_source(file)
    offset = source.text.offset(Position(int(parts[2]) - 1, int(parts[3]) - 1), "utf-32")
    site = site_at(str(file), source, offset)
    occurrence = site.occurrence_at(offset)
    if occurrence is None or source.text.position(offset, "utf-32") != (int(parts[2]) - 1, int(parts[3]) - 1):
        raise SapflowError(f"there is no variable at {place}")

    @cache
    def project() -> Workspace:
        workspace = new_workspace(root or _project_of(file))
        # The file itself may be ignored or outside the root.
        workspace.roots = [*workspace.roots, file]
        workspace.scan(progress_bar)
        return workspace

    sources, uses = (chain(site, occurrence, direction, project) for direction in ("sources", "uses"))
    if as_json or form == "json":
        print_json(
            {
                **_described(sources[0]),
                "definitions": [_position(source.text, span) for span in direct_definitions(site, occurrence)],
                "sources": [_described(step) | _links(step) for step in sources[1:]],
                "sources_stop": sources[0].stop,
                "uses": [_described(step) | _links(step) for step in uses[1:]],
                "uses_stop": uses[0].stop,
            }
        )
    elif form == "text":
        _print_chain(f"Where {sources[0].name} comes from", sources)
        say()
        _print_chain("Where it goes", uses)
    else:
        say((mermaid if form == "mermaid" else dot)(sources, uses))


def _project_of(file: Path) -> Path:
    for folder in (repository_of(file), Path.cwd()):
        if folder and file.is_relative_to(folder) and not is_too_broad(folder):
            return folder
    return file


def _position(text: Text, span: Span) -> dict[str, int]:
    line, column = text.position(span.start, "utf-32")
    return {"line": line + 1, "column": column + 1}


def _described(step: Step) -> dict[str, Any]:
    path = Path(os.path.relpath(step.path)).as_posix() if Path(step.path).is_relative_to(Path.cwd()) else step.path
    return {"path": path, **_position(step.text, step.span), "name": step.name}


def _links(step: Step) -> dict[str, Any]:
    """The JSON lists leave out the starting point, so a step that follows it has no parent."""
    return {"role": step.role, "parent": step.parent - 1 if step.parent else None, "stop": step.stop}


def _print_chain(title: str, steps: list[Step]) -> None:
    """The source line stands first, so the code lines up however deep the chain goes."""
    say(title)
    depths: list[int] = []
    path = None
    for step in steps:
        depths.append(0 if step.parent is None else depths[step.parent] + 1)
        place = _described(step)
        if place["path"] != path:
            say(f"  {(path := place['path'])}")
        line = step.text.string(step.text.line_span(place["line"] - 1)).strip().expandtabs(1)
        line = line if len(line) <= _LINE_WIDTH else f"{line[: _LINE_WIDTH - 1]}…"
        label = f"{' ' * min(depths[-1], _MAX_INDENT)}{step.role} {step.name}" + (
            f" ({step.stop})" if step.stop else ""
        )
        say(f"  {place['line']:>5}:{place['column']:<3} {line:<{_LINE_WIDTH}}  {label}")

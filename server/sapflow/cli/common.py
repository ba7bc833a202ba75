"""What the commands share: opening a workspace, progress bars, warnings and output."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from sapflow.cli.running import FILE_OR_FOLDER
from sapflow.errors import SapflowError
from sapflow.inference.models import Models
from sapflow.languages import language_of
from sapflow.settings import Settings, load_settings
from sapflow.workspace.snapshot import Entry
from sapflow.workspace.workers import usable_cores
from sapflow.workspace.workspace import Workspace

path_argument = click.argument("path", type=FILE_OR_FOLDER, default=".")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

# Source text must not be able to drive the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(line: str = "") -> None:
    click.echo(_CONTROL.sub("\ufffd", line))


def warn(message: str) -> None:
    click.echo(f"Warning: {_CONTROL.sub('', message)}", err=True)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield id
        return
    from tqdm import tqdm

    with tqdm(desc=title, total=total, unit="", leave=False, delay=0.3, file=sys.stderr) as bar:
        yield bar.update


def settings_for(path: Path) -> Settings:
    return load_settings(folder_of(path), click.get_current_context().obj)


def folder_of(path: Path) -> Path:
    path = path.resolve()
    return path if path.is_dir() else path.parent


def new_workspace(path: Path) -> Workspace:
    if not path.is_dir() and language_of(path) is None:
        raise SapflowError(f"{path}: not in a language that Sapflow reads")
    settings = settings_for(path)
    return Workspace([path.resolve()], settings, Models(settings, warn))


def scanned_workspace(path: Path, *, mention_skipped: bool = True, for_search: bool = True) -> Workspace:
    workspace = new_workspace(path)
    workspace.scan(progress_bar, for_search=for_search)
    if mention_skipped or not workspace.disk:
        for skipped, reason in sorted(workspace.skipped.items()):
            warn(f"skipped {relative(skipped, path)}: {reason}")
    if not workspace.disk:
        raise SapflowError(f"{path} holds no source file that Sapflow can read")
    return workspace


def embed_all(workspace: Workspace) -> None:
    workspace.embed(usable_cores(), progress_bar)


def relative(file: str, path: Path) -> str:
    """`file` as seen from the command's PATH."""
    return inside(file, folder_of(path))


def inside(file: str, folder: Path) -> str:
    return Path(file).relative_to(folder).as_posix()


def place_of(entry: Entry, path: Path) -> dict[str, Any]:
    unit = entry.unit
    return {
        "path": relative(entry.path, path),
        "name": unit.qualified_name,
        "start_line": unit.start.line + 1,
        "end_line": unit.end.line + 1,
    }


def clickable(place: dict[str, Any], path: Path) -> str:
    """`file:line` as seen from the current folder, which terminals turn into a link."""
    return f"{(path / place['path']) if path.is_dir() else path}:{place['start_line']}"

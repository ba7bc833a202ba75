"""Finds and reads source files."""

import io
import logging
import os
import stat
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import rignore

from sapflow.errors import SourceError
from sapflow.languages import language_of
from sapflow.syntax.parsing import check_size
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text

_NEVER_THE_PROJECTS = (".git/", "node_modules/", "site-packages/")
# It warns of undecodable characters in every empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


@dataclass
class Listing:
    # Each source file, with a stamp that changes when the file does.
    files: dict[str, tuple[int, ...]] = field(default_factory=dict)
    folders: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)


def repository_of(path: Path) -> Path | None:
    return next((folder for folder in (path, *path.parents) if (folder / ".git").exists()), None)


def is_too_broad(folder: Path) -> bool:
    """The home folder and those above it are never a project."""
    return Path.home().is_relative_to(folder)


def list_sources(roots: Sequence[Path], exclude: Sequence[str]) -> Listing:
    """Follows git's ignore rules, in a repository or not, and no symbolic link."""
    listing = Listing()
    for root in roots:
        in_repository = repository_of(root) is not None
        walker = rignore.walk(
            root,
            ignore_hidden=False,
            read_ignore_files=False,
            read_parents_ignores=in_repository,
            require_git=in_repository,
            overrides=[f"!{pattern}" for pattern in (*_NEVER_THE_PROJECTS, *exclude)],
        )
        while True:
            try:
                if (path := next(walker, None)) is None:
                    break
                _add(listing, path)
            except OSError as error:
                listing.skipped[error.filename or str(error).partition(": ")[0]] = str(error).rpartition(": ")[2]
            except ValueError:
                listing.skipped[str(root)] = "holds a file whose name is not valid Unicode"
    return listing


def _add(listing: Listing, path: Path) -> None:
    status, name = path.lstat(), str(path)
    if stat.S_ISDIR(status.st_mode):
        listing.folders.append(name)
    elif language_of(name):
        if stat.S_ISREG(status.st_mode):
            listing.files[name] = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
        else:
            listing.skipped[name] = "a symbolic link" if stat.S_ISLNK(status.st_mode) else "not a regular file"


def read_bytes(path: str | Path) -> bytes:
    """Without pathlib, which would take longer than the reading."""
    try:
        status = os.stat(path)  # noqa: PTH116
        if not stat.S_ISREG(status.st_mode):
            raise SourceError("not a regular file")
        check_size(status.st_size)
        with io.FileIO(path) as file:
            return file.readall()
    except OSError as error:
        raise SourceError(error.strerror) from error


def decode(data: bytes) -> Text:
    # Slow to import, and not needed while every file is in the cache.
    from bs4.dammit import UnicodeDammit

    return Text.of(UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "")


def parse_bytes(path: str | Path, data: bytes) -> Source:
    if (language := language_of(path)) is None:
        raise SourceError("not in a language that Sapflow reads")
    text = decode(data)
    if text.data.count(0) > max(8, len(text.data) / 20):
        raise SourceError("binary, or UTF-16 without a byte order mark")
    return Source(language, text)


def read_source(path: str | Path) -> Source:
    try:
        return parse_bytes(path, read_bytes(path))
    except SourceError as error:
        raise SourceError(f"{path}: {error}") from error

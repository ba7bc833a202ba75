"""The list of repositories, and their files read straight from git, so that bare clones work."""

import subprocess
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from sapflow.errors import SapflowError
from sapflow_training.corpus.pairs import Split

DEFAULT_LIST = Path(__file__).with_name("repositories.toml")


class Repository(Struct, frozen=True, forbid_unknown_fields=True):
    url: str
    commit: str
    licence: str
    # Nothing is mined from a test repository, and near copies of its code are dropped from the others.
    split: Split = "train"

    @property
    def name(self) -> str:
        return "/".join(self.url.removesuffix(".git").split("/")[-2:])


def read_list(path: Path) -> list[Repository]:
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8")).get("repositories"), list[Repository])
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise SapflowError(f"{path}: {error}") from error


def _git(clone: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    done = subprocess.run(["git", "-C", str(clone), *arguments], input=stdin, capture_output=True, check=False)
    if done.returncode:
        raise SapflowError(f"git {arguments[0]} failed in {clone}: {done.stderr.decode().strip()}")
    return done.stdout


def ensure_clone(repository: Repository, clones: Path) -> Path:
    """`clones/OWNER/NAME`, fetched at the one commit unless it is there already."""
    clone = clones / repository.name
    if not clone.exists():
        partial = clone.with_name(clone.name + ".partial")
        partial.mkdir(parents=True, exist_ok=True)
        _git(partial, "init", "--bare")
        _git(partial, "fetch", "--depth=1", "--", repository.url, repository.commit)
        partial.rename(clone)
    return clone


def read_files(clone: Path, commit: str, wanted: Callable[[str], bool]) -> Iterator[tuple[str, bytes]]:
    """Path and content of each wanted file. Blobs that the clone lacks are passed over."""
    listing = _git(clone, "ls-tree", "-r", "-z", commit).decode(errors="replace")
    entries = (entry.split("\t", 1) for entry in listing.split("\0") if entry.startswith("100"))
    blobs = {path: header.split()[2] for header, path in entries if wanted(path)}
    output = _git(clone, "cat-file", "--batch", stdin="".join(f"{blob}\n" for blob in blobs.values()).encode())
    position = 0
    for path in blobs:
        header_end = output.index(b"\n", position)
        size = output[position:header_end].split()[-1]
        position = header_end + 1
        if size.isdigit():
            yield path, output[position : position + int(size)]
            position += int(size) + 1

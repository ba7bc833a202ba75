"""Tells test, generated and vendored code from the project's own, mostly by its path."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from sapflow.errors import SapflowError
from sapflow.workspace.snapshot import Entry

_TEST_PATH = re.compile(
    r"/(?:tests?|specs?|__tests__|testdata|[^/]*\.\w*Tests?)/"
    r"|/(?:test[_-][^/]*|conftest|[^/]*(?:[_.](?:tests?|spec)|[a-z]Tests?))\.\w+$"
)
_GENERATED_PATH = re.compile(
    r"/(?:_*generated_*|generated-sources|dist)/|(?:_pb2(?:_grpc)?|[._]generated|\.(?:pb|g|gen|designer|min))\.\w+$",
    re.IGNORECASE,
)
_VENDORED_PATH = re.compile(r"/(?:_?vendor(?:ed)?|third[_-]?party|3rd[_-]?party|deps|bower_components)/", re.IGNORECASE)


def inside_workspace(path: str, roots: Sequence[Path]) -> str:
    """From its workspace folder on, with a leading slash: a whole project may lie under some `tests` folder."""
    start = max((len(str(root)) for root in roots if path.startswith(str(root))), default=0)
    inside = path[start:].replace("\\", "/") if start else ""
    return inside if inside.startswith("/") else f"/{Path(path).name}"


def path_matcher(patterns: Sequence[str], roots: Sequence[Path]) -> Callable[[str], bool]:
    """For patterns in gitignore syntax, where a leading `./` is the workspace folder too."""
    from pathspec import PathSpec

    try:
        spec = PathSpec.from_lines("gitignore", (re.sub(r"^(!?)\./", r"\1/", each) for each in patterns))
    except ValueError as error:
        raise SapflowError(str(error)) from error
    return lambda path: spec.match_file(inside_workspace(path, roots))


def is_test(path: str, roots: Sequence[Path]) -> bool:
    return bool(_TEST_PATH.search(inside_workspace(path, roots)))


def is_generated(entry: Entry, roots: Sequence[Path]) -> bool:
    return entry.file.is_generated or bool(_GENERATED_PATH.search(inside_workspace(entry.path, roots)))


def is_vendored(path: str, roots: Sequence[Path]) -> bool:
    return bool(_VENDORED_PATH.search(inside_workspace(path, roots)))

"""Tells test, generated and vendored code from the project's own, mostly by its path."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from sapflow.errors import SapflowError
from sapflow.workspace.snapshot import Entry

_TEST_PATH = re.compile(
    r"/(?:tests?|specs?|e2e|__tests__|__mocks__|testdata|[^/]*Tests?)/"
    r"|/(?:test[_-][^/]*|Test[A-Z][^/]*|tests|conftest|[^/]*(?:[_.-](?:(?:unit)?tests?|spec|cy)|Tests?|[a-z]IT))\.\w+$"
)
# There a file named like a test is part of a test library, unless the whole project is a fixture.
_MAIN_SOURCES = re.compile(r"^(?:(?!/tests?/).)*/src/main/")
_GENERATED_PATH = re.compile(
    r"/(?:_*generated_*|generated-sources|dist)/|/(?:moc_|qrc_|zz_generated)[^/]*$"
    r"|(?:_pb2?(?:_grpc)?|[._]generated|\.(?:pb|g|gen|designer|min|bundle))\.\w+$",
    re.IGNORECASE,
)
_VENDORED_PATH = re.compile(
    r"(?i:/(?:_?vendor(?:ed)?|third[_-]?party|3rd[_-]?party|deps|bower_components|wwwroot/lib)/)"
    r"|/(?:Pods|googletest|gtest|gmock)/|^/extern(?:al)?/"
)


def inside_workspace(path: str, roots: Sequence[Path]) -> str:
    """From its workspace folder on, with a leading slash: a whole project may lie under some `tests` folder."""
    start = max((len(str(root)) for root in roots if path.startswith(str(root))), default=0)
    inside = path[start:].replace("\\", "/") if start else ""
    return inside if inside.startswith("/") else f"/{Path(path).name}"


def path_matcher(patterns: Sequence[str], roots: Sequence[Path]) -> Callable[[str], bool]:
    """For patterns in gitignore syntax, which may also start with `./` or the workspace folder's own path."""
    from pathspec import PathSpec

    start = "|".join(re.escape(each) for each in (".", *(root.as_posix() for root in roots)))
    try:
        spec = PathSpec.from_lines("gitignore", (re.sub(rf"^(!?)(?:{start})/", r"\1/", each) for each in patterns))
    except ValueError as error:
        raise SapflowError(str(error)) from error
    return lambda path: spec.match_file(inside_workspace(path, roots))


def is_test(path: str, roots: Sequence[Path]) -> bool:
    inside = inside_workspace(path, roots)
    return bool(_TEST_PATH.search(inside)) and not _MAIN_SOURCES.search(inside)


def is_generated(entry: Entry, roots: Sequence[Path]) -> bool:
    return entry.file.is_generated or bool(_GENERATED_PATH.search(inside_workspace(entry.path, roots)))


def is_vendored(path: str, roots: Sequence[Path]) -> bool:
    return bool(_VENDORED_PATH.search(inside_workspace(path, roots)))

"""Tells test code from the rest by its path."""

import re
from collections.abc import Sequence
from pathlib import Path

_TEST_PATH = re.compile(
    r"[/\\](?:tests?|specs?|__tests__|testdata|[^/\\]*\.\w*Tests?)[/\\]"
    r"|[/\\](?:test[_-][^/\\]*|conftest|[^/\\]*(?:[_.](?:tests?|spec)|[a-z]Tests?))\.\w+$"
)


def is_test(path: str, roots: Sequence[Path]) -> bool:
    """Only the part inside the workspace counts, since a whole project may lie under some `tests` folder."""
    start = max((len(str(root)) for root in roots if path.startswith(str(root))), default=None)
    return bool(_TEST_PATH.search(path[start:] if start else f"/{Path(path).name}"))

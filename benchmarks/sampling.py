"""Functions drawn from real repositories."""

import random
from collections.abc import Iterator
from pathlib import Path

from sapflow.errors import SourceError
from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.workspace.files import list_sources, read_source


def sources(folder: Path) -> Iterator[tuple[str, Source]]:
    for path in sorted(list_sources([folder], ()).files):
        try:
            yield path, read_source(path)
        except SourceError:
            continue


def sample_functions(folder: Path, count: int) -> list[Function]:
    functions = [each for _, source in sources(folder) for each in source.functions if each.has_body]
    return random.Random(0).sample(functions, min(count, len(functions)))

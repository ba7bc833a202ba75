"""Inputs for the benchmarks."""

import gzip
import json
import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from sapflow.errors import SourceError
from sapflow.inference.models import Models
from sapflow.languages import language_of
from sapflow.settings import Settings
from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text
from sapflow.workspace.buffers import Buffer
from sapflow.workspace.files import list_sources, read_source
from sapflow.workspace.workspace import Workspace


def sources(folder: Path) -> Iterator[tuple[str, Source]]:
    for path in sorted(list_sources([folder], ()).files):
        try:
            yield path, read_source(path)
        except SourceError:
            continue


def sample_functions(folder: Path, count: int) -> list[Function]:
    functions = [each for _, source in sources(folder) for each in source.functions if each.has_body]
    return random.Random(0).sample(functions, min(count, len(functions)))


def read_rows(path: Path) -> list[dict[str, Any]]:
    data = path.read_bytes()
    return [json.loads(line) for line in (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()]


def workspace_of(files: Mapping[str, str], models: Models, roots: Sequence[Path] = ()) -> Workspace:
    """Files that exist only in memory, each in the language of its name."""
    workspace = Workspace(roots, Settings(), models)
    workspace.buffers = {
        name: Buffer(language, Text.of(code)) for name, code in files.items() if (language := language_of(name))
    }
    return workspace

"""What the tasks read besides the model, and what they give back."""

import random
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from sapflow.errors import SapflowError, SourceError
from sapflow.syntax.source import Source
from sapflow.workspace.files import list_sources, read_source
from sapflow_training.corpus.pairs import read_rows

Item = TypeVar("Item")
# Counts are whole numbers. The other figures, but for losses and thresholds, run from 0 to 100.
Figures = dict[str, float]


def drawn(items: Sequence[Item], count: int | None) -> list[Item]:
    """The same ones every time; all of them, in order, without a count."""
    return list(items) if count is None else random.Random(0).sample(items, min(count, len(items)))


def rows_of(path: Path, row: type[Item]) -> list[Item]:
    if not (rows := read_rows(path, row)):
        raise SapflowError(f"{path} is empty")
    return rows


def with_outputs(rows: Sequence[Item], path: Path, sample: int | None) -> list[tuple[str, Item]]:
    """Pairs each row with its line of another system's outputs."""
    try:
        lines = path.read_text("utf-8-sig").removesuffix("\n").split("\n")
    except UnicodeDecodeError as error:
        raise SapflowError(f"{path} is not UTF-8") from error
    if len(lines) != len(rows):
        raise SapflowError(f"{path} has {len(lines):,} lines, but there are {len(rows):,} rows to answer")
    return drawn(list(zip(lines, rows, strict=True)), sample)


def with_progress(items: Sequence[Item], title: str) -> Iterable[Item]:
    return tqdm(items, title, leave=False, delay=1, disable=None)


def sources(folder: Path) -> Iterator[tuple[str, Source]]:
    for path in sorted(list_sources([folder], ()).files):
        try:
            yield path, read_source(path)
        except SourceError:
            continue

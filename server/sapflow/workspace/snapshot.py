"""An immutable view of the workspace: a large base that rarely changes, under a small layer of changed files."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapflow.workspace.records import FileRecord, FunctionRecord

Rows = NDArray[np.intp]
Field = Literal["terms", "bands"]


class Entry(NamedTuple):
    path: str
    file: FileRecord
    function: FunctionRecord


class Postings:
    """For each hash, the rows that hold it and how often."""

    def __init__(self, hashes_by_row: Sequence[bytes]) -> None:
        self.lengths = np.array([len(each) // 4 for each in hashes_by_row], np.intp)
        hashes = np.frombuffer(b"".join(hashes_by_row), np.uint32).astype(np.uint64)
        rows = np.repeat(np.arange(len(hashes_by_row), dtype=np.uint64), self.lengths)
        pairs, counts = np.unique(hashes << 32 | rows, return_counts=True)
        self._hashes, self._rows, self._counts = (each.astype(np.uint32) for each in (pairs >> 32, pairs, counts))

    def find(self, hashes: NDArray[np.uint32]) -> list[tuple[NDArray[np.uint32], NDArray[np.uint32]]]:
        starts, ends = (self._hashes.searchsorted(hashes, side).tolist() for side in ("left", "right"))
        return [(self._rows[start:end], self._counts[start:end]) for start, end in zip(starts, ends, strict=True)]


class Layer:
    """Some files, with a row for each function. Its look-up tables are built on first use."""

    def __init__(self, files: Mapping[str, FileRecord]) -> None:
        self.files = files
        self.entries: list[Entry] = []
        self.rows_of: dict[str, range] = {}
        for path in sorted(files):
            first = len(self.entries)
            self.entries += [Entry(path, files[path], function) for function in files[path].functions]
            self.rows_of[path] = range(first, len(self.entries))

    @cached_property
    def terms(self) -> Postings:
        return Postings([entry.function.terms for entry in self.entries])

    @cached_property
    def bands(self) -> Postings:
        return Postings([entry.function.bands for entry in self.entries])

    @cached_property
    def rows_named(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, entry in enumerate(self.entries):
            rows.setdefault(entry.function.name, []).append(row)
        return rows


class Snapshot:
    """Rows number the base's functions and then the top layer's. A base row is dead if its file has changed."""

    def __init__(self, base: Layer, changes: Mapping[str, FileRecord | None]) -> None:
        self.base, self.changes = base, changes
        self.top = Layer({path: record for path, record in changes.items() if record})
        self.entries = base.entries + self.top.entries
        self.is_live = np.ones(len(self.entries), np.bool_)
        for path in changes:
            replaced = base.rows_of.get(path, range(0))
            self.is_live[replaced.start : replaced.stop] = False

    @property
    def layers(self) -> tuple[tuple[Layer, int], ...]:
        """Each layer with its first row."""
        return (self.base, 0), (self.top, len(self.base.entries))

    def live_rows(self) -> list[int]:
        rows: list[int] = np.flatnonzero(self.is_live).tolist()
        return rows

    def rows_of(self, path: str) -> range:
        layer, first = self.layers[path in self.changes]
        rows = layer.rows_of.get(path, range(0))
        return range(rows.start + first, rows.stop + first)

    def rows_named(self, name: str) -> list[int]:
        rows = (row + first for layer, first in self.layers for row in layer.rows_named.get(name, ()))
        return [row for row in rows if self.is_live[row]]

    def find(self, field: Field, hashes: NDArray[np.uint32]) -> list[tuple[Rows, NDArray[np.uint32]]]:
        """For each hash, the live rows whose `field` holds it, and how often."""
        found = getattr(self.base, field).find(hashes)
        if not self.changes:
            return found  # type: ignore[no-any-return]
        merged = []
        for (rows, counts), (top_rows, top_counts) in zip(found, getattr(self.top, field).find(hashes), strict=True):
            live = self.is_live[rows]
            merged.append(
                (
                    np.append(rows[live], top_rows + len(self.base.entries)),
                    np.append(counts[live], top_counts),
                )
            )
        return merged

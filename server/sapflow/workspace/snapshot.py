"""An immutable view of the workspace: a large base that rarely changes, under a small layer of changed files."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapflow.syntax.text import Position
from sapflow.workspace.records import FileRecord, UnitRecord

Rows = NDArray[np.intp]
Field = Literal["terms", "name_terms", "keys"]


class Entry(NamedTuple):
    path: str
    file: FileRecord
    unit: UnitRecord


def ranges(starts: Rows, counts: Rows) -> Rows:
    """The numbers of several ranges, end to end."""
    numbers: Rows = np.repeat(starts - counts.cumsum() + counts, counts) + np.arange(counts.sum())
    return numbers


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

    def first_rows(self, hashes: NDArray[np.uint32], most: int) -> Rows:
        """For each hash, its first few rows, all in one array."""
        starts = self._hashes.searchsorted(hashes)
        counts = np.minimum(self._hashes.searchsorted(hashes, "right") - starts, most)
        return self._rows[ranges(starts, counts)].astype(np.intp)


class Layer:
    """Some files, with a row for each unit. Its look-up tables are built on first use."""

    def __init__(self, files: Mapping[str, FileRecord]) -> None:
        self.files = files
        self.entries: list[Entry] = []
        self.rows_of: dict[str, range] = {}
        for path in sorted(files):
            first = len(self.entries)
            self.entries += [Entry(path, files[path], unit) for unit in files[path].units]
            self.rows_of[path] = range(first, len(self.entries))

    @cached_property
    def terms(self) -> Postings:
        return Postings([entry.unit.terms for entry in self.entries])

    @cached_property
    def name_terms(self) -> Postings:
        return Postings([entry.unit.name_terms for entry in self.entries])

    @cached_property
    def keys(self) -> Postings:
        return Postings([entry.unit.keys for entry in self.entries])

    @cached_property
    def parts(self) -> tuple[Rows, Rows]:
        """The rows that are later parts of a long function, and that function's row for each."""
        is_part = np.array([entry.unit.kind == "part" for entry in self.entries], np.bool_)
        owners = np.maximum.accumulate(np.where(is_part, 0, np.arange(len(is_part))))
        return np.flatnonzero(is_part), owners[is_part]

    @cached_property
    def is_implementation(self) -> NDArray[np.bool_]:
        return np.array([entry.unit.kind == "function" and entry.unit.has_body for entry in self.entries], np.bool_)

    @cached_property
    def is_only_a_holder(self) -> NDArray[np.bool_]:
        """Types with neither a doc nor fields, of which nothing is known but the names inside them."""
        units = (entry.unit for entry in self.entries)
        return np.array([each.kind == "type" and not (each.summary or each.declared) for each in units], np.bool_)

    @cached_property
    def rows_named(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, entry in enumerate(self.entries):
            if entry.unit.kind == "function":
                rows.setdefault(entry.unit.name, []).append(row)
        return rows


class Snapshot:
    """Rows number the base's units and then the top layer's. A base row is dead if its file has changed."""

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

    def rows_at(self, path: str, name_start: Position) -> list[int]:
        """The row of the function whose name starts there, unless the file has changed since."""
        units = ((row, self.entries[row].unit) for row in self.rows_of(path))
        return [
            row for row, unit in units if unit.kind == "function" and unit.name_start.position("utf-8") == name_start
        ]

    def rows_named(self, name: str) -> list[int]:
        """Of functions only."""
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

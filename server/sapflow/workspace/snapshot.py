"""An immutable view of the workspace: a large base that rarely changes, under a small layer of changed files."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapflow.syntax.text import Position
from sapflow.workspace.records import FileRecord, UnitRecord

Rows = NDArray[np.intp]
Field = Literal["terms", "name_terms"]


class Entry(NamedTuple):
    path: str
    file: FileRecord
    unit: UnitRecord


def ranges(starts: Rows, counts: Rows) -> Rows:
    """The numbers of several ranges, end to end."""
    numbers: Rows = np.repeat(starts - counts.cumsum() + counts, counts) + np.arange(counts.sum())
    return numbers


class Postings:
    """For each hash, the rows that hold it and how often: three arrays, in the order of the hashes."""

    def __init__(self, hashes_by_row: Sequence[bytes]) -> None:
        self.lengths = np.fromiter(map(len, hashes_by_row), np.intp, len(hashes_by_row)) // 4
        # Sorted in place as one number, since these are the largest arrays that Sapflow makes.
        pairs = np.empty((self.lengths.sum(), 2), "<u4")
        pairs[:, 0] = np.arange(len(hashes_by_row), dtype=np.uint32).repeat(self.lengths)
        pairs[:, 1] = np.frombuffer(b"".join(hashes_by_row), np.uint32)
        joined = pairs.view("<u8").ravel()
        joined.sort()
        edges = np.ones(len(joined) + 1, np.bool_)
        np.not_equal(joined[1:], joined[:-1], out=edges[1:-1])
        self.rows, self.hashes = pairs[:, 0][edges[:-1]], pairs[:, 1][edges[:-1]]
        self.counts = np.diff(edges.nonzero()[0]).astype(np.uint32)

    def find(self, hashes: NDArray[np.uint32]) -> list[tuple[NDArray[np.uint32], NDArray[np.uint32]]]:
        starts, ends = (self.hashes.searchsorted(hashes, side).tolist() for side in ("left", "right"))
        return [(self.rows[start:end], self.counts[start:end]) for start, end in zip(starts, ends, strict=True)]

    def first_rows(self, hashes: NDArray[np.uint32], most: int) -> tuple[Rows, Rows]:
        """For each hash, its first few rows, all in one array; and how many each has."""
        starts = self.hashes.searchsorted(hashes)
        counts = np.minimum(self.hashes.searchsorted(hashes, "right") - starts, most)
        return self.rows[ranges(starts, counts)].astype(np.intp), counts


class Layer:
    """Some files, with a row for each unit. Its look-up tables are built on first use."""

    def __init__(self, files: Mapping[str, FileRecord]) -> None:
        self.files = files
        self.entries: list[Entry] = []
        self._keys: dict[int, Postings] = {}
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

    def keys(self, min_tokens: int) -> Postings:
        """Of the units that are large enough to be copies."""
        if min_tokens not in self._keys:
            self._keys[min_tokens] = Postings(
                [unit.keys * (len(unit.tokens) >= 4 * min_tokens) for _, _, unit in self.entries]
            )
        return self._keys[min_tokens]

    @cached_property
    def body_lengths(self) -> Rows:
        return np.array([len(unit.tokens) // 4 - unit.signature_tokens for _, _, unit in self.entries], np.intp)

    @cached_property
    def twins(self) -> dict[int, list[int]]:
        """The rows that have each twin key."""
        rows: dict[int, list[int]] = {}
        for row, (_, _, unit) in enumerate(self.entries):
            if unit.tokens:
                rows.setdefault(unit.twin_key, []).append(row)
        return rows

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


class _Joined(Sequence[Entry]):
    """Two lists end to end. Copying them would make each edit cost in proportion to the workspace."""

    def __init__(self, first: list[Entry], second: list[Entry]) -> None:
        self._first, self._second = first, second

    def __len__(self) -> int:
        return len(self._first) + len(self._second)

    def __getitem__(self, row: int) -> Entry:  # type: ignore[override]
        return self._first[row] if row < len(self._first) else self._second[row - len(self._first)]


class Snapshot:
    """Rows number the base's units and then the top layer's. A base row is dead if its file has changed."""

    def __init__(self, base: Layer, changes: Mapping[str, FileRecord | None]) -> None:
        self.base, self.changes = base, changes
        self.top = Layer({path: record for path, record in changes.items() if record})
        self.entries: Sequence[Entry] = _Joined(base.entries, self.top.entries) if changes else base.entries
        self.is_live = np.ones(len(self.entries), np.bool_)
        for path in changes:
            replaced = base.rows_of.get(path, range(0))
            self.is_live[replaced.start : replaced.stop] = False

    @property
    def layers(self) -> tuple[tuple[Layer, int], ...]:
        """Each layer with its first row."""
        return (self.base, 0), (self.top, len(self.base.entries))

    def joined(self, column: str) -> NDArray[Any]:
        """An array that each layer has, such as `terms.lengths`, for all rows."""
        base, top = map(attrgetter(column), (self.base, self.top))
        joined: NDArray[Any] = np.concatenate((base, top)) if len(top) else base
        return joined

    def live_rows(self) -> list[int]:
        rows: list[int] = np.flatnonzero(self.is_live).tolist()
        return rows

    def rows_of(self, path: str) -> range:
        layer, first = self.layers[path in self.changes]
        rows = layer.rows_of.get(path, range(0))
        return range(rows.start + first, rows.stop + first)

    def rows_at(self, path: str, name_start: Position) -> list[int]:
        """The row of the function whose name starts there, unless the file has changed since."""
        rows, (line, column) = self.rows_of(path), name_start
        units = self.entries[rows[0]].file.units if rows else ()
        return [
            row
            for row, unit in zip(rows, units, strict=True)
            if unit.name_start.line == line and unit.name_start.utf8 == column and unit.kind == "function"
        ]

    def rows_named(self, name: str) -> list[int]:
        """Of functions only."""
        rows = (row + first for layer, first in self.layers for row in layer.rows_named.get(name, ()))
        return [row for row in rows if self.is_live[row]]

    def rows_with_twin_key(self, key: int) -> list[int]:
        rows = (row + first for layer, first in self.layers for row in layer.twins.get(key, ()))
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

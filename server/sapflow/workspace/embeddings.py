"""The vectors of a snapshot's units: from memory, else the cache, else the encoder."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from sapflow.cancellation import check_cancelled
from sapflow.encoding.graph import GraphInput, GraphSpec, encode_unit
from sapflow.encoding.pieces import Pieces
from sapflow.errors import SourceError
from sapflow.inference.manifest import read_tokenizer
from sapflow.languages import languages
from sapflow.syntax.source import Source
from sapflow.syntax.units import units
from sapflow.workspace.cache import Cache
from sapflow.workspace.files import read_source
from sapflow.workspace.records import analysis_version, digest, unit_key
from sapflow.workspace.snapshot import Entry, Layer, Snapshot
from sapflow.workspace.workers import map_in_workers

if TYPE_CHECKING:
    from sapflow.inference.encoder import Encoder

Encoded = dict[bytes, GraphInput]

# With fewer files than this, starting processes costs more than it saves.
_MIN_FILES_FOR_WORKERS = 40
_INPUTS_BETWEEN_CHECKS = 32


class Table(NamedTuple):
    """A layer's vectors. A row is zero until it is known."""

    vectors: NDArray[np.float32]
    is_known: NDArray[np.bool_]


class _Job(NamedTuple):
    path: str
    keys: frozenset[bytes]
    model: Path
    spec: GraphSpec


class Embeddings:
    def __init__(self, encoder: "Encoder", cache: Cache, source_of: Callable[[str], Source]) -> None:
        self.encoder, self._cache, self._source_of = encoder, cache, source_of
        self._width = len(encoder.embed_query(""))
        self._tables: WeakKeyDictionary[Layer, Table] = WeakKeyDictionary()
        self._lock = threading.Lock()

    def table(self, layer: Layer) -> Table:
        with self._lock:
            if layer not in self._tables:
                count = len(layer.entries)
                self._tables[layer] = table = Table(
                    np.zeros((count, self._width), np.float32), np.zeros(count, np.bool_)
                )
                self._recall(table, layer, range(count))
            return self._tables[layer]

    def missing(self, snapshot: Snapshot) -> list[int]:
        is_known = np.concatenate([self.table(layer).is_known for layer, _ in snapshot.layers])
        rows: list[int] = np.flatnonzero(snapshot.is_live & ~is_known).tolist()
        return rows

    def vectors(self, snapshot: Snapshot, rows: Sequence[int]) -> NDArray[np.float32]:
        """Computes those that are missing, so the answer never depends on how far indexing has got."""
        self.fill(snapshot, rows)
        places = (self._place(snapshot, row) for row in rows)
        return np.array([table.vectors[index] for table, index in places], np.float32).reshape(-1, self._width)

    def similarities(self, snapshot: Snapshot, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        """Zero for a row that is not embedded yet."""
        return np.concatenate([self.table(layer).vectors @ vector for layer, _ in snapshot.layers])

    def fill(
        self, snapshot: Snapshot, rows: Sequence[int], threads: int = 1, advance: Callable[[int], object] = id
    ) -> None:
        # The top layer holds the open files.
        for layer, first in reversed(snapshot.layers):
            table = self.table(layer)
            own = {row - first for row in rows if 0 <= row - first < len(layer.entries)}
            unknown = self._recall(table, layer, [row for row in sorted(own) if not table.is_known[row]])
            by_path: dict[str, list[int]] = {}
            for row in unknown:
                by_path.setdefault(layer.entries[row].path, []).append(row)
            jobs = [
                _Job(
                    path,
                    frozenset(layer.entries[row].unit.key for row in same),
                    self.encoder.folder,
                    self.encoder.spec,
                )
                for path, same in by_path.items()
            ]
            with ThreadPoolExecutor(threads) as pool:
                for path, encoded in self._encode(jobs, in_workers=layer is snapshot.base):
                    self._embed(table, layer, by_path[path], encoded, pool)
                    advance(len(by_path[path]))

    def _place(self, snapshot: Snapshot, row: int) -> tuple[Table, int]:
        layer, first = snapshot.layers[row >= len(snapshot.base.entries)]
        return self.table(layer), row - first

    def _key(self, entry: Entry) -> bytes:
        version = analysis_version(languages()[entry.file.language])
        return digest(self.encoder.identity.encode(), version, entry.unit.key)

    def _recall(self, table: Table, layer: Layer, rows: Sequence[int]) -> list[int]:
        """Fills `rows` from the cache, and returns those that it lacks."""
        keys = [self._key(layer.entries[row]) for row in rows]
        stored = self._cache.get(keys)
        for row, key in zip(rows, keys, strict=True):
            if key in stored:
                table.vectors[row], table.is_known[row] = np.frombuffer(stored[key], np.float16), True
        return [row for row in rows if not table.is_known[row]]

    def _encode(self, jobs: list[_Job], *, in_workers: bool) -> Iterator[tuple[str, Encoded]]:
        if in_workers and len(jobs) >= _MIN_FILES_FOR_WORKERS:
            for job, encoded in map_in_workers(_encode_file, jobs, workers=1, chunk_size=4):
                yield job.path, {} if isinstance(encoded, SourceError) else encoded
            return
        for job in jobs:
            try:
                yield job.path, _encode_source(self._source_of(job.path), job, self.encoder.pieces)
            except SourceError:
                continue

    def _embed(
        self, table: Table, layer: Layer, rows: Iterable[int], encoded: Encoded, pool: ThreadPoolExecutor
    ) -> None:
        # A file that has changed since it was recorded lacks some keys. Its next revision will have them.
        wanted = [row for row in rows if layer.entries[row].unit.key in encoded]
        for start in range(0, len(wanted), _INPUTS_BETWEEN_CHECKS):
            check_cancelled()
            some = wanted[start : start + _INPUTS_BETWEEN_CHECKS]
            inputs = [encoded[layer.entries[row].unit.key] for row in some]
            # Rounded as the cache rounds them, so fresh and cached results agree.
            vectors = np.array(list(pool.map(self.encoder.embed, inputs)), np.float16)
            self._cache.put(
                (self._key(layer.entries[row]), each.tobytes()) for row, each in zip(some, vectors, strict=True)
            )
            table.vectors[some], table.is_known[some] = vectors, True


def _encode_source(source: Source, job: _Job, pieces: Pieces) -> Encoded:
    encoded = {}
    for unit in units(source):
        if (key := unit_key(source.language, unit)) in job.keys:
            check_cancelled()
            encoded[key] = encode_unit(job.spec, pieces, source, unit)
    return encoded


@cache
def _pieces(model: Path, spec: GraphSpec) -> Pieces:
    return Pieces(read_tokenizer(model), spec.pieces)


def _encode_file(job: _Job) -> Encoded:
    """Runs in a worker."""
    return _encode_source(read_source(job.path), job, _pieces(job.model, job.spec))

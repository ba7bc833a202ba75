"""The vectors of a snapshot's units: from memory, else the cache, else the encoder."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from sapflow.cancellation import check_cancelled
from sapflow.encoding.graph import GraphInput
from sapflow.errors import SourceError
from sapflow.languages import languages
from sapflow.syntax.source import Source
from sapflow.workspace.cache import Cache
from sapflow.workspace.keys import analysis_version, digest
from sapflow.workspace.model_inputs import Job, encode_file, encode_source
from sapflow.workspace.snapshot import Entry, Layer, Snapshot
from sapflow.workspace.vectors import Table, quantised
from sapflow.workspace.workers import batches, each_alone, map_in_workers, usable_cores

if TYPE_CHECKING:
    from sapflow.inference.encoder import Encoder

# With fewer files than this, starting processes costs more than it saves.
_MIN_FILES_FOR_WORKERS = 200
_MIN_INPUTS_BETWEEN_CHECKS, _ROWS_A_RECALL = 32, 2_000


class Embeddings:
    def __init__(self, encoder: "Encoder", cache: Cache, source_of: Callable[[str], Source]) -> None:
        self.encoder, self._cache, self._source_of = encoder, cache, source_of
        self._width = len(encoder.embed_query(""))
        self.identity = encoder.identity
        self._tables: WeakKeyDictionary[Layer, Table] = WeakKeyDictionary()
        self._prefixes: dict[str, bytes] = {}
        self._lock = threading.Lock()

    def is_known(self, snapshot: Snapshot) -> NDArray[np.bool_]:
        return np.concatenate([self._recalled(layer).is_known for layer, _ in snapshot.layers])

    def missing(self, snapshot: Snapshot) -> list[int]:
        rows: list[int] = np.flatnonzero(snapshot.is_live & ~self.is_known(snapshot)).tolist()
        return rows

    def vectors(self, snapshot: Snapshot, rows: Sequence[int]) -> NDArray[np.float32]:
        """Computes those that are missing, so the answer never depends on how far indexing has got."""
        self.fill(snapshot, rows)
        base, top = (self._table(layer) for layer, _ in snapshot.layers)
        first = len(snapshot.base.entries)
        found = [base.vector(row) if row < first else top.vector(row - first) for row in rows]
        return np.array(found, np.float32).reshape(-1, self._width)

    def similarities(self, snapshot: Snapshot, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        """Zero for a row that is not embedded yet."""
        return np.concatenate([self._recalled(layer).similarities(vector) for layer, _ in snapshot.layers])

    def fill(
        self, snapshot: Snapshot, rows: Sequence[int], threads: int = 1, advance: Callable[[int], object] = id
    ) -> None:
        # The top layer holds the open files.
        for layer, first in reversed(snapshot.layers):
            table = self._table(layer)
            own = sorted({row - first for row in rows if 0 <= row - first < len(layer.entries)})
            self._recall(table, layer, [row for row in own if not table.is_known[row]])
            unknown = [row for row in own if not table.is_known[row]]
            advance(len(own) - len(unknown))
            inputs = self._inputs(layer, unknown, in_workers=layer is snapshot.base)
            with ThreadPoolExecutor(threads) as pool:
                for some in batches(inputs, max(_MIN_INPUTS_BETWEEN_CHECKS, 4 * self.encoder.batch_size)):
                    check_cancelled()
                    self._embed(table, layer, dict(some), pool)
                    advance(len(some))

    def _table(self, layer: Layer) -> Table:
        with self._lock:
            if layer not in self._tables:
                self._tables[layer] = Table(len(layer.entries), self._width)
            return self._tables[layer]

    def _recalled(self, layer: Layer) -> Table:
        """With all that the cache held when it was first asked."""
        table = self._table(layer)
        with table.recalling:
            if not table.is_recalled:
                self._recall(table, layer, range(len(layer.entries)))
                table.is_recalled = True
        return table

    def _key(self, entry: Entry) -> bytes:
        if (language := entry.file.language) not in self._prefixes:
            self._prefixes[language] = digest(self.identity.encode(), analysis_version(languages()[language]))[:8]
        return self._prefixes[language] + entry.unit.key

    def _recall(self, table: Table, layer: Layer, rows: Iterable[int]) -> None:
        for some in batches(rows, _ROWS_A_RECALL):
            keys = [self._key(layer.entries[row]) for row in some]
            stored = self._cache.get(keys)
            found = {row: stored[key] for row, key in zip(some, keys, strict=True) if key in stored}
            table.store(list(found), np.frombuffer(b"".join(found.values()), np.int8).reshape(-1, self._width))

    def _inputs(self, layer: Layer, rows: list[int], *, in_workers: bool) -> Iterator[tuple[int, GraphInput]]:
        by_path: dict[str, dict[int, bytes]] = defaultdict(dict)
        for row in rows:
            by_path[layer.entries[row].path][row] = layer.entries[row].unit.key
        model, spec = self.encoder.folder, self.encoder.spec
        jobs = [Job(path, frozenset(keys.values()), model, spec) for path, keys in by_path.items()]
        if in_workers and len(jobs) >= _MIN_FILES_FOR_WORKERS:
            # A GPU keeps up with more of them.
            workers = min(usable_cores(), 1 + self.encoder.batch_size // 16)
            outcomes = map_in_workers(partial(each_alone, encode_file), jobs, workers=workers, chunk_size=8)
        else:
            outcomes = ((job, each_alone(self._encode, [job])[0]) for job in jobs)
        for job, encoded in outcomes:
            if not isinstance(encoded, SourceError):
                yield from ((row, encoded[key]) for row, key in by_path[job.path].items() if key in encoded)

    def _encode(self, job: Job) -> dict[bytes, GraphInput]:
        return encode_source(self._source_of(job.path), job, self.encoder.pieces)

    def _embed(self, table: Table, layer: Layer, inputs: dict[int, GraphInput], pool: ThreadPoolExecutor) -> None:
        # Longest first, so that the threads end together and a batch needs little padding.
        rows = sorted(inputs, key=lambda row: -inputs[row].length)
        chunks = batches(map(inputs.__getitem__, rows), self.encoder.batch_size)
        vectors = quantised(np.concatenate(list(pool.map(self.encoder.embed_batch, chunks))))
        # If the GPU has just failed, these are the CPU's, which must not be kept under its name.
        if self.encoder.identity == self.identity:
            self._cache.put(zip((self._key(layer.entries[row]) for row in rows), map(bytes, vectors), strict=True))
        table.store(rows, vectors)

"""The files under some folders, with open buffers laid over them."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import msgspec

from sapflow.errors import SourceError
from sapflow.inference.models import Models
from sapflow.languages import language_of
from sapflow.settings import Settings
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text
from sapflow.workspace.buffers import Buffer
from sapflow.workspace.cache import Cache, cache_file
from sapflow.workspace.embeddings import Embeddings
from sapflow.workspace.files import Listing, decode, list_sources, parse_bytes, read_bytes, read_source
from sapflow.workspace.records import FileRecord, analysis_version, digest, record_source
from sapflow.workspace.snapshot import Layer, Snapshot
from sapflow.workspace.workers import map_in_workers, usable_cores

# Given a title and a total, lends a function to call with each amount done.
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], object]]]

_MAX_CHANGED_FILES_OVER_BASE = 100
_FILES_A_CHUNK = 16


def no_progress(title: str, total: int) -> AbstractContextManager[Callable[[int], object]]:
    return nullcontext(id)


class Workspace:
    """Buffers may be set from one thread, while one other indexes and any number read."""

    def __init__(self, roots: Sequence[Path], settings: Settings, models: Models) -> None:
        self.roots, self.settings, self.models = roots, settings, models
        self.listing = Listing()
        self.skipped: dict[str, str] = {}
        self.cache = Cache(cache_file())
        # These dictionaries are replaced, never changed, so a reader needs no lock.
        self.buffers: dict[str, Buffer] = {}
        self.disk: dict[str, FileRecord] = {}
        self._snapshot = Snapshot(Layer({}), {})
        self._snapshot_of: tuple[object, object] = (self.disk, self.buffers)
        self._embeddings: Embeddings | None = None
        self._snapshot_lock, self._embeddings_lock = threading.Lock(), threading.Lock()

    def set_buffer(self, path: str, buffer: Buffer | None) -> None:
        others = {each: kept for each, kept in self.buffers.items() if each != path}
        self.buffers = {**others, path: buffer} if buffer else others

    def source(self, path: str) -> Source:
        buffer = self.buffers.get(path)
        return buffer.source() if buffer else read_source(path)

    def text(self, path: str) -> Text:
        buffer = self.buffers.get(path)
        return buffer.text if buffer else decode(read_bytes(path))

    def embeddings(self) -> Embeddings | None:
        with self._embeddings_lock:
            if self._embeddings is None and (encoder := self.models.encoder()):
                self._embeddings = Embeddings(encoder, self.cache, self.source)
            return self._embeddings

    def snapshot(self) -> Snapshot:
        with self._snapshot_lock:
            disk, buffers = self.disk, self.buffers
            base, (earlier_disk, earlier_buffers) = self._snapshot.base, self._snapshot_of
            if disk is earlier_disk and buffers is earlier_buffers:
                return self._snapshot
            paths = disk.keys() | base.files.keys()
            changes = {path: disk.get(path) for path in paths if disk.get(path) is not base.files.get(path)}
            if len(changes) > _MAX_CHANGED_FILES_OVER_BASE or not base.files:
                base, changes = Layer(disk), {}
            changes.update((path, buffer.record()) for path, buffer in buffers.items())
            self._snapshot, self._snapshot_of = Snapshot(base, changes), (disk, buffers)
            return self._snapshot

    def scan(self, progress: Progress = no_progress) -> None:
        """Brings the records up to date with the disk, reading only the files whose stamp has changed."""
        listing = list_sources(self.roots, self.settings.exclude)
        unchanged = {path for path, stamp in listing.files.items() if self.listing.files.get(path) == stamp}
        disk = {path: record for path, record in self.disk.items() if path in unchanged}
        skipped = {path: reason for path, reason in self.skipped.items() if path in unchanged} | listing.skipped
        if changed := sorted(listing.files.keys() - unchanged):
            with progress("Parsing", len(changed)) as advance:
                for path, outcome in self._records(changed):
                    if isinstance(outcome, FileRecord):
                        disk[path] = outcome
                    else:
                        skipped[path] = str(outcome)
                    advance(1)
        if changed or len(disk) != len(self.disk):
            self.disk = disk
        self.listing, self.skipped = listing, skipped

    def _records(self, paths: list[str]) -> Iterator[tuple[str, FileRecord | SourceError]]:
        decode = msgspec.msgpack.Decoder(FileRecord).decode
        uncached = []
        for path in paths:
            try:
                key = _record_key(path, read_bytes(path))
            except SourceError as error:
                yield path, error
                continue
            if stored := self.cache.get([key]):
                yield path, decode(stored[key])
            else:
                uncached.append(path)
        fresh: list[tuple[bytes, bytes]] = []
        workers = min(usable_cores(), 1 + len(uncached) // (4 * _FILES_A_CHUNK))
        for path, outcome in map_in_workers(_keyed_record, uncached, workers=workers, chunk_size=_FILES_A_CHUNK):
            if isinstance(outcome, SourceError):
                yield path, outcome
                continue
            fresh.append(outcome)
            yield path, decode(outcome[1])
            if len(fresh) == 4 * _FILES_A_CHUNK:
                self.cache.put(fresh)
                fresh = []
        self.cache.put(fresh)

    def embed(self, threads: int, progress: Progress = no_progress) -> None:
        """Embeds every unit that lacks a vector, open files first."""
        if embeddings := self.embeddings():
            snapshot = self.snapshot()
            if missing := embeddings.missing(snapshot):
                with progress("Embedding", len(missing)) as advance:
                    embeddings.fill(snapshot, missing, threads, advance)


def _record_key(path: str, data: bytes) -> bytes:
    language = language_of(path)
    assert language is not None
    return digest(language.name.encode(), analysis_version(language), data)


def _keyed_record(path: str) -> tuple[bytes, bytes]:
    """Runs in a worker. The key is taken here, since the file may have changed since it was looked up."""
    data = read_bytes(path)
    return _record_key(path, data), msgspec.msgpack.encode(record_source(parse_bytes(path, data)))

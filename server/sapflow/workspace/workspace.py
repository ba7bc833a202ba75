"""The files under some folders, with open buffers laid over them."""

import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from sapflow.errors import SourceError
from sapflow.inference.models import Models
from sapflow.interpreter import tune_interpreter
from sapflow.settings import Settings
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text
from sapflow.workspace.buffers import Buffer
from sapflow.workspace.cache import Cache, cache_file
from sapflow.workspace.files import Listing, decode, list_sources, read_bytes, read_source
from sapflow.workspace.reading import read_records
from sapflow.workspace.recording import MIN_TOKENS_WITHOUT_SEARCH
from sapflow.workspace.records import FileRecord
from sapflow.workspace.snapshot import Layer, Snapshot

if TYPE_CHECKING:
    from sapflow.workspace.embeddings import Embeddings

# Given a title and a total, lends a function to call with each amount done.
Progress = Callable[[str, int], AbstractContextManager[Callable[[int], object]]]

_MAX_CHANGED_FILES_OVER_BASE = 100


def no_progress(title: str, total: int) -> AbstractContextManager[Callable[[int], object]]:
    return nullcontext(id)


class Workspace:
    """Buffers may be set from one thread, while one other indexes and any number read."""

    def __init__(self, roots: Sequence[Path], settings: Settings, models: Models) -> None:
        self.roots, self.settings, self.models = roots, settings, models
        tune_interpreter()
        self.listing = Listing()
        self.skipped: dict[str, str] = {}
        self.cache = Cache(cache_file())
        # These dictionaries are replaced, never changed, so a reader needs no lock.
        self.buffers: dict[str, Buffer] = {}
        self.disk: dict[str, FileRecord] = {}
        self.record_keys: dict[str, bytes] = {}
        self._disk_changes: dict[str, FileRecord | None] = {}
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

    def embeddings(self) -> "Embeddings | None":
        from sapflow.workspace.embeddings import Embeddings

        with self._embeddings_lock:
            encoder = self.models.encoder()
            # After a GPU failure the encoder has another identity, and all is embedded again on the CPU.
            if encoder and (not self._embeddings or self._embeddings.identity != encoder.identity):
                self._embeddings = Embeddings(encoder, self.cache, self.source)
            return self._embeddings

    def snapshot(self) -> Snapshot:
        with self._snapshot_lock:
            disk, buffers = self.disk, self.buffers
            base, (earlier_disk, earlier_buffers) = self._snapshot.base, self._snapshot_of
            if disk is earlier_disk and buffers is earlier_buffers:
                return self._snapshot
            if disk is not earlier_disk:
                paths = disk.keys() | base.files.keys()
                changed = {path: disk.get(path) for path in paths if disk.get(path) is not base.files.get(path)}
                if len(changed) > _MAX_CHANGED_FILES_OVER_BASE or not base.files:
                    base, changed = Layer(disk), {}
                self._disk_changes = changed
            changes = self._disk_changes | {path: buffer.record() for path, buffer in buffers.items()}
            self._snapshot, self._snapshot_of = Snapshot(base, changes), (disk, buffers)
            return self._snapshot

    def scan(self, progress: Progress = no_progress, *, for_search: bool = True) -> None:
        """Brings the records up to date with the disk, reading only the files whose stamp has changed.

        Records that are not `for_search` serve clones alone.
        """
        for_search = for_search or self.settings.clones.min_tokens < MIN_TOKENS_WITHOUT_SEARCH
        listing = list_sources(self.roots, self.settings.exclude)
        unchanged = {path for path, stamp in listing.files.items() if self.listing.files.get(path) == stamp}
        disk = {path: record for path, record in self.disk.items() if path in unchanged}
        keys = {path: self.record_keys[path] for path in disk}
        skipped = {path: reason for path, reason in self.skipped.items() if path in unchanged} | listing.skipped

        def receive(path: str, outcome: tuple[FileRecord, bytes] | SourceError) -> None:
            if isinstance(outcome, SourceError):
                skipped[path] = str(outcome)
            else:
                disk[path], keys[path] = outcome
            advance(1)

        if changed := sorted(listing.files.keys() - unchanged):
            with progress("Parsing", len(changed)) as advance:
                read_records(changed, self.cache, receive, for_search=for_search)
        if changed or len(disk) != len(self.disk):
            self.disk = disk
        self.listing, self.skipped, self.record_keys = listing, skipped, keys

    def part(self, paths: Sequence[str]) -> "Workspace":
        """Those files and the open ones, read now and not followed."""
        part = Workspace(self.roots, self.settings, self.models)
        part.cache, part.buffers, disk = self.cache, self.buffers, {}

        def receive(path: str, outcome: tuple[FileRecord, bytes] | SourceError) -> None:
            if not isinstance(outcome, SourceError):
                disk[path] = outcome[0]

        read_records(paths, self.cache, receive, for_search=True)
        part.disk = disk
        return part

    def embed(self, threads: int, progress: Progress = no_progress) -> None:
        """Embeds every unit that lacks a vector, open files first."""
        filled = None
        while (embeddings := self.embeddings()) and embeddings is not filled:
            filled, snapshot = embeddings, self.snapshot()
            if missing := embeddings.missing(snapshot):
                with progress("Embedding", len(missing)) as advance:
                    embeddings.fill(snapshot, missing, threads, advance)

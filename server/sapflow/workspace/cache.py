"""A store keyed by content, shared by every workspace. It may lose any entry, and damage counts as a miss."""

import logging
import os
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

MAX_CACHE_BYTES = 1_000_000_000
_MAX_BYTES_IN_MEMORY = 64_000_000
# The plain error is for a table that is not ours, and what cannot be decoded has no code.
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_CONSTRAINT", "UNDECODABLE")
_KEYS_A_QUERY = 500
_BYTES_USED = (
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)
_log = logging.getLogger(__name__)


def cache_file() -> Path:
    folder = os.environ.get("SAPFLOW_CACHE_DIR") or platformdirs.user_cache_dir("sapflow", appauthor=False)
    return Path(folder) / "cache.sqlite"


class Cache:
    def __init__(self, path: Path, max_bytes: int = MAX_CACHE_BYTES) -> None:
        self._path, self._max_bytes = path, max_bytes
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None

    def get(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found = {}
        for start in range(0, len(keys), _KEYS_A_QUERY):
            some = keys[start : start + _KEYS_A_QUERY]
            with self._tolerantly():
                query = f"SELECT key, value, checksum FROM entries WHERE key IN ({','.join('?' * len(some))})"
                for key, value, checksum in self._open().execute(query, some):
                    if isinstance(key, bytes) and isinstance(value, bytes) and _checksum(key, value) == checksum:
                        found[key] = value
        return found

    def put(self, entries: Iterable[tuple[bytes, bytes]]) -> None:
        rows = [(key, value, _checksum(key, value)) for key, value in entries]
        with self._tolerantly(), self._open() as database:
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            if database.execute(_BYTES_USED).fetchone()[0] > self._max_bytes:
                oldest = "SELECT rowid FROM entries ORDER BY rowid LIMIT (SELECT count(*) / 4 FROM entries)"
                database.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})")

    def _open(self) -> sqlite3.Connection:
        if self._database is None:
            # The entries hold names and doc sentences from private code.
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = _connect(str(self._path))
        return self._database

    @contextmanager
    def _tolerantly(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
                code = "" if isinstance(error, OSError) else getattr(error, "sqlite_errorname", "UNDECODABLE")
                if code.startswith(_DAMAGE) and self._discard():
                    _log.warning("The cache in %s was damaged, and is being rebuilt.", self._path.parent)
                elif not code.startswith("SQLITE_BUSY"):
                    _log.warning("The cache in %s cannot be used (%s), so nothing is kept.", self._path.parent, error)
                    self._database, self._max_bytes = _connect(":memory:"), min(self._max_bytes, _MAX_BYTES_IN_MEMORY)

    def _discard(self) -> bool:
        if self._database:
            self._database.close()
        self._database = None
        with suppress(OSError):
            for suffix in ("-wal", "-shm", ""):
                Path(f"{self._path}{suffix}").unlink(missing_ok=True)
        return not self._path.exists()


def _checksum(key: bytes, value: bytes) -> int:
    """Of both, since damage to the index can lead from one key to another's value."""
    return zlib.crc32(value, zlib.crc32(key))


def _connect(location: str) -> sqlite3.Connection:
    database = sqlite3.connect(location, timeout=10, check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
        "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER)"
    )
    return database

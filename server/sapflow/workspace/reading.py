"""The records of files on disk: from the cache, else from worker processes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import msgspec

from sapflow.errors import SourceError
from sapflow.languages import language_of
from sapflow.syntax.source import Source
from sapflow.workspace.cache import Cache
from sapflow.workspace.files import parse_bytes, read_bytes
from sapflow.workspace.keys import analysis_version, digest
from sapflow.workspace.recording import record_sources
from sapflow.workspace.records import FileRecord
from sapflow.workspace.workers import batches, each_alone, map_in_workers, usable_cores

# Takes a path and either its record with that record's key, or what is wrong with it.
Receiver = Callable[[str, tuple[FileRecord, bytes] | SourceError], None]

_FILES_A_CHUNK, _FILES_A_TRANSACTION = 48, 256
_BYTES_AT_ONCE = 200_000
_encode, _decode = msgspec.msgpack.encode, msgspec.msgpack.Decoder(FileRecord).decode


def read_records(paths: Sequence[str], cache: Cache, receive: Receiver, *, for_search: bool) -> None:
    """The workers start on the first files that the cache lacks while later ones are still looked up."""
    uncached, work = _not_in_cache(paths, cache, receive, for_search), partial(_encoded_records, for_search=for_search)
    outcomes = map_in_workers(work, uncached, workers=usable_cores(), chunk_size=_FILES_A_CHUNK)
    for some in batches(outcomes, _FILES_A_TRANSACTION):
        fresh = {}
        for path, outcome in some:
            if isinstance(outcome, SourceError):
                receive(path, outcome)
                continue
            content, encoded = outcome
            fresh[key := _key(path, content, for_search)] = encoded
            receive(path, (_decode(encoded), key))
        cache.put(fresh.items())


def _not_in_cache(paths: Sequence[str], cache: Cache, receive: Receiver, for_search: bool) -> Iterator[str]:
    for some in batches(paths, _FILES_A_CHUNK):
        wanted = {}
        for path in some:
            try:
                wanted[path] = digest(read_bytes(path))
            except SourceError as error:
                receive(path, error)
        # A record that was made for search serves clones too.
        for kind in dict.fromkeys((for_search, True)):
            keys = {path: _key(path, content, kind) for path, content in wanted.items()}
            stored = cache.get(list(keys.values()))
            for path, key in keys.items():
                if key in stored:
                    receive(path, (_decode(stored[key]), key))
                    del wanted[path]
        yield from wanted


def _key(path: str, content: bytes, for_search: bool) -> bytes:
    language = language_of(path)
    assert language is not None
    return analysis_version(language)[:8] + content + bytes([for_search])


def _encoded_records(paths: list[str], for_search: bool) -> list[tuple[bytes, bytes] | SourceError]:
    """Runs in a worker. Each content is hashed again, since the file may have changed since it was looked up."""
    results: list[tuple[bytes, bytes] | SourceError] = []
    for some in _parsed(paths):
        records = iter(record_sources([each[1] for each in some if isinstance(each, tuple)], for_search=for_search))
        results += [(each[0], _encode(next(records))) if isinstance(each, tuple) else each for each in some]
    return results


def _parsed(paths: list[str]) -> Iterator[list[tuple[bytes, Source] | SourceError]]:
    """Several files at a time, since that is faster, but not so many large ones that their trees fill the memory."""

    def parse(path: str) -> tuple[bytes, Source]:
        data = read_bytes(path)
        return digest(data), parse_bytes(path, data)

    some, size = [], 0
    for path in paths:
        some += each_alone(parse, [path])
        size += len(some[-1][1].text.data) if isinstance(some[-1], tuple) else 0
        if size > _BYTES_AT_ONCE:
            yield some
            some, size = [], 0
    yield some

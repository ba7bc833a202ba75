"""Finds the pairs that nearly copy something held out for testing."""

import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from sapflow.errors import SapflowError
from sapflow.languages import language_of
from sapflow.syntax.fingerprints import Hashes, shingles
from sapflow.syntax.words import split_words
from sapflow_training.corpus.pairs import Pair, read_rows

_MAX_SHARED_CODE = 0.7
# Short sentences such as "Returns the size of the list" are common property.
_MIN_RUNS_OF_A_COPIED_SUMMARY = 4


@cache
def _word_hash(word: str) -> int:
    return zlib.crc32(word.lower().encode())


def word_runs(text: str) -> Hashes:
    """Words alone, so that layout, comment markers and naming style hide nothing."""
    return shingles(np.fromiter(map(_word_hash, split_words(text)), np.uint32))


def distinct_runs(texts: Iterable[str]) -> Hashes:
    return np.unique(np.concatenate([word_runs(""), *map(word_runs, texts)]))


class HeldOut:
    def __init__(self, runs: Iterable[Hashes]) -> None:
        # The largest hash ends the array, so every search lands inside it.
        self._runs = np.unique(np.concatenate([np.array([2**32 - 1], np.uint32), *runs]))

    def _shared(self, text: str) -> Any:
        runs = word_runs(text)
        return self._runs[self._runs.searchsorted(runs)] == runs

    def has_code(self, code: str) -> bool:
        shared = self._shared(code)
        return bool(shared.sum() > _MAX_SHARED_CODE * len(shared))

    def is_copied_by(self, pair: Pair) -> bool:
        summary = self._shared(pair.summary)
        return self.has_code(pair.code) or bool(len(summary) >= _MIN_RUNS_OF_A_COPIED_SUMMARY and summary.all())


def texts_under(path: Path) -> Iterator[str]:
    """Each source file, and each string in each JSON Lines file, at or under `path`."""
    files = [
        file
        for file in (path, *sorted(path.rglob("*")))
        if file.is_file() and (language_of(file) or ".jsonl" in file.suffixes)
    ]
    if not files:
        raise SapflowError(f"{path} holds no source file and no JSON Lines file")
    for file in files:
        yield from [file.read_text("utf-8", "replace")] if language_of(file) else _strings(read_rows(file, object))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            # A list of single tokens has no runs, and repeats a text that stands beside it.
            if not isinstance(each, str) or " " in each:
                yield from _strings(each)

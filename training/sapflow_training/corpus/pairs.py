"""The corpus on disk: one JSON line for each documented function."""

import gzip
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from sapflow.errors import SapflowError
from sapflow.inference.manifest import file_digest
from sapflow.languages import languages
from sapflow.syntax.docs import first_sentence
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function

Row = TypeVar("Row")


class Pair(Struct, frozen=True):
    repository: str
    language: str
    path: str
    owners: tuple[str, ...]
    name: str
    # Without comments or docstring.
    code: str
    doc: str

    @property
    def summary(self) -> str:
        return first_sentence(self.doc)

    def parse(self) -> Function | None:
        return parse_function(languages()[self.language], self.code)


def read_rows(path: Path, row: type[Row]) -> list[Row]:
    """A JSON Lines file, gzipped or not."""
    try:
        data = path.read_bytes()
        return msgspec.json.Decoder(row).decode_lines(gzip.decompress(data) if path.suffix == ".gz" else data)
    except (OSError, msgspec.DecodeError) as error:
        raise SapflowError(f"cannot read {path}: {error}") from error


def _split_file(corpus: Path, split: str) -> Path:
    return corpus / f"{split}.jsonl"


def read_split(corpus: Path, split: str) -> list[Pair]:
    if not (pairs := read_rows(_split_file(corpus, split), Pair)):
        raise SapflowError(f"{_split_file(corpus, split)} is empty")
    return pairs


def write_split(corpus: Path, split: str, pairs: Iterable[Pair]) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    _split_file(corpus, split).write_bytes(msgspec.json.Encoder().encode_lines(pairs))


def describe(corpus: Path, pairs: list[Pair]) -> dict[str, Any]:
    return {
        "corpus_sha256": file_digest(_split_file(corpus, "train"))[:16],
        "pairs": len(pairs),
        "repositories": len({pair.repository for pair in pairs}),
        "languages": sorted({pair.language for pair in pairs}),
    }

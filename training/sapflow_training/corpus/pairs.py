"""The corpus on disk: one JSON line for each documented function."""

import gzip
import random
from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from sapflow.errors import SapflowError
from sapflow.inference.manifest import file_digest
from sapflow.languages import languages
from sapflow.syntax.docs import first_sentence
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function

Row = TypeVar("Row")
Split = Literal["train", "valid", "test"]
# Functions of the training repositories that have no doc.
UNDOCUMENTED = "undocumented"


class Pair(Struct, frozen=True):
    repository: str
    language: str
    path: str
    owners: tuple[str, ...]
    name: str
    # Without comments or docstring.
    code: str
    # Empty for a function that teaches only its name.
    doc: str

    @property
    def summary(self) -> str:
        return first_sentence(self.doc)

    def parse(self) -> Function | None:
        return parse_function(languages()[self.language], self.code)


class Corpus(NamedTuple):
    train: list[Pair]
    valid: list[Pair]
    digest: str

    def validation_sample(self, size: int) -> list[Pair]:
        return random.Random(0).sample(self.valid, min(len(self.valid), size))

    def without(self, excluded: Container[str]) -> "Corpus":
        train, valid = ([pair for pair in pairs if pair.language not in excluded] for pairs in (self.train, self.valid))
        if not (train and valid):
            raise SapflowError("no pairs are left without those languages")
        return Corpus(train, valid, self.digest)

    def describe(self) -> dict[str, Any]:
        return {
            "corpus_sha256": self.digest,
            "pairs": len(self.train),
            "repositories": len({pair.repository for pair in self.train}),
            "languages": sorted({pair.language for pair in self.train}),
        }


def bare_code(function: Function) -> str:
    return "\n".join(line.rstrip() for line in function.code.decode().split("\n") if line.strip())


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


def read_undocumented(corpus: Path) -> list[Pair]:
    """An imported corpus has none."""
    path = _split_file(corpus, UNDOCUMENTED)
    return read_rows(path, Pair) if path.exists() else []


def write_split(corpus: Path, split: str, pairs: Iterable[Pair]) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    _split_file(corpus, split).write_bytes(msgspec.json.Encoder().encode_lines(pairs))


def read_corpus(folder: Path) -> Corpus:
    train = read_split(folder, "train")
    return Corpus(train, read_split(folder, "valid"), file_digest(_split_file(folder, "train"))[:16])

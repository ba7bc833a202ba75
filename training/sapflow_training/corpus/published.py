"""Reads CodeSearchNet as its authors, CodeXGLUE and GraphCodeBERT lay it out, keeping the official splits."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from sapflow.errors import SapflowError
from sapflow.languages import language_of
from sapflow.syntax.snippets import parse_function
from sapflow_training.corpus.pairs import Pair, Split, bare_code, read_rows

# `python/final/jsonl/train/python_train_0.jsonl.gz`, or `python/train.jsonl`.
_SPLIT_FILE = re.compile(r"(?:[a-z]+_)?(train|valid|test)(?:_\d+)?\.jsonl(?:\.gz)?")


class _Row(Struct):
    url: str
    repo: str = ""
    path: str = ""
    func_name: str = ""
    code: str = ""
    docstring: str = ""
    docstring_tokens: list[str] = []


def read_published(folder: Path) -> Iterator[tuple[Split, Pair]]:
    """A function that does not parse is passed over."""
    files = [(match[1], path) for path in sorted(folder.rglob("*")) if (match := _SPLIT_FILE.fullmatch(path.name))]
    if not files:
        raise SapflowError(f"{folder} holds no train, valid or test file in JSON Lines")
    for split, path in files:
        # GraphCodeBERT's queries come without their code.
        codebase = path.with_name("codebase.jsonl")
        code_at = {row.url: row for row in read_rows(codebase, _Row)} if codebase.exists() else {}
        for row in read_rows(path, _Row):
            doc = " ".join(row.docstring_tokens) or row.docstring
            if pair := _pair(row if row.code else code_at.get(row.url, row), doc):
                yield split, pair  # type: ignore[misc]


def _pair(row: _Row, doc: str) -> Pair | None:
    language = language_of(row.path)
    if not language or not doc or not (function := parse_function(language, row.code)):
        return None
    owners = tuple(row.func_name.split(".")[:-1])
    return Pair(row.repo, language.name, row.path, owners, function.name, bare_code(function), doc)

"""Code search: mean reciprocal rank, of the encoder alone as in the paper, or of the server's whole search."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sapflow.encoding.graph import GraphInput, comment_for, encode_function, encode_passage, encode_query
from sapflow.errors import SapflowError
from sapflow.features.search.query import search
from sapflow.inference.encoder import Encoder
from sapflow.inference.models import Models
from sapflow.languages import Language, language_of, languages
from sapflow.settings import Settings
from sapflow.syntax.flow import data_flow
from sapflow.syntax.snippets import parse_function
from sapflow.syntax.text import Text
from sapflow.workspace.buffers import Buffer
from sapflow.workspace.workers import usable_cores
from sapflow.workspace.workspace import Workspace
from sapflow_training.corpus.pairs import bare_code
from sapflow_training.evaluation.data import Figures, drawn, rows_of, with_progress
from sapflow_training.metrics import mean_reciprocal_rank

_RANKS_IN_THE_PAPER, SERVED_RANKS = 1_000, 100
_INPUTS_AT_ONCE = 256


class _Row(Struct):
    """CoSQA has `id`, `query` and `code_id`. CodeSearchNet has `url`, `path` and `docstring_tokens`."""

    id: str | int | None = None
    url: str | None = None
    path: str = "function.py"
    code: str = ""
    query: str = ""
    code_id: str | int | None = None
    docstring_tokens: list[str] = []


class Searches(NamedTuple):
    # Each candidate's code, under a file name that gives its language.
    files: dict[str, str]
    # Each query, and the file that answers it.
    queries: list[tuple[str, str]]


def read_searches(queries: Path, candidates: Sequence[Path] = (), sample: int | None = None) -> Searches:
    """By default the candidates are the `codebase` file beside the queries, or else the queries' own functions."""
    files: dict[str, str] = {}
    file_of: dict[str, str] = {}
    for path in candidates or sorted(queries.parent.glob("codebase.jsonl*"))[:1] or [queries]:
        for row in rows_of(path, _Row):
            key, language = row.url or row.id, language_of(row.path)
            if key is None or not language or not row.code:
                raise SapflowError(f"{path}: a candidate needs `code` in a known language, and a `url` or an `id`")
            file_of[str(key)] = name = file_of.get(str(key), f"{len(files)}{Path(row.path).suffix}")
            # CodeSearchNet's queries are the docs, which Python keeps inside the code.
            function = parse_function(language, row.code) if row.url else None
            files[name] = bare_code(function) if function and function.raw_doc else row.code
    asked = []
    for row in drawn(rows_of(queries, _Row), sample):
        text, key = row.query or " ".join(row.docstring_tokens), row.url or row.code_id
        if not text or key is None:
            raise SapflowError(f"{queries}: a row needs `query` and `code_id`, or `docstring_tokens` and `url`")
        if str(key) not in file_of:
            raise SapflowError(f"{queries}: the answer {key} is not among the candidates")
        asked.append((text, file_of[str(key)]))
    return Searches(files, asked)


def _embed(encoder: Encoder, inputs: Sequence[GraphInput]) -> NDArray[np.float32]:
    starts = with_progress(range(0, len(inputs), _INPUTS_AT_ONCE), "Embedding")
    return np.concatenate([encoder.embed_batch(inputs[start : start + _INPUTS_AT_ONCE]) for start in starts])


def embed_code(encoder: Encoder, snippets: Iterable[tuple[Language, str]]) -> NDArray[np.float32]:
    def encoded(language: Language, code: str) -> GraphInput:
        if (function := parse_function(language, code)) is None:
            return encode_passage(encoder.spec, encoder.pieces, code, "")
        return encode_function(
            encoder.spec, encoder.pieces, function, data_flow(function), comment_for((), function.doc)
        )

    return _embed(encoder, [encoded(*each) for each in snippets])


def _language(name: str) -> Language:
    return language_of(name) or languages()["python"]


def _ranks_by_vector(searches: Searches, encoder: Encoder) -> Iterable[int | None]:
    """A tie counts against the answer, so a model that tells nothing apart gains nothing."""
    vectors = embed_code(encoder, ((_language(name), code) for name, code in searches.files.items()))
    asked = _embed(encoder, [encode_query(encoder.spec, encoder.pieces, text) for text, _ in searches.queries])
    rows = {name: row for row, name in enumerate(searches.files)}
    for query, (_, answer) in zip(asked, searches.queries, strict=True):
        scores = vectors @ query
        rank = len(scores) - int((scores < scores[rows[answer]]).sum())
        yield rank if rank <= _RANKS_IN_THE_PAPER else None


class WithEncoder(Models):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__(Settings(), print)
        self._encoder = encoder

    def encoder(self) -> Encoder:
        return self._encoder


def workspace_of(files: Mapping[str, str], models: Models, roots: Sequence[Path] = ()) -> Workspace:
    """Files that exist only in memory, each in the language of its name."""
    workspace = Workspace(roots, Settings(), models)
    workspace.buffers = {name: Buffer(_language(name), Text.of(code)) for name, code in files.items()}
    return workspace


def _ranks_as_served(searches: Searches, encoder: Encoder) -> Iterable[int | None]:
    workspace = workspace_of(searches.files, WithEncoder(encoder))
    workspace.embed(usable_cores())
    for text, answer in with_progress(searches.queries, "Searching"):
        found = [hit.entry.path for hit in search(workspace, text, SERVED_RANKS)]
        yield found.index(answer) + 1 if answer in found else None


def score_search(searches: Searches, encoder: Encoder, *, as_served: bool) -> Figures:
    ranks = (_ranks_as_served if as_served else _ranks_by_vector)(searches, encoder)
    return {"mrr": mean_reciprocal_rank(ranks), "queries": len(searches.queries), "candidates": len(searches.files)}

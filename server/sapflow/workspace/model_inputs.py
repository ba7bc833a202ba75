"""The encoder's inputs for some units of a file."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from sapflow.cancellation import check_cancelled
from sapflow.encoding.graph import GraphInput, GraphSpec, encode_unit
from sapflow.encoding.pieces import Pieces
from sapflow.inference.manifest import read_tokenizer
from sapflow.syntax.source import Source
from sapflow.syntax.units import units
from sapflow.workspace.files import read_source
from sapflow.workspace.keys import unit_key


class Job(NamedTuple):
    path: str
    keys: frozenset[bytes]
    model: Path
    spec: GraphSpec


def encode_source(source: Source, job: Job, pieces: Pieces) -> dict[bytes, GraphInput]:
    """A file that has changed since it was recorded lacks some keys. Its next revision will have them."""
    encoded: dict[bytes, GraphInput] = {}
    for unit in units(source):
        if (key := unit_key(source.language, unit)) in job.keys and key not in encoded:
            check_cancelled()
            encoded[key] = encode_unit(job.spec, pieces, source, unit)
            if len(encoded) == len(job.keys):
                break
    return encoded


def encode_file(job: Job) -> dict[bytes, GraphInput]:
    """Runs in a worker."""
    return encode_source(read_source(job.path), job, _pieces(job.model, job.spec))


@cache
def _pieces(model: Path, spec: GraphSpec) -> Pieces:
    return Pieces(read_tokenizer(model), spec.pieces)

"""Inputs for the benchmarks."""

import gzip
import json
import random
from pathlib import Path
from typing import Any

from sapflow.syntax.outline import Function
from sapflow_training.evaluation.data import sources


def sample_functions(folder: Path, count: int) -> list[Function]:
    functions = [each for _, source in sources(folder) for each in source.functions if each.has_body]
    return random.Random(0).sample(functions, min(count, len(functions)))


def read_rows(path: Path) -> list[dict[str, Any]]:
    data = path.read_bytes()
    return [json.loads(line) for line in (gzip.decompress(data) if path.suffix == ".gz" else data).splitlines()]

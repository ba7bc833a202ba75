"""Reads source files."""

from pathlib import Path

import charset_normalizer

from sapflow.errors import SourceError
from sapflow.syntax.parsing import check_size
from sapflow.syntax.text import Text


def decode(data: bytes) -> Text:
    match = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    if match is None:
        raise SourceError("not text in UTF-8, UTF-16 or Windows-1252")
    return Text.of(str(match))

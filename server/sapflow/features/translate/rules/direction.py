"""What a direction of translation consists of."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from sapflow.features.translate.rules.context import Draft, File
from sapflow.features.translate.rules.declared import Declared
from sapflow.syntax.text import Span


class Program(Protocol):
    """Files that have been read together, so that each knows the declarations of the others."""

    def translate(self, file: File, only: Span | None) -> Draft: ...


class Direction(NamedTuple):
    # It holds `tables/*.toml` and `helpers/*`.
    folder: Path
    read: Callable[[Sequence[Declared], Sequence[File]], Program]

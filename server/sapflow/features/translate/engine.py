"""Translates files that belong together, or a part of one."""

import importlib
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from sapflow.errors import ModelError, SourceError
from sapflow.features.translate.model.proposals import Proposer
from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.assembly import (
    Gap,
    HelperClass,
    Proposals,
    commented,
    file_text,
    with_gaps,
)
from sapflow.features.translate.rules.context import Draft, File
from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.direction import Direction
from sapflow.features.translate.rules.helpers import needed_helpers, read_helpers
from sapflow.features.translate.rules.library import read_library
from sapflow.inference.models import Models
from sapflow.languages import Language, languages
from sapflow.settings import EngineName
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

if TYPE_CHECKING:
    from sapflow.inference.translator import Translator

TARGET_OF = {"java": "csharp", "csharp": "java"}
SHARED_HELPERS = "SapflowHelpers"


class Translation(NamedTuple):
    text: str
    gaps: list[Gap]


class ModelUse(NamedTuple):
    # Called only once there is something to propose.
    load: Callable[[], "Translator | None"]
    takes_every_method: bool = False
    is_accepted: bool = False


def model_use(engine: EngineName, models: Models, is_accepted: bool = False) -> ModelUse | None:
    if engine == "model" and not models.translator():
        raise ModelError(models.problems["translator"])
    return None if engine == "rules" else ModelUse(models.translator, engine == "model", is_accepted)


def readable(source: Source, within: Span | None = None) -> Source:
    """Raises if there is a syntax error, in the whole file or `within` a part."""
    node: Node | None = source.tree.root_node
    while node and node.has_error:
        inside = (each for each in node.children if each.has_error or each.is_missing)
        broken = next((each for each in inside if not within or _overlap(each, within)), None)
        if broken is None and (node.is_error or node.is_missing):
            break
        node = broken
    if node and (node.has_error or node.is_missing):
        line, column = source.text.position(node.start_byte, "utf-32")
        raise SourceError(f"there is a syntax error at line {line + 1}, column {column + 1}")
    return source


def _overlap(node: Node, span: Span) -> bool:
    return node.start_byte <= span.end and span.start <= node.end_byte


def _common_namespace(namespaces: Sequence[str]) -> str:
    levels = zip(*(each.split(".") for each in namespaces), strict=False)
    return ".".join(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))


def _direction(target: Language) -> Direction:
    direction: Direction = importlib.import_module(f"{__package__}.to_{target.name}").DIRECTION
    return direction


@lru_cache(maxsize=4)
def _library(tables: tuple[tuple[Path, float], ...]) -> Sequence[Declared]:
    return read_library(path for path, _ in tables)


def _tables(direction: Direction, extensions: Sequence[Path] = ()) -> Sequence[Declared]:
    paths = [*sorted(direction.folder.glob("tables/*.toml")), *(each for each in extensions if each.suffix == ".toml")]
    return _library(tuple((each, each.stat().st_mtime) for each in paths))


class Engine:
    def __init__(
        self, target: Language, files: Sequence[File], extensions: Sequence[Path] = (), model: ModelUse | None = None
    ) -> None:
        """`files` are all that are read for their declarations. `extensions` are the user's tables and helpers."""
        direction, self._target, self._model = _direction(target), target, model
        paths = [*sorted(direction.folder.glob("helpers/*")), *extensions]
        self._helpers = read_helpers(each for each in paths if each.suffix in target.extensions)
        self._program = direction.read(_tables(direction, extensions), files)

    def _proposer(self, source: Source) -> Proposer | None:
        if not (translator := self._model and self._model.load()):
            return None
        library = _tables(_direction(languages()[TARGET_OF[self._target.name]]))
        return Proposer(
            source, self._target, translator, {each.name: each.namespace for each in library if each.namespace}
        )

    def _translated(self, file: File, only: Span | None) -> tuple[Draft, list[str], list[Gap]]:
        """With the comments that head the file, and its gaps."""
        draft, model, proposals = self._program.translate(file, only), self._model, None
        if (
            model
            and (model.takes_every_method or marks.has_gap(draft.body))
            and (proposer := self._proposer(file.source))
        ):
            draft = proposer.taking_every_method(draft) if model.takes_every_method else draft
            proposals = Proposals(proposer.propose, model.is_accepted or model.takes_every_method)
        heading, lines = commented(file.source, draft, only)
        lines, gaps = with_gaps(file.source, lines, proposals)
        return draft._replace(body="\n".join(lines)), heading, gaps

    def alone(self, file: File, only: Span | None = None) -> Translation:
        """Its helpers follow it, in a class named after the file."""
        draft, heading, gaps = self._translated(file, only)
        stem = re.sub(r"\W|^(?=\d)", "_", file.stem)
        helpers = HelperClass(draft.namespace, f"{stem[:1].upper()}{stem[1:]}Helpers")
        if needed := needed_helpers([draft.body], self._helpers):
            declaration = helpers.declaration(self._target, needed, is_alone=False)
            draft = draft._replace(body=f"{draft.body}\n\n{declaration}")
        text = file_text(self._target, draft, helpers, heading, is_whole=only is None)
        return Translation(text.replace("\n", file.source.text.newline), gaps)

    def together(self, files: Iterable[File]) -> tuple[list[Translation], str | None]:
        """Also gives the text of one helpers file for all, so that a helper's type is the same everywhere."""
        results = [(file, *self._translated(file, None)) for file in files]
        drafts = [draft for _, draft, _, _ in results]
        namespace = _common_namespace([each.namespace for each in drafts])
        # Java cannot import from the unnamed package.
        if not namespace and self._target.name == "java" and any(each.namespace for each in drafts):
            namespace = "sapflow"
        helpers = HelperClass(namespace, SHARED_HELPERS)
        translations = [
            Translation(file_text(self._target, draft, helpers, heading).replace("\n", file.source.text.newline), gaps)
            for file, draft, heading, gaps in results
        ]
        if not (needed := needed_helpers((each.body for each in drafts), self._helpers)):
            return translations, None
        taken = frozenset().union(*(each.taken for each in drafts))
        own = Draft(namespace, helpers.declaration(self._target, needed, is_alone=True), taken)
        return translations, file_text(self._target, own, helpers, ())

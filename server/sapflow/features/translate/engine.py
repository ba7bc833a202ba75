"""Translates files that belong together, or a part of one, by rules."""

import importlib
import os
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node

from sapflow.errors import SourceError
from sapflow.features.translate.rules.assembly import (
    Gap,
    HelperClass,
    Proposals,
    commented,
    file_text,
    inside_helpers,
    with_gaps,
)
from sapflow.features.translate.rules.context import Draft, File
from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.direction import Direction
from sapflow.features.translate.rules.helpers import needed_helpers, read_helpers
from sapflow.features.translate.rules.library import read_library
from sapflow.languages import Language
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

TARGET_OF = {"java": "csharp", "csharp": "java"}
SHARED_HELPERS = "SapflowHelpers"


class Translation(NamedTuple):
    text: str
    gaps: list[Gap]


class SharedHelpers(NamedTuple):
    namespace: str
    text: str


def check_syntax(source: Source, within: Span | None = None) -> None:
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


def _overlap(node: Node, span: Span) -> bool:
    return node.start_byte <= span.end and span.start <= node.end_byte


@lru_cache(maxsize=4)
def _library(tables: tuple[tuple[Path, float], ...]) -> Sequence[Declared]:
    return read_library(path for path, _ in tables)


class Engine:
    def __init__(self, target: Language, files: Sequence[File], extensions: Sequence[Path] = ()) -> None:
        """`files` are all that are read for their declarations. `extensions` are the user's tables and helpers."""
        direction: Direction = importlib.import_module(f"{__package__}.to_{target.name}").DIRECTION
        paths = [*sorted(direction.folder.glob("tables/*")), *sorted(direction.folder.glob("helpers/*")), *extensions]
        self._target = target
        self._helpers = read_helpers(each for each in paths if each.suffix in target.extensions)
        tables = tuple((each, each.stat().st_mtime) for each in paths if each.suffix == ".toml")
        self._program = direction.read(_library(tables), files)

    def draft(self, file: File, only: Span | None = None) -> Draft:
        return self._program.translate(file, only)

    def alone(self, file: File, only: Span | None = None, proposals: Proposals | None = None) -> Translation:
        """Its helpers follow it, in a class named after the file."""
        draft = self.draft(file, only)
        stem = re.sub(r"\W|^(?=\d)", "_", file.stem)
        helpers = HelperClass(draft.namespace, f"{stem[:1].upper()}{stem[1:]}Helpers")
        return self._finished(file, draft, only, helpers, proposals)

    def shared_helpers(self, drafts: Sequence[Draft]) -> SharedHelpers:
        """One file for all, so that a helper's type is the same everywhere. Its text is empty if none is needed."""
        parts = [each.namespace.split(".") for each in drafts]
        namespace = ".".join(os.path.commonprefix(parts))  # noqa: RUF071
        # Java cannot import from the unnamed package.
        if not namespace and any(each.namespace for each in drafts):
            namespace = "sapflow" if self._target.name == "java" else ""
        helpers, needed = (
            HelperClass(namespace, SHARED_HELPERS),
            needed_helpers((each.body for each in drafts), self._helpers),
        )
        body = helpers.declaration(self._target, inside_helpers(needed), is_alone=True)
        taken = frozenset().union(*(each.taken for each in drafts))
        text = file_text(self._target, Draft(namespace, body, taken), helpers, (), is_whole=True)
        return SharedHelpers(namespace, text if needed else "")

    def among_others(self, file: File, draft: Draft, shared: SharedHelpers, proposals: Proposals | None) -> Translation:
        return self._finished(file, draft, None, HelperClass(shared.namespace, SHARED_HELPERS), proposals)

    def _finished(
        self, file: File, draft: Draft, only: Span | None, helpers: HelperClass, proposals: Proposals | None
    ) -> Translation:
        gaps: dict[Span, Gap] = {}
        heading, lines = commented(file.source, draft, only)
        body = "\n".join(with_gaps(file.source, lines, proposals, gaps))
        if helpers.name != SHARED_HELPERS and (needed := needed_helpers([body], self._helpers)):
            body += "\n\n" + helpers.declaration(self._target, inside_helpers(needed), is_alone=False)
        text = file_text(self._target, draft._replace(body=body), helpers, heading, is_whole=only is None)
        return Translation(text.replace("\n", file.source.text.newline), sorted(gaps.values()))

"""A language is a folder: `language.toml` and Tree-sitter queries."""

import importlib
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePath

import msgspec
import tree_sitter

_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Language:
    name: str
    title: str
    grammar_module: str
    extensions: tuple[str, ...]
    editor_ids: tuple[str, ...]
    comment_nodes: frozenset[str]
    string_nodes: frozenset[str]
    keywords: frozenset[str]
    grammar_function: str = "language"
    doc_prefixes: tuple[str, ...] = ()
    # Text to put before and after a lone function so that it parses; tried in turn.
    snippet_wrappers: tuple[tuple[str, str], ...] = (("", ""),)
    max_indent_widths: int | None = None

    @cached_property
    def grammar(self) -> tree_sitter.Language:
        return tree_sitter.Language(
            getattr(importlib.import_module(self.grammar_module), self.grammar_function)()
        )

    @cached_property
    def outline_query(self) -> tree_sitter.Query:
        return self._compile("outline")

    @cached_property
    def flow_query(self) -> tree_sitter.Query:
        return self._compile("flow")

    def _compile(self, query: str) -> tree_sitter.Query:
        return tree_sitter.Query(self.grammar, (_FOLDER / self.name / f"{query}.scm").read_text("utf-8"))


@cache
def languages() -> dict[str, Language]:
    return {
        path.parent.name: msgspec.convert(
            {"name": path.parent.name, **tomllib.loads(path.read_text("utf-8"))}, Language
        )
        for path in sorted(_FOLDER.glob("*/language.toml"))
    }


def language_of(path: str | PurePath) -> Language | None:
    name = str(path).lower()
    return next((each for each in languages().values() if name.endswith(each.extensions)), None)


def language_for_editor_id(editor_id: str) -> Language | None:
    return next((each for each in languages().values() if editor_id in each.editor_ids), None)

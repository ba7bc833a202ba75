"""A language is a folder: `language.toml` and Tree-sitter queries. `extends` names a folder to build on."""

import importlib
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePath
from typing import Any, Literal

import msgspec
import tree_sitter

FOLDER = Path(__file__).parent
NameStyle = Literal["snake", "camel", "pascal"]


@dataclass(frozen=True)
class DocStyle:
    """How a doc comment is written; the default is Javadoc's. `{}` stands for the sentence or a name."""

    opener: str = "/**"
    prefix: str = " * "
    closer: str = " */"
    summary: str = "{}"
    # The whole comment on one line, where there are no tags.
    short: str = "/** {} */"
    # An empty tag is left out.
    parameter: str = "@param {}"
    result: str = "@return"
    thrown: str = "@throws {}"
    is_inside: bool = False
    opens_with_name: bool = False


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    title: str
    # This language's folder, after those that it extends.
    folders: tuple[str, ...]
    grammar_module: str
    extensions: tuple[str, ...]
    editor_ids: tuple[str, ...]
    comment_nodes: frozenset[str]
    # Nodes that count as one token although they have children.
    string_nodes: frozenset[str]
    keywords: frozenset[str]
    grammar_function: str = "language"
    line_comment: str = "//"
    member_operators: tuple[str, ...] = (".",)
    doc_prefixes: tuple[str, ...] = ()
    doc_style: DocStyle = DocStyle()
    # Of function names, where a file shows no style of its own.
    name_style: NameStyle = "camel"
    # Whether a capital first letter makes a name public.
    capitals_export: bool = False
    # Method names that the language gives a meaning and a spelling.
    special_names: tuple[str, ...] = ()
    # Text to put before and after a lone function so that it parses; tried in turn.
    snippet_wrappers: tuple[tuple[str, str], ...] = (("", ""),)
    # Whether another file can call a function without importing it.
    shares_functions: bool = False
    # Whether a method can use its object's members without `this.` or `self.`.
    implicit_receiver: bool = False
    # Whether functions of one name are told apart by their parameters.
    has_overloads: bool = False
    max_indent_widths: int | None = None

    @property
    def family(self) -> str:
        """The same for languages whose code mixes freely, such as C and C++."""
        return self.folders[0]

    @cached_property
    def grammar(self) -> tree_sitter.Language:
        module = importlib.import_module(self.grammar_module)
        return tree_sitter.Language(getattr(module, self.grammar_function)())

    @cached_property
    def outline_query(self) -> tree_sitter.Query:
        return self._compile("outline")

    @cached_property
    def flow_query(self) -> tree_sitter.Query:
        return self._compile("flow")

    @cached_property
    def effects_query(self) -> tree_sitter.Query:
        return self._compile("effects")

    def _compile(self, query: str) -> tree_sitter.Query:
        paths = (FOLDER / folder / f"{query}.scm" for folder in self.folders)
        return tree_sitter.Query(self.grammar, "".join(path.read_text("utf-8") for path in paths if path.exists()))


def _settings(name: str) -> dict[str, Any]:
    own = tomllib.loads((FOLDER / name / "language.toml").read_text("utf-8"))
    base = _settings(own["extends"]) if "extends" in own else {"folders": [], "keywords": []}
    keywords = base["keywords"] + own.get("keywords", "").split()
    return {**base, **own, "name": name, "folders": [*base["folders"], name], "keywords": keywords}


@cache
def languages() -> dict[str, Language]:
    """A folder without a title only holds what others extend."""
    found = (_settings(path.parent.name) for path in sorted(FOLDER.glob("*/language.toml")))
    return {each["name"]: msgspec.convert(each, Language) for each in found if "title" in each}


def language_of(path: str | PurePath) -> Language | None:
    _, dot, extension = str(path).rpartition(".")
    return _by_extension().get(dot + extension.lower())


@cache
def _by_extension() -> dict[str, Language]:
    return {extension: each for each in languages().values() for extension in each.extensions}


def language_for_editor_id(editor_id: str) -> Language | None:
    return next((each for each in languages().values() if editor_id in each.editor_ids), None)

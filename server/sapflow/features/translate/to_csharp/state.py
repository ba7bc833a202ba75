"""What is known at each point while a file is translated."""

import re
from abc import abstractmethod
from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code
from sapflow.features.translate.rules.context import Context, File
from sapflow.features.translate.rules.declared import Declared, Member
from sapflow.features.translate.rules.nodes import descendants, text_of
from sapflow.features.translate.rules.types import VOID, Type
from sapflow.features.translate.to_csharp.hierarchy import Hierarchy
from sapflow.features.translate.to_csharp.naming import Naming
from sapflow.features.translate.to_csharp.reader import Reader
from sapflow.features.translate.to_csharp.syntax import is_variable_use
from sapflow.languages import Language
from sapflow.syntax.text import Span


class Knowledge(NamedTuple):
    """About all the files."""

    reader: Reader
    hierarchy: Hierarchy
    naming: Naming


@dataclass(frozen=True)
class Place:
    """The surroundings of the code being translated."""

    owner: Declared | None = None
    # Whether the code stands in the class that holds a generic type's static members.
    is_in_companion: bool = False
    result: Type = VOID
    # Where a lambda gathers the types that it returns.
    returned: list[Type] | None = None
    # Turns the value of a `yield` into statements.
    on_yield: Callable[[Node], list[str]] | None = None
    # The type parameters that C# knows to extend a type.
    constraints: dict[Type, tuple[Type, ...]] = field(default_factory=dict)


class State(Context):
    infers_from_result = True

    def __init__(self, knowledge: Knowledge, file: File, target: Language, only: Span | None) -> None:
        self.reader, self.hierarchy, self.naming = knowledge
        super().__init__(self.reader.project, file, target, only)
        self.code = self.reader.code[file.source.tree.root_node]
        self.place = Place()
        # Classes that were declared inside code, to be written after the member or the file's types.
        self.hoisted: dict[Declared, str] = {}
        self.adapters: dict[str, str] = {}
        # The local variables that each local or anonymous class uses.
        self.captured: dict[Declared, dict[str, Code]] = {}
        # By their text: strings that are never null, and how a nullable value reads where it must be present.
        self.never_null: set[str] = set()
        self.when_present: dict[str, str] = {}
        # The local variables that keep a number which was boxed just for them.
        self.boxed_apart: set[str] = set()
        # By their text: the items of a list that is written out.
        self.listed: dict[str, list[Code]] = {}
        self.constants: dict[Member, Any] = {}
        # The statements and expressions that are being translated, the innermost last.
        self.open_nodes: list[Node] = []
        # In a trial translation, the boxes that turn out to need room for null.
        self.boxes_with_null: set[str] | None = None
        self._local_names: dict[Node, str] = {}

    @abstractmethod
    def statement(self, node: Node) -> str: ...

    @abstractmethod
    def hoist(self, declared: Declared) -> None:
        """Translates a local or anonymous class into `hoisted`."""

    @contextmanager
    def at(self, **changes: Any) -> Iterator[None]:
        outer, self.place = self.place, replace(self.place, **changes)
        try:
            with self.scope():
                yield
        finally:
            self.place = outer

    @contextmanager
    def inside(self, declared: Declared) -> Iterator[None]:
        """There only the variables that the class captures are visible."""
        outer, self.variables = self.variables, ChainMap(dict(self.captured.get(declared, {})))
        try:
            with self.at(owner=declared, is_in_companion=False, returned=None, on_yield=None):
                yield
        finally:
            self.variables = outer

    def value(self, node: Node, wanted: Type) -> Code:
        return self.converted(self.expression(node, wanted), wanted)

    def declare(self, name: str, kind: Type, text: str | None = None) -> str:
        text = text or self.naming.escaped(name)
        self.variables[name] = Code(text, kind, is_pure=True)
        self.never_null.discard(text)
        self.boxed_apart.discard(text)
        return text

    def declare_local(self, name: Node, kind: Type, scope: Node) -> str:
        """A C# local covers its whole block, so it is renamed if its name has another meaning earlier there."""
        if name not in self._local_names:
            text, before = text_of(name), (scope.text or b"")[: name.start_byte - scope.start_byte]
            earlier = (
                each for each in descendants(scope) if each.start_byte < name.start_byte and each.text == name.text
            )
            is_used = re.search(rb"\b%s\b" % re.escape(text.encode()), before) and any(map(is_variable_use, earlier))
            self._local_names[name] = self.new_name(text) if is_used else self.naming.escaped(text)
        return self.declare(text_of(name), kind, self._local_names[name])

    def mentions(self, pattern: str) -> bool:
        return re.search(pattern, self.code) is not None

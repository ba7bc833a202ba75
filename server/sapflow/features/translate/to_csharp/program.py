"""Java files that are translated together."""

import re
from collections.abc import Iterable, Sequence

from sapflow.features.translate.rules.context import Draft, File
from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.nodes import children
from sapflow.features.translate.to_csharp.classes import type_declaration
from sapflow.features.translate.to_csharp.hierarchy import Hierarchy, all_members
from sapflow.features.translate.to_csharp.naming import Naming, namespace_of
from sapflow.features.translate.to_csharp.nulls import BOXES
from sapflow.features.translate.to_csharp.reader import Reader
from sapflow.features.translate.to_csharp.scopes import outward
from sapflow.features.translate.to_csharp.state import Knowledge
from sapflow.features.translate.to_csharp.syntax import TYPE_DECLARATIONS
from sapflow.features.translate.to_csharp.translator import Translator
from sapflow.languages import languages
from sapflow.syntax.text import Span

_HEAD = ("package_declaration", "import_declaration", "module_declaration")
# How much code may be translated on trial, so that a large project does not slow each of its files down.
_TRIAL_CHARACTERS = 100_000
# Types of the namespaces that translations import, whose names programs like to use for their own.
_DOTNET_NAMES = set(
    """Action Activator Array Attribute Binder Buffer Calendar Capture Collection Comparer Component Console Container
    Convert Decoder Dictionary Directory Encoder Environment File Group Index Lookup Match Module Monitor Path Plane
    Pointer Queue Random Range Regex Stack Stream Timer Tuple Type Uri Vector Version""".split()
)


class JavaProgram:
    def __init__(self, library: Sequence[Declared], files: Sequence[File]) -> None:
        self._target = languages()["csharp"]
        self._library, self._files = library, files
        self._knowledge, self._is_tried = self._read(), False

    def _read(self, boxes: Iterable[str] = ()) -> Knowledge:
        reader = Reader(self._library, self._files, boxes)
        hierarchy = Hierarchy(reader)
        return Knowledge(reader, hierarchy, Naming(reader, hierarchy, self._target.keywords))

    def _boxes_with_null(self, files: Sequence[File], only: Span | None) -> set[str]:
        """Only types tell where a null goes, so the files with boxes are translated on trial, the smallest first."""
        boxes: set[str] = set()
        reader, budget = self._knowledge.reader, _TRIAL_CHARACTERS
        for file in sorted(files, key=lambda each: len(reader.code[each.source.tree.root_node])):
            root = file.source.tree.root_node
            if not set(re.findall(rf"({BOXES})(?!\s*\.)", reader.code[root])) - reader.nulls.arguments - boxes:
                continue
            if not only and (budget := budget - len(reader.code[root])) < 0:
                break
            state = Translator(self._knowledge, file, self._target, only)
            state.boxes_with_null = boxes
            for each in children(root, *TYPE_DECLARATIONS):
                type_declaration(state, each)
        return boxes

    def translate(self, file: File, only: Span | None) -> Draft:
        if not self._is_tried and (boxes := self._boxes_with_null([file] if only else self._files, only)):
            self._knowledge = self._read(boxes)
        self._is_tried = only is None
        state, root = Translator(self._knowledge, file, self._target, only), file.source.tree.root_node
        nodes = [each for each in children(root) if each.type not in _HEAD]
        parts = [
            type_declaration(state, each) if each.type in TYPE_DECLARATIONS else state.statement(each) for each in nodes
        ]
        body = "\n\n".join(filter(None, parts))
        adapters = [text for name, text in state.adapters.items() if f"new {name}" in body]
        package = state.reader.scopes.units[root].package
        return Draft(namespace_of(package), "\n\n".join((body, *adapters)), self._taken(file, package))

    def _taken(self, file: File, package: str) -> frozenset[str]:
        """Namespaces, the package's types, and the file's types and members, hide the library's."""
        reader, _, naming = self._knowledge
        own = {reader.scopes.declared_by[each] for each in children(file.source.tree.root_node, *TYPE_DECLARATIONS)}
        names = {part for each in reader.scopes.units.values() for part in namespace_of(each.package).split(".")}
        for declared in reader.scopes.declared_by.values():
            if own.intersection(outward(declared)):
                hiding = (each for each in all_members(declared) if each.name != "new")
                names.update((naming.type(declared), *map(naming.member, hiding)))
            elif not declared.outer and (declared.namespace == package or naming.type(declared) in _DOTNET_NAMES):
                names.add(naming.type(declared))
        return frozenset(names)

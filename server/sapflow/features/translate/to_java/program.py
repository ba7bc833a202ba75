"""All that is known of the files that were read together."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from sapflow.features.translate.rules.context import File
from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.nodes import children, text_of
from sapflow.features.translate.rules.project import Project
from sapflow.features.translate.to_java.constants import Constants
from sapflow.features.translate.to_java.initialization_order import InitializationOrder
from sapflow.features.translate.to_java.kinds import OBJECT
from sapflow.features.translate.to_java.model import Scope, UserType
from sapflow.features.translate.to_java.naming import Names, package_name
from sapflow.features.translate.to_java.reader import Reader, with_usings
from sapflow.features.translate.to_java.shapes import Shapes
from sapflow.features.translate.to_java.syntax import has
from sapflow.features.translate.to_java.type_names import TypeNames


class CSharpProgram:
    def __init__(self, library: Sequence[Declared], files: Sequence[File]) -> None:
        self.project = Project(library, OBJECT)
        self.types = TypeNames(self.project)
        self.constants = Constants(self.types)
        self.shapes = Shapes(self.types, self.constants, files)
        self.names = Names(self.types, self.shapes)
        usings = (each for file in files for each in children(file.source.tree.root_node, "using_directive"))
        global_usings = [each for each in usings if has(each, "global")]
        reader = Reader(self.types)
        self.outermost = {
            file: list(reader.read(file.source.tree.root_node, with_usings(Scope(file), global_usings)))
            for file in files
        }
        self.declared = reader.declared
        self.order = InitializationOrder(self.types, self.declared.values())
        self._in_package: dict[str, set[str]] = defaultdict(set)
        for declared in self.declared.values():
            # Nested types are inherited only once the bases have been read.
            _ = declared.supertypes
            if not declared.outer:
                self._in_package[self.package_of(declared)].add(self.names.of_type(declared))

    def package(self, file: File) -> str:
        """A Java file has only one, which is that of its first type."""
        return package_name(next((each.namespace for each in self.outermost[file]), ""))

    def package_of(self, declared: UserType) -> str:
        return self.package(declared.top.home.scope.file)

    def taken(self, file: File) -> frozenset[str]:
        """The simple names of the user's types that `file` sees without an import."""
        nested = (each for each in self.declared.values() if each.outer and each.top in self.outermost[file])
        return frozenset((*self._in_package[self.package(file)], *map(self.names.of_type, nested)))

    @cached_property
    def _naming(self) -> dict[str, list[File]]:
        """The files that hold each word outside line comments and plain strings."""
        files = defaultdict(list)
        for file in self.outermost:
            for word in set(
                re.findall(r"""//.*|(?<!\$)"(?:\\.|[^"\\\n])*"|(\w+)""", text_of(file.source.tree.root_node))
            ):
                files[word].append(file)
        return files

    def outside_user(self, declared: UserType) -> File | None:
        """A file of another package in which its name means this type."""
        if len(self._in_package) < 2:
            return None
        files = (
            each
            for each in self._naming.get(declared.simple_name, ())
            if self.package(each) != self.package_of(declared)
        )
        return next((each for each in files if self._sees(each, declared)), None)

    def _sees(self, file: File, declared: UserType) -> bool:
        if f"{declared.namespace}.{declared.simple_name}" in text_of(file.source.tree.root_node):
            return True
        scopes = (part.scope for each in self.outermost[file] for part in each.parts if part.scope.file == file)
        return self.names.of_type(declared) not in self.taken(file) and any(
            declared.namespace in ("", *each.usings) or f"{each.namespace}.".startswith(f"{declared.namespace}.")
            for each in scopes
        )

"""All that is known of the files that were read together."""

from collections import defaultdict
from collections.abc import Sequence

from sapflow.features.translate.rules.context import File
from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.nodes import children
from sapflow.features.translate.rules.project import Project
from sapflow.features.translate.to_java.constants import Constants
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

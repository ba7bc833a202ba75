"""Translates a whole file."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.context import Draft, File
from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.nodes import child, described, text_of
from sapflow.features.translate.rules.types import UNKNOWN, Type
from sapflow.features.translate.to_java.context import JavaContext
from sapflow.features.translate.to_java.directives import with_unread
from sapflow.features.translate.to_java.erasures import Erasures
from sapflow.features.translate.to_java.program import CSharpProgram
from sapflow.features.translate.to_java.reader import NAMESPACES
from sapflow.syntax.text import Span

_MAX_SURVEYED_BYTES = 200_000


def _declarations(context: JavaContext, container: Node) -> Iterator[str]:
    for node in with_unread(container):
        if node.type in NAMESPACES:
            yield from _declarations(context, child(node, "declaration_list") or node)
        elif node in context.program.declared:
            yield context.declaration(node)
        elif node.type == "preproc_else":
            yield (
                context.directives.unread(node, "type")
                if not text_of(node).partition("\n")[2].lstrip().startswith("using ")
                else ""
            )
        elif node.type.endswith("_declaration") or node.is_error:
            yield marks.gap(node, "type", f"this {described(node)} has no translation")


class Files:
    def __init__(self, library: Sequence[Declared], files: Sequence[File]) -> None:
        self._program, self._files = CSharpProgram(library, files), files

    def _body(self, file: File, only: Span | None, erasures: Erasures) -> str:
        context = JavaContext(self._program, file, only, erasures)
        return "\n\n".join(filter(None, _declarations(context, file.source.tree.root_node)))

    @cached_property
    def _hidden_types(self) -> frozenset[Type]:
        """Finding them takes a translation of every file, so among too many there may be any."""
        if sum(len(each.source.text.data) for each in self._files) > _MAX_SURVEYED_BYTES:
            return frozenset([UNKNOWN])
        erasures = Erasures(self._program.project)
        for each in self._files:
            self._body(each, None, erasures)
        return frozenset(erasures.hidden)

    def translate(self, file: File, only: Span | None) -> Draft:
        program = self._program
        body = self._body(file, only, erasures := Erasures(program.project))
        if erasures.has_trusted:
            body = self._body(file, only, Erasures(program.project, self._hidden_types))
        parts = (
            part for declared in program.outermost[file] if declared.home.scope.file != file for part in declared.parts
        )
        moved = tuple(Span(*each.node.byte_range) for each in parts if each.scope.file == file)
        return Draft(program.package(file), body, program.taken(file), moved)

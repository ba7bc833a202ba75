"""Translates a whole file."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.context import Draft, File
from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.nodes import child, described, text_of
from sapflow.features.translate.to_java.classes import type_text
from sapflow.features.translate.to_java.context import JavaContext
from sapflow.features.translate.to_java.directives import with_unread
from sapflow.features.translate.to_java.program import CSharpProgram
from sapflow.features.translate.to_java.reader import NAMESPACES
from sapflow.syntax.text import Span


def _declarations(context: JavaContext, container: Node) -> Iterator[str]:
    for node in with_unread(container):
        if node.type in NAMESPACES:
            yield from _declarations(context, child(node, "declaration_list") or node)
        elif node in context.program.declared:
            yield type_text(context, context.program.declared[node], node)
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
        self._program = CSharpProgram(library, files)

    def translate(self, file: File, only: Span | None) -> Draft:
        context = JavaContext(self._program, file, only)
        body = "\n\n".join(filter(None, _declarations(context, file.source.tree.root_node)))
        return Draft(self._program.package(file), body, self._program.taken(file))

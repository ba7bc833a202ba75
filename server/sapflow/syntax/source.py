"""One revision of a file: its text, tree, functions and data flow."""

import re
from functools import cached_property

from tree_sitter import QueryCursor, Tree

from sapflow.languages import Language
from sapflow.syntax.flow import Flow, data_flow
from sapflow.syntax.outline import Function, Outline, find_outline, whole_file
from sapflow.syntax.parsing import parse, parser_input
from sapflow.syntax.recovery import blanked, unbalanced_statements
from sapflow.syntax.text import Span, Text

_CALLED = re.compile(rb"\b\w++(?=\()")


def _soundness(outline: Outline) -> tuple[int, int]:
    return sum(not each.is_broken for each in outline.functions), len(outline.functions)


class Source:
    def __init__(self, language: Language, text: Text, earlier: "Source | None" = None) -> None:
        self.language = language
        self.text = text
        self.tree: Tree = parse(language, text, (earlier.text, earlier.tree) if earlier else None)
        self.outline = self._find_outline()
        self.functions = self.outline.functions
        self._flows: dict[bytes, Flow] = {}
        if earlier and (known := earlier._flows):
            self._flows = {each.source: known[each.source] for each in self.functions if each.source in known}

    def _find_outline(self) -> Outline:
        data, root = parser_input(self.text), self.tree.root_node
        outline = find_outline(self.language, root, data)
        if root.has_error and (gaps := unbalanced_statements(self.language, root, self.text)):
            repaired = parse(self.language, Text(blanked(data, gaps)))
            recovered = find_outline(self.language, repaired.root_node, data, gaps)
            return max(outline, recovered, key=_soundness)
        return outline

    @cached_property
    def whole_file(self) -> Function:
        return whole_file(self.language, self.tree.root_node, parser_input(self.text))

    @cached_property
    def outermost_functions(self) -> list[Function]:
        found: list[Function] = []
        for function in self.functions:
            if not found or function.span.start >= found[-1].span.end:
                found.append(function)
        return found

    def called_at_top_level(self) -> frozenset[str]:
        """The words before a parenthesis outside every function, which is a superset of the names called there."""
        edges = [0, *(edge for each in self.outermost_functions for edge in each.span), len(self.text.data)]
        outside = (_CALLED.findall(self.text.data, *span) for span in zip(edges[::2], edges[1::2], strict=True))
        return frozenset(word.decode() for words in outside for word in words)

    @cached_property
    def imports(self) -> list[list[str]]:
        """The words of each import, with `*` as one."""
        nodes = QueryCursor(self.language.outline_query).captures(self.tree.root_node).get("import", [])
        return [re.findall(r"[\w-]+|\*", self.text.string(Span(*node.byte_range))) for node in nodes]

    def mentions(self, word: str) -> bool:
        return bool(re.search(rb"\b%b\b" % re.escape(word.encode()), self.text.data))

    def function_at(self, offset: int) -> Function | None:
        """The innermost function around `offset`."""
        return next((each for each in reversed(self.functions) if each.span.start <= offset <= each.span.end), None)

    def function_headed_at(self, offset: int) -> Function | None:
        """The function whose signature holds `offset`, or whose name is on that line."""
        function, line = self.function_at(offset), self.text.line_of(offset)
        if function and offset <= (function.body_start or function.span.end):
            return function
        return next((each for each in self.functions if self.text.line_of(each.name_span.start) == line), None)

    def functions_around(self, offset: int) -> list[Function]:
        """Outermost first."""
        return [each for each in self.functions if each.span.start <= offset < each.span.end]

    def outermost_at(self, offset: int) -> Function:
        """The function in which the variables at `offset` resolve, those of closures too; else the whole file."""
        return next(iter(self.functions_around(offset)), None) or self.whole_file

    def flow(self, function: Function) -> Flow:
        """Computed once for a function's text, and inherited by later revisions that keep that text."""
        if function.is_broken or not function.name:
            return data_flow(function)
        if function.source not in self._flows:
            self._flows[function.source] = data_flow(function)
        return self._flows[function.source]

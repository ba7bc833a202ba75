"""One revision of a file: its text, tree, functions and data flow."""

import re
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

from tree_sitter import Node, Tree

from sapflow.errors import TooComplexError
from sapflow.languages import Language
from sapflow.syntax.flow import Flow, data_flow
from sapflow.syntax.outline import Function, outermost, whole_file
from sapflow.syntax.parsing import checked_input, parse_if_sound, parse_input
from sapflow.syntax.piecewise import Pieces, bare_code, called_outside, recovered_outline
from sapflow.syntax.text import Span, Text

Result = TypeVar("Result")

# A smaller file is read afresh in a few milliseconds.
MAX_UNCUT_BYTES = 32_000


def _flow_within_limits(function: Function) -> Flow:
    try:
        return data_flow(function)
    except TooComplexError:
        return ()


class Source:
    """What it holds follows from the text alone. `earlier` and `will_change` only make it, or the next one, faster.

    A large file with syntax errors is read in pieces. Valid code reads the same in pieces as whole, except that the
    ancestors of a function's node then hold only the members near it.
    """

    def __init__(
        self, language: Language, text: Text, earlier: "Source | None" = None, *, will_change: bool = False
    ) -> None:
        self.language, self.text = language, text
        self._data = data = checked_input(language, text)
        self._tree: Tree | None = None
        # The latest tree without errors, from which the next is parsed.
        self._sound: tuple[bytes, Tree] | None = earlier._sound if earlier else None
        self._pieces: Pieces | None = None
        if len(data) > MAX_UNCUT_BYTES and (earlier or will_change or self.tree.root_node.has_error):
            self._pieces = Pieces(language, data, earlier._pieces if earlier else None)
        pieces = self._pieces
        self._is_pieced = bool(pieces and (pieces.are_sound or pieces.show_error() or self.tree.root_node.has_error))
        if pieces and self._is_pieced:
            self.outline, self.has_error = pieces.outline(), not pieces.are_sound
        else:
            root = self.tree.root_node
            self.outline, self.has_error = recovered_outline(language, root, data)[0], root.has_error
        self.functions = self.outline.functions
        self._results: dict[bytes, dict[Hashable, Any]] = {}
        if earlier and (known := earlier._results):
            self._results = {each.source: known[each.source] for each in self.functions if each.source in known}

    @property
    def tree(self) -> Tree:
        """Can cost a parse of the whole file; `node_at` and a function's node do not."""
        if self._tree is None:
            sound = self._sound and parse_if_sound(self.language, self._data, self._sound)
            self._tree = sound or parse_input(self.language, self._data)
            if not self._tree.root_node.has_error:
                self._sound = (self._data, self._tree)
        return self._tree

    def node_at(self, span: Span) -> Node | None:
        """The smallest around `span`."""
        root = self._pieces.root_at(span.start) if self._pieces and self._is_pieced else self.tree.root_node
        return root.descendant_for_byte_range(*span)

    @cached_property
    def whole_file(self) -> Function:
        return whole_file(self.language, self.tree.root_node, self._data)

    @property
    def code(self) -> bytes:
        """With remarks and headers blanked, so offsets and lines still hold."""
        return self._pieces.code if self._pieces and self._is_pieced else bare_code(self.outline, self._data)

    @cached_property
    def outermost_functions(self) -> list[Function]:
        return outermost(self.functions)

    def called_at_top_level(self) -> frozenset[str]:
        """The words before a parenthesis outside every function, which is a superset of the names called there."""
        if self._pieces and self._is_pieced:
            return self._pieces.called_at_top_level
        return called_outside(self.outermost_functions, self._data, Span(0, len(self._data)))

    @cached_property
    def imports(self) -> list[list[str]]:
        """The words of each import, with `*` as one."""
        return [re.findall(r"[\w-]+|\*", self.text.string(span)) for span in self.outline.imports]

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
        """Empty for a function that is too complex."""
        return self.derived(_flow_within_limits, function)

    def derived(self, derive: Callable[..., Result], function: Function, *others: Hashable) -> Result:
        """`derive(function, *others)`, which later revisions inherit for as long as they keep the function's text."""
        if function.is_broken or not function.name:
            return derive(function, *others)
        known, key = self._results.setdefault(function.source, {}), (derive, others)
        about = function.name, function.owners, function.raw_doc
        if (entry := known.get(key)) is None or entry[0] != about:
            entry = known[key] = about, derive(function, *others)
        result: Result = entry[1]
        return result

"""Fresh and incremental Tree-sitter parses, and the limits that keep them safe."""

import re

import numpy as np
from tree_sitter import Node, Parser, Tree

from sapflow.errors import SourceError
from sapflow.languages import Language
from sapflow.syntax.text import Text

MAX_FILE_BYTES = 4_000_000
# Queries silently miss nodes somewhere past 30,000 levels.
MAX_TREE_DEPTH = 10_000

_LONE_CR = re.compile(rb"\r(?!\n)")
_INDENT = re.compile(rb"\n((?:[ \t\f]|\\\r?\n)+)")


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise SourceError(f"larger than {MAX_FILE_BYTES // 1_000_000} MB")


def parser_input(text: Text) -> bytes:
    """The text with the same offsets, less what the grammars misread: a lone CR, and NUL."""
    data = _LONE_CR.sub(b"\n", text.data) if b"\r" in text.data else text.data
    return data.replace(b"\0", b" ")


def parse(language: Language, text: Text, earlier: tuple[Text, Tree] | None = None) -> Tree:
    """The tree of `text`, reusing what it can of an earlier revision's."""
    check_size(len(text.data))
    data = parser_input(text)
    limit = language.max_indent_widths
    if limit and len(set(_INDENT.findall(data))) > limit:
        raise SourceError(f"more than {limit} different indentations")
    # A parser is cheap, and one per call is never shared between threads.
    parser = Parser(language.grammar)
    tree = parser.parse(data, _edited(*earlier, text, data)) if earlier else None
    # Error recovery depends on the old tree, and answers must not depend on the order of typing.
    if tree is None or tree.root_node.has_error:
        tree = parser.parse(data)
    _check_depth(tree.root_node)
    return tree


def _edited(old_text: Text, old_tree: Tree, text: Text, data: bytes) -> Tree:
    """A copy of the old tree, told of one edit that covers every difference."""
    old_data = parser_input(old_text)
    old, new = np.frombuffer(old_data, np.uint8), np.frombuffer(data, np.uint8)
    shorter = min(len(old), len(new))
    start = int(np.append(old[:shorter] != new[:shorter], True).argmax())
    rest = shorter - start
    kept = int(np.append(old[::-1][:rest] != new[::-1][:rest], True).argmax())
    old_end, new_end = len(old) - kept, len(new) - kept
    tree = old_tree.copy()
    tree.edit(start, old_end, new_end, text.position(start), old_text.position(old_end), text.position(new_end))
    return tree


def _check_depth(root: Node) -> None:
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > MAX_TREE_DEPTH:
            raise SourceError(f"nested more than {MAX_TREE_DEPTH:,} levels deep")
        if depth + node.descendant_count > MAX_TREE_DEPTH:
            pending.extend((child, depth + 1) for child in node.children)

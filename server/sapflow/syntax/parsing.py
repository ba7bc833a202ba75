"""Fresh and incremental Tree-sitter parses, and the limits that keep them safe."""

import re
import time
from bisect import bisect_left
from collections.abc import Callable
from functools import partial

from tree_sitter import Node, Parser, Range, Tree

from sapflow.errors import SourceError
from sapflow.languages import Language
from sapflow.syntax.text import Text

MAX_FILE_BYTES = 4_000_000
MAX_LINE_BYTES = 1_000_000
# Queries silently miss nodes somewhere past 30,000 levels.
MAX_TREE_DEPTH = 10_000
# Queries take quadratic time over the loose tokens of one error.
MAX_ERROR_TOKENS = 20_000
# Of processor time. Recovering from thousands of syntax errors can take minutes.
MAX_PARSE_SECONDS = 5

# Tried before each parse in this process, where set. It raises if the grammar would crash.
trial: Callable[[Language, bytes], None] | None = None

_LONE_CR = re.compile(rb"\r(?!\n)")
_INDENT = re.compile(rb"\n((?:[ \t\f]|\\\r?\n)+)")
_AS_SPACES = bytes.maketrans(b"\t\f\\\r\n", b"     ")
_TAB_WIDTH = 8
# Small, since `Node.text` reads through the same callback.
_READ_BYTES = 512


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise SourceError(f"larger than {MAX_FILE_BYTES // 1_000_000} MB")


def parser_input(text: Text) -> bytes:
    """The text with the same offsets, less what the grammars misread: a lone CR, and NUL."""
    data = _LONE_CR.sub(b"\n", text.data) if b"\r" in text.data else text.data
    return data.replace(b"\0", b" ")


def checked_input(language: Language, text: Text) -> bytes:
    """Raises for a text past the limits that can be seen without parsing it."""
    check_size(len(text.data))
    data, limit = parser_input(text), language.max_indent_widths
    if len(data) > MAX_LINE_BYTES and max(map(len, data.splitlines())) > MAX_LINE_BYTES:
        raise SourceError(f"has a line longer than {MAX_LINE_BYTES // 1_000_000} MB")
    # Counting is slow, and that many levels need a line that is indented as far.
    is_wide = limit and b" " * (limit // _TAB_WIDTH if b"\t" in data else limit) in data.translate(_AS_SPACES)
    if limit and is_wide and len(set(_INDENT.findall(data))) > limit:
        raise SourceError(f"more than {limit} different indentations")
    return data


def parse(language: Language, text: Text) -> Tree:
    return parse_input(language, checked_input(language, text))


def parse_input(language: Language, data: bytes, origin: int = 0) -> Tree:
    """`data` is checked input, or a part of some that stands at `origin`."""
    tree = _parse(language, data, origin)
    assert tree
    return tree


def parse_if_sound(language: Language, data: bytes, earlier: tuple[bytes, Tree] | None = None) -> Tree | None:
    """Stops at the first syntax error. Recovering with an earlier tree can take seconds, and depends on that tree."""
    # The trial is a fresh parse, and vouches for no other.
    old_tree = _edited(*earlier, data) if earlier and not trial else None
    tree = _parse(language, data, 0, old_tree, stops_at_error=True)
    return None if tree is None or tree.root_node.has_error else tree


def _parse(
    language: Language, data: bytes, origin: int, old_tree: Tree | None = None, *, stops_at_error: bool = False
) -> Tree | None:
    if trial:
        trial(language, data)
    # A parser is cheap, and one per call is never shared between threads.
    parser = Parser(language.grammar)
    if origin:
        parser.included_ranges = [Range((0, 0), _point(data, len(data)), origin, origin + len(data))]
    deadline, earliest = time.thread_time() + MAX_PARSE_SECONDS, time.monotonic() + MAX_PARSE_SECONDS

    def read(offset: int, _: object) -> bytes:
        return data[offset - origin : offset - origin + _READ_BYTES]

    def gives_up(_: int, has_error: bool) -> bool:
        # The wall clock is far cheaper to read.
        return (has_error and stops_at_error) or (time.monotonic() > earliest and time.thread_time() > deadline)

    try:
        parse = partial(parser.parse, progress_callback=gives_up)
        tree: Tree = parse(read, old_tree) if old_tree else parse(read)
    except ValueError:
        if gives_up(0, has_error=False):
            raise SourceError(f"takes more than {MAX_PARSE_SECONDS} seconds to parse") from None
        return None
    _check_shape(tree.root_node)
    return tree


def _point(data: bytes, offset: int) -> tuple[int, int]:
    return data.count(b"\n", 0, offset), offset - data.rfind(b"\n", 0, offset) - 1


def _edited(old_data: bytes, old_tree: Tree, data: bytes) -> Tree:
    """A copy of the old tree, told of one edit that covers every difference."""
    old, shorter = memoryview(old_data), min(len(old_data), len(data))
    start = bisect_left(range(shorter), True, key=lambda same: not data.startswith(old[: same + 1]))
    kept = bisect_left(range(shorter - start), True, key=lambda same: not data.endswith(old[-same - 1 :]))
    old_end, new_end = len(old_data) - kept, len(data) - kept
    tree = old_tree.copy()
    tree.edit(start, old_end, new_end, _point(data, start), _point(old_data, old_end), _point(data, new_end))
    return tree


def _check_shape(root: Node) -> None:
    pending = [(root, 0)] if root.descendant_count > MAX_TREE_DEPTH else []
    while pending:
        node, depth = pending.pop()
        if depth > MAX_TREE_DEPTH:
            raise SourceError(f"nested more than {MAX_TREE_DEPTH:,} levels deep")
        if node.is_error and node.child_count > MAX_ERROR_TOKENS:
            raise SourceError(f"has a syntax error that spans more than {MAX_ERROR_TOKENS:,} tokens")
        room = MAX_TREE_DEPTH - depth - 1
        pending += [(child, depth + 1) for child in node.children if child.descendant_count > room]

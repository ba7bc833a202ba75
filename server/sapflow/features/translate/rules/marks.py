"""Notes that travel inside generated text until the file is assembled.

So translating has no side effects: an attempt that is thrown away takes its imports, helpers and gaps with it.
Lone surrogates set them off, since no decoded source can hold one.
"""

import re
from typing import Literal

from tree_sitter import Node

NAME, HELPER, START, END, GAP = "N", "H", "S", "E", "G"
MARK = re.compile("\ud800(.)([^\ud801]*)\ud801")
GapKind = Literal["statement", "member", "type"]


def _mark(kind: str, content: str) -> str:
    return f"\ud800{kind}{content}\ud801"


def imported(namespace: str, name: str) -> str:
    """Becomes `name` and an import, or the full name if the short one is taken. No name gives just the import."""
    return _mark(NAME, f"{namespace}:{name}")


def helper(name: str) -> str:
    """Becomes a reference to that helper, which is then written with the output."""
    return _mark(HELPER, name)


def edges(node: Node) -> tuple[str, str]:
    span = f"{node.start_byte} {node.end_byte}"
    return _mark(START, span), _mark(END, span)


def placed(node: Node, text: str) -> str:
    """Says that `text` translates `node`, which is how comments, blank lines and selections find their place."""
    return text.join(edges(node)) if text else ""


def gap(node: Node, kind: GapKind, reason: str) -> str:
    """Becomes the original in a comment, and a `kind` that does not compile. It must stand on a line of its own."""
    return placed(node, _mark(GAP, f"{node.start_byte} {node.end_byte} {kind} {' '.join(plain(reason).split())}"))


def has_gap(text: str) -> bool:
    return _mark(GAP, "")[:-1] in text


def plain(text: str) -> str:
    """Roughly what `text` will read as."""
    return MARK.sub(lambda mark: mark[2].rpartition(":")[2] if mark[1] in (NAME, HELPER) else "", text)

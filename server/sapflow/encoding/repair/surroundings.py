"""What the rest of a Java file says about one of its methods: fields, signatures, and the runs of tokens it uses."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from tree_sitter import Node

from sapflow.encoding.repair.method import Variable, erased
from sapflow.syntax.outline import Function
from sapflow.syntax.parsing import parser_input
from sapflow.syntax.source import Source

Run = tuple[str, ...]

_TOKEN = re.compile(
    r"""//.*|/\*[\s\S]*?(?:\*/|\Z)|("(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|[\w$]+|&&|\|\||\+\+|--|->|::|<<|[-+*/%&|^<>=!]=|\S)"""
)


class Signature(NamedTuple):
    result: str
    parameters: tuple[Variable, ...]


class Surroundings(NamedTuple):
    fields: dict[str, Variable]
    signatures: dict[tuple[str, int], list[Signature]]
    file_runs: Counter[Run]
    # The method's own share of `file_runs`.
    own_runs: Counter[Run]


NOWHERE = Surroundings({}, {}, Counter(), Counter())


def runs_around(texts: Sequence[str]) -> tuple[list[Run], list[Run], list[Run], list[Run]]:
    """For each token: the three around it, the five around it, and both without the token itself."""
    padded = ["", "", *texts, "", ""]
    far_left, left, right, far_right = padded[:-4], padded[1:-3], padded[3:-1], padded[4:]
    return (
        list(zip(left, texts, right, strict=True)),
        list(zip(far_left, left, texts, right, far_right, strict=True)),
        list(zip(left, right, strict=True)),
        list(zip(far_left, left, right, far_right, strict=True)),
    )


def _runs(code: bytes) -> Counter[Run]:
    return Counter(chain(*runs_around(list(filter(None, _TOKEN.findall(code.decode(errors="replace")))))))


class JavaFile:
    def __init__(self, source: Source) -> None:
        self._data, self._root = parser_input(source.text), source.tree.root_node
        self._runs = _runs(self._data)
        self._fields: dict[int, list[tuple[Variable, bool]]] = {}
        self._signatures: dict[tuple[str, int], list[Signature]] = {}
        for function in source.functions:
            if listed := function.node.child_by_field_name("parameters"):
                parameters = tuple(
                    Variable(self._field(each, "name"), erased(self._field(each, "type")), "parameter")
                    for each in listed.named_children
                    if each.type.endswith("parameter")
                )
                signature = Signature(erased(self._field(function.node, "type")), parameters)
                self._signatures.setdefault((function.name, len(parameters)), []).append(signature)

    def around(self, function: Function) -> Surroundings:
        fields: dict[str, Variable] = {}
        # After an edit, `function.node` may belong to a tree of only part of the file.
        node, is_static = self._root.descendant_for_byte_range(*function.node.byte_range) or self._root, False
        while parent := node.parent:
            is_static = is_static or _is_static(node)
            if parent.type.endswith(("_body", "_body_declarations")):
                if parent.id not in self._fields:
                    self._fields[parent.id] = list(self._declared_in(parent))
                for field, is_shared in self._fields[parent.id]:
                    if is_shared or not is_static:
                        fields.setdefault(field.name, field)
            node = parent
        return Surroundings(fields, self._signatures, self._runs, _runs(function.source))

    def _declared_in(self, body: Node) -> Iterator[tuple[Variable, bool]]:
        for member in body.named_children:
            for declarator in member.children_by_field_name("declarator"):
                name = self._field(declarator, "name")
                declared = erased(self._field(member, "type") + self._field(declarator, "dimensions"))
                is_shared = member.type == "constant_declaration" or _is_static(member)
                yield Variable(name, declared, "constant" if is_shared else "field"), is_shared

    def _field(self, node: Node, role: str) -> str:
        child = node.child_by_field_name(role)
        return self._data[child.start_byte : child.end_byte].decode(errors="replace") if child else ""


def _is_static(node: Node) -> bool:
    if node.type in ("enum_declaration", "record_declaration", "interface_declaration", "static_initializer"):
        return True
    modifiers = node.child(0) if node.child_count else None
    return bool(
        modifiers and modifiers.type == "modifiers" and any(each.type == "static" for each in modifiers.children)
    )

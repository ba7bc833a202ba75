"""TreeBERT's input: root-to-leaf paths, and each node's position as coefficients over the levels."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sapflow.encoding.graph import Arrays
from sapflow.encoding.pieces import Ids, Pieces, PieceSpec
from sapflow.syntax.leaves import Leaf, walk
from sapflow.syntax.outline import Function

PADDING_TYPE, UNKNOWN_TYPE = 0, 1
_MAX_NAME_PIECES = 16
# The type of a made-up leaf that names the class around the function.
OWNER = "<owner>"
_ON_ANOTHER_OBJECT = re.compile(rb"(?<!self)(?<!this)(?<!cls)(?<!Self)(?:\.|->|::)\Z")


class PathSpec(Struct, frozen=True, kw_only=True):
    pieces: PieceSpec
    max_paths: int
    path_nodes: int
    # A value longer than this takes several paths, so with 1 every piece can be copied.
    pieces_per_path: int
    height: int
    max_output: int
    node_types: dict[str, int]
    language_tags: dict[str, int]
    # Stems that docs use whatever the code says, such as "return" and "given", with spaces between.
    general_words: str = ""
    # Empty for a model that is only pre-trained.
    outputs: tuple[str, ...] = ("docs",)

    @property
    def hides_name(self) -> bool:
        return "names" in self.outputs

    @property
    def placeholder(self) -> int:
        """Stands in for the function's name, and is the decoder's first token for predicting it."""
        return self.pieces.start

    def tag_for(self, language: str) -> int:
        """The decoder's first token. As in the paper, a language unseen in training has the unknown token."""
        return self.language_tags.get(language, self.pieces.unknown)


class PathInput(NamedTuple):
    """Node 0 is padding, and stands for the root's parent."""

    types: list[int]
    coefficients: NDArray[np.float32]  # [nodes, height + 1]
    paths: list[tuple[int, ...]]  # nodes, with the leaf last
    values: list[Ids]
    # The paths that spell the function's name. No other path sees them, so one encoding serves both outputs.
    name_paths: list[int]
    # Each token of the code that was read, with its node, or 0 if it is on no path.
    tokens: list[tuple[int, str]]

    @property
    def length(self) -> int:
        return len(self.paths)


def position_coefficients(parents: Sequence[int], height: int) -> NDArray[np.float32]:
    """Child i of c is `(c - i + 1) / (c + 1)` of its parent, plus `i / (c + 1)` of its level's vector."""
    child_counts = np.bincount(parents[1:], minlength=len(parents)).tolist()
    seen, levels = [0] * len(parents), [0] * len(parents)
    coefficients = np.zeros((len(parents), height + 1), np.float32)
    coefficients[0, 0] = 1
    for node, parent in enumerate(parents[1:], 1):
        seen[parent] += 1
        levels[node] = min(levels[parent] + 1, height)
        share = seen[parent] / (child_counts[parent] + 1)
        coefficients[node] = coefficients[parent] * (1 - share)
        coefficients[node, levels[node]] += share
    return coefficients


def _is_own_name(leaf: Leaf, function: Function, owners: Sequence[str]) -> bool:
    """In the definition, or in a call of itself."""
    if function.own_name.start <= leaf.start < function.own_name.end:
        return leaf.text not in owners
    return (
        leaf.text == function.name
        and function.source.startswith(b"(", leaf.end)
        and not _ON_ANOTHER_OBJECT.search(function.source, max(0, leaf.start - 2), leaf.start)
    )


def encode_paths(spec: PathSpec, pieces: Pieces, function: Function, owners: Sequence[str]) -> PathInput:
    types, parents = [PADDING_TYPE], [0]
    paths: list[tuple[int, ...]] = []
    values: list[Ids] = []
    name_paths: list[int] = []
    tokens: list[tuple[int, str]] = []
    ancestors = [0] * spec.path_nodes

    def add_paths(value: Ids) -> None:
        for start in range(0, len(value), spec.pieces_per_path):
            paths.append(tuple(ancestors[-spec.path_nodes :]))
            values.append(value[start : start + spec.pieces_per_path])

    def add(kind: str, depth: int, value: Ids) -> None:
        del ancestors[spec.path_nodes + depth :]
        parents.append(ancestors[-1])
        ancestors.append(len(types))
        types.append(spec.node_types.get(kind, UNKNOWN_TYPE))
        add_paths(value)

    for node, depth, leaf in walk(function):
        if leaf is None:
            add(node.type, depth, ())
        elif not (value := pieces.of_token(leaf.text)):
            tokens.append((0, leaf.text))
        else:
            tokens.append((len(types), leaf.text))
            if not (spec.hides_name and _is_own_name(leaf, function, owners)):
                add(leaf.kind, depth, value)
            else:
                add(leaf.kind, depth, (spec.placeholder,))
                first = len(paths)
                add_paths(() if name_paths or first > spec.max_paths else value[:_MAX_NAME_PIECES])
                name_paths += range(first, len(paths))
        if depth == 0:
            add(OWNER, 1, (spec.pieces.start, *pieces.of_token("".join(owners[-1:])), spec.pieces.end))
        if len(paths) >= spec.max_paths + len(name_paths):
            break
    # The name does not count, or its length would show in where the code is cut.
    kept = spec.max_paths + len(name_paths)
    coefficients = position_coefficients(parents, spec.height)
    return PathInput(types, coefficients, paths[:kept], values[:kept], name_paths, tokens)


def path_arrays(spec: PathSpec, inputs: Sequence[PathInput]) -> Arrays:
    """A padded batch."""
    nodes, paths = max(len(each.types) for each in inputs), max(each.length for each in inputs)
    arrays: Arrays = {
        "types": np.zeros((len(inputs), nodes), np.int64),
        "coefficients": np.zeros((len(inputs), nodes, spec.height + 1), np.float32),
        "paths": np.zeros((len(inputs), paths, spec.path_nodes), np.int64),
        "values": np.full((len(inputs), paths, spec.pieces_per_path), spec.pieces.padding, np.int64),
    }
    is_name = np.zeros((len(inputs), paths), np.bool_)
    filler = (spec.pieces.padding,) * spec.pieces_per_path
    for row, each in enumerate(inputs):
        arrays["types"][row, : len(each.types)] = each.types
        arrays["coefficients"][row, 1 : len(each.types)] = each.coefficients[1:]
        arrays["paths"][row, : each.length] = each.paths
        arrays["values"][row, : each.length] = [value + filler[len(value) :] for value in each.values]
        is_name[row, each.name_paths] = True
    return {**arrays, "is_name": is_name} if spec.hides_name else arrays

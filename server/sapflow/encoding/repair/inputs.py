"""The input of a model that points at a span and writes what replaces it: `[CLS] tokens [SEP] unused fields`."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sapflow.encoding.graph import Arrays, GraphInput, GraphSpec, graph_arrays
from sapflow.encoding.repair.abstraction import Abstraction, idiom_table
from sapflow.encoding.repair.clues import BLOCKS, Clue, Clues
from sapflow.encoding.repair.method import Method, Part, Variable
from sapflow.encoding.repair.surroundings import Surroundings
from sapflow.syntax.flow import data_flow

MAX_CLUES, MAX_FIELDS = 22, 6
# Slots are related by sharing a group (word, type, parent, statement), or by a link in either direction.
GROUPS, LINKS = 4, 3
RELATIONS = GROUPS + 2 * LINKS
# More slots than any input has, so that one number can name a span.
SPAN_BASE = 1_024


class RepairSpec(Struct, frozen=True, kw_only=True):
    graph: GraphSpec
    # The names and literals that abstraction leaves as they are.
    idioms: tuple[str, ...]
    # The rows of the table of clues. With 0 the model is the paper's, which writes the whole method as text.
    clue_rows: int
    clues_version: int
    # A fix is offered from this confidence up.
    threshold: float


class TokenEdit(NamedTuple):
    first: int
    stop: int
    texts: tuple[str, ...]


class Window(NamedTuple):
    """Slot 1 holds token `first` of the method."""

    first: int
    stop: int
    ids: tuple[int, ...]
    clues: NDArray[np.int32]  # [slots, MAX_CLUES]
    ties: NDArray[np.int16]  # [GROUPS + LINKS, slots]; 0 is none
    abstraction: Abstraction | None


def span_token(vocabulary: int, first_slot: int, stop_slot: int) -> int:
    """What the decoder starts from, to write the replacement of those slots."""
    return vocabulary + first_slot * SPAN_BASE + stop_slot


class WindowEncoder:
    def __init__(self, spec: RepairSpec, vocabulary: dict[str, int]) -> None:
        self.spec, self.vocabulary = spec, vocabulary
        self.size = spec.graph.max_tokens - MAX_FIELDS - 2
        self._idioms = idiom_table(spec.idioms)
        self._row = lru_cache(maxsize=400_000)(self._hashed)

    def _hashed(self, clue: Clue) -> int:
        # `True` and 1 are one key of the cache, so they must hash alike.
        spelled = repr(clue).replace("True", "1").replace("False", "0")
        return 1 + zlib.crc32(spelled.encode(errors="replace")) % (self.spec.clue_rows - 1)

    def windows(
        self, method: Method, around: Surroundings, firsts: Sequence[int], *, is_abstract: bool = False
    ) -> list[Window]:
        """`is_abstract` says that the method is one of Bugs2Fix, whose bugs are of other kinds too."""
        flow = data_flow(method.function)
        clues = Clues(method, around, flow)
        index_at = {token.start: token.first for token in method.tokens}
        origins = {each.start: index_at.get(flow[each.definitions[-1]].start, -1) for each in flow if each.definitions}
        return [self._window(method, clues, origins, first, is_abstract) for first in firsts]

    def _window(self, method: Method, clues: Clues, origins: dict[int, int], first: int, is_abstract: bool) -> Window:
        tokens, pieces = method.tokens[first : first + self.size], self.spec.graph.pieces
        abstraction = None if is_abstract else Abstraction(self._idioms)
        fields = _unused_fields(method, tokens)
        named = [*((each.text, each.category) for each in tokens), ("", ""), *((each.name, "VAR") for each in fields)]
        words = (abstraction.abstract(*each) if abstraction else each[0] for each in named)
        ids = [pieces.start, *(self.vocabulary.get(word, pieces.unknown) for word in words)]
        ids[len(tokens) + 1] = pieces.end

        told = [[], *map(clues.of, tokens), [], *map(clues.of_unused, fields)]
        kind = self._row(("kind", is_abstract, len(tokens).bit_length()))
        rows = np.zeros((len(ids), MAX_CLUES), np.int32)
        rows[:, 0] = kind
        for slot, each in enumerate(told):
            rows[slot, 1 : len(each) + 1] = list(map(self._row, each[: MAX_CLUES - 1]))

        numbers: dict[object, int] = {"": 0}
        ties = np.zeros((len(ids), GROUPS + LINKS), np.int16)
        for slot, token in enumerate(tokens, 1):
            statement, condition = _statement_and_condition(token)
            keys = (token.category and token.text, token.variable.type if token.variable else "", token.up, statement)
            closer = statement.stop if statement.first == token.first else token.up.stop
            links = (origins.get(token.start, -1), closer, condition)
            ties[slot] = (
                *(numbers.setdefault(key, len(numbers)) for key in keys),
                *(each - first + 1 if first <= each <= first + len(tokens) else 0 for each in links),
            )
        ties[len(tokens) + 2 :, 1] = [numbers.get(each.type, 0) for each in fields]
        return Window(first, first + len(tokens), tuple(ids), rows, ties.T, abstraction)


def _statement_and_condition(token: Part) -> tuple[Part, int]:
    """The statement around the token, and the middle token of the condition under which that runs."""
    statement = token
    while statement.parent and (statement.text or statement.up.kind not in BLOCKS):
        statement = statement.parent
    condition = statement.up.up.child("condition")
    if condition and condition.kind == "parenthesized_expression":
        condition = condition.children[1]
    return statement, (condition.child("operator") or condition).first if condition else -1


def _unused_fields(method: Method, tokens: Sequence[Part]) -> list[Variable]:
    """Those that could take the place of one of the variables."""
    types, texts = {each.variable.type for each in tokens if each.variable}, {each.text for each in tokens}
    fields = (each for each in method.fields.values() if each.origin == "field")
    return [each for each in fields if each.type in types and each.name not in texts][:MAX_FIELDS]


def window_arrays(spec: RepairSpec, windows: Sequence[Window]) -> Arrays:
    arrays = graph_arrays(spec.graph, [GraphInput(each.ids) for each in windows])
    batch, slots = arrays["ids"].shape
    clues, ties = np.zeros((batch, slots, MAX_CLUES), np.int64), np.zeros((batch, GROUPS + LINKS, slots, 1), np.int16)
    for row, each in enumerate(windows):
        clues[row, : len(each.ids)], ties[row, :, : len(each.ids), 0] = each.clues, each.ties
    groups, links = ties[:, :GROUPS], ties[:, GROUPS:]
    shared = np.where(groups > 0, groups, -1) == groups.swapaxes(2, 3)
    linked = np.where(links > 0, links, -1) == np.arange(slots, dtype=np.int16)
    return {**arrays, "clues": clues, "relations": np.concatenate((shared, linked, linked.swapaxes(2, 3)), 1)}

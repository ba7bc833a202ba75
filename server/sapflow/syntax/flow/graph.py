"""A control-flow graph, and reaching definitions over it with integers as bit sets."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from sapflow.syntax.flow.scopes import Scope, Variable
from sapflow.syntax.text import Span


class Access(NamedTuple):
    name: bytes
    span: Span
    scope: Scope
    reads: bool
    writes: bool
    # False for a write that may not happen, which leaves earlier ones alive.
    replaces: bool
    value: range


@dataclass(slots=True, eq=False)
class Block:
    predecessors: list["Block"]
    accesses: list[int] = field(default_factory=list)
    # Leaving a `finally`: only what came in by this one route, or was written by these accesses, goes on.
    route: "tuple[Block, range] | None" = None
    # Entering a closure: it may run after any access from this index on.
    runs_after: int | None = None
    # Bit 0 says that the block is reachable, and bit i + 1 that the write of access i is alive.
    entry: int = 0
    exit: int = 0


class Graph:
    def __init__(self) -> None:
        self.start = Block([], exit=1)
        self._blocks: list[Block] = []

    def block(self, *predecessors: Block) -> Block:
        self._blocks.append(block := Block(list(predecessors)))
        return block

    def reaching_definitions(
        self, accesses: list[Access], variables: list[Variable]
    ) -> list[tuple[int, ...]]:
        """For each access, the writes that it may read."""
        writes_of: dict[Variable, int] = defaultdict(int)
        for index, access in enumerate(accesses):
            if access.writes:
                writes_of[variables[index]] |= 2 << index
        rivals = [writes_of[variable] for variable in variables]
        seen = [0] * len(accesses)
        changed = True
        while changed:
            changed = False
            for block in self._blocks:
                alive = _incoming(block, len(accesses))
                if alive == block.entry:
                    continue
                block.entry, changed = alive, True
                for index in block.accesses:
                    access = accesses[index]
                    if access.reads:
                        seen[index] = alive & rivals[index]
                    if access.replaces:
                        alive &= ~rivals[index]
                    if access.writes:
                        alive |= 2 << index
                block.exit = alive
        return [_indices(bits) for bits in seen]


def _incoming(block: Block, access_count: int) -> int:
    alive = 0
    for predecessor in block.predecessors:
        alive |= predecessor.exit
    if block.route:
        origin, written = block.route
        alive &= origin.exit and origin.exit | _bits(written)
    if alive and block.runs_after is not None:
        alive |= _bits(range(block.runs_after, access_count))
    return alive


def _bits(indices: range) -> int:
    return (2 << indices.stop) - (2 << indices.start)


def _indices(bits: int) -> tuple[int, ...]:
    indices = []
    while bits:
        lowest = bits & -bits
        indices.append(lowest.bit_length() - 2)
        bits ^= lowest
    return tuple(indices)

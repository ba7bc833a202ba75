"""A control-flow graph, and reaching definitions over it with integers as bit sets."""

from collections.abc import Sequence

from msgspec import Struct, field

from sapflow.cancellation import check_cancelled
from sapflow.errors import TooComplexError
from sapflow.syntax.flow.scopes import Scope, Variable

NO_ACCESSES = range(0)
# Time and memory grow with the square of the first, and in proportion to the second.
MAX_ACCESSES, MAX_LINKS = 30_000, 1_000_000
# A pass over all blocks settles one level of nested loops.
_MAX_BLOCK_VISITS = 500_000


class Access(Struct):
    name: bytes
    start: int
    end: int
    scope: Scope
    reads: bool
    writes: bool
    # False for a write that may not happen, which leaves earlier ones alive.
    replaces: bool
    value: Sequence[int]


class Horizon(Struct):
    """The accesses of the outermost loop around some point, any of which may come before or after it."""

    start: int
    stop: int


class Block(Struct, eq=False):
    predecessors: list["Block"]
    # The index of an access, or the horizon of a call.
    events: list[int | Horizon] = field(default_factory=list)
    # The accesses that decide which way control leaves this block.
    tests: Sequence[int] = NO_ACCESSES
    # Leaving a `finally` or a closure: only what came in by one route, or was written inside, goes on.
    route: "tuple[Block, range] | None" = None
    # Entering a closure: the first access that it may run after, and its own accesses.
    deferred: tuple[int, range] | None = None
    # Bit 0 says that the block is reachable, and bit i + 1 that the write of access i is alive.
    entry: int = 0
    exit: int = 0


class Graph:
    def __init__(self) -> None:
        self.start = Block([], exit=1)
        self.blocks: list[Block] = []
        # Without an edge to a block made earlier, one pass over the blocks in order settles everything.
        self.has_back_edges = False
        self.deferred_scopes: set[Scope] = set()

    def block(self, *predecessors: Block) -> Block:
        self.blocks.append(block := Block(list(predecessors)))
        return block

    def link(self, block: Block, *predecessors: Block) -> None:
        """Adds edges to a block that was made before they were known."""
        block.predecessors += predecessors
        self.has_back_edges = self.has_back_edges or bool(predecessors)

    def split_before(self, access: int) -> Block:
        """A block that ends just before `access`."""
        place, block = next((place, each) for place, each in enumerate(self.blocks) if access in each.events)
        cut = block.events.index(access)
        head = Block(block.predecessors, block.events[:cut], route=block.route, deferred=block.deferred)
        block.predecessors, block.events, block.route, block.deferred = [head], block.events[cut:], None, None
        self.blocks.insert(place, head)
        return head

    def reaching_definitions(self, accesses: list[Access], variables: list[Variable | bytes]) -> list[tuple[int, ...]]:
        """For each access, the writes that it may read."""
        if len(accesses) > MAX_ACCESSES:
            raise TooComplexError(f"data flow is not followed where variables appear over {MAX_ACCESSES:,} times")
        writes_of: dict[Variable | bytes, int] = {}
        # Writes of closures to outer variables, which any later call may carry out.
        escaping = 0
        for index, access in enumerate(accesses):
            if access.writes:
                variable, function = variables[index], access.scope.function
                writes_of[variable] = writes_of.get(variable, 0) | 2 << index
                if (
                    function in self.deferred_scopes
                    and isinstance(variable, Variable)
                    and variable.scope.function is not function
                ):
                    escaping |= 2 << index
        rivals = [writes_of.get(variable, 0) for variable in variables]
        seen = [0] * len(accesses)
        changed, visits = True, 0
        while changed:
            check_cancelled()
            changed, visits = False, visits + len(self.blocks)
            if visits > _MAX_BLOCK_VISITS:
                raise TooComplexError("data flow is not followed through hundreds of nested loops or jumps")
            for block in self.blocks:
                alive = 0
                for predecessor in block.predecessors:
                    alive |= predecessor.exit
                if block.route:
                    origin, written = block.route
                    alive &= origin.exit and origin.exit | _bits(written)
                if alive and block.deferred:
                    since, own = block.deferred
                    alive |= _bits(range(since, len(accesses))) & ~_bits(own) | escaping
                if alive == block.entry:
                    continue
                block.entry, changed = alive, self.has_back_edges
                for event in block.events:
                    if not isinstance(event, int):
                        alive |= escaping and escaping & _bits(range(event.stop))
                        continue
                    access = accesses[event]
                    if access.reads:
                        seen[event] = alive & rivals[event]
                    if access.replaces:
                        alive &= ~rivals[event]
                    if access.writes:
                        alive |= 2 << event
                block.exit = alive
        if len(accesses) ** 2 > MAX_LINKS and sum(map(int.bit_count, seen)) > MAX_LINKS:
            raise TooComplexError(f"data flow is not followed where it has over {MAX_LINKS:,} links")
        # Most reads see exactly one write.
        return [
            bit_indices(bits >> 1) if bits & bits - 1 else (bits.bit_length() - 2,) if bits else () for bits in seen
        ]


def _bits(indices: range) -> int:
    return (2 << indices.stop) - (2 << indices.start)


def bit_indices(bits: int) -> tuple[int, ...]:
    indices = []
    while bits:
        indices.append(highest := bits.bit_length() - 1)
        bits ^= 1 << highest
    return tuple(reversed(indices))

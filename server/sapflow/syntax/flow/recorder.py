"""The state of a walk: the accesses so far, the current block and scope, and where jumps would land."""

import re
from collections.abc import Generator, Iterator, Sequence

from msgspec import Struct

from sapflow.syntax.flow.graph import NO_ACCESSES, Access, Block, Graph, Horizon
from sapflow.syntax.flow.marks import Mark
from sapflow.syntax.flow.scopes import HOISTED, Scope

# The marks to visit next.
Visits = Iterator[Mark]
# A kind of jump and its label, if any.
Jump = tuple[str, bytes]

THROW: Jump = ("throw", b"")
# Whether each kind of name reads, writes and replaces.
EFFECTS = {
    "use": (True, False, False),
    **dict.fromkeys(("declare", "declare.once", "copy", "bind", "introduce", "assign"), (False, True, True)),
    **dict.fromkeys(("update", "bind.update"), (True, True, True)),
    **dict.fromkeys(("update.maybe", "introduce.maybe"), (True, True, False)),
    **dict.fromkeys(("declare.empty", "erase"), (False, False, True)),
    "bind.empty": (False, False, False),
}
# What a name becomes inside each kind of binding.
_REBOUND = {
    "": {},
    "pattern": {"use": "declare"},
    "pattern.empty": {"use": "declare.empty"},
    "pattern.again": {"use": "declare.once"},
    "declares": dict.fromkeys(("assign", "bind", "introduce"), "declare"),
    "binds": {"assign": "bind"},
}
_FORMAT_NAME = re.compile(rb"\{\{|\{([a-z_]\w*)[:}]")


class Target(Struct):
    """Collects the blocks that jump to it. With no `accepts` it takes every jump; the label `*` is any label."""

    accepts: tuple[Jump, ...]
    arrivals: dict[Jump, list[Block]]
    open_targets: list["Target"]

    def __enter__(self) -> "Target":
        self.open_targets.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        self.open_targets.pop()

    def blocks(self) -> list[Block]:
        return [block for blocks in self.arrivals.values() for block in blocks]


class Recorder:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self.graph = Graph()
        self.accesses: list[Access] = []
        self.block = self.graph.block(self.graph.start)
        self.scope = Scope(None, is_function=True)
        self.targets: list[Target] = []
        # What the names being written receive, and how they are bound.
        self.value: Sequence[int] = NO_ACCESSES
        self.binding = ""
        self.open_tries = 0
        # Where the innermost switch chooses its case.
        self.dispatch = self.block
        self.outermost_loop: Horizon | None = None
        # The label of the statement about to be visited.
        self.label = b""
        self.label_offsets: dict[bytes, int] = {}
        self.labelled_blocks: dict[tuple[Scope, bytes], Block] = {}
        # The latest `and`, `or` or `not`, and its exits when true and when false.
        self.last_test: tuple[Mark, Block, Block] | None = None
        # Each `return` and `throw` of the outermost function, with the block that it leaves.
        self.exits: list[tuple[Mark, Block]] = []
        # Whether a `finally` can replace the result with one of its own.
        self.finally_exits = False
        self.closures: list[Mark] = []
        # How many closures inside the function the walk is in.
        self.closure_depth = 0
        self._first_mentions: dict[bytes, int] = {}
        self._mentions_known = 0

    def text(self, mark: Mark) -> bytes:
        return self.source[mark.start : mark.end]

    def access(self, mark: Mark, kind: str) -> None:
        name, index, scope = self.source[mark.start : mark.end], len(self.accesses), self.scope
        self.block.events.append(index)
        if self.binding:
            kind = _REBOUND[self.binding].get(kind, kind)
        if kind == "use":
            self.accesses.append(Access(name, mark.start, mark.end, scope, True, False, False, NO_ACCESSES))
            return
        if kind in ("declare", "declare.empty", "copy") or (kind == "declare.once" and not scope.has(name)):
            scope.declare(name, index)
        elif kind.startswith("bind") and not scope.function.has(name):
            scope.function.declare(name, HOISTED)
        elif kind.startswith("introduce") and scope.resolve(name, index) is None:
            scope.function.declare(name, index)
        reads, writes, replaces = EFFECTS[kind]
        value = self.value if writes else NO_ACCESSES
        self.accesses.append(Access(name, mark.start, mark.end, scope, reads, writes, replaces, value))

    def first_mention(self, name: bytes) -> int | None:
        for index in range(self._mentions_known, len(self.accesses)):
            self._first_mentions.setdefault(self.accesses[index].name, index)
        self._mentions_known = len(self.accesses)
        return self._first_mentions.get(name)

    def format_string(self, mark: Mark) -> Visits:
        for name in _FORMAT_NAME.finditer(self.source, mark.start, mark.end):
            if name[1]:
                yield Mark("use", *name.span(1), [])

    def continue_from(self, *blocks: Block) -> Block:
        self.block = block = Block([*blocks])
        self.graph.blocks.append(block)
        return block

    def horizon(self) -> Horizon:
        return self.outermost_loop or Horizon(len(self.accesses), len(self.accesses))

    def send(self, jump: Jump, block: Block) -> None:
        # A goto goes straight to its label, unless it must pass through a `finally` first.
        if jump[0] == "goto" and not self.open_tries:
            self.graph.link(self.labelled_block(jump[1]), block)
            return
        for target in reversed(self.targets):
            if not target.accepts or jump in target.accepts or (jump[0], b"*") in target.accepts:
                target.arrivals.setdefault(jump, []).append(block)
                return

    def target(self, *accepts: Jump) -> Target:
        return Target(accepts, {}, self.targets)

    def labelled_block(self, label: bytes) -> Block:
        key = (self.scope.function, label)
        if key not in self.labelled_blocks:
            self.labelled_blocks[key] = self.graph.block()
        return self.labelled_blocks[key]

    def evaluate(self, marks: list[Mark]) -> Generator[Mark, None, range]:
        """Visits ordinary expressions, and returns their accesses."""
        first, outer = len(self.accesses), (self.value, self.binding)
        self.value, self.binding = NO_ACCESSES, ""
        yield from marks
        self.value, self.binding = outer
        return range(first, len(self.accesses))

    def store(self, value: Sequence[int], marks: list[Mark]) -> Visits:
        outer, self.value = self.value, value
        yield from marks
        self.value = outer

    def bind(self, binding: str, marks: list[Mark]) -> Visits:
        outer, self.binding = self.binding, binding
        yield from marks
        self.binding = outer

    def in_scope(self, scope: Scope, marks: list[Mark]) -> Visits:
        outer, self.scope = self.scope, scope
        yield from marks
        self.scope = outer

    def test(self, conditions: list[Mark]) -> Generator[Mark, None, tuple[Block, Block]]:
        """Visits a condition, and returns the blocks that it leaves by when true and when false."""
        tests = yield from self.evaluate(conditions)
        if_true = if_false = self.block
        if not conditions:
            return if_true, if_false
        condition = conditions[-1]
        if self.last_test and self._is_whole(condition, self.last_test[0]):
            _, if_true, if_false = self.last_test
        else:
            self.block.tests = tests
            if condition.children and condition.children[0].kind == "forever":
                if_false = self.graph.block()
            elif condition.children and condition.children[0].kind == "never":
                if_true = self.graph.block()
        return (if_false, if_true) if condition.kind == "condition.inverted" else (if_true, if_false)

    def _is_whole(self, outer: Mark, inner: Mark) -> bool:
        if len(outer.children) != 1 or outer.children[0] is not inner:
            return False
        around = self.source[outer.start : inner.start] + self.source[inner.end : outer.end]
        return not around.strip(b"() \t\r\n")

"""Walks marks in evaluation order, recording accesses and the control flow between them.

Each construct is a generator that yields the marks to visit next, so deep code needs no deep stack,
and every mark is visited once.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sapflow.syntax.flow.graph import Access, Block, Graph
from sapflow.syntax.flow.marks import Mark
from sapflow.syntax.flow.scopes import Scope
from sapflow.syntax.text import Span

Visits = Iterator[Mark]
# A kind of jump and its label, if any.
Jump = tuple[str, bytes]

_NO_VALUE = range(0)
_THROW: Jump = ("throw", b"")
# Whether each kind of name reads, writes and replaces.
_EFFECTS = {
    "use": (True, False, False),
    "declare": (False, True, True),
    "declare.empty": (False, False, True),
    "bind": (False, True, True),
    "bind.update": (True, True, True),
    "assign": (False, True, True),
    "update": (True, True, True),
    "update.maybe": (True, True, False),
}


@dataclass
class _Target:
    """Collects the blocks that jump to it. With no `accepts` it takes every jump."""

    accepts: tuple[Jump, ...]
    arrivals: dict[Jump, list[Block]] = field(default_factory=dict)

    def blocks(self) -> list[Block]:
        return [block for blocks in self.arrivals.values() for block in blocks]


class Walker:
    def __init__(self, source: bytes) -> None:
        self.graph = Graph()
        self.accesses: list[Access] = []
        self._source = source
        self._block = self.graph.block(self.graph.start)
        self._scope = Scope(None, is_function=True)
        self._targets: list[_Target] = []
        self._open_tries = 0
        self._value = _NO_VALUE
        self._declaring = False
        self._label = b""

    def walk(self, root: Mark) -> None:
        stack = [iter(root.children)]
        while stack:
            mark = next(stack[-1], None)
            if mark is None:
                stack.pop()
            elif mark.kind in _EFFECTS:
                self._access(mark, mark.kind)
            else:
                visit = _VISITORS.get(mark.kind)
                stack.append(visit(self, mark) if visit else iter(mark.children))

    def _text(self, mark: Mark) -> bytes:
        return self._source[mark.start : mark.end]

    def _access(self, mark: Mark, kind: str) -> None:
        name, index = self._text(mark), len(self.accesses)
        if kind.startswith("declare") or (self._declaring and kind == "bind"):
            self._scope.declare(name, index)
        elif kind.startswith("bind"):
            self._scope.hoist(name)
        reads, writes, replaces = _EFFECTS[kind]
        value = self._value if writes else _NO_VALUE
        self.accesses.append(
            Access(name, Span(mark.start, mark.end), self._scope, reads, writes, replaces, value)
        )
        self._block.accesses.append(index)

    def _continue_from(self, *blocks: Block) -> Block:
        self._block = self.graph.block(*blocks)
        return self._block

    def _send(self, jump: Jump, block: Block) -> None:
        for target in reversed(self._targets):
            if not target.accepts or jump in target.accepts:
                target.arrivals.setdefault(jump, []).append(block)
                return

    @contextmanager
    def _target(self, *accepts: Jump) -> Iterator[_Target]:
        self._targets.append(target := _Target(accepts))
        yield target
        self._targets.pop()

    def _evaluate(self, marks: list[Mark]) -> Generator[Mark, None, range]:
        first = len(self.accesses)
        yield from self._store(_NO_VALUE, marks)
        return range(first, len(self.accesses))

    def _store(self, value: range, marks: list[Mark]) -> Visits:
        outer, self._value = self._value, value
        yield from marks
        self._value = outer

    def _assignment(self, mark: Mark) -> Visits:
        value = yield from self._evaluate(mark.parts("value"))
        yield from self._store(value, mark.others("value"))

    def _declares(self, mark: Mark) -> Visits:
        self._declaring = True
        yield from mark.children
        self._declaring = False

    def _outer(self, mark: Mark) -> Visits:
        self._scope.keep_outer(self._text(mark))
        yield from ()

    def _nested_scope(self, mark: Mark, *, is_function: bool = False) -> Visits:
        outer, self._scope = self._scope, Scope(self._scope, is_function=is_function)
        yield from mark.children
        self._scope = outer

    def _closure(self, mark: Mark) -> Visits:
        if self._targets:  # The outermost function's name is not one of its variables.
            for name in mark.parts("closure.name"):
                self._access(name, "bind")
        before, first = self._block, len(self.accesses)
        entry = self._continue_from(before)
        with self._target() as leaving:
            yield from self._nested_scope(mark, is_function=True)
        entry.runs_after = len(self.accesses)
        after = self.graph.block(self._block, *leaving.blocks())
        after.route = (before, range(first, len(self.accesses)))
        self._continue_from(before, after)

    def _optional(self, mark: Mark) -> Visits:
        before = self._block
        self._continue_from(before)
        yield from mark.children
        self._continue_from(before, self._block)

    def _branch(self, mark: Mark) -> Visits:
        ends = []
        for arm in (mark, *mark.parts("elif")):
            yield from arm.others("then", "elif", "else")
            tested = self._block
            self._continue_from(tested)
            yield from arm.parts("then")
            ends.append(self._block)
            self._continue_from(tested)
        yield from mark.parts("else")
        self._continue_from(*ends, self._block)

    def _labelled(self, mark: Mark) -> Visits:
        self._label = label = b"".join(map(self._text, mark.parts("label")))
        with self._target(("break", label)) as breaks:
            yield from mark.children
        self._continue_from(self._block, *breaks.blocks())

    def _loop(self, mark: Mark) -> Visits:
        label, self._label = self._label, b""
        conditions = mark.parts("condition")
        header = mark.others("value", "condition", "body", "step", "else")
        is_each = mark.kind == "loop.each"
        items = yield from self._evaluate(mark.parts("value") if is_each else header)
        head = tested = self._continue_from(self._block)
        if mark.kind == "loop":
            yield from conditions
            tested = self._block
        self._continue_from(tested)
        if is_each:
            yield from self._store(items, header)
        with (
            self._target(("break", b"")) as breaks,
            self._target(("continue", b""), ("continue", label)) as skips,
        ):
            yield from mark.parts("body")
        self._continue_from(self._block, *skips.blocks())
        yield from mark.parts("step")
        if mark.kind == "loop.do":
            yield from conditions
            tested = self._block
        head.predecessors.append(self._block)
        can_end = is_each or any(not condition.parts("forever") for condition in conditions)
        self._continue_from(*([tested] if can_end else []))
        yield from mark.parts("else")
        self._continue_from(self._block, *breaks.blocks())

    def _comprehension(self, mark: Mark) -> Visits:
        head = self._continue_from(self._block)
        self._continue_from(head)
        yield Mark("scope", mark.start, mark.end, mark.others("body") + mark.parts("body"))
        head.predecessors.append(self._block)
        self._continue_from(head)

    def _switch(self, mark: Mark) -> Visits:
        subject = yield from self._evaluate(mark.others("case", "case.falls"))
        tested, cases = self._block, mark.parts("case", "case.falls")
        ends: list[Block] = []
        falling: list[Block] = []
        leaves_by = [("leave_switch", b"")] + ([("break", b"")] if mark.kind == "switch" else [])
        with self._target(*leaves_by) as breaks:
            for case in cases:
                self._continue_from(tested, *falling)
                yield from self._store(subject, case.children)
                falling = [self._block] if case.kind == "case.falls" else []
                if not falling:
                    ends.append(self._block)
        if not any(_has_default(case) for case in cases):
            ends.append(tested)
        self._continue_from(*ends, *falling, *breaks.blocks())

    def _try(self, mark: Mark) -> Visits:
        self._open_tries += 1
        with self._target() as interrupted:
            with self._target(_THROW) as thrown:
                yield from mark.parts("body")
            yield from mark.parts("else")
            ends = [self._block]
            raised = self.graph.block(*thrown.blocks())
            for handler in mark.parts("catch"):
                # Anything may throw, so a handler is reachable even if no statement is marked so.
                self._continue_from(*([raised] if thrown.arrivals else ends[:1]))
                yield from self._store(_NO_VALUE, [handler])
                ends.append(self._block)
            self._send(_THROW, raised)
        self._open_tries -= 1

        completed = self.graph.block(*ends)
        routes = {jump: self.graph.block(*blocks) for jump, blocks in interrupted.arrivals.items()}
        self._continue_from(completed, *routes.values())
        written = yield from self._evaluate(mark.parts("finally"))
        cleaned_up = self._block
        for jump, origin in routes.items():
            self._continue_from(cleaned_up).route = (origin, written)
            self._send(jump, self._block)
        self._continue_from(cleaned_up).route = (completed, written)

    def _may_throw(self, mark: Mark) -> Visits:
        # Before as well as after, since an `out` argument is written only if the call returns.
        self._allow_throw()
        yield from mark.children
        self._allow_throw()

    def _allow_throw(self) -> None:
        if self._open_tries:
            self._send(_THROW, self._block)
            self._continue_from(self._block)

    def _jump(self, mark: Mark) -> Visits:
        yield from mark.children
        self._send((mark.kind, b"".join(map(self._text, mark.parts("label")))), self._block)
        self._continue_from()


def _has_default(case: Mark) -> bool:
    return any(mark.parts("default") for mark in (case, *case.parts("scope")))


_VISITORS: dict[str, Callable[[Walker, Mark], Visits]] = {
    "assignment": Walker._assignment,
    "declares": Walker._declares,
    "outer": Walker._outer,
    "scope": Walker._nested_scope,
    "closure": Walker._closure,
    "optional": Walker._optional,
    "branch": Walker._branch,
    "labelled": Walker._labelled,
    "comprehension": Walker._comprehension,
    "try": Walker._try,
    "may_throw": Walker._may_throw,
    **dict.fromkeys(("loop", "loop.do", "loop.each"), Walker._loop),
    **dict.fromkeys(("switch", "match"), Walker._switch),
    **dict.fromkeys(("return", "throw", "break", "continue", "leave_switch"), Walker._jump),
}

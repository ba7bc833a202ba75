"""Walks marks in evaluation order, recording accesses and the control flow between them.

Each construct is a generator that yields the marks to visit next, so deep code needs no deep stack,
and every mark is visited once.
"""

from collections.abc import Callable

from sapflow.syntax.flow.graph import NO_ACCESSES, Block, Horizon
from sapflow.syntax.flow.marks import BINDINGS, CLOSURES, JUMPS, LOOPS, SWITCHES, Mark
from sapflow.syntax.flow.recorder import EFFECTS, THROW, Jump, Recorder, Visits
from sapflow.syntax.flow.scopes import HOISTED, Scope

_CONDITIONS = ("condition", "condition.inverted")
_CASES = ("case", "case.falls")
_BREAK: Jump = ("break", b"")
_CONTINUE: Jump = ("continue", b"")
_GOTO_CASE: Jump = ("goto.case", b"*")


def record(root: Mark, source: bytes, *, is_function: bool) -> Recorder:
    walk = Recorder(source)
    own = _own_closure(root) if is_function else None
    stack = [iter(_unscoped(own) if own else root.children)]
    while stack:
        for mark in stack[-1]:
            if mark.kind in EFFECTS:
                walk.access(mark, mark.kind)
            elif mark.is_active and (visit := _VISITORS.get(mark.kind)):
                stack.append(visit(walk, mark))
                break
            elif mark.children:
                stack.append(iter(mark.children))
                break
        else:
            stack.pop()
    return walk


def _own_closure(mark: Mark) -> Mark | None:
    """The function itself, without any assignment to its name around it."""
    while mark.children and mark.kind not in CLOSURES:
        mark = (mark.parts("value") or mark.children)[0]
    return mark if mark.kind in CLOSURES else None


def _assignment(walk: Recorder, mark: Mark) -> Visits:
    values, targets = mark.parts("value"), mark.others("value", "otherwise")
    value_items = values[0].parts("item") if values else []
    target_items = _items(targets) if len(value_items) > 1 else []
    if target_items and len(value_items) == len(target_items):
        each_value = []
        for item in value_items:
            each_value.append((yield from walk.evaluate([item])))
        for value, (binding, item) in zip(each_value, target_items, strict=True):
            yield from walk.store(value, [Mark(binding, item.start, item.end, [item])])
        return
    value = yield from walk.evaluate(values)
    if failure := mark.parts("otherwise"):
        tested = walk.block
        tested.tests = value
        walk.continue_from(tested)
        yield from failure
        walk.continue_from(tested)
    yield from walk.store(value, targets)


def _items(targets: list[Mark]) -> list[tuple[str, Mark]]:
    """The items of a tuple of targets, each with the binding around it."""
    if len(targets) == 1 and targets[0].kind in BINDINGS:
        return [(targets[0].kind, item) for item in targets[0].parts("item")]
    return [("item", item) for item in targets if item.kind == "item"]


def _copy(walk: Recorder, mark: Mark) -> Visits:
    value = yield from walk.evaluate([Mark("use", mark.start, mark.end, [])])
    yield from walk.store(value, [Mark("declare", mark.start, mark.end, [])])


def _outer(walk: Recorder, mark: Mark) -> Visits:
    walk.scope.keep_outer(walk.text(mark))
    yield from ()


def _closure(walk: Recorder, mark: Mark) -> Visits:
    names = mark.parts("closure.name", "closure.hoisted")
    is_hoisted = any(name.kind == "closure.hoisted" for name in names)
    for name in names:
        if is_hoisted and not walk.scope.has(walk.text(name)):
            walk.scope.declare(walk.text(name), HOISTED)
        walk.access(name, "assign" if is_hoisted else "bind")
    walk.closures.append(mark)
    scope = Scope(None if mark.kind == "closure.sealed" else walk.scope, is_function=True)
    before, first, since = walk.block, len(walk.accesses), 0 if is_hoisted else walk.horizon().start
    entry, is_block = walk.continue_from(before), mark.kind == "closure.block"
    outer = walk.scope, walk.value, walk.binding
    walk.scope, walk.value, walk.binding = scope, NO_ACCESSES, ""
    walk.closure_depth += not is_block
    with walk.target(*((_BREAK, _CONTINUE) if is_block else ())) as leaving:
        # Parameters and the top of the body share one scope.
        yield from _unscoped(mark)
    walk.closure_depth -= not is_block
    walk.scope, walk.value, walk.binding = outer
    own = range(first, len(walk.accesses))
    if is_block:
        walk.graph.link(entry, walk.block, *leaving.arrivals.get(_CONTINUE, ()))
    else:
        entry.deferred = (since, own)
        walk.graph.deferred_scopes.add(scope)
    after = walk.graph.block(walk.block, *leaving.blocks())
    after.route = (before, own)
    walk.continue_from(before, after)


def _optional(walk: Recorder, mark: Mark) -> Visits:
    before = walk.block
    walk.continue_from(before)
    yield from mark.children
    walk.continue_from(before, walk.block)


def _either(walk: Recorder, mark: Mark) -> Visits:
    before, ends = walk.block, []
    for number, alternative in enumerate(mark.children):
        walk.continue_from(before)
        again = number > 0 and walk.binding == "pattern"
        yield from walk.bind("pattern.again" if again else walk.binding, [alternative])
        ends.append(walk.block)
    walk.continue_from(*(ends or [before]))


def _logic(walk: Recorder, mark: Mark) -> Visits:
    if_true, if_false = yield from walk.test(mark.children[:1])
    if mark.kind == "not":
        if_true, if_false = if_false, if_true
    else:
        is_and = mark.kind == "and"
        walk.continue_from(if_true if is_and else if_false)
        right_true, right_false = yield from walk.test(mark.children[1:])
        if_true = right_true if is_and else walk.graph.block(if_true, right_true)
        if_false = walk.graph.block(if_false, right_false) if is_and else right_false
    walk.last_test = (mark, if_true, if_false)
    walk.continue_from(if_true, if_false)


def _branch(walk: Recorder, mark: Mark) -> Visits:
    ends = []
    for arm in (mark, *mark.parts("elif")):
        rest = arm.others(*_CONDITIONS, "then", "elif", "else", "else.outside")
        if mark.kind == "branch":
            yield from rest
        if_true, if_false = yield from walk.test(arm.parts(*_CONDITIONS))
        walk.continue_from(if_true)
        yield from arm.parts("then") if mark.kind == "branch" else rest
        ends.append(walk.block)
        walk.continue_from(if_false)
    yield from mark.parts("else")
    if outside := mark.parts("else.outside"):
        yield from walk.in_scope(walk.scope.parent or walk.scope, outside)
    walk.continue_from(*ends, walk.block)


def _label_of(walk: Recorder, mark: Mark) -> bytes:
    """Rust's label stands inside the loop or block that it names."""
    while not (labels := mark.parts("label")) and mark.kind in ("labelled", "scope") and mark.children:
        mark = mark.children[0]
    return walk.text(labels[0]) if labels else b""


def _labelled(walk: Recorder, mark: Mark) -> Visits:
    walk.label = label = _label_of(walk, mark)
    walk.graph.link(walk.labelled_block(label), walk.block)
    walk.continue_from(walk.labelled_block(label))
    with walk.target(("break", label)) as breaks:
        yield from mark.children
    # Rust may use the label again, and has no goto.
    if mark.children and mark.children[0].kind != "label":
        del walk.labelled_blocks[walk.scope.function, label]
    walk.continue_from(walk.block, *breaks.blocks())


def _loop(walk: Recorder, mark: Mark) -> Visits:
    label, walk.label = walk.label, b""
    conditions = mark.parts(*_CONDITIONS)
    header = mark.others(*_CONDITIONS, "value", "body", "step", "else")
    is_each = mark.kind == "loop.each"
    items = yield from walk.evaluate(mark.parts("value") if is_each else header)
    outer_loop = walk.outermost_loop
    walk.outermost_loop = horizon = outer_loop or Horizon(len(walk.accesses), 0)
    again = head = walk.continue_from(walk.block)
    done = [head] if is_each else []
    if is_each:
        head.tests = items
    elif mark.kind == "loop" and conditions:
        again, if_false = yield from walk.test(conditions)
        done = [if_false]
    walk.continue_from(again)
    if is_each:
        yield from walk.store(items, header)
    level = _level(mark)
    with (
        walk.target(_BREAK, ("break", level)) as breaks,
        walk.target(_CONTINUE, ("continue", label), ("continue", level)) as skips,
    ):
        yield from walk.evaluate(mark.parts("body"))
    walk.continue_from(walk.block, *skips.blocks())
    yield from mark.parts("step")
    again = walk.block
    if mark.kind == "loop.do":
        again, if_false = yield from walk.test(conditions)
        done = [if_false]
    walk.graph.link(head, again)
    horizon.stop, walk.outermost_loop = len(walk.accesses), outer_loop
    walk.continue_from(*done)
    yield from mark.parts("else")
    walk.continue_from(walk.block, *breaks.blocks())


def _level(mark: Mark) -> bytes:
    """A label that no program can spell, for jumps that count loops."""
    return b"#%d" % mark.start


def _comprehension(walk: Recorder, mark: Mark) -> Visits:
    head = walk.continue_from(walk.block)
    walk.continue_from(head)
    yield from walk.in_scope(Scope(walk.scope, is_function=False), mark.others("body") + mark.parts("body"))
    walk.graph.link(head, walk.block)
    walk.continue_from(head)


def _unscoped(mark: Mark) -> list[Mark]:
    """The children of `mark`, with those of a scope in place of that scope."""
    return [each for child in mark.children for each in (child.children if child.kind == "scope" else [child])]


def _switch(walk: Recorder, mark: Mark) -> Visits:
    children = _unscoped(mark)
    yield from (child for child in children if child.kind not in ("value", "afterwards", *_CASES))
    subject = yield from walk.evaluate(mark.parts("value"))
    yield from walk.store(subject, mark.parts("afterwards"))
    cases = [child for child in children if child.kind in _CASES]
    untaken = walk.continue_from(walk.block)
    untaken.tests = subject
    ends: list[Block] = []
    falling: list[Block] = []
    entries = []
    exhaustive = mark.kind == "exhaustive" or any(child.kind == "default" for child in children)
    # Java's `yield` leaves the switch that gives a value, not a statement inside it.
    leaves_by = [_BREAK, ("break", _level(mark))] if mark.kind == "switch" else [("leave_switch", b"")]
    with walk.target(*leaves_by) as breaks, walk.target(_GOTO_CASE) as gotos:
        for case in cases:
            entries.append(walk.continue_from(untaken, *falling))
            is_scope = [(each.kind, each.start) for each in case.children] == [("scope", case.start)]
            inside = _unscoped(case) if is_scope else case.children
            exhaustive = exhaustive or any(child.kind == "default" for child in inside)
            guard = next((index for index, child in enumerate(inside) if child.kind == "guard"), None)
            outer = walk.scope
            if is_scope:
                walk.scope = Scope(outer, is_function=False)
            if guard is not None:
                yield from walk.store(subject, inside[:guard])
                if_true, if_false = yield from walk.test([inside[guard]])
                untaken = walk.graph.block(untaken, if_false)
                untaken.tests = subject
                walk.continue_from(if_true)
            yield from walk.store(subject, inside if guard is None else inside[guard + 1 :])
            walk.scope = outer
            falling = [walk.block] if case.kind == "case.falls" else []
            if not falling:
                ends.append(walk.block)
    for (_, label), blocks in gotos.arrivals.items():
        for case, entry in zip(cases, entries, strict=True):
            if walk.text(case).partition(b":")[0].removeprefix(b"case").strip() == label:
                walk.graph.link(entry, *blocks)
    walk.continue_from(*ends, *falling, *breaks.blocks(), *([] if exhaustive and cases else [untaken]))


def _try(walk: Recorder, mark: Mark) -> Visits:
    start = walk.continue_from(walk.block)
    walk.open_tries += 1
    with walk.target() as interrupted:
        with walk.target(THROW) as thrown:
            yield from mark.others("catch", "else", "finally")
        finished = walk.block
        walk.continue_from(finished)
        yield from mark.parts("else")
        ends = [walk.block]
        # Where no statement is marked as throwing, any might.
        raised = walk.graph.block(*(thrown.blocks() or (start, finished)))
        catches_all = False
        with walk.target(("retry", b"")) as retries:
            for handler in mark.parts("catch"):
                walk.continue_from(raised)
                yield from walk.evaluate([handler])
                ends.append(walk.block)
                catches_all = catches_all or any(child.kind == "default" for child in _unscoped(handler))
        walk.graph.link(start, *retries.blocks())
        if thrown.arrivals and not catches_all:
            walk.send(THROW, raised)
    walk.open_tries -= 1

    completed = walk.graph.block(*ends)
    routes = {jump: walk.graph.block(*blocks) for jump, blocks in interrupted.arrivals.items()}
    if not mark.parts("finally"):
        for jump, origin in routes.items():
            walk.send(jump, origin)
        walk.continue_from(completed)
        return
    walk.continue_from(completed, *routes.values())
    written = yield from walk.evaluate(mark.parts("finally"))
    cleaned_up = walk.block
    for jump, origin in routes.items():
        walk.continue_from(cleaned_up).route = (origin, written)
        walk.send(jump, walk.block)
    walk.continue_from(cleaned_up).route = (completed, written)


def _may_throw(walk: Recorder, mark: Mark) -> Visits:
    first = len(walk.accesses)
    afterwards = mark.parts("afterwards")
    yield from mark.others("afterwards") if afterwards else mark.children
    inputs = range(first, len(walk.accesses))
    if mark.kind == "call":
        walk.block.events.append(walk.horizon())
    if walk.open_tries or mark.kind == "may_return":
        walk.block.tests = inputs
        _leave(walk, ("return", b"") if mark.kind == "may_return" else THROW, mark)
        walk.continue_from(walk.block)
    if afterwards:
        yield from walk.store(inputs, afterwards)


def _leave(walk: Recorder, jump: Jump, mark: Mark) -> None:
    walk.send(jump, walk.block)
    if mark.kind in ("return", "throw", "may_return") and not walk.closure_depth:
        walk.exits.append((mark, walk.block))


def _jump(walk: Recorder, mark: Mark) -> Visits:
    yield from mark.children
    label = b""
    for child in mark.children[:1]:
        if child.kind == "label":
            label = walk.text(child)
        elif child.kind == "levels":
            label = _label_at_level(walk, walk.text(child))
    if mark.kind == "goto":
        walk.graph.link(walk.labelled_block(label), walk.block)
    else:
        _leave(walk, (mark.kind, label), mark)
    walk.continue_from()


def _label_at_level(walk: Recorder, levels: bytes) -> bytes:
    labels = [target.accepts[1][1] for target in walk.targets if target.accepts[:1] == (_BREAK,)]
    return labels[-int(levels)] if levels.isdigit() and 0 < int(levels) <= len(labels) else b""


_VISITORS: dict[str, Callable[[Recorder, Mark], Visits]] = {
    "assignment": _assignment,
    "copy": _copy,
    "outer": _outer,
    "format": Recorder.format_string,
    "scope": lambda walk, mark: walk.in_scope(Scope(walk.scope, is_function=False), mark.children),
    "fallback": lambda walk, mark: walk.bind("", mark.children),
    "optional": _optional,
    "either": _either,
    "labelled": _labelled,
    "comprehension": _comprehension,
    "try": _try,
    **dict.fromkeys(BINDINGS, lambda walk, mark: walk.bind(mark.kind, mark.children)),
    **dict.fromkeys(CLOSURES, _closure),
    **dict.fromkeys(("and", "or", "not"), _logic),
    **dict.fromkeys(("branch", "branch.open"), _branch),
    **dict.fromkeys(LOOPS, _loop),
    **dict.fromkeys(SWITCHES, _switch),
    **dict.fromkeys(("call", "may_throw", "may_return"), _may_throw),
    **dict.fromkeys(JUMPS, _jump),
}

"""Walks marks in evaluation order, recording accesses and the control flow between them.

Each construct is a generator that yields the marks to visit next, so deep code needs no deep stack,
and every mark is visited once.
"""

from collections.abc import Callable, Generator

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
        if len(candidates := mark.parts("value") or mark.children) > 1:
            return None
        mark = candidates[0]
    return mark if mark.kind in CLOSURES else None


def _assignment(walk: Recorder, mark: Mark) -> Visits:
    values, targets = mark.parts("value"), mark.others("value", "otherwise")
    target_items = _items(targets) if values and len(value_items := values[0].parts("item")) > 1 else []
    if target_items and len(value_items) == len(target_items):
        each_value = []
        for item in value_items:
            each_value.append((yield from walk.evaluate([item])))
        for value, (binding, item) in zip(each_value, target_items, strict=True):
            yield from walk.store(value, [Mark(binding, item.start, item.end, [item])])
        return
    value = yield from walk.evaluate(values)
    if mark.children and mark.children[-1].kind == "otherwise":
        tested = walk.block
        tested.tests = value
        walk.continue_from(tested)
        yield mark.children[-1]
        walk.continue_from(tested)
    yield from walk.store(value, targets)


def _items(targets: list[Mark]) -> list[tuple[str, Mark]]:
    """The items of a tuple of targets, each with the binding around it."""
    if len(targets) == 1 and targets[0].kind in BINDINGS:
        return [(targets[0].kind, item) for item in targets[0].parts("item")]
    return [("item", item) for item in targets if item.kind == "item"]


def _defaulted(walk: Recorder, mark: Mark) -> Visits:
    default = yield from walk.evaluate(mark.parts("fallback"))
    yield from walk.store((*walk.value, *default), mark.others("fallback"))


def _outer(walk: Recorder, mark: Mark) -> Visits:
    walk.scope.keep_outer(walk.text(mark))
    yield from ()


def _closure(walk: Recorder, mark: Mark) -> Visits:
    first_mention = None
    # What is computed when the closure is made, and the names inside that receive it.
    early: list[tuple[range, list[Mark]]] = []
    inside = []
    # Parameters and the top of the body share one scope.
    for child in _unscoped(mark):
        if child.kind == "closure.name":
            walk.access(child, "bind")
        elif child.kind == "closure.hoisted":
            first_mention = walk.first_mention(name := walk.text(child))
            if not walk.scope.has(name):
                walk.scope.declare(name, HOISTED)
            walk.access(child, "assign")
        elif child.kind == "copy":
            value = yield from walk.evaluate([Mark("use", child.start, child.end, [])])
            early.append((value, [child]))
        elif child.kind == "assignment.early":
            early.append(((yield from walk.evaluate(child.parts("value"))), child.others("value")))
        else:
            inside.append(child)
    walk.closures.append(mark)
    scope = Scope(None if mark.kind == "closure.sealed" else walk.scope.seen_by_closures, is_function=True)
    before, first, since = walk.block, len(walk.accesses), walk.horizon().start
    entry, is_block = walk.continue_from(before), mark.kind == "closure.block"
    if first_mention is not None:
        walk.graph.link(entry, walk.graph.split_before(first_mention))
        since = min(since, first_mention)
    outer = walk.scope, walk.value, walk.binding, walk.open_tries
    walk.scope, walk.value, walk.binding, walk.open_tries = scope, NO_ACCESSES, "", walk.open_tries * is_block
    walk.closure_depth += not is_block
    with walk.target(*((_BREAK, _CONTINUE) if is_block else ())) as leaving:
        for value, receivers in early:
            yield from walk.store(value, receivers)
        yield from inside
    walk.closure_depth -= not is_block
    walk.scope, walk.value, walk.binding, walk.open_tries = outer
    own = range(first, len(walk.accesses))
    if is_block:
        walk.graph.link(entry, walk.block, *leaving.arrivals.get(_CONTINUE, ()))
    elif mark.kind == "closure.copying":
        own = NO_ACCESSES
    else:
        entry.deferred = None if mark.kind == "closure.borrowing" else (since, own)
        walk.graph.deferred_scopes.add(scope)
    after = walk.graph.block(walk.block, *leaving.blocks())
    after.route = (before, own)
    walk.continue_from(before, after)


def _class(walk: Recorder, mark: Mark) -> Visits:
    scope = Scope(walk.scope.seen_by_closures, is_function=True)
    scope.seen_by_closures = walk.scope.seen_by_closures
    walk.closures.append(mark)
    yield from walk.in_scope(scope, mark.children)
    for name in mark.parts("closure.name"):
        walk.access(name, "bind")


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
    ends, arms, otherwise = [], [mark], []
    for arm in arms:
        conditions, taken, setup = [], [], []
        for child in arm.children:
            if child.kind in _CONDITIONS:
                conditions.append(child)
            elif child.kind in ("else", "else.outside"):
                otherwise.append(child)
            elif child.kind == "elif":
                arms.append(child)
            elif child.kind == "then" or mark.kind == "branch.open":
                taken.append(child)
            else:
                setup.append(child)
        yield from setup
        if_true, if_false = yield from walk.test(conditions)
        walk.continue_from(if_true)
        yield from taken
        ends.append(walk.block)
        walk.continue_from(if_false)
    if otherwise and otherwise[0].kind == "else.outside":
        yield from walk.in_scope(walk.scope.parent or walk.scope, otherwise)
    else:
        yield from otherwise
    walk.continue_from(*ends, walk.block)


def _label_of(walk: Recorder, mark: Mark) -> bytes:
    """Rust's label stands inside the loop or block that it names."""
    while not (labels := mark.parts("label")) and mark.kind in ("labelled", "scope") and mark.children:
        mark = mark.children[0]
    return walk.text(labels[0]) if labels else b""


def _labelled(walk: Recorder, mark: Mark) -> Visits:
    walk.label = label = _label_of(walk, mark)
    walk.label_offsets[label] = mark.start
    walk.graph.link(walk.labelled_block(label), walk.block)
    walk.continue_from(walk.labelled_block(label))
    with walk.target(("break", label)) as breaks:
        yield from mark.children
    # Rust may use the label again, and has no goto.
    if mark.children and mark.children[0].kind != "label":
        walk.labelled_blocks.pop((walk.scope.function, label), None)
    walk.continue_from(walk.block, *breaks.blocks())


def _loop(walk: Recorder, mark: Mark) -> Visits:
    label, walk.label = walk.label, b""
    conditions = mark.parts(*_CONDITIONS)
    header = mark.others(*_CONDITIONS, "value", "setup", "body", "step", "else")
    is_each = mark.kind == "loop.each"
    yield from mark.parts("setup")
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
    children: list[Mark] = []
    for child in mark.children:
        children += child.children if child.kind == "scope" else (child,)
    return children


def _switch(walk: Recorder, mark: Mark) -> Visits:
    children = _unscoped(mark)
    cases = [child for child in children if child.kind in _CASES]
    first_case = cases[0].start if cases else mark.end
    setup = [child for child in children if child.start < first_case and child.kind not in ("value", "afterwards")]
    outer_dispatch = walk.dispatch
    # Java's `yield` leaves the switch that gives a value, not a statement inside it.
    leaves_by = [_BREAK, ("break", _level(mark))] if mark.kind == "switch" else [("leave_switch", b"")]
    with walk.target(*leaves_by) as breaks, walk.target(_GOTO_CASE) as gotos:
        walk.dispatch = walk.block
        yield from setup
        subject = yield from walk.evaluate(mark.parts("value"))
        yield from walk.store(subject, mark.parts("afterwards"))
        walk.dispatch = untaken = walk.continue_from(walk.block)
        untaken.tests = subject
        ends: list[Block] = []
        entries: dict[Mark, Block] = {}
        defaults: list[Block] = []
        walk.continue_from()
        for child in children:
            if child.kind in _CASES:
                untaken, entries[child], is_default = yield from _case(walk, child, subject, untaken)
                defaults += [entries[child]] * is_default
                if child.kind == "case":
                    ends.append(walk.block)
                    walk.continue_from()
            elif child.start >= first_case:
                yield child
    walk.dispatch = outer_dispatch
    for entry in defaults:
        if untaken not in entry.predecessors:
            walk.graph.link(entry, untaken)
    for (_, label), blocks in gotos.arrivals.items():
        for case, entry in entries.items():
            if walk.text(case).partition(b":")[0].removeprefix(b"case").strip() == label:
                walk.graph.link(entry, *blocks)
    is_exhaustive = cases and (
        defaults or mark.kind == "exhaustive" or any(each.kind == "default" for each in children)
    )
    walk.continue_from(*ends, walk.block, *breaks.blocks(), *([] if is_exhaustive else [untaken]))


def _case(
    walk: Recorder, case: Mark, subject: range, untaken: Block
) -> Generator[Mark, None, tuple[Block, Block, bool]]:
    """Returns where the search for a case goes on, where this case's body starts, and whether it is the default."""
    falling, outer, inside = walk.block, walk.scope, case.children
    if [(each.kind, each.start) for each in inside] == [("scope", case.start)]:
        walk.scope, inside = Scope(outer, is_function=False), inside[0].children
    taken = untaken
    if guards := [each for each in inside if each.kind == "guard"]:
        walk.continue_from(untaken)
        yield from walk.store(subject, inside[: inside.index(guards[0])])
        taken, failed = yield from walk.test(guards)
        walk.block.tests = (*walk.block.tests, *subject)
        # A pattern can fail before its guard is reached; a plain test is always made.
        untaken = walk.graph.block(failed, *([untaken] if inside[0] is not guards[0] else []))
        untaken.tests = subject
        inside = inside[inside.index(guards[-1]) + 1 :]
    entry = walk.continue_from(taken, falling)
    yield from walk.store(subject, inside)
    walk.scope = outer
    return untaken, entry, any(each.kind == "default" for each in inside)


def _buried_case(walk: Recorder, mark: Mark) -> Visits:
    """C lets a case stand inside another statement, or between preprocessor lines."""
    walk.continue_from(walk.block, walk.dispatch)
    yield from mark.children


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
    for kind, label in list(routes):
        if kind == "goto" and mark.start <= walk.label_offsets.get(label, -1) < mark.end:
            walk.graph.link(walk.labelled_block(label), routes.pop((kind, label)))
    if not mark.parts("finally"):
        for jump, origin in routes.items():
            walk.send(jump, origin)
        walk.continue_from(completed)
        return
    walk.continue_from(completed, *routes.values())
    exits = len(walk.exits)
    written = yield from walk.evaluate(mark.parts("finally"))
    walk.finally_exits |= len(walk.exits) > exits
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
    _leave(walk, (mark.kind, label), mark)
    walk.continue_from()


def _label_at_level(walk: Recorder, levels: bytes) -> bytes:
    labels = [target.accepts[1][1] for target in walk.targets if target.accepts[:1] == (_BREAK,)]
    return labels[-int(levels)] if levels.isdigit() and 0 < int(levels) <= len(labels) else b""


_VISITORS: dict[str, Callable[[Recorder, Mark], Visits]] = {
    "assignment": _assignment,
    "assignment.early": _assignment,
    "defaulted": _defaulted,
    "outer": _outer,
    "format": Recorder.format_string,
    "scope": lambda walk, mark: walk.in_scope(Scope(walk.scope, is_function=False), mark.children),
    "fallback": lambda walk, mark: walk.bind("", mark.children),
    "optional": _optional,
    "class": _class,
    "case.falls": _buried_case,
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

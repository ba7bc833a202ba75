"""Runs seeded random programs, and checks that every definition seen to reach a use is in our answer."""

import contextlib
import random
import warnings

import pytest

from sapflow.syntax.flow import data_flow
from support import parse, unmark

SIMPLE = [
    "{def} = value({id})",
    "{def} = value({id})",
    "{def} += value({id})",
    "{def}, _ = value({id}), 0",
    "use({use})",
    "use({use})",
    "use({use}) if maybe() else ({def} := value({id}))",
    "maybe() and ({def} := value({id}))",
    "[use({use}) for {def} in values({id}) if maybe()]",
    "[({def} := value({id})) for _ in values(0)]",
    "later.append(lambda: use({use}))",
    "call_later()",
    "risky()",
    "if maybe(): raise Failure",
    "if maybe(): return",
]
IN_LOOP = ["if maybe(): break", "if maybe(): continue", "break"]
COMPOUND = [
    ["if maybe():"],
    ["if maybe():", "elif ({def} := value({id})) and maybe():", "else:"],
    ["if not (maybe() or ({def} := value({id}))):", "else:"],
    ["while maybe():"],
    ["while maybe():", "else:"],
    ["for {def} in values({id}):"],
    ["for {def} in values({id}):", "else:"],
    ["try:", "except Failure:"],
    ["try:", "finally:"],
    ["try:", "except NameError:", "except:", "else:", "finally:"],
    ["with context({id}) as {def}:"],
    ["with contextlib.suppress(Failure):"],
    ["match values({id}):\n case [{def}] if maybe():", " case []:"],
    ["def inner():\n    nonlocal a, b"],
]


class Program:
    """Definition n stores a value that knows n, and use n reports what it is given."""

    def __init__(self, order):
        self.order, self.definitions, self.uses = order, 0, 0
        self.lines = ["def main():", *(f"    {self.fill('{def} = value({id})', name)}" for name in "ab")]
        self.block(1, in_loop=False)

    def fill(self, template, name=None):
        self.definitions += "{def}" in template
        self.uses += "{use}" in template
        written, read = name or self.order.choice("abc"), self.order.choice("abc")
        if "[use(" in template:
            read = written
        return template.format_map({"def": f"‹d›{written}", "id": self.definitions, "use": f"{self.uses}, ‹u›{read}"})

    def block(self, depth, in_loop):
        indent = "    " * depth
        for _ in range(self.order.randint(2, 4)):
            if depth > 3 or self.order.random() < 0.65:
                self.lines.append(indent + self.fill(self.order.choice(SIMPLE + IN_LOOP * in_loop)))
                continue
            clauses = self.order.choice(COMPOUND)
            is_function = clauses[0].startswith("def")
            for clause in clauses:
                self.lines += [indent + line for line in self.fill(clause).split("\n")]
                self.block(depth + 1, clause.startswith(("while", "for")) or (in_loop and not is_function))
            if is_function:
                self.lines.append(f"{indent}later.append(inner)")


class Value:
    def __init__(self, definition):
        self.definition = definition

    def __add__(self, other):
        return other


def observe(code, order):
    seen, later, calls = set(), [], iter(range(300))

    class Failure(Exception):
        pass

    def risky():
        if order.random() < 0.3:
            raise Failure

    def call_later():
        if later and next(calls, None) is not None:
            later.pop(order.randrange(len(later)))()

    names = {
        "contextlib": contextlib,
        "Failure": Failure,
        "later": later,
        "call_later": call_later,
        "risky": risky,
        "maybe": lambda: order.random() < 0.5 and next(calls, None) is not None,
        "value": Value,
        "values": lambda definition: [Value(definition)] * order.randrange(3),
        "context": lambda definition: contextlib.nullcontext(Value(definition)),
        "use": lambda number, value: seen.add((number, value.definition)),
    }
    exec(code, names)
    for action in (names["main"], call_later, call_later):
        with contextlib.suppress(Failure, NameError):
            action()
    return seen


@pytest.mark.parametrize("batch", range(4))
def test_every_observed_definition_is_reported(batch):
    observed = 0
    for seed in range(batch * 150, (batch + 1) * 150):
        order = random.Random(seed)
        data, marks = unmark("\n".join(Program(order).lines) + "\n")
        flow = data_flow(parse("a.py", data).functions[0])
        reaching = {each.start: {flow[index].start for index in each.definitions} for each in flow}
        with warnings.catch_warnings(action="ignore"):
            code = compile(data, "program", "exec")
        for use, definition in set().union(*(observe(code, order) for _ in range(30))):
            observed += 1
            assert marks["d"][definition - 1] in reaching[marks["u"][use - 1]], (seed, use, definition, data.decode())
    assert observed > 300

import random

import pytest

from sapflow.features.facts import facts_of
from sapflow.syntax.flow import analyse, data_flow
from support import CASES, cases, parse, unmark

REACHING = {
    f"{path.stem}/{name}": code for path in sorted(CASES.glob("reaching/*.txt")) for name, code in cases(path).items()
}


def occurrence_at(name, code):
    data, marks = unmark(code)
    function = parse(name, data).outermost_at(marks["u"][0])
    flow, origin = data_flow(function), function.span.start
    starts = [each.start + origin for each in flow]
    return flow[starts.index(marks["u"][0])], starts, marks, function


@pytest.mark.parametrize("name", REACHING)
def test_reaching_definitions(name):
    use, starts, marks, function = occurrence_at(name, REACHING[name])
    assert sorted(starts[each] for each in use.definitions) == marks["d"]

    def edges(flow):
        return {(each.start, flow[definition].start) for each in flow for definition in each.definitions}

    assert edges(analyse(function)[0]) == edges(data_flow(function)), "the shortcuts changed the answer"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "def f(a, b):\n    ‹u›x, y = ‹s›a + 1, b\n"),
        ("a.py", "def f(a, b):\n    for ‹u›x in ‹s›a[‹s›b]: pass\n"),
        ("a.py", "def f(a):\n    with ‹s›a.open(mode=1) as ‹u›x: pass\n"),
        ("a.java", "class A { void f(int a, int b) { int ‹u›x = g(‹s›a).size + ‹s›b, y = a; } }"),
        ("a.cs", "class A { void F(string s) { int.TryParse(‹s›s, out var ‹u›n); } }"),
        ("a.cs", "class A { void F(int a, int b) { (a, ‹u›b) = (b, ‹s›a); } }"),
        ("a.js", "function f(a, b) { [‹u›a, b] = [‹s›b, a]; }"),
        ("a.go", "package p\nfunc f(a, b int) { x, ‹u›y := a, ‹s›b }"),
        ("a.rb", "def f(a, b)\n  x, ‹u›y = a, ‹s›b\nend\n"),
        ("a.php", "<?php function f($a) { foreach (‹s›$a as $k => ‹u›$v) {} }"),
        ("a.rs", "fn f(a: u8, b: u8) { let (x, ‹u›y) = (a, ‹s›b); }"),
        ("a.rs", "fn f(a: O) { match ‹s›a { Some(‹u›n) => 1, None => 0 }; }"),
        ("a.c", "void f(int a) { int *‹u›p = &‹s›a; }"),
    ],
)
def test_computed_from(name, code):
    target, starts, marks, _ = occurrence_at(name, code)
    assert sorted(starts[each] for each in target.computed_from) == marks["s"]


def nested(header, depth, footer=""):
    return "class A { int f(int n) { int x = 0;" + header * depth + "x += n;" + footer * depth + "return x; } }"


@pytest.mark.parametrize(
    ("header", "footer"), [("while (g(x)) {", "}"), ("try { g(); } finally {", "}"), ("if (x > 0 && g()) {", "}")]
)
def test_the_graph_grows_linearly_with_nesting(header, footer):
    def blocks(depth):
        return len(analyse(parse("a.java", nested(header, depth, footer)).functions[0])[1].graph.blocks)

    assert blocks(40) <= 11 * blocks(4)


@pytest.mark.parametrize(
    "code",
    [nested("if (x > 0) {", 1_500, "}"), "class A { boolean f(boolean x) { return " + "x && " * 3_000 + "x; } }"],
)
def test_deep_code_needs_no_recursion(code):
    function = parse("a.java", code).functions[0]
    assert data_flow(function)[-1].definitions
    assert facts_of(function).result_depends_on


def test_cut_and_mutated_sources_raise_nothing():
    order, analysed = random.Random(0), 0
    for name, code in REACHING.items():
        data = unmark(code)[0]
        for _ in range(6):
            start, end = sorted(order.sample(range(len(data)), 2))
            broken = order.choice([data[:end], data[:start] + data[end:], data[:end] + data[start:]])
            source = parse(name, broken.decode(errors="ignore"))
            for function in (*source.functions, source.whole_file):
                analysed += bool(data_flow(function))
                facts_of(function)
    assert analysed > len(REACHING)

"""What running a translation to C# cannot show: its conventions and its gaps."""

import pytest

from compilers.porting import translated
from sapflow.features.translate.engine import Engine
from sapflow.features.translate.rules.context import File
from sapflow.languages import languages
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text


def members(code):
    return translated("java", f"import java.util.*;\nclass Sample {{\n{code}\n}}\n")


def together(*codes):
    files = [File(f"F{index}", Source(languages()["java"], Text.of(each))) for index, each in enumerate(codes)]
    engine = Engine(languages()["csharp"], files)
    return [engine.alone(each).text for each in files]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("static final int MAX_SIZE = 1 << 4;", "const int MaxSize = 1 << 4;"),
        ("private int size; public int getSize() { return size; }", "public int Size { get; private set; }"),
        (
            "private int n; public int getN() { return n; } public void setN(int n) { this.n = n; }",
            "public int N { get; set; }",
        ),
        ("int n; int getDouble() { return n * 2; }", "int GetDouble()"),
        ("static int n; static int getCount() { return n; }", "static int GetCount()"),
        ("interface Shape { double area(); double girth(); }", "interface IShape"),
        ("@FunctionalInterface interface Rule { boolean holds(int n); }", "delegate bool Rule(int n);"),
        ("enum Color { RED, DARK_BLUE }", "enum Color"),
        ("record Point(int x, int y) {}", "sealed record Point(int X, int Y)"),
        (
            "Optional<Integer> f(Map<String, List<Long>> m) { return null; }",
            "int? F(IDictionary<string, IList<long>> m)",
        ),
        ("List<Integer> f() { return new ArrayList<>(List.of(1, 2)); }", "return new List<int> { 1, 2 };"),
        ("int f() { Map<Integer, Integer> m = new HashMap<>(); return m.size(); }", "new Dictionary<int, int>()"),
        ('int f(Map<String, Integer> m) { return m.get("a") + 1; }', 'return m["a"] + 1;'),
        ("void f(Queue<Long> q, List<Long> all) { while (!q.isEmpty()) all.add(q.poll()); }", "IList<long> all"),
        ("void f(Queue<Long> q, List<Long> all) { all.add(q.poll()); }", "IList<long?> all"),
        ("void f(int params) {}", "void F(int @params)"),
    ],
)
def test_conventions(code, expected):
    translation = members(code)
    assert not translation.gaps
    assert expected in translation.text


def test_only_overridden_methods_are_virtual():
    base, derived = together(
        "class Base { void run() {} void stop() {} }", "class Derived extends Base { public void run() {} }"
    )
    assert "internal virtual void Run()" in base
    assert "internal void Stop()" in base
    assert "internal override void Run()" in derived


def test_a_property_is_used_as_one_in_other_files():
    _, user = together(
        "package shop.model; public class Item { private int cost; public int getCost() { return cost; } }",
        "package shop; import shop.model.Item; class Till { int total(Item item) { return item.getCost(); } }",
    )
    assert "using Shop.Model;" in user
    assert "return item.Cost;" in user


def test_files_agree_on_room_for_null():
    holder, _ = together(
        "import java.util.*; class Holder { List<Long> all; }",
        "import java.util.*; class User { void f(Holder h, Queue<Long> q) { h.all.add(q.poll()); } }",
    )
    assert "IList<long?>" in holder


def test_code_that_was_not_read_goes_by_convention():
    translation = translated("java", "import com.acme.Log; class A { void f(Log log) { log.writeAll(1); } }")
    assert not translation.gaps
    assert "using Com.Acme;" in translation.text
    assert "log.WriteAll(1);" in translation.text


def test_helpers_come_only_when_needed():
    assert "Helpers" not in members("int f(int[] a) { return Math.max(a[0], a.length); }").text


def test_the_comments_of_accessors_stay():
    text = members("private int n; // how many\n/** The count. */\npublic int getN() { return n; }").text
    assert text.count("how many") == text.count("The count.") == 1


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("void f() { Timer timer = new Timer(); }", "Timer"),
        ("void f(String s) { s.describeConstable(); }", "describeConstable"),
        ("int f() { try { return 1; } finally { return 2; } }", "finally"),
        ("void f() { Optional.of(Optional.empty()); }", "inside an Optional"),
        ("class Box<T> {} void f(List<Box<?>> all, Box<String> box) { all.add(box); }", "wildcards"),
        ("class Box<T> {} List<? extends Box<?>> f(List<Box<String>> all) { return all; }", "wildcards"),
        ("class Box<T> {} Box<?> f(Box<String> box) { return box; }", "wildcards"),
        ("Sample(String name) {} Sample(java.nio.file.Path path) {}", "same parameter types"),
        ("boolean f(Object value) { return value instanceof Comparable; }", "Comparable"),
        ("void f(Object... all) {} void g(Integer[] numbers) { f(numbers); }", "array of boxes"),
        ("native void f();", "native"),
        ("<T> Sample(T value) {}", "generic constructors"),
        ("class Own extends ArrayList<String> { public boolean add(String s) { return false; } }", "overridden"),
    ],
)
def test_gaps(code, reason):
    (gap,) = members(code).gaps
    assert reason in gap.reason


def test_a_variable_keeps_its_type_after_a_gap():
    translation = members("int f() { String id = new Date().toString(); return id.length(); }")
    assert len(translation.gaps) == 1
    assert "return id.Length;" in translation.text


def test_a_supertype_may_name_a_member_of_its_subtype():
    base, plan = together(
        "class Base<T> { T held; }",
        "class Plan extends Base<Plan.Step> { static class Step { int size; } int size() { return held.size; } }",
    )
    assert "class Plan : Base<Plan.Step>" in plan and "GAP" not in base + plan

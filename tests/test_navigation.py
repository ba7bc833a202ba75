import pytest

from sapflow.features.calls import site_at
from sapflow.features.flow import MAX_STEPS, chain
from support import scanned, split_files, unmark


def trace(folder, fixture, direction):
    workspace = scanned(folder, fixture)
    name, code = next((name, code) for name, code in split_files(fixture).items() if "‹u›" in code)
    offset, path = unmark(code)[1]["u"][0], str(folder / name)
    site = site_at(path, workspace.source(path), offset)
    return chain(site, site.occurrence_at(offset), direction, lambda: workspace)


def test_sources_follow_assignments_and_say_why_they_stop(tmp_path):
    steps = trace(tmp_path, "=== a.py\ndef f(a):\n    k = 2\n    x = len(a) * k + LIMIT\n    return ‹u›x\n", "sources")
    assert [(step.role, step.name, step.parent, step.stop) for step in steps] == [
        ("use", "x", None, None),
        ("definition", "x", 0, None),
        ("use", "a", 1, None),
        ("parameter", "a", 2, "no call resolves to f without ambiguity"),
        ("use", "k", 1, None),
        ("definition", "k", 4, "computed from no variable"),
        ("use", "LIMIT", 1, "set outside this function"),
    ]


def test_uses_go_through_assignments_and_into_calls(tmp_path):
    fixture = "=== a.py\ndef g(p, q):\n    return q\ndef f(‹u›a):\n    b = a + 1\n    print(b)\n    g(0, b)\n"
    steps = trace(tmp_path, fixture, "uses")
    assert [(step.name, step.stop) for step in steps] == [
        ("a", None),
        ("a", None),
        ("b", None),
        ("b", "passed to print, which does not resolve to one function"),
        ("b", None),
        ("q", None),
        ("q", "returned"),
    ]


@pytest.mark.parametrize(
    ("fixture", "arguments"),
    [
        (
            "=== lib.py\ndef f(a, b): return ‹u›b\n"
            "=== m.py\nfrom lib import f\ndef g(): f(1, 2); f(b=3, a=4)\nf(5, 6)\n",
            "2 3 6",
        ),
        ("=== lib.py\ndef f(a): return ‹u›a\n=== m.py\nimport lib\ndef g(): lib.f(1); other.f(2)\n", "1"),
        ("=== lib.py\ndef join(a): return ‹u›a\n=== m.py\nfrom os.path import join\ndef g(): join(1)\n", ""),
        (
            "=== a.py\nclass A:\n  def f(self, a): return ‹u›a\n"
            "  def g(self, o): self.f(1); A.f(self, 2); o.f(3); f(4)\n",
            "1 2",
        ),
        ("=== a.py\ndef f(a, *rest): return ‹u›rest\ndef g(xs): f(1, 2, 3); f(*xs, 4)\n", "2 3"),
        ("=== a.py\ndef f(a): return ‹u›a\ndef g(f): f(1)\n", ""),
        (
            "=== A.java\nclass A { static int f(int a) { return ‹u›a; } void g() { f(1); } }\n"
            "=== B.java\nclass B { void h() { A.f(2); f(3); } }\n",
            "1 2",
        ),
        ("=== A.java\nclass A { int f(int a) { return ‹u›a; } int f(String s) { return f(1); } }\n", ""),
        (
            "=== A.java\nclass A { A(int a) { n = ‹u›a; } }\n=== B.java\nclass B { Object h() { return new A(7); } }\n",
            "7",
        ),
        ("=== A.cs\nclass A { int F(int a, int b) => ‹u›b; void G() { F(1, 2); this.F(b: 3, a: 4); } }\n", "2 b: 3"),
        ("=== A.java\nclass A { int f(int a) { return f(a, 7); } int f(int a, int b) { return ‹u›b; } }\n", "7"),
        ("=== A.cs\nclass A { int F(int a) => ‹u›a; int F(long a, int b = 0) => F(1); }\n", ""),
        ("=== util.py\ndef load(a): return ‹u›a\n=== m.py\nfrom json import load\ndef g(util): load(1)\n", ""),
        ("=== m.js\nexport function f(a) { return ‹u›a }\n=== n.js\nimport { f } from './m.js'; f(1)\n", "1"),
        ("=== m.js\nexport function f(a) { return ‹u›a }\n=== n.js\nimport { f } from 'url'; let m = f(1)\n", ""),
        ("=== A.java\nclass A extends B { int f(int a) { return ‹u›a; } int g() { return f(1, 2); } }\n", ""),
        ("=== A.java\nclass A { int f(int a) { return ‹u›a; } B b() { new B() { void k() { this.f(1); } }; } }\n", ""),
        ("=== a.rs\nimpl S { fn f(&self, a: u8) -> u8 { ‹u›a } fn g(&self) { Self::f(self, 1); } }\n", "1"),
        ("=== a.ts\nconst f = (a: number, b: number) => ‹u›b;\nfunction g() { f(1, 2); }\n", "2"),
        (
            "=== a.go\npackage p\nfunc f(a, b int, c int) int { return ‹u›c }\n"
            "=== b.go\npackage p\nfunc g() { f(1, 2, 3) }\n",
            "3",
        ),
        ("=== a.go\npackage p\nfunc (s *S) f(a int) int { return ‹u›a }\nfunc (t *S) g() { t.f(1) }\n", "1"),
        ("=== a.rb\nclass A\n  def f(a, b: 0)\n    ‹u›a\n  end\n  def g\n    f(1, b: 2)\n  end\nend\n", "1"),
        ("=== a.php\n<?php class A { function f($a) { return ‹u›$a; } function g() { $this->f(1); } }\n", "1"),
        ("=== a.rs\nimpl S { fn f(&self, a: u8) -> u8 { ‹u›a } fn g(&self) { self.f(1); } }\n", "1"),
        ("=== a.c\nint f(int a, int b) { return ‹u›b; }\n=== b.c\nvoid g(void) { f(1, 2); }\n", "2"),
        ("=== a.cpp\nint A::f(int a) { return ‹u›a; }\nvoid A::g() { f(1); this->f(2); }\n", "1 2"),
    ],
)
def test_a_parameter_leads_to_the_arguments_of_unambiguous_calls(tmp_path, fixture, arguments):
    steps = trace(tmp_path, fixture, "sources")
    assert " ".join(step.name.removeprefix("b=") for step in steps if step.role == "argument") == arguments


def test_recursion_and_long_chains_end(tmp_path):
    steps = trace(tmp_path, "=== a.py\ndef f(n):\n    return f(‹u›n - 1)\n", "sources")
    assert steps[-1].stop == "goes on at a step shown elsewhere"
    steps = trace(tmp_path, "=== b.py\ndef g(x):\n" + "    x = x + 1\n" * 300 + "    return ‹u›x\n", "sources")
    assert (len(steps), steps[-1].stop) == (MAX_STEPS, f"the chain is cut at {MAX_STEPS} steps")

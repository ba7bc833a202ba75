import pytest

from sapflow.features.facts import facts_of
from support import parse


def facts(name, code):
    return facts_of(parse(name, code).functions[0])


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.py", "def f(a, b, c):\n    x = a + 1\n    y = c\n    return x * b\n", "a b"),
        ("a.py", "def f(a, flag):\n    if flag:\n        return 1\n    return 2\n", "flag"),
        ("a.py", "def f(a, n):\n    x = 0\n    for _ in range(n):\n        x += 1\n    return x\n", "n"),
        ("a.py", "def f(a, b):\n    x = a\n    x = b\n    return x\n", "b"),
        ("a.py", "def f(a, b):\n    print(b)\n    return a + 1\n", "a"),
        ("a.py", "def f(a, b):\n    if b:\n        y = 1\n    return a\n", "a"),
        ("a.py", "def f(a, b):\n    while a:\n        if b:\n            break\n        a -= 1\n    return a\n", "a b"),
        ("a.py", "def f(k, v, w):\n    out = {}\n    out[k] = v\n    return out\n", "k v"),
        ("a.py", "def f(a):\n    return 3\n", ""),
        ("a.py", "class A:\n  def f(self, a, b):\n    return self.n + a\n", "a"),
        ("a.py", "def f(xs, k, z):\n    return [x * k for x in xs]\n", "xs k"),
        ("a.py", "def f(a, b):\n    def g():\n        return b\n    return g()\n", "b"),
        ("a.py", "def f(a, b):\n    try:\n        g(a)\n    except E:\n        return 0\n    return 1\n", "a"),
        # A call might carry `b` into the result, or might not.
        ("a.py", "def f(a, b):\n    out = [a]\n    out.append(b)\n    return out\n", None),
        ("a.py", "def f(a, b):\n    out = [a]\n    same = out\n    same[0] = b\n    return out\n", None),
        ("a.py", "def f(a, b):\n    configure(b)\n    return compute(a)\n", None),
        ("a.py", "class A:\n  def f(self, a):\n    self.n = a\n    return self.n\n", None),
        ("a.py", "def f(a):\n    yield a\n    return 1\n", None),
        ("a.py", "def f(a):\n    print(a)\n", None),
        ("a.java", "class A { int f(int k, int z) { switch (k) { case 1: return 5; default: return 6; } } }", "k"),
        ("a.java", "class A { int f(int a) { this.n = a; return this.n; } }", None),
        ("a.java", "class A { int f(int a) { n = a; return n; } }", "a"),
        ("a.cs", "class A { int F(int a, int b) => a > 0 ? 1 : 2; }", "a"),
        ("a.cs", "class A { int F(string s, int z) { int.TryParse(s, out var n); return n; } }", "s"),
        ("a.ts", "const f = ({ a, b }: T, c: number) => a + c;", "a c"),
        ("a.js", "function f(xs, z) { let n = 0; xs.forEach(x => { n += x; }); return n; }", None),
        ("a.go", "package p\nfunc f(a, b int) int { if a > 0 { return 1 }; return 0 }", "a"),
        ("a.js", "function f(a, z) { switch (a) { case 1: return 1 } return 2 }", "a"),
        ("a.go", "package p\nfunc f(a, z int) int { switch a { case 1: return 1 }; return 0 }", "a"),
        ("a.php", "<?php function f($a, $z) { switch ($a) { case 1: return 1; } return 0; }", "$a"),
        ("a.rb", "def f(a, z)\n  case a\n  when 1 then return 1\n  end\n  2\nend\n", "a"),
        ("a.cpp", "int f(int n, int z) { std::vector<int> v(n); return v.size(); }", "n"),
        ("a.js", "function f(o, d, z) { const { x = d } = o; return x }", "o d"),
        ("a.js", "function f(a) { try { a.x.y } catch (e) { return 1 } return 0 }", None),
        ("a.cs", "class A { B F(B a, B b) => a ?? throw new E(nameof(b)); }", "a"),
        ("a.cs", "class A { int F(int b) { int x = 0; ref int r = ref x; r = b; return x; } }", None),
        ("a.rb", "def f(a)\n  out = []\n  out << a\n  out\nend\n", None),
        ("a.py", "def f(b):\n    x = []\n    y = x\n    y += b\n    return x\n", None),
        ("a.py", "def f(a, b):\n    try:\n        return a\n    finally:\n        return b\n", None),
        ("a.php", "<?php function f($a, $b) { return function () use ($b) { return $a; }; }", "$b"),
        ("a.java", "class A { int f(Object o) { if (o instanceof String s) { } return s; } }", ""),
        ("a.go", "package p\nfunc f(a int) (n int) { n = a; return }", None),
        ("a.rb", "def f(a, b, c)\n  x = c\n  if a\n    b\n  else\n    0\n  end\nend\n", "a b"),
        ("a.php", "<?php function f($a, $b) { $x = $a . '!'; return $x; }", "$a"),
        ("a.rs", "fn f(a: u8, b: u8, c: u8) -> u8 { let _y = c; if a > 0 { b } else { 0 } }", "a b"),
        ("a.c", "int f(int a, int b) { int x = 0; int *p = &x; *p = b; return x + a; }", None),
        ("a.cpp", "int f(int a, int b) { int x = a; int &r = x; r = b; return x; }", None),
    ],
)
def test_result_dependencies(name, code, expected):
    assert facts(name, code).result_depends_on == (None if expected is None else tuple(expected.split()))


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.py", "class A:\n  def f(self, d, k):\n    self.n += 1\n    d[k] = 1\n    k = 2\n", "self.n d[…]"),
        ("a.py", "def f(d):\n    d = dict(d)\n    d[1] = 2\n", ""),
        ("a.py", "def f():\n    global n\n    n = 1\n    own = []\n    own[0] = 1\n", "n"),
        ("a.py", "def f(o):\n    def later():\n        o.x = 1\n    return later\n", ""),
        (
            "a.java",
            "class A { void f(int[] a, int n) { a[0] = 1; n++; count++; this.total = n; } }",
            "a[…] count this.total",
        ),
        ("a.cs", "class A { void F(ref int a, out int b, int c) { a++; b = 1; c = 2; } }", "a b"),
        ("a.ts", "function f(b, ...r) { b!.y = 2; r[0] = 1; }", "b.y"),
        ("a.cpp", "void f(int a) { int x(a); x = 2; }", ""),
        ("a.js", "function f(o) { o.a.b = 1; delete o.c; }", "o.a.b o.c"),
        ("a.go", "package p\nfunc (s *S) f(v T, m map[int]int) { s.n = 1; v.n = 1; m[0] = 1 }", "s.n m[…]"),
        ("a.go", "package p\nfunc f() { _, x := g(); _, x = g(); _ = x }", ""),
        ("a.cs", "class A { void F() { _ = G(out _); } }", ""),
        ("a.go", "package p\nfunc (s S) f() { s.n = 1 }", ""),
        ("a.rb", "def f(h)\n  @n = 1\n  h[:a] = 2\nend\n", "@n h[…]"),
        (
            "a.php",
            "<?php class A { function f($a, &$b, $o) { $a[] = 1; $b[] = 1; $o->x = 1; $this->n++; } }",
            "$b[…] $o->x $this->n",
        ),
        ("a.rs", "impl S { fn f(&mut self, a: &mut T, mut b: T) { self.n += 1; a.x = 1; b.x = 1; } }", "self.n a.x"),
        ("a.rs", "impl S { fn f(mut self) -> S { self.n = 1; self } }", ""),
        ("a.c", "void f(struct S *p, struct S v, int *out) { p->n = 1; v.n = 1; *out = 2; }", "p->n *out"),
        ("a.cpp", "void A::f(int &r, int v) { r = 1; v = 1; size_ = 0; }", "r size_"),
    ],
)
def test_changes(name, code, expected):
    assert facts(name, code).changes == tuple(expected.split())


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.py", "def f(e):\n    if e: raise e\n    raise errors.Bad('x') from e\n", "errors.Bad"),
        ("a.py", "def f():\n    try:\n        raise A\n    except A:\n        raise B()\n", "B"),
        ("a.java", "class A { void f() { run(() -> { throw new X(); }); throw new Y(); } }", "Y"),
        ("a.py", "def f():\n    E = pick()\n    raise E\n    raise Dead\n", ""),
        ("a.cs", "class A { int F(int? a) => a ?? throw new Missing(); }", "Missing"),
        ("a.ts", "function f() { throw new RangeError('x'); }", "RangeError"),
        ("a.go", 'package p\nfunc f() { panic("x") }', "panic"),
        ("a.rb", "def f\n  raise ArgumentError, 'x'\nend\n", "ArgumentError"),
        ("a.php", "<?php function f() { throw new \\App\\Oops(); }", "\\App\\Oops"),
        ("a.rs", 'fn f() { panic!("x") }', "panic"),
        ("a.cpp", 'void f() { throw std::runtime_error("x"); }', "std::runtime_error"),
    ],
)
def test_throws(name, code, expected):
    assert facts(name, code).throws == tuple(expected.split())

import pytest
from support import parse

from sapflow.errors import SourceError
from sapflow.languages import languages
from sapflow.syntax.docs import first_sentence


@pytest.mark.parametrize("language", languages().values(), ids=lambda language: language.name)
def test_every_query_compiles(language):
    assert all(each.pattern_count for each in (language.outline_query, language.flow_query, language.effects_query))


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.py", 'class A:\n  @property\n  def p(self):\n    """Gives ``p``. More."""\n  def g(s):\n    def h(): pass\nf = lambda: 1\n', {"A.p": "Gives p.", "A.g": "", "A.g.h": "", "f": ""}),
        ("a.py", 'def f():\n    # note\n    """Does it\n    well.\n\n    Args:\n    """\n', {"f": "Does it well."}),
        ("a.java", "class A {\n/** Makes {@link B#c the thing}.\n * @param x y */\n@X A() {}\n// not a doc\nvoid f() {}\n/** {@inheritDoc} */ abstract int g(); }", {"A.A": "Makes the thing.", "A.f": "", "A.g": ""}),
        ("a.java", "/** The class. */\nclass A { void f() {} }", {"A.f": ""}),
        ("a.cs", 'class A {\n/// <summary>\n/// Gets a <see cref="T:B"/> &amp; more.\n/// </summary>\n[X] int P => 1;\nint Auto { get; set; }\npublic static A operator +(A a, A b) => a; }', {"A.P": "Gets a B & more.", "A.+": ""}),
        ("a.js", "/** Adds. */\nexport const add = (a) => a;\nclass K { constructor() {} get v() {} m = () => 1 }\nexports.x = function () {};", {"add": "Adds.", "K.constructor": "", "K.v": "", "K.m": "", "x": ""}),
        ("a.tsx", "class K {\n/** Draws. */\n@d()\nrender() { return <a/>; } }\nconst Row = memo((p: P) => <b/>);", {"K.render": "Draws.", "Row": ""}),
        ("a.go", "package p\n\n// Push adds x.\n//go:noinline\nfunc (s *Stack[T]) Push(x T) {}\n\n// Stray.\n\nfunc g() {}\n", {"Stack.Push": "Push adds x.", "g": ""}),
        ("a.rb", "module M\n  class A\n    # Makes one.\n    # @return [A]\n    def self.make; end\n    X = 1 # trailing\n    private def b?; 1; end\n  end\nend\n", {"M.A.make": "Makes one.", "M.A.b?": ""}),
        ("a.php", "<?php class A {\n/**\n * Builds it\n */\n#[X]\nfunction __construct() {} }\n$f = fn() => 1;", {"A.__construct": "Builds it", "f": ""}),
        ("a.rs", "impl<T> Tr for S<T> {\n/// Reads a [`Thing`].\n#[inline]\npub fn read(&self) {}\n// plain\nfn g() {} }", {"S.read": "Reads a Thing.", "S.g": ""}),
        ("a.c", "/*\n * Frees it.\n */\nstatic char **\nrelease(void) { return 0; }", {"release": "Frees it."}),
        ("a.cpp", "/// \\brief Pushes.\ntemplate <class T>\nvoid S<T>::push(T x) {}\nclass K { ~K() {} bool operator<(K &o) {} };", {"S.push": "Pushes.", "K.~K": "", "K.operator<": ""}),
    ],
)  # fmt: skip
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_functions_and_their_docs(name, code, expected, newline):
    functions = parse(name, code.replace("\n", newline)).functions
    assert {each.qualified_name: first_sentence(each.doc) for each in functions} == expected


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", "def a(): pass\n\ndef broken(x:\n    if\n\ndef z():\n    return 1\n"),
        ("a.py", "def a(): pass\n\ndef broken(x):\n    y = f(x, [1,\n\ndef z():\n    return 1\n"),
        ("a.py", "class K:\n    def a(s): pass\n    def broken(s):\n        s.x = {1: \n    def z(s):\n        return 1\n"),
        ("a.java", "class K {\n  void a() {}\n  void broken() {\n    int x = \n  }\n  int z() {\n    return 1;\n  }\n}"),
        ("a.java", "class K {\n  void a() {}\n  void broken() {\n    if (x) {\n  }\n  int z() {\n    return 1;\n  }\n}"),
        ("a.java", "class K {\n  void a() {}\n  void broken() {\n    f(x, g(\n  }\n  int z() {\n    return 1;\n  }\n}"),
        ("a.java", "class K {\n  void a() {}\n  /** \0 */\n  int z() { return 1; }\n}"),
        ("a.cs", "class K {\n  void a() {}\n  void broken() {\n    foreach (var x in \n  }\n  int z() {\n    return 1;\n  }\n}"),
        ("a.cs", "class K {\n  void a() {}\n#if X\n  void b(int x)\n#else\n  void b()\n#endif\n  { }\n  int z() { return 1; }\n}"),
        ("a.js", "class K {\n  a() {}\n  broken() {\n    if (x) {\n  }\n  z() {\n    return 1;\n  }\n}"),
        ("a.go", "package p\nfunc a() {}\nfunc broken() {\n\tif x {\n}\nfunc z() int {\n\treturn 1\n}\n"),
        ("a.rb", "def a; end\ndef broken\n  if x\nend\ndef z\n  1\nend\n"),
    ],
)  # fmt: skip
def test_half_typed_code_keeps_the_other_functions(name, code):
    intact = {each.name for each in parse(name, code).functions if not each.is_broken}
    assert intact >= {"a", "z"}


@pytest.mark.parametrize(
    ("name", "code", "reason"),
    [
        ("a.py", "".join(f"{' ' * depth}if x:\n" for depth in range(600)), "indentations"),
        ("a.js", "x = " + "[" * 20_000 + "]" * 20_000, "nested"),
        ("a.c", " " * 4_000_001, "larger than 4 MB"),
    ],
    ids=["indentation", "depth", "size"],
)
def test_limits_are_refused_with_the_reason(name, code, reason):
    with pytest.raises(SourceError, match=reason):
        parse(name, code)

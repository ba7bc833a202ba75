"""What running the translations of tests/cases/to_java cannot show: conventions, gaps and the tables' soundness."""

import re

import pytest

from compilers.porting import translated
from sapflow.features.translate.engine import Engine
from sapflow.features.translate.rules.context import File
from sapflow.features.translate.rules.helpers import read_helpers
from sapflow.features.translate.rules.library import read_library
from sapflow.features.translate.to_java import DIRECTION
from sapflow.languages import languages
from sapflow.syntax.parsing import parse
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text


def parses(java):
    return not parse(languages()["java"], Text.of(java)).root_node.has_error


def together(**sources):
    files = [File(stem, Source(languages()["csharp"], Text.of(code))) for stem, code in sources.items()]
    translations, _ = Engine(languages()["java"], files).together(files)
    return dict(zip(sources, translations, strict=True))


@pytest.mark.parametrize(
    ("csharp", "java"),
    [
        ("namespace Shop.Orders; class A { }", "package shop.orders;"),
        ("public class Main { } public class Other { }", "public class Main {\n}\n\nclass Other {"),
        ("class A { const int MaxHTTPRetries = 3; }", "private static final int MAX_HTTP_RETRIES = 3;"),
        ("class A { int _count; void Set(int count) { _count = count; } }", "this.count = count;"),
        ("class A { public bool Open { get; set; } }", "public boolean isOpen() {"),
        ("class A { public string URLPath { get; private set; } }", "private String urlPath;"),
        ("class A { static void Main() { } }", "public static void main(String[] args) {"),
        ("Console.WriteLine(1);", "public class Main {\n    public static void main(String[] args) {"),
        ("record Point(int X, int Y);", "record Point(int x, int y) {"),
        ("enum Colour { DarkRed }", 'DARK_RED("DarkRed");'),
        ("class A { IDictionary<string, List<int>> F(int[] a) => null; }", "Map<String, List<Integer>> f(int[] a)"),
        ("class A { int F(List<int> a) => a.Where(x => x > 0).Sum(x => x); }", "a.stream().filter(x -> x > 0)"),
        ("class A { void F(object o) { if (o is A a) a.F(o); } }", "if (o instanceof A a) {"),
        ("class A { void F(Unread u) { u.Name = u.Load(u.Size); } }", "u.setName(u.load(u.getSize()));"),
        ("class A { void F(int @class) { var import = @class; } }", "int import_ = class_;"),
    ],
)
def test_follows_javas_conventions(csharp, java):
    translation = translated("csharp", csharp)
    assert java in translation.text
    assert not translation.gaps


def test_puts_a_propertys_doc_comment_on_its_getter():
    text = translated("csharp", "class A {\n/// <summary>Its age.</summary>\npublic int Age { get; set; }\n}").text
    assert "/** Its age. */\n    public int getAge() {" in text


def test_writes_no_helper_that_is_not_needed():
    assert "Helpers" not in translated("csharp", "class A { int F(int a) => Math.Max(a, 1); }").text


@pytest.mark.parametrize(
    ("member", "reason"),
    [
        ("void F() { var s = new MemoryStream(); }", "MemoryStream"),
        ("void F() { again: F(); goto again; }", "goto"),
        ("IEnumerable<int> F() { try { yield return 1; } finally { F(); } }", "clean-up"),
        ("bool F() { object o = new List<string>(); return o is List<int>; }", "at run time"),
        ("class B<T> { static int count; }", "share this static field"),
        ('string F(List<int> a) => $"{a}";', "name of its class"),
        ("void F() {\n#if DEBUG\nF();\n#endif\n}", "#if DEBUG"),
        ("int F() { return\n#if FAST\n1\n#else\n2\n#endif\n; }", "#if FAST"),
        ("class B : MemoryStream { }", "MemoryStream"),
        ("~A() { }", "destructor"),
        ("interface I { int F(); } class B : I { public int F() => 1; int I.F() => 2; }", "other `F`"),
        (
            "class B { public B() { F(); } public virtual int F() => 0; }"
            "class C(int n) : B { int m = n; public override int F() => m; }",
            "base constructor",
        ),
        ("enum E { X } object F(List<E> all) => all.Select(each => each + 1).ToList();", "has no name"),
    ],
)
def test_what_java_cannot_say_is_a_gap_that_parses(member, reason):
    translation = translated("csharp", f"class A {{\n{member}\n}}")
    assert [reason in each.reason for each in translation.gaps] == [True]
    assert parses(translation.text)


def test_a_gap_still_declares_its_variable():
    translation = translated("csharp", "class A { int F() { string s = Console.Title; return s.Length; } }")
    assert len(translation.gaps) == 1
    assert "return s.length();" in translation.text


def test_names_agree_across_files():
    files = together(
        Cart="namespace Shop; public class Cart { public int Size { get; set; } public const int MaxSize = 9; }",
        Till="using Shop; namespace Pay; class Till { void Fill(Cart cart) { cart.Size += Cart.MaxSize; } }",
    )
    assert "import shop.Cart;" in files["Till"].text
    assert "cart.setSize(cart.getSize() + Cart.MAX_SIZE);" in files["Till"].text


def test_a_type_that_another_package_cannot_reach_is_marked():
    files = together(
        Cart="namespace Shop; public class Cart { } public enum Size { Big } public class Unused { }",
        Till="using Shop; namespace Pay; class Till { Cart cart; Size size; }",
    )
    assert ["`Size.java`" in each.reason for each in files["Cart"].gaps] == [True]
    assert "enum Size {" in files["Cart"].text
    assert parses(files["Cart"].text)


def test_the_parts_of_a_partial_class_end_up_in_one_with_their_comments():
    files = together(
        Extra="partial class Cart {\n// Empties it.\nvoid Clear() { size = 0; }\n}",
        Cart="partial class Cart { int size; }",
    )
    assert "// Empties it.\n    private void clear() {" in files["Cart"].text
    assert not files["Extra"].text.strip()


def test_every_signature_reads_and_every_helper_named_exists():
    tables, code = sorted(DIRECTION.folder.glob("tables/*")), sorted(DIRECTION.folder.glob("helpers/*"))
    assert all(isinstance(each.members, dict) for each in read_library(tables))
    named = {name for path in (*tables, *code) for name in re.findall(r"`@(\w+)`", path.read_text("utf-8"))}
    assert named <= read_helpers(code).keys()

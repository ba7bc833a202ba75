"""What the two directions share: files, comments, gaps, proposals, tables and the command."""

import re

import pytest

from compilers import compile_and_run
from compilers.porting import as_program, translated
from sapflow.encoding.placeholders import classify
from sapflow.features.translate.engine import ModelUse
from sapflow.features.translate.gaps import marked_gaps
from sapflow.features.translate.model.check import first_difference, invariants
from sapflow.inference.models import BUNDLED
from sapflow.inference.translator import Translator
from sapflow.syntax.flow import data_flow
from sapflow.syntax.text import Text
from support import parse, run, run_json, tool, write_files


@pytest.fixture(scope="module")
def translator():
    return Translator(BUNDLED / "translator", "cpu")


JAVA = """\
// Licence.
package shop;

import java.util.List;

/** Counts {@code a < b} things. */
public final class Counter {
    /**
     * Whether any is over.
     *
     * @param values the values
     * @return true if so
     */
    public boolean exceeds(List<Integer> values, int base) {
        // Each in turn.
        for (int value : values) {
            if (value > base) {
                return true; // Strictly.
            }
            // Go on.
        }

        return false;
    }
}
"""
CSHARP = """\
// Licence.

using System.Collections.Generic;

namespace Shop;

/// <summary>
/// Counts <c>a &lt; b</c> things.
/// </summary>
public sealed class Counter
{
    /// <summary>
    /// Whether any is over.
    /// </summary>
    /// <param name="values">the values</param>
    /// <returns>true if so</returns>
    public bool Exceeds(IList<int> values, int @base)
    {
        // Each in turn.
        foreach (int value in values)
        {
            if (value > @base)
            {
                return true; // Strictly.
            }
            // Go on.
        }

        return false;
    }
}
"""
# No table has Preferences.
WITH_GAP = """import java.util.prefs.Preferences;
class A {
    static int count() {
        int total = Preferences.userRoot().getInt("n", 1);
        return total + 1;
    }
}"""


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_keeps_its_comments_blank_lines_and_line_ends(newline):
    assert translated("java", JAVA.replace("\n", newline)) == (CSHARP.replace("\n", newline), [])


def test_xml_docs_become_javadoc_and_a_backslash_u_stays_harmless():
    text = translated("csharp", CSHARP.replace("Go on.", "See C:\\users")).text
    assert "     * @param values the values\n     * @return true if so\n     */" in text
    tool("javac")
    assert compile_and_run("java", {"it": {"Main.java": text}})["it"].status == "ran"


def test_a_gap_keeps_the_original_parses_and_does_not_compile():
    text, (gap,) = translated("java", WITH_GAP)
    assert "Preferences" in gap.reason and gap.proposal is None
    assert '// int total = Preferences.userRoot().getInt("n", 1);' in text and "return total + 1;" in text
    assert not parse("a.cs", text).tree.root_node.has_error
    tool("dotnet")
    assert "SapflowGap" in compile_and_run("csharp", {"it": as_program("csharp", text)})["it"].details


def test_a_proposal_is_shown_and_the_quick_fix_gives_what_the_flag_does(translator):
    shown, (gap,) = translated("java", WITH_GAP, ModelUse(lambda: translator))
    assert gap.proposal == 'int total = Preferences.UserRoot().GetInt("n", 1);'
    (marked,) = marked_gaps(Text.of(shown))
    accepted = translated("java", WITH_GAP, ModelUse(lambda: translator, is_accepted=True))
    assert accepted == (Text.of(shown).replace(*marked.fix).data.decode(), [])


def by_model(translator, language, member):
    return translated(language, f"class A {{\n  {member}\n}}", ModelUse(lambda: translator, takes_every_method=True))


def test_the_model_can_take_every_method(translator):
    text, gaps = by_model(translator, "csharp", "public static List<int> None() { /* ö */ return new List<int>(); }")
    assert not gaps and "import java.util." in text and text.count("/* ö */") == 1
    assert re.search(r"model\.\n +public static \w*List<Integer> none\(\)", text)


@pytest.mark.parametrize(
    ("language", "member", "reason"),
    [
        ("java", "String f(String s) { return s.substring(1, 3); }", "length"),
        ("java", "int f() { return 017; }", "octal"),
        ("java", "int f(int a) { " + "a = a + 1; " * 90 + "return a; }", "too long"),
        ("csharp", 'bool F(string s) { return s == "x"; }', "identity"),
        ("csharp", "double F(double x) { return System.Math.Round(x); }", "halves"),
    ],
)
def test_the_model_is_not_asked_what_it_would_get_wrong(translator, language, member, reason):
    text, (gap,) = by_model(translator, language, member)
    assert reason in gap.reason and f"  // {member}\n" in text


FOLDER = {
    "shop/Item.java": """package shop;
public class Item {
    private final double price;
    public Item(double price) { this.price = price; }
    public double getPrice() { return price; }
}""",
    "app/Main.java": """package app;
import shop.Item;
public class Main { public static void main(String[] args) { System.out.println(new Item(2).getPrice()); } }""",
}


def test_a_folder_has_consistent_names_and_one_file_of_helpers(tmp_path):
    write_files(tmp_path / "in", FOLDER)
    result = run_json("translate", "in", "--to", "csharp", "--out", "out", cwd=tmp_path)
    assert result["files"] == ["out/app/Main.cs", "out/shop/Item.cs", "out/SapflowHelpers.cs"]
    tool("dotnet")
    files = {name: (tmp_path / name).read_text() for name in result["files"]}
    assert compile_and_run("csharp", {"it": files})["it"][:2] == ("ran", "2.0\n")


def test_nothing_is_written_if_any_output_exists(tmp_path):
    write_files(tmp_path, {**FOLDER, "SapflowHelpers.cs": "mine"})
    assert "--force" in run("translate", tmp_path, "--to", "csharp", status=2).stderr
    assert [path.read_text() for path in tmp_path.rglob("*.cs")] == ["mine"]


def test_a_syntax_error_is_named_with_its_place(tmp_path):
    write_files(tmp_path, {"A.java": "class A {\n  int f() { return 1 +; }\n}"})
    assert "A.java: there is a syntax error at line 2" in run("translate", tmp_path, "--to", "csharp", status=2).stderr


def test_a_projects_own_table_fills_a_gap(tmp_path):
    table = """[Preferences]
namespace = "java.util.prefs"
becomes = "`My.Store`"
[Preferences.members]
"static Preferences userRoot()" = "`My.Store`.Root"
"int getInt(String, int)" = "`@Lookup`($this, $1) ?? $2"
"""
    helpers = "// helper: Lookup\npublic static int? Lookup(`My.Store` store, string key) => store[key];\n"
    settings = '[translate]\nto_csharp = ["port/prefs.toml", "port/prefs.cs"]'
    files = {"src/A.java": WITH_GAP, "port/prefs.toml": table, "port/prefs.cs": helpers, "sapflow.toml": settings}
    write_files(tmp_path, files)
    run("translate", tmp_path / "src/A.java", "--to", "csharp")
    text = (tmp_path / "src/A.cs").read_text()
    assert 'int total = AHelpers.Lookup(Store.Root, "n") ?? 1;' in text and "using My;" in text and "store[key]" in text

    write_files(tmp_path, {"sapflow.toml": '[translate]\nto_csharp = ["../elsewhere.toml"]'})
    assert "outside the project" in run("translate", tmp_path / "src", "--to", "csharp", "--force", status=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [
        ("", "", None),
        ("1", "2", "names and literals"),
        ("a < b", "b < a", "names and literals"),
        ("<", "<=", "operators and control flow"),
        ("(a + 1) * b", "a + 1 * b", "operators and control flow"),
        ("if", "while", "operators and control flow"),
        ("WriteLine", "Write", "operators and control flow"),
        ("long", "int", "types"),
    ],
)
def test_the_check_sees_each_kind_of_change(translator, old, new, difference):
    def of(name, method):
        function = parse(name, f"class A {{ {method} }}").functions[0]
        flow = data_flow(function)
        return invariants(function, classify(function, flow, translator.library[function.language.name]), flow)

    java = of("a.java", "void f(long a, long b) { if (a < b) System.out.println((a + 1) * b); }")
    csharp = "void F(long a, long b) { if (a < b) Console.WriteLine((a + 1) * b); }".replace(old, new)
    assert first_difference(java, of("a.cs", csharp)) == difference

"""Suggested fixes: abstraction, layout, the checks, and the bundled model through the command."""

import subprocess
from types import SimpleNamespace

import pytest

from sapflow.encoding.repair.abstraction import Abstraction, idiom_table
from sapflow.encoding.repair.inputs import TokenEdit
from sapflow.encoding.repair.method import Method
from sapflow.errors import SapflowError
from sapflow.features.repair.suggestions import suggest_fixes
from sapflow.inference.models import BUNDLED
from sapflow.inference.repairer import Candidate, Repairer
from support import CASES, parse, run, run_json, tool, write_files

SCORES = (CASES / "repair/Scores.java").read_text("utf-8")
SHOP = """\
class Shop extends Base {
    private int count;
    private String label;

    int twice(int n) { return 2 * n; }

    MODIFIER int f(int a, int b, String s, boolean ok, int[] all) {
        BODY
    }

    class Inner { int hidden() { return 0; } }
}
"""


@pytest.fixture(scope="module")
def repairer():
    return Repairer(BUNDLED / "repair", "cpu")


def test_abstraction_is_that_of_bugs2fix_and_can_be_undone():
    code = 'String greet(User who) { log(who.name, "hi", 0, 42); return who.toString(); }'
    tokens = Method(parse("a.java", f"class A {{ {code} }}").functions[0], {}).tokens
    abstraction = Abstraction(idiom_table(["java.lang.String", "toString", "0"]))
    words = [abstraction.abstract(each.text, each.category) for each in tokens]
    assert " ".join(words) == (
        "java.lang.String METHOD_1 ( TYPE_1 VAR_1 ) { METHOD_2 ( VAR_1 . VAR_2 , STRING_1 , 0 , INT_1 ) ; "
        "return VAR_1 . toString ( ) ; }"
    )
    assert list(map(abstraction.restore, words)) == [each.text for each in tokens]
    assert abstraction.restore("VAR_3") is None


def model_of(candidates, soundness=lambda *_: 1.0):
    return SimpleNamespace(spec=SimpleNamespace(threshold=0.5), candidates=candidates, soundness=soundness)


def proposed(body, written, modifier="", newline="\n"):
    """The body after a model has proposed `written` for what stands between « and »; None if that is withheld."""
    marked = SHOP.replace("BODY", body).replace("MODIFIER", modifier).replace("\n", newline)
    start, end = marked.index("«"), marked.index("»") - 1
    source = parse("Shop.java", marked.replace("«", "").replace("»", ""))
    function = source.functions[1]

    def candidates(method, _):
        first, stop = (sum(function.span.start + each.start < edge for each in method.tokens) for edge in (start, end))
        return [Candidate((TokenEdit(first, stop, tuple(written.split())),), 0.9)]

    found = suggest_fixes(source, function, model_of(candidates))
    if not found:
        return None
    assert found[0].text.encode() in source.text.replace(*found[0].edit).data
    return found[0].text.partition(f"{newline}        ")[2].removesuffix(f"{newline}    }}").replace(newline, "\n")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("body", "written", "expected"),
    [
        ("return  a«<=»b ? 1 : 0; // why", "<", "return  a<b ? 1 : 0; // why"),
        ("return all[all.length«»];", "- 1", "return all[all.length - 1];"),
        ("return twice(a «+ 1»);", "", "return twice(a);"),
        ("return a «- 1» + b;", "", "return a + b;"),
        ("if (a > 0 && «»ok) b++;", "!", "if (a > 0 && !ok) b++;"),
        ("if («»(a > 0 && ok)) b++;", "!", "if (!(a > 0 && ok)) b++;"),
        ("if («!»(a > 0)) b++;", "", "if (a > 0) b++;"),
        ("if (ok && «!»(a > 0 || b > 0)) b++;", "", "if (ok && (a > 0 || b > 0)) b++;"),
        ("if (ok\n            && «!»s.isEmpty()) b++;", "", "if (ok\n            && s.isEmpty()) b++;"),
        ("return Math.max(«b, a»);", "a , b", "return Math.max(a, b);"),
        ("int count = a;\n        «»count = count;", "this .", "int count = a;\n        this.count = count;"),
        ("a++;\n        «b++;»\n        return a;", "", "a++;\n        return a;"),
        ("a++;\n        «»return a;", "b ++ ;", "a++;\n        b++;\n        return a;"),
        ("return «a»;", "count", "return count;"),
        ("return inherited + «a»;", "inherited", "return inherited + inherited;"),
        ("return Math.«min»(a, b);", "max", "return Math.max(a, b);"),
        ("return «a»;", "twice ( a )", "return twice(a);"),
        ("return «all».length();", "s", "return s.length();"),
        ("if («»(s instanceof T t)) return 0; t.f();", "!", "if (!(s instanceof T t)) return 0; t.f();"),
        ("F f = () -> { return «a»; };", "s", "F f = () -> { return s; };"),
    ],
)
def test_a_fix_is_laid_out_like_the_code_around_it(body, written, expected, newline):
    assert proposed(body, written, newline=newline) == expected


@pytest.mark.parametrize(
    ("body", "written"),
    [
        ("return a «+» b;", "+ )"),
        ("return a; «»", "} void g ( ) {"),
        ("return «a»;", "value"),
        ("{ int c = 1; b += c; } return «a»;", "c"),
        ("b = «a»; int later = 1; return later;", "later"),
        ("int c = «a»; return c;", "c"),
        ("«int c = 1;» return c;", ""),
        ("return s.«length»();", "size"),
        ("return «a»;", "size ( )"),
        ("return «s».length();", "a"),
        ("return «a»;", "s"),
        ("return all[«a»];", "ok"),
        ("return «all»[a];", "b"),
        ('label = s «+» "x";', "-"),
        ("if («»a > b) b++;", "!"),
        ("return Math.max(«a /* first */, b»);", "b , a"),
        ("«»a = b;", "this ."),
        ("return «a»;", "twice ( a , b )"),
        ("return «a»;", "hidden ( )"),
        ("return Math.max(a«», b);", ", a"),
        ("«all».run(); Job job = null;", "s"),
        ("Job job = null; «job».run();", "all"),
        ("Job job = null; return «a»;", "job"),
        ("return twice(«a»);", "s"),
        ("int c; c = twice(«a»); return c;", "c"),
        ("final int c = 1; «a» = 2; return c;", "c"),
        ("if («!»(s instanceof T t)) return 0; t.f();", ""),
        ("if («»(s instanceof T t)) t.f();", "!"),
        ("ok = s instanceof T t «&&» t.f();", "||"),
    ],
)
def test_an_unsound_fix_is_withheld(body, written):
    assert proposed(body, written) is None


@pytest.mark.parametrize(
    ("returned", "confidences", "still_questioned", "expected"),
    [
        ("a", {"b": 0.6, "count": 0.3}, "", ["b", "count"]),
        ("a", {"b": 0.6, "count": 0.55}, "b", ["count", "b"]),
        ("a", {"b": 0.6}, "b", []),
        ("a", {"b": 0.1}, "", []),
        ("s", {"label": 0.4, "b": 0.1}, "", ["b", "label"]),
    ],
)
def test_a_fix_is_weighed_by_what_it_leaves(returned, confidences, still_questioned, expected):
    source = parse("Shop.java", SHOP.replace("BODY", f"return {returned};").replace("MODIFIER", ""))

    def candidates(method, _):
        place = len(method.tokens) - 3
        return [Candidate((TokenEdit(place, place + 1, (name,)),), each) for name, each in confidences.items()]

    model = model_of(candidates, lambda method, _: 0.2 if method.texts[-3] == still_questioned else 1.0)
    assert [each.edit.text for each in suggest_fixes(source, source.functions[1], model)] == expected


def test_the_signature_is_left_alone():
    assert proposed("return a;", "private", modifier="«public»") is None


@pytest.mark.parametrize(("body", "written"), [("return «a»;", "count"), ("log(«a»);", "this")])
def test_a_static_method_has_no_instance(body, written):
    assert proposed(body, written) and proposed(body, written, modifier="static") is None


@pytest.mark.parametrize(
    ("sound", "right", "wrong"),
    [
        ("int size(String s) { if (s == null) { return 0; } return s.length(); }", "==", "!="),
        ("boolean has(String s) { return s != null && s.length() > 0; }", "&&", "||"),
        ("int last(int[] all) { return all[all.length - 1]; }", " - 1", ""),
        ("void move(int x, int y) { this.x = x; this.y = y; }", "= y", "= x"),
        ("void run(List<Job> all) { for (int i = 0; i < all.size(); i++) { all.get(i).run(); } }", "++", "--"),
    ],
)
def test_the_bundled_model_mends_a_slip_and_leaves_sound_code(repairer, sound, right, wrong):
    def texts(method):
        source = parse("A.java", f"class A {{ int x, y; {method} }}")
        return [each.text for each in suggest_fixes(source, source.functions[0], repairer)]

    assert texts(sound.replace(right, wrong))[:1] == [sound]
    assert texts(sound) == []


def test_a_slip_is_found_deep_in_a_long_method_and_in_an_anonymous_class(repairer):
    filler = "".join(f'log.info("step {number}");\n' for number in range(60))
    inner = "public int size() { if (name != null) { return 0; } return name.length(); }"
    source = parse(
        "A.java", f"class A {{ void f(String name) {{ {filler} add(new Sized() {{ {inner} }}); {filler} }} }}"
    )
    assert suggest_fixes(source, source.functions[1], repairer)[0].text == inner.replace("!=", "==")


@pytest.mark.parametrize(
    ("method", "reason"),
    [
        ("int f() { return 1 + ; }", "syntax error"),
        ("abstract int f();", "with a body"),
        (f"void f() {{ {'g();' * 1_001} }}", "more than 4,000 tokens"),
    ],
    ids=["broken", "abstract", "long"],
)
def test_what_cannot_be_repaired_is_refused_with_the_reason(repairer, method, reason):
    source = parse("A.java", f"class A {{ {method} }}")
    with pytest.raises(SapflowError, match=reason):
        suggest_fixes(source, source.functions[0], repairer)


def test_the_command_changes_nothing_and_its_diff_applies(tmp_path):
    saved = SCORES.replace("every", "évery 😀").replace("\n", "\r\n").encode("utf-8-sig")
    write_files(tmp_path, {"Scores.java": saved})
    best = run_json("repair", "Scores.java:5", cwd=tmp_path)[0]
    assert (tmp_path / "Scores.java").read_bytes() == saved
    assert best["text"].startswith("static double average(") and "(generated)" in best["diff"]
    subprocess.run([tool("git"), "apply", "-p0"], input=best["diff"].encode(), cwd=tmp_path, check=True)
    assert (tmp_path / "Scores.java").read_bytes() == saved.replace(b"<=", b"<")
    assert best["text"].encode() in (tmp_path / "Scores.java").read_bytes()


def test_a_line_of_a_lambda_stands_for_its_method(tmp_path):
    method = "void f() {\nF g = s -> {\nif (s != null) { return 0; }\nreturn s.length(); }; }"
    write_files(tmp_path, {"A.java": f"class A {{ {method} }}"})
    assert run_json("repair", "A.java:2", cwd=tmp_path)[0]["text"] == method.replace("!=", "==")


def test_a_column_or_a_body_decides_between_methods_on_one_line(tmp_path):
    write_files(tmp_path, {"A.java": "interface A { int f(); default void g() {} default void h() {} }"})
    for place, name in (("A.java:1", "g"), ("A.java:1:58", "h")):
        assert f"fix for {name}." in run("repair", place, cwd=tmp_path).stdout


def test_the_command_says_when_it_has_nothing(tmp_path):
    write_files(tmp_path, {"Scores.java": SCORES})
    assert run("repair", "Scores.java:11", cwd=tmp_path).stdout.startswith("No confident fix for lengthOf")
    assert "no method at line 1" in run("repair", "Scores.java:1", cwd=tmp_path, status=2).stderr

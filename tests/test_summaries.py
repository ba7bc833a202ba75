from types import SimpleNamespace

import pytest

from sapflow.errors import ModelError
from sapflow.features.hover import hover
from sapflow.features.summaries.doc_comments import doc_comment
from sapflow.features.summaries.names import suggest_names
from sapflow.features.summaries.sentences import generate
from sapflow.inference.models import BUNDLED
from sapflow.inference.summariser import Sentence, Summariser
from support import CASES, cases, first_sentence_by, parse, run, run_json, scanned, unmark, write_files

LOADER = "class PageCache { String loadHTML(URLKey key, int maxAge) { return pages.get(key, new Utf8Reader()); } }"
CLEARER = "class Pages { void clear() { size = 0; } }"


@pytest.mark.parametrize(
    ("code", "words", "shown"),
    [
        (LOADER, "loads the html for the url key", "Loads the HTML for the URLKey."),
        (LOADER, "loads the html of the page cache ' s key", "Loads the HTML of the PageCache's key."),
        (LOADER, "loads html with a utf 8 reader for the max age", "Loads HTML with a Utf8Reader for the maxAge."),
        (LOADER, "loads the key", None),
        (LOADER, "loads the html key", None),
        (LOADER, "loads the html for the given reader", None),
        (LOADER, "loads the html for the database", None),
        (LOADER, "loads the html for the user", None),
        (LOADER, "loads the key for the key", None),
        (LOADER, "loads the html for", None),
        (CLEARER, "clears the pages", "Clears the pages."),
        (CLEARER, "returns the size", None),
        (CLEARER, "clears the given pages", None),
    ],
)
def test_a_sentence_is_shown_only_if_the_code_bears_it_out(code, words, shown):
    function, general = parse("a.java", code).functions[0], frozenset("a for given of return s the user with".split())
    for confidence, expected in ((0.9, shown), (0.1, None)):
        model = SimpleNamespace(general_words=general, sentences=lambda *_, c=confidence: [Sentence(words.split(), c)])
        assert generate(function, model) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "expected"), cases("doc_comments.txt").items())
def test_doc_comments(name, expected, newline):
    """In the cases, what the edit adds stands between « and »."""
    expected = expected.replace("\n", newline)
    before, _, rest = expected.partition("«")
    source = parse(name, before + rest.partition("»")[2])
    edit = doc_comment(source, source.functions[-1], "Does it.")
    after = parse(name, source.text.replace(*edit).data)
    assert after.text.data.decode() == expected.replace("«", "").replace("»", "")
    assert doc_comment(after, after.functions[-1], "Does it.") is None


def test_a_python_one_liner_is_opened_up_and_a_lambda_is_left_alone():
    source = parse("a.py", "if a:\n\tdef f(): return 1\ng = lambda: 2\n")
    edit = doc_comment(source, source.functions[0], None)
    assert b'f():\n\t\t"""TODO: Say what this does."""\n\t\treturn 1\n' in source.text.replace(*edit).data
    assert doc_comment(source, source.functions[1], None) is None


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        ("a.py", "def _f(): pass", ["_parse_url", "_init", "_class"]),
        ("a.py", "def readAll(): pass\ndef init(): pass\ndef f(): pass", ["parseUrl"]),
        ("a.py", "class A:\n  def f(self): pass", ["parse_url", "__init__"]),
        ("a.cs", "class A { void F() {} }", ["ParseUrl", "Init", "Class"]),
        ("a.java", "class A { void do_this() {} void f() {} }", ["parse_url", "init"]),
        ("a.go", "package a\nfunc readURL() {}\nfunc F() {}\n", ["ParseURL", "Init", "Class"]),
        ("a.rb", "def f?\n  1\nend", ["parse_url?", "init?", "class?"]),
    ],
)
def test_names_take_the_files_style(name, code, expected):
    source, model = parse(name, code), SimpleNamespace(names=lambda _: [["parse", "url"], ["init"], ["class"]])
    assert suggest_names(source, source.functions[-1], model) == expected


def test_the_present_name_has_no_say_in_the_suggestions():
    model, code = (
        Summariser(BUNDLED / "summariser", "cpu"),
        "def NAME(n):\n    return 1 if n < 2 else n * NAME(n - 1)\n",
    )
    first, second = (parse("a.py", code.replace("NAME", name)).functions[0] for name in ("f", "read_the_file"))
    assert model.names(first)[0] == model.names(second)[0] != ["read", "the", "file"]


@pytest.mark.parametrize(("name", "marked"), cases("calls_on_objects.txt").items())
def test_hovers_on_calls_on_objects(tmp_path, name, marked):
    """‹y› marks a call that means the method whose doc is "Mine.", and ‹n› one that is in doubt."""
    workspace, (_, marks) = scanned(tmp_path, {name: marked}), unmark(marked)
    path = str(tmp_path / name)
    for mark, offsets in marks.items():
        for offset in offsets:
            found = hover(workspace, path, workspace.source(path), offset)
            assert (found and found.summary.text) == ("Mine." if mark == "y" else None), offset


def test_the_outline_nests(tmp_path):
    code = 'class Cart:\n    """Holds items."""\n    def add(self):\n        """Adds one."""\n'
    code += "def size(cart):\n    return len(cart)\n"
    write_files(tmp_path, {"shop.py": code})
    *documented, generated = run("summarize", tmp_path).stdout.splitlines()
    assert documented == ["shop.py", "     1  Cart: Holds items.", "     3    add: Adds one."]
    assert generated.startswith("     5  size: ") and generated.endswith(" (generated)")
    assert [row["name"] for row in run_json("summarize", tmp_path)] == ["Cart.add", "size"]


def test_a_summariser_that_knows_no_names_still_serves():
    model = Summariser(CASES / "summariser_format_1", "cpu")
    assert (
        first_sentence_by(model, "int loadOrder(int id) { return cache.load(id); }")
        == "fetches the purchase in the cache"
    )
    with pytest.raises(ModelError, match="not trained to suggest names"):
        model.names(parse("a.java", CLEARER).functions[0])

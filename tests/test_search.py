import re
from pathlib import Path

import pytest

from sapflow.errors import SapflowError
from sapflow.features.kinds import is_test
from sapflow.features.search import early
from sapflow.features.search.context import contexts
from sapflow.features.search.lexical import query_terms, stand_ins, word_matches
from sapflow.features.search.query import search
from sapflow.features.search.results import NO_FILTERS, Filters
from sapflow.inference.models import Models
from sapflow.languages import language_of
from sapflow.settings import Settings
from sapflow.syntax.text import Text
from sapflow.syntax.units import units
from sapflow.workspace.buffers import Buffer
from sapflow.workspace.workspace import Workspace
from support import ORIGINAL, cases, parse, run, run_json, scanned, unmark, write_files

PROJECT = cases("search.txt")
EVERY_LANGUAGE = cases("every_language.txt")


@pytest.fixture
def workspace(tmp_path):
    return scanned(tmp_path, PROJECT)


def names(workspace, query, limit=1, languages=(), paths=()):
    return [hit.name for hit in search(workspace, query, limit, Filters.of(languages, paths))]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("Mailer", "Mailer"),
        ("class Mailer", "Mailer"),
        ("Mailer.send", "Mailer.send"),
        ("Pager#send(String)", "Pager.send"),
        ("sendWelcome", "send_welcome"),
        ("greeting.send_welcome", "send_welcome"),
        ("MAX_ATTEMPTS", "MAX_ATTEMPTS"),
        ("Mailer.HOST", "Mailer.HOST"),
        ("Point", "Point"),
        ("`Mailer<T>`", "Mailer"),
        ("(*Mailer).send", "Mailer.send"),
        ("self.send_welcome", "send_welcome"),
    ],
)
def test_a_symbol_comes_first(workspace, query, name):
    assert names(workspace, query) == [name]


def test_every_kind_of_definition_is_found_on_its_own_line(tmp_path):
    marked = {name: unmark(code) for name, code in cases("members.txt").items()}
    workspace = scanned(tmp_path, {name: code for name, (code, _) in marked.items()})
    for name, (code, marks) in marked.items():
        for offset in marks["m"]:
            symbol = re.match(r"[\w$]+|<=>", code[offset:].decode())[0]
            ((path, _, unit),) = (hit.entry for hit in search(workspace, symbol, 1))
            assert (Path(path).name, unit.name, unit.start.line) == (name, symbol, code.count(b"\n", 0, offset))


def test_a_namespace_tells_namesakes_apart(tmp_path):
    files = {
        f"{n}.cs": f"namespace Shop.{each};\nclass User {{ User() {{}} }}" for n, each in enumerate(("Web", "Data"))
    }
    workspace = scanned(tmp_path, files)
    for query, name in (("Shop.Web.User", "0.cs"), ("Data.User", "1.cs")):
        ((path, _, unit),) = (hit.entry for hit in search(workspace, query, 1))
        assert (Path(path).name, unit.kind) == (name, "type")


def test_a_modules_doc_and_the_last_field_of_a_large_type_are_read(tmp_path):
    fields = "".join(f"  int column{n} = {n};\n" for n in range(90))
    files = {
        "solver.py": '"""Solves sudoku puzzles by backtracking."""\ndef run(x):\n    return x\n',
        "Limits.java": f"class Limits {{\n{fields}  /** The oven's temperature for baking bread. */\n  int heat;\n}}",
    }
    workspace = scanned(tmp_path, {**PROJECT, **files})
    assert search(workspace, "solve a sudoku", 1)[0].entry.path.endswith("solver.py")
    assert names(workspace, "oven temperature") == ["Limits"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        *(
            (each, True)
            for each in ("Tests/a.cs", "src/androidTest/A.java", "URLTest.java", "app/tests.py", "a-test.cc")
        ),
        *((each, False) for each in ("Latest.java", "contest/a.py", "src/main/java/test/TestContext.java")),
    ],
)
def test_what_counts_as_a_test(path, expected):
    assert is_test(f"/project/{path}", [Path("/project")]) == expected


def test_a_synonym_matches_but_less_than_the_word_itself(tmp_path):
    files = {f"{verb}.py": f"def {verb}_basket(basket):\n    pass\n" for verb in ("clear", "paint", "wipe")}
    snapshot = scanned(tmp_path, files).snapshot()
    clear, paint, wipe = word_matches(snapshot, query_terms("wiping"), stand_ins("wiping")).scores
    assert wipe > clear > paint == 0


def test_the_c_filter_keeps_headers(tmp_path):
    workspace = scanned(
        tmp_path, {"list.h": "int list_size(void) { return 0; }", "list.cpp": "int size() { return 0; }"}
    )
    assert names(workspace, "size", 9, languages=["c"]) == ["list_size"]


@pytest.mark.parametrize(
    ("query", "name"),
    [("where are the command line options defined", "(top level)"), ("coordinates on a map", "Point")],
)
def test_types_and_top_level_code_are_found(workspace, query, name):
    assert names(workspace, query) == [name]


def test_the_end_of_a_long_function_is_read(tmp_path):
    filler = "".join(f"    report.column_{n} = ledger.balance(account_{n}) * rate\n" for n in range(80))
    ending = """\
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in os.listdir(folder):
            archive.write(os.path.join(folder, name), arcname=name)
        archive.testzip()
"""
    workspace = scanned(tmp_path, {**PROJECT, "long.py": f"def month_end():\n{filler}{ending}"})
    (hit,) = search(workspace, query := "compress a directory", 1)
    assert hit.name == "month_end" and hit.matched.unit.start.line > 60
    assert next(contexts(workspace, [hit], query)).line > 60


@pytest.mark.parametrize("folder", ["tests", "vendor", "generated"])
def test_secondary_code_ranks_below_its_equal(tmp_path, folder):
    workspace = scanned(tmp_path, {f"{folder}/A.java": ORIGINAL, "zoo/A.java": ORIGINAL})
    assert "zoo" in search(workspace, "add up the price of the orders", 1)[0].entry.path


def test_filters_apply_before_the_cut(tmp_path):
    crowd = "".join(f"def send_mail_{n}(address):\n    smtp.send(address)\n" for n in range(300))
    workspace = scanned(tmp_path, {**PROJECT, "crowd.py": crowd})
    assert names(workspace, "send mail", languages=["Java"]) == ["Mailer.send"]
    assert names(workspace, "send mail", paths=["./app/greeting.py"]) == ["send_welcome"]
    assert "crowd" not in search(workspace, "send mail", 1, Filters.of([], ["!crowd.py"]))[0].entry.path
    assert names(workspace, "send mail", languages=["go"], paths=["app/"]) == []
    with pytest.raises(SapflowError, match="choose from"):
        Filters.of(["cobol"], [])


def test_an_unsaved_buffer_replaces_its_file(workspace, tmp_path):
    text = Text.of("def shuffle_deck(cards):\n    random.shuffle(cards)\n")
    workspace.set_buffer(str(tmp_path / "app/greeting.py"), Buffer(language_of("a.py"), text))
    found = names(workspace, "mix up playing cards", 50)
    assert found[0] == "shuffle_deck" and "send_welcome" not in found


def test_a_result_shows_the_line_that_matches(tmp_path):
    write_files(tmp_path, PROJECT)
    (result,) = run_json("search", "starttls login", tmp_path, "--limit", 1)
    assert (result["name"], result["context"], result["context_line"]) == (
        "Mailer.send",
        "smtp.starttls().login(user);",
        8,
    )
    assert "8: smtp.starttls()" in run("search", "starttls login", tmp_path).stdout


def test_similar_code_is_found_in_other_languages(tmp_path):
    write_files(tmp_path, {**PROJECT, **{name: EVERY_LANGUAGE[name] for name in ("a.py", "a.go", "a.rs")}})
    for lines in ("2", "2-8"):
        found = run_json("similar", f"{tmp_path}/a.py:{lines}", tmp_path, "--limit", 2)
        assert {each["path"] for each in found} == {"a.go", "a.rs"}
    assert "no line 99" in run("similar", f"{tmp_path}/a.py:99", tmp_path, status=2).stderr


@pytest.mark.parametrize("name", EVERY_LANGUAGE)
def test_headers_and_imports_are_no_top_level_code(name):
    assert "top-level" not in {unit.kind for unit in units(parse(name, EVERY_LANGUAGE[name]))}


def test_an_early_search_parses_only_the_likeliest_files(tmp_path, monkeypatch):
    monkeypatch.setattr(early, "FILES_PARSED", 2)
    files = {f"other{n}.py": f"def run_{n}(cache):\n    return cache\n" for n in range(9)}
    files |= {f"{folder}/keep.py": "def cache_query(text):\n    return store(text)\n" for folder in "abc"}
    write_files(tmp_path, files)
    unscanned = Workspace([tmp_path], Settings(), Models(Settings(), print))

    def folders(query, filters=NO_FILTERS):
        return [Path(hit.entry.path).parent.name for hit in early.search_early(unscanned, query, 10, filters)]

    assert folders("caching the queries") == ["a", "b"]
    assert folders("caching the queries", Filters.of([], ["c/"])) == ["c"]
    assert folders("nowhere") == folders(" ") == []

"""Ordinary inputs that have broken other tools, each in every feature."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from raw_editor import RawEditor, RefusedError, place, until

from sapflow.cli.main import commands
from sapflow.lsp import documents
from sapflow.syntax import parsing
from sapflow.syntax.text import Position, Text
from support import ORIGINAL, RENAMED, write_files

PLAIN = """\
// A note. Café.
class Scores {
    /** Counts the “letters” of a name. */
    static int lengthOf(String name) {
        return name.length();
    }

    // Another note.
    static double average(int[] scores) {
        double total = 0; // A last note.
        for (int i = 0; i <= scores.length; i++) {
            /* ö.. */ total += scores[i];
        }
        return total / (double) lengthOf("ö..") / scores.length;
    }

""" + RENAMED.partition("\n")[2]
TYPED = {
    "plain": PLAIN,
    "crlf": PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "form-feed": PLAIN.replace(" note", "\fnote"),
    "separators": PLAIN.replace("A note. ", "A\u2028note.\x85"),
    "nul": PLAIN.replace("of a name", "of\0a name"),
    "emoji": PLAIN.replace("ö..", "ö😀😀"),
}
SAVED = {name: text.encode() for name, text in TYPED.items()} | {
    encoding: PLAIN.encode(encoding) for encoding in ("utf-8-sig", "cp1252", "utf-16")
}


def as_plain(value):
    """Without what a variant adds to the text."""
    plain = re.sub(r"\\r(\\n)?", r"\\n", json.dumps(value, ensure_ascii=False))
    return re.sub(r"\\f|\\u0000|[\u2028\x85]", " ", plain).replace("😀", ".")


@pytest.fixture(scope="module")
def sapflow():
    """In this process, since starting one for each variant and command would take minutes."""

    def run(*arguments, status=0):
        done = CliRunner().invoke(commands, [*map(str, arguments), "--json"], catch_exceptions=False)
        assert done.exit_code == status, done.output
        return json.loads(done.stdout)

    yield run
    parsing.trial = None


def test_commands_give_the_same_results_however_a_file_was_saved(sapflow, tmp_path, monkeypatch):
    root = tmp_path / "my projé"
    write_files(root, {f"{name}/Scores.java": data for name, data in SAVED.items()})
    assert sapflow("index", root) == {"files": 10, "functions": 30, "embedded": 30, "skipped": []}
    found = sapflow("search", "letters of a name", root, "--limit", 10)
    alike = sapflow("similar", f"{root}/cr/Scores.java:4", root, "--limit", 9)
    assert {(each["name"], each["start_line"], each["end_line"]) for each in found + alike} == {
        ("Scores.lengthOf", 4, 6)
    }
    copies = next(each for each in sapflow("clones", root)["groups"] if each["members"][0]["name"].endswith("Due"))
    assert [(each["start_line"], each["end_line"]) for each in copies["members"]] == [(17, 26)] * 10
    assert copies["kind"] == "exact"
    summaries, results = sapflow("summarize", root), {}
    for name in SAVED:
        monkeypatch.chdir(root / name)
        flow, fixes = sapflow("flow", "Scores.java:12:32"), sapflow("repair", "Scores.java:9")
        sapflow("translate", "Scores.java", "--to", "csharp", "--engine", "rules")
        translated = Path("Scores.cs").read_bytes().decode()
        newline = Text.of(TYPED.get(name, PLAIN)).newline
        assert set(re.findall(r"\r\n?|\n", translated + fixes[0]["text"])) == {newline}
        own = [{**each, "path": ""} for each in summaries if each["path"].startswith(f"{name}/")]
        results[name] = list(map(as_plain, (own, flow, [each["text"] for each in fixes], translated)))
    assert flow["definitions"][0] | {"line": 9, "column": 33} == flow["definitions"][0]
    assert "i < scores.length" in fixes[0]["text"] and "Café" in translated
    # C# ends a comment at these characters, so the rest of it needs a comment of its own.
    results["separators"][-1] = results["separators"][-1].replace("A\\n// note.\\n// ", "A note. ")
    for name, result in results.items():
        assert result == results["plain"], name


def answers(editor, uri, text, encoding):
    """Of every feature, with each range in the document as its line and the text that it covers."""

    def readable(value):
        if isinstance(value, dict) and value.keys() == {"start", "end"}:
            start, end = (Text.of(text).offset(Position(*value[key].values()), encoding) for key in ("start", "end"))
            return value["start"]["line"], text.encode()[start:end].decode()
        if isinstance(value, dict):
            return {key: readable(each) for key, each in value.items() if key not in ("score", "confidence", "diff")}
        return list(map(readable, value)) if isinstance(value, list) else "own" if value == uri else value

    def at(needle):
        return place(text, needle, encoding)

    editor.open(uri, text.replace("total +=", "t +="), "java")
    editor.change(uri, "otal", at("otal +="))
    name, copy = {"uri": uri, "position": at("average")}, {"uri": uri, "position": at("amountDue")}
    found = {
        "warnings": until(lambda: editor.diagnostics.pop(uri, None)),
        "hover": editor.hover(uri, at("average")),
        "call": editor.hover(uri, at('lengthOf("')),
        "actions": [each["title"] for each in editor.actions(uri, at("amountDue"))],
        "sources": editor.execute("flow.sources", uri=uri, position=at("scores[i]")),
        "uses": editor.execute("flow.uses", uri=uri, position=at("total +=")),
        "search": editor.execute("search", query="letters of a name", wait=True, limit=1),
        "similar": editor.execute("similar", uri=uri, range={"start": at("amountDue"), "end": at("amountDue")})[0],
        "rewritten": editor.execute("clones.semantic", **copy),
        "doc": editor.execute("doc", **copy),
        "names": editor.execute("names", **name),
        "fix": editor.execute("repair", **name),
        "translation": editor.execute("translate", **name, engine="rules"),
    }
    editor.close(uri)
    assert set(re.findall(r"\r\n?|\n", found["doc"]["newText"])) == {Text.of(text).newline}
    del found["similar"]["range"], found["rewritten"][0]["range"], found["warnings"][0]["relatedInformation"]
    return {feature: as_plain(readable(answer)) for feature, answer in found.items()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_editor_gets_the_same_answers_however_a_document_is_written_or_named(tmp_path, encoding):
    # Where there are no drives, the server takes `c:` for a folder beside it.
    write_files(tmp_path, {"c:/my projé/Orders.java": ORIGINAL, "c:/my projé/Scores.java": PLAIN})
    folder = "file:///c%3A/my%20proj%C3%A9"
    with RawEditor(tmp_path).initialize(encoding, rootUri=folder) as editor:
        assert editor.execute("search", query="totalPrice", wait=True)[0]["uri"] == f"{folder}/Orders.java"
        plain = answers(editor, f"{folder}/Scores.java", PLAIN, encoding)
        assert "Renamed copy of Orders.totalPrice" in plain["warnings"] and "i < scores.length" in plain["fix"]
        assert '[13, "lengthOf"]' in plain["call"] and '[8, "scores"]' in plain["sources"]
        for name, text in TYPED.items():
            assert answers(editor, "file:///C:/my projé/Scores.java", text, encoding) == plain, name
        editor.open("file:///c:/my projé/Scores.java", "")
        for uri in ("untitled:Untitled-1", "vscode-notebook-cell:/work/Notes.ipynb#W0sZmlsZQ%3D%3D"):
            assert answers(editor, uri, PLAIN, encoding) == plain, uri


def test_a_file_is_one_document_where_names_ignore_case_and_composition(tmp_path, monkeypatch):
    write_files(tmp_path, {"Cafe\u0301/Orders.java": ORIGINAL})
    monkeypatch.setattr(documents.sys, "platform", "darwin")
    monkeypatch.setattr(Path, "exists", lambda _: True)
    assert documents.path_of((tmp_path / "café/orders.java").as_uri()) == str(tmp_path / "Cafe\u0301/Orders.java")


CONDITIONAL = """\
class Mixed
{
#if NET
    [Obsolete("café")]
#endif
    public int First(int a) { return a; }

#if NET
    public int Second(ReadOnlySpan<char> text)
#else
    public int Second(string text)
#endif
    {
        return text.Length;
    }

    public int Last(int count) { int doubled = count * 2; return doubled; }
}
"""
MAGICS = "%%time\n!pip install x\ndef last(count):\n    doubled = count * 2\n    return doubled\n%who\n"
LAST = "int last(int count) { int doubled = count * 2; return doubled; }"
AWKWARD = {
    "Mixed.cs": CONDITIONAL,
    "magics.py": MAGICS,
    "Wide.java": f"class Wide {{ {' '.join(f'int f{n}(int é) {{ return é + {n}; }}' for n in range(2_000))} {LAST} }}",
    "Deep.java": f"class Deep {{\nint deep(int a) {{ {'if (a > 0) { ' * 500}return {'(' * 500}a{')' * 500};"
    f"{' }' * 500} return a{' + a' * 1_000}; }}\n{LAST}\n}}",
    "Deep.cs": f"class Deep {{\nint Deep1(int a) {{ {'if (a > 0) { ' * 500}return {'(' * 500}a{')' * 500};"
    f"{' }' * 500} return a{' + a' * 1_000}; }}\n{LAST}\n}}",
}


def every_request(editor, name, position):
    """A refusal is an answer, and an internal error is not."""
    here = {"uri": editor.uri(name), "position": position}
    editor.hover(name, position)
    editor.actions(name, position)
    asked = dict.fromkeys(("flow.sources", "flow.uses", "clones.semantic", "doc", "names", "repair", "translate"), here)
    # It embeds every function of the file, which for thousands takes too long here.
    if name != "Wide.java":
        asked["similar"] = {"uri": here["uri"], "range": {"start": position, "end": position}}
    for command, argument in asked.items():
        try:
            editor.execute(command, **argument)
        except RefusedError as refusal:
            assert refusal.code == -32803, (name, command, refusal)


def test_awkward_code_costs_no_other_function_in_an_editor(tmp_path):
    with RawEditor(tmp_path).initialize() as editor:
        for name, text in AWKWARD.items():
            name = "vscode-notebook-cell:/a.ipynb#W1" if name == "magics.py" else name
            editor.open(name, text, "python")
            last = place(text, re.search(r"(?i)last\(", text)[0])
            assert "Result depends on `count`" in editor.hover(name, last)["contents"]["value"]
            steps = editor.execute("flow.sources", uri=editor.uri(name), position=place(text, "count * 2"))
            assert steps[1]["range"]["start"] == place(text, "count)")
            for needle in set(re.findall(r"(?i)deep1?\(|a\)\)|Second|%%|f1999", text)):
                every_request(editor, name, place(text, needle))
            if name.endswith((".java", ".cs")):
                translated = editor.execute("translate", uri=editor.uri(name), position=last)
                assert "int doubled = count * 2;" in translated["text"]
            editor.close(name)


def test_awkward_code_and_folders_cost_no_other_function_in_a_command(sapflow, tmp_path):
    root = tmp_path / ".checkout"
    small = {name: text for name, text in AWKWARD.items() if name != "Wide.java"}
    write_files(
        root, {**small, "Mixed.cs": CONDITIONAL.encode("utf-16"), ".gitignore": ".*/\n", ".hidden/A.java": ORIGINAL}
    )
    write_files(root, {"one/Orders.java": ORIGINAL, "two/Basket.java": RENAMED})
    for link, target in (("one/two", "../two"), ("two/one", "../one"), ("one/Gone.java", "nowhere")):
        (root / link).symlink_to(target)
    indexed = sapflow("index", root)
    assert (indexed["files"], indexed["skipped"]) == (6, [{"path": "one/Gone.java", "reason": "a symbolic link"}])
    assert indexed["embedded"] == indexed["functions"]
    names = {each["name"] for each in sapflow("summarize", root)}
    assert names >= {"Mixed.First", "Mixed.Last", "Deep.deep", "Deep.last", "last"}
    assert {each["path"] for each in sapflow("search", "last doubled count", root, "--limit", 4)} == set(small)
    groups = [[each["path"] for each in group["members"]] for group in sapflow("clones", root, "--semantic")["groups"]]
    assert ["one/Orders.java", "two/Basket.java"] in groups
    assert sapflow("flow", f"{root}/Deep.java:2:{AWKWARD['Deep.java'].index('a))') - 12}")["definitions"]
    assert sapflow("repair", f"{root}/Deep.java:3") == []
    for name, target in (("Deep.java", "csharp"), ("Deep.cs", "java")):
        translated = sapflow("translate", root / name, "--to", target, "--out", tmp_path / "out", status=1)
        assert "int doubled = count * 2;" in Path(translated["files"][0]).read_text("utf-8")

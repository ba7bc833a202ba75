import shutil

import pytest

from sapflow.inference.models import BUNDLED
from support import EXAMPLES, ORIGINAL, run, run_json, write_files


def test_index(tmp_path):
    write_files(tmp_path, {"A.java": ORIGINAL, "sub/bad.py": b"\0" * 99})
    assert run_json("index", cwd=tmp_path) == {
        "files": 1,
        "functions": 1,
        "embedded": 1,
        "skipped": [{"path": "sub/bad.py", "reason": "binary, or UTF-16 without a byte order mark"}],
    }
    assert sorted(path.name for path in tmp_path.iterdir()) == ["A.java", "sub"]


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("retry when the network fails", "with_backoff"),
        ("validate a credit card", "CardNumbers.hasValidChecksum"),
        ("Stock.Reserve", "Stock.Reserve"),
    ],
)
def test_search(query, name):
    first, second = run_json("search", query, EXAMPLES, "--limit", 2)
    assert first["name"] == name and first["score"] > second["score"]


def test_clones():
    members = [
        {"path": "billing/Invoice.java", "name": "Invoice.totalCents", "start_line": 9, "end_line": 18, "block": False},
        {"path": "billing/Quote.java", "name": "Quote.estimate", "start_line": 6, "end_line": 15, "block": False},
    ]
    group = {"kind": "renamed", "similarity": 1.0, "lines_saved": 10, "members": members}
    assert run_json("clones", EXAMPLES) == {"groups": [group]}


def test_summarize():
    rows = {row["name"]: row for row in run_json("summarize", EXAMPLES / "reports/export.py")}
    assert (rows["upload"]["source"], rows["upload"]["summary"]) == ("doc", "Sends the rows to the reporting service.")
    assert rows["read_config"]["source"] == "model" and "config" in rows["read_config"]["summary"]


def test_flow(tmp_path):
    write_files(
        tmp_path, {"a.py": 'def f(a):\n    s = "😀"; x = a\n    if a: x = 2\n    y = x\n    return y\nf("<b>")\n'}
    )
    found = run_json("flow", "a.py:4:9", cwd=tmp_path)
    assert found["definitions"] == [{"line": 2, "column": 14}, {"line": 3, "column": 11}]
    assert [(step["name"], step["parent"]) for step in found["sources"]] == [
        ("x", None),
        ("a", 0),
        ("a", 1),
        ('"<b>"', 2),
        ("x", None),
    ]
    assert [(step["line"], step["stop"]) for step in found["uses"]] == [(4, None), (5, "returned")]
    assert "3:11 if a: x = 2 definition x (computed from no variable)" in " ".join(
        run("flow", "a.py:4:9", cwd=tmp_path).stdout.split()
    )
    assert '["#34;#60;b#62;#34;<br>' in run("flow", "a.py:4:9", "--format", "mermaid", cwd=tmp_path).stdout
    assert r'[label="\"<b>\"\n' in run("flow", "a.py:4:9", "--format", "dot", cwd=tmp_path).stdout


def test_translate_marks_gaps_and_never_overwrites(tmp_path):
    write_files(
        tmp_path,
        {"p/A.java": "class A {\n  int one() { return 1; }\n  void f() { java.util.prefs.Preferences.userRoot(); }\n}"},
    )
    result = run_json("translate", ".", "--to", "csharp", "--out", "out", cwd=tmp_path, status=1)
    assert result["files"] == ["out/p/A.cs"]
    assert [(gap["path"], gap["start_line"]) for gap in result["gaps"]] == [("p/A.java", 3)]
    (tmp_path / "out/p/A.cs").write_text("mine")
    assert "--force" in run("translate", ".", "--to", "csharp", "--out", "out", cwd=tmp_path, status=2).stderr
    assert (tmp_path / "out/p/A.cs").read_text() == "mine"


@pytest.mark.parametrize(
    ("files", "arguments", "named"),
    [
        ({}, ["index", "nowhere"], "nowhere"),
        ({"notes.txt": ""}, ["index"], "no source file"),
        ({"notes.txt": ""}, ["summarize", "notes.txt"], "notes.txt"),
        ({"sapflow.toml": "colour = 1"}, ["clones"], "colour"),
        ({"sapflow.toml": "[clones]\nmin_lines = 0"}, ["clones"], "clones.min_lines"),
        ({"sapflow.toml": "exclude = 'build'"}, ["clones"], "exclude"),
        ({"sapflow.toml": "= broken"}, ["clones"], "sapflow.toml"),
        ({"pyproject.toml": "[tool.sapflow]\ndevice = 'cpu'"}, ["index"], "device"),
        ({"a.py": "x = 1"}, ["flow", "a.py:9:1"], "a.py:9:1"),
        ({"a.py": "x = 1"}, ["flow", "a.py"], "FILE:LINE:COLUMN"),
        ({"a.py": "x = 1"}, ["search", " "], "QUERY"),
        ({"A.java": "class A {\n int f( }"}, ["translate", "A.java", "--to", "csharp"], "line 2"),
        ({"A.java": ORIGINAL}, ["translate", "A.java", "--to", "java"], "no C# file"),
    ],
)
def test_mistakes_name_themselves(tmp_path, files, arguments, named):
    write_files(tmp_path, files)
    assert named in run(*arguments, cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize(
    ("manifest", "reason"), [(None, "No such file"), ("{", "damaged"), ('{"format_version": 99, "task": "x"}', "newer")]
)
def test_search_works_without_its_model(tmp_path, manifest, reason):
    folder = shutil.copytree(BUNDLED / "translator", tmp_path / "model")
    (folder / "manifest.json").write_text(manifest) if manifest else shutil.rmtree(folder)
    write_files(tmp_path, {"user.toml": f"[models]\nencoder = '{folder}'"})
    done = run("--config", tmp_path / "user.toml", "search", "backoff", EXAMPLES)
    assert "with_backoff" in done.stdout.splitlines()[0]
    (warning,) = done.stderr.splitlines()
    assert reason in warning

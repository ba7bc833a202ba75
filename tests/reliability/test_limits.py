"""What is past a stated limit is refused with the reason, within a cap on memory and processor time."""

import json
import re
import resource
import subprocess

import pytest
from raw_editor import RawEditor, RefusedError, place, until

from sapflow.errors import SourceError
from sapflow.syntax import parsing
from support import ORIGINAL, ROOT, SCRIPTS, parse, write_files


def method(body):
    return f"class A {{\nint huge(int a) {{\nint b = a;\n{body}\nreturn b;\n}}\nint small(int c) {{ return c; }}\n}}\n"


FILES = {
    "large.java": ("// A line.\n" * 400_000, "larger than 4 MB"),
    "wide.js": ("f();" * 260_000, "longer than 1 MB"),
    "deep.java": (method(f"b = {'(' * 80_000}a{')' * 80_000};"), "10,000 levels"),
    "indented.py": ("".join(f"{' ' * depth}if x:\n" for depth in range(600)), "200 different indentations"),
    "classes.java": ("class A {\n" * 3_000 + "}" * 3_000, "100 deep"),
    "functions.js": ("function f() {\n" * 90 + "// A line.\n" * 20_000 + "}" * 90, "12 MB"),
    "unclosed.java": (method("(\n" * 50_000), "20,000 tokens"),
}
FUNCTIONS = {
    "Table.java": (method("int[] t = {" + "1, 2, 3, 4,\n" * 30_000 + "};"), "200,000 nodes"),
    "Long.java": (method("b = a + a + a + a + a + a + a;\n" * 4_000), "30,000 times"),
    "Linked.java": (method("if (a > 1) b++;\n" * 1_500), "1,000,000 links"),
    "Loops.java": (method("while (a > 1) { b = a; " * 700 + "}" * 700), "nested loops"),
}


def cap():
    """For each process. The models and their libraries take most of it."""
    resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))


def test_a_command_skips_each_file_past_a_limit(tmp_path):
    write_files(tmp_path, {"Orders.java": ORIGINAL} | {name: text.encode() for name, (text, _) in FILES.items()})
    command = [SCRIPTS / "sapflow", "index", tmp_path, "--json"]
    done = subprocess.run(command, preexec_fn=cap, stdout=subprocess.PIPE, check=True)
    result = json.loads(done.stdout)
    assert (result["files"], result["embedded"], len(result["skipped"])) == (1, 1, len(FILES))
    for each in result["skipped"]:
        assert FILES[each["path"]][1] in each["reason"]


def test_thousands_of_functions_on_one_line_take_memory_in_proportion(tmp_path):
    write_files(tmp_path, {"a.js": "".join(f"function f{n}(é){{return é+{n}}}" for n in range(20_000)).encode()})
    subprocess.run([SCRIPTS / "sapflow", "clones", tmp_path], preexec_fn=cap, check=True)


def test_an_editor_is_told_why_and_loses_nothing_else(tmp_path):
    with RawEditor(tmp_path, preexec_fn=cap).initialize() as editor:
        backend = editor.backend()
        for name, (text, reason) in FILES.items():
            editor.open(name, text)
            assert reason in until(lambda name=name: editor.diagnostics.get(editor.uri(name)))[0]["message"]
            assert editor.hover(name, {"line": 1, "character": 5}) is None
            editor.close(name)
        for name, (text, reason) in FUNCTIONS.items():
            editor.open(name, text)
            with pytest.raises(RefusedError, match=reason):
                editor.execute("flow.uses", uri=editor.uri(name), position=place(text, "b = a"))
            assert "Translate file to C#" in [each["title"] for each in editor.actions(name, place(text, "huge"))]
            assert "Result depends on `c`" in editor.hover(name, place(text, "small"))["contents"]["value"]
            editor.close(name)
        assert editor.backend() == backend


def test_a_slow_parse_is_given_up(monkeypatch):
    monkeypatch.setattr(parsing, "MAX_PARSE_SECONDS", 0)
    with pytest.raises(SourceError, match="seconds to parse"):
        parse("a.java", ORIGINAL * 100)


def test_the_docs_state_the_limits():
    page = (ROOT / "docs/limits.md").read_text("utf-8")
    for _, reason in (*FILES.values(), *FUNCTIONS.values()):
        assert all(figure in page for figure in re.findall(r"\d[\d,]*(?: MB)?", reason)), reason

"""A crash costs one file, and nothing outlives the editor."""

import signal
import subprocess
import sys

import psutil
import pytest
from raw_editor import RawEditor, RefusedError, all_end, inject, place, until

from sapflow.lsp.front.relay import MAX_CRASHES
from support import ORIGINAL, RENAMED, SCRIPTS, run, run_json, write_files

# The limits keep out every input that is known to crash a grammar, so this one is made to.
CRASHING_PARSER = """
import ctypes, resource, tree_sitter
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

class Parser:
    def __init__(self, grammar, real=tree_sitter.Parser):
        self.real = real(grammar)

    def parse(self, read, *others, **options):
        if b"CRASH" in read(0, None):
            ctypes.string_at(0)
        while b"HANG" in read(0, None):
            open("hanging", "w").close()
            __import__("time").sleep(1)
        return self.real.parse(read, *others, **options)

tree_sitter.Parser = Parser
"""
FATAL = "class CRASH { int f(int a) { return a; } }\n"
FILES = {"Orders.java": ORIGINAL, "Basket.java": RENAMED, "Fatal.java": FATAL}


@pytest.fixture
def project(tmp_path, monkeypatch):
    inject(monkeypatch, tmp_path / "site", CRASHING_PARSER)
    write_files(tmp_path / "project", FILES)
    return tmp_path / "project"


def test_a_crash_in_a_parser_costs_the_server_one_file(project):
    with RawEditor(project).initialize() as editor:
        editor.open("Orders.java", ORIGINAL)
        editor.change("Orders.java", "unsaved😀", place(ORIGINAL, "Price"))
        editor.change("Orders.java", "", {"line": 1, "character": 20}, {"line": 1, "character": 22})
        expected = {"Orders.java:Orders.totalunsavedPrice", "Basket.java:Basket.amountDue"}
        assert editor.found("price") == expected
        editor.open("Fatal.java", FATAL)
        assert editor.hover("Fatal.java", place(FATAL, "f(")) is None
        assert "crashed" in until(lambda: editor.diagnostics.get(editor.uri("Fatal.java")))[0]["message"]
        assert editor.found("price") == expected
        assert editor.execute("status")["skipped"] == 1
        editor.change("Fatal.java", FATAL.replace("CRASH", "Fatal"))
        assert editor.hover("Fatal.java", place(FATAL, "f("))


def test_a_crash_in_a_parser_costs_a_command_one_file(project):
    assert run_json("index", project)["skipped"] == [{"path": "Fatal.java", "reason": "the parser crashed on it"}]
    translated = run("translate", project, "--to", "csharp", "--engine", "rules", status=2)
    assert "crashed" in translated.stderr and (project / "Orders.cs").exists()
    for command, where in (("flow", "1:34"), ("repair", "1"), ("similar", "1")):
        assert (
            "Fatal.java: the parser crashed on it" in run(command, f"Fatal.java:{where}", cwd=project, status=2).stderr
        )


def test_a_server_that_keeps_crashing_answers_and_then_says_so():
    with RawEditor().initialize() as editor:
        for crash in range(MAX_CRASHES):
            (backend := editor.backend()).suspend()
            waiting = editor.ask("workspace/executeCommand", {"command": "sapflow.status"})
            with pytest.raises(RefusedError):
                editor.request("no/such")
            backend.kill()
            assert ("error" in editor.reply(waiting)) == (crash > 0)
            all_end([backend])
        assert editor.process.wait(20) == 1
        assert "crashed 5 times" in until(lambda: editor.shown)[0]


def ask_to_exit(editor):
    editor.request("shutdown")
    editor.send(method="exit")


ENDINGS = {
    "exit": ask_to_exit,
    "closed input": lambda editor: editor.process.stdin.close(),
    "interrupted": lambda editor: editor.process.send_signal(signal.SIGINT),
    "killed": lambda editor: editor.process.kill(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_no_process_outlives_a_busy_server(project, ending):
    write_files(project, {"Fatal.java": "class HANG {}"})
    # A shell's background jobs, and so their children, ignore interrupts.
    with RawEditor(project, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)).initialize() as editor:
        until((project / "hanging").exists)
        family = editor.family()
        assert len(family) >= 3
        ENDINGS[ending](editor)
        all_end(family)


def test_search_answers_while_the_first_scan_is_stuck(project):
    write_files(project, {"Fatal.java": "class HANG {}"} | {f"z/{n}.py": "" for n in range(1_500)})
    with RawEditor(project).initialize() as editor:
        assert editor.execute("search", query="amount due")[0]["name"] == "Basket.amountDue"
        assert editor.execute("status")["state"] == "parsing"


def test_the_server_ends_with_a_killed_editor_although_its_input_stays_open():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as stand_in, RawEditor() as editor:
        editor.initialize(processId=stand_in.pid).execute("status")
        family = editor.family()
        stand_in.kill()
        stand_in.wait()
        all_end(family)


def test_no_worker_outlives_a_killed_command(project):
    write_files(project, {"Fatal.java": "class HANG {}"})
    for arguments in (["index"], ["flow", "Fatal.java:1:1"]):
        with psutil.Popen([SCRIPTS / "sapflow", *arguments], cwd=project) as command:
            until((project / "hanging").exists)
            family = command.children(recursive=True)
            command.kill()
        all_end(family)
        (project / "hanging").unlink()


def test_a_projects_own_modules_are_never_imported(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    names = ["signal.py", "random.py", "pickle.py", "numpy.py", "sapflow/__init__.py", "multiprocessing/__init__.py"]
    write_files(tmp_path, {"Orders.java": ORIGINAL} | dict.fromkeys(names, "open('imported', 'w')\n"))
    with RawEditor(tmp_path).initialize() as editor:
        assert editor.found("total") == {"Orders.java:Orders.totalPrice"}
    write_files(tmp_path, {"Basket.java": RENAMED})
    assert run_json("flow", "Orders.java:10:29", cwd=tmp_path)["definitions"]
    assert run_json("clones", cwd=tmp_path)["groups"]
    assert not (tmp_path / "imported").exists()

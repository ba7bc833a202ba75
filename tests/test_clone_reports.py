"""`sapflow clones` as CI uses it."""

import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import jsonschema
import pytest

from support import CASES, ORIGINAL, RENAMED, ROOT, cases, run, run_json, tool, write_files

PAIR = {"src/A.java": ORIGINAL, "src/B.java": RENAMED}
BLOCKS = {name: code for name, code in cases("blocks.txt").items() if name.endswith(".py")}


@pytest.fixture
def project(tmp_path):
    write_files(tmp_path, PAIR)
    run("clones", "--write-baseline", "baseline.json", cwd=tmp_path)
    return tmp_path


def new_members(project, status):
    groups = run_json("clones", "--baseline", "baseline.json", "--fail-on-new", cwd=project, status=status)["groups"]
    return [member["path"] for group in groups for member in group["members"] if member["new"]]


def test_copies_fail_the_run_only_when_asked(project):
    run("clones", project)
    assert "1 group" in run("clones", project, "--fail-on-new", status=1).stdout


def test_groups_come_largest_saving_first(tmp_path):
    write_files(tmp_path, {**PAIR, **BLOCKS})
    assert [len(group["members"]) for group in run_json("clones", tmp_path)["groups"]] == [3, 2]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("src/B.java", "// A note.\n\n" + RENAMED.replace("\n", "\r\n")),
        ("src/B.java", RENAMED.replace("int sum = 0;", "int sum = 1;")),
        ("lib/Moved.java", RENAMED.replace("class Basket", "class Moved")),
    ],
    ids=["moved lines", "edited", "moved file"],
)
def test_the_baseline_survives(project, name, content):
    (project / "src/B.java").unlink()
    write_files(project, {name: content})
    assert new_members(project, 0) == []


def test_a_third_copy_is_new_even_if_it_sorts_first(project):
    write_files(project, {"src/0.java": ORIGINAL})
    assert new_members(project, 1) == ["src/0.java"]


def test_another_group_is_new(project):
    write_files(project, BLOCKS)
    assert sorted(new_members(project, 1)) == sorted(BLOCKS)


def test_a_baseline_of_format_1_still_matches_by_content(tmp_path):
    write_files(tmp_path, {"X.java": ORIGINAL.replace("Orders", "X"), "Y.java": RENAMED.replace("Basket", "Y")})
    run("clones", tmp_path, "--baseline", CASES / "clone_baseline_format_1.json", "--fail-on-new")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_as_windows_saves_it(project, encoding):
    baseline = project / "baseline.json"
    baseline.write_bytes(baseline.read_text().replace("\n", "\r\n").encode(encoding))
    assert new_members(project, 0) == []


@pytest.mark.parametrize(
    ("content", "reason"),
    [('{"sapflow_clone_baseline": 2}', "newer Sapflow"), ('{"name": "app"}', "not a clone baseline")],
)
@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
def test_another_file_is_neither_read_as_a_baseline_nor_overwritten(project, option, content, reason):
    write_files(project, {"other.json": content})
    assert reason in run("clones", option, "other.json", cwd=project, status=2).stderr
    assert (project / "other.json").read_text() == content


def test_a_report_never_replaces_source(project):
    run("clones", "--output", "src/A.java", cwd=project, status=2)
    assert (project / "src/A.java").read_text() == ORIGINAL


def test_what_is_suppressed_can_be_listed(tmp_path):
    marked = RENAMED.replace("rebate) {", "rebate) { // sapflow: ignore-clone")
    others = dict.fromkeys(("old/C.java", "vendor/D.java"), RENAMED)
    write_files(tmp_path, {**PAIR, **others, "src/B.java": marked, "sapflow.toml": 'clones.ignore = ["old/"]'})
    assert run_json("clones", tmp_path) == {"groups": []}
    (group,) = run_json("clones", tmp_path, "--suppressed")["groups"]
    assert [each.get("suppressed") for each in group["members"]] == ["setting old/", None, "comment", "vendored"]


def test_sarif_follows_its_schema(tmp_path):
    schema = os.environ.get("SARIF_SCHEMA") or pytest.skip("SARIF_SCHEMA does not name the schema's file")
    write_files(tmp_path, {".git/HEAD": "", "app/my code/A.java": ORIGINAL, "app/my code/Bé.java": RENAMED})
    log = json.loads(run("clones", tmp_path / "app", "--format", "sarif").stdout)
    jsonschema.validate(log, json.loads(Path(schema).read_text("utf-8-sig")))
    (result,) = log["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("app/my%20code/B%C3%A9.java", 2)
    assert result["message"]["text"].startswith("Renamed copy of [Orders.totalPrice](1)")


def test_the_page_in_a_browser_shows_code_as_text(tmp_path):
    markup = "</table><script>document.title = 1</script><img src=x>"
    copy = RENAMED.replace("int sum = 0;", f"int sum = 0; // {markup}")
    write_files(tmp_path, {"A.java": ORIGINAL, "<b>.java": copy})
    run("clones", tmp_path, "--format", "html", "--output", tmp_path / "report.html")
    browser = [tool("chromium"), "--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"]
    page = subprocess.check_output([*browser, (tmp_path / "report.html").as_uri()], text=True, timeout=120)
    assert set(re.findall(r"<(\w+)", page)).isdisjoint({"script", "img", "link", "a"})
    assert page.count("<table>") == 1 and page.count("<tr>") == 11
    assert "<mark>amountDue</mark>" in page and "&lt;b&gt;.java:2-11" in page and "&lt;script&gt;" in page


def test_the_pre_commit_hook_runs_a_command_that_fails_on_copies(project):
    (entry,) = re.findall(r"entry: sapflow (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())
    run(*shlex.split(entry), cwd=project, status=1)
    run(*shlex.split(entry), "--baseline", "baseline.json", cwd=project)

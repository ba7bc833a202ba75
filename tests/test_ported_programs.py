"""Compiles and runs each program and its translation, the latter under a locale that formats and cases differently."""

import json

import pytest

from compilers import compile_and_run
from compilers.porting import as_program, translated
from sapflow.features.translate.engine import TARGET_OF
from support import CASES, parse, tool

TRAPS = list(map(json.loads, (CASES / "porting_traps.jsonl").read_text("utf-8").splitlines()))
PROGRAMS = {
    source: {row["id"]: row["source"] for row in TRAPS if row["language"] == source}
    | {path.name: path.read_text("utf-8") for path in sorted((CASES / f"to_{target}").iterdir())}
    for source, target in TARGET_OF.items()
}


@pytest.fixture(scope="module")
def results():
    tool("javac"), tool("dotnet")
    found = {}
    for source, target in TARGET_OF.items():
        texts = {name: translated(source, code).text for name, code in PROGRAMS[source].items()}
        before = compile_and_run(source, {name: as_program(source, code) for name, code in PROGRAMS[source].items()})
        after = compile_and_run(target, {name: as_program(target, text) for name, text in texts.items()}, "tr-TR")
        found |= {name: (before[name], after[name], text) for name, text in texts.items()}
    return found


@pytest.mark.parametrize(("source", "name"), [(source, name) for source in PROGRAMS for name in PROGRAMS[source]])
def test_it_behaves_the_same_and_keeps_each_comment_once(results, source, name):
    before, after, text = results[name]
    assert before.status == "ran" and before.stdout, before.details
    assert (after.status, after.stdout) == ("ran", before.stdout), after.details
    original = parse(next(iter(as_program(source, ""))), PROGRAMS[source][name])
    remarks = [original.text.string(span).strip() for span in original.outline.remarks]
    for remark in (each for each in remarks if each.startswith("// ")):
        assert text.count(remark) == PROGRAMS[source][name].count(remark), remark

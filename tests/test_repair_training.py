"""Injected bugs, Bugs2Fix's pairs, and the `tiny` repair model from training to a served fix."""

import json
import random
from itertools import product

import pytest

from sapflow.encoding.repair.clues import Clues
from sapflow.encoding.repair.method import Method
from sapflow.encoding.repair.surroundings import JavaFile
from sapflow.inference.repairer import Repairer
from sapflow.syntax.flow import data_flow
from sapflow.syntax.snippets import parse_function
from sapflow_export.export import export
from sapflow_export.loading import load_servable
from sapflow_training.repair.bugs import KINDS, Injector, fix_of, with_bugs
from sapflow_training.repair.bugs2fix import one_edit, predicted_fixes, read_abstract
from support import parse, run

SOUND = """class A {
    int limit, other;
    int f(int limit, int step, int[] all, boolean ok) {
        this.limit = Math.min(limit, step) - other;
        for (int i = 0; i < all.length - 1; i++) {
            if (!ok && all[i] != step || ok) break;
            if (i > step) ok = true;
        }
        return limit;
    }
}"""


@pytest.mark.parametrize("kind", KINDS)
def test_the_label_of_an_injected_bug_undoes_it(kind):
    source = parse("A.java", SOUND)
    around = JavaFile(source).around(source.functions[0])
    sound = Method(source.functions[0], around.fields)
    bugs = Injector(sound, around, random.Random(0)).bugs(3, {kind: 1})
    text, spans = with_bugs(sound, bugs)
    buggy = Method(parse_function(source.language, text), around.fields)
    mended = list(buggy.texts)
    for bug, span in reversed(list(zip(bugs, spans, strict=True))):
        first, stop, tokens = fix_of(bug, span, sound, buggy)
        mended[first:stop] = [each.text for each in tokens]
    assert buggy.texts != sound.texts
    assert [each for each in mended if each not in "()"] == [each for each in sound.texts if each not in "()"]


@pytest.mark.parametrize(("right", "wrong"), [("i > step", "i < step"), ("return limit", "return step")])
def test_an_injected_bug_has_the_clues_that_it_would_have_in_a_file(right, wrong):
    sound, buggy = (parse("A.java", code) for code in (SOUND, SOUND.replace(right, wrong)))

    def clues_within(source):
        around = JavaFile(source).around(source.functions[0])
        method = Method(buggy.functions[0], around.fields)
        return list(map(Clues(method, around, data_flow(method.function)).of, method.tokens))

    assert clues_within(sound) == clues_within(buggy)


@pytest.mark.parametrize(
    ("before", "after", "gone", "written"),
    [
        ("{ a . f ( ) ; a . g ( ) ; }", "{ a . g ( ) ; }", "a . f ( ) ;", ""),
        ("f ( a ) ;", "f ( a , b ) ;", "", ", b"),
        ("a < b", "a <= b", "<", "<="),
    ],
)
def test_a_pair_becomes_one_edit(before, after, gone, written):
    first, stop, texts = one_edit(before.split(), after.split())
    assert (" ".join(before.split()[first:stop]), " ".join(texts)) == (gone, written)


def test_an_abstracted_method_keeps_its_tokens():
    code = "void METHOD_1 ( java.lang.String ... a ) { java.lang.System.out.println ( 1.0F + ( 1 < < VAR_1 ) ) ; }"
    assert read_abstract(code).texts == code.split()


def test_the_tiny_preset_learns_a_fix_and_serves_it(tmp_path):
    calls = product(("add", "put", "get", "set", "show", "start"), ("VAR_1", "0", "true", "null", "this"))
    buggy = [f"void METHOD_1 ( ) {{ {name} ( {value} ) ; return false ; }}" for name, value in calls]
    pairs = (json.dumps({"buggy": each, "fixed": each.replace("false", "true")}) for each in buggy)
    (tmp_path / "pairs.jsonl").write_text("\n".join(pairs))
    options = ("--preset", "tiny", "--pairs", "pairs.jsonl", "--steps", 60)
    run("repair", "run", *options, command="sapflow-train", cwd=tmp_path)
    export(load_servable(tmp_path / "run", None), tmp_path / "export")
    unseen = "void METHOD_1 ( ) { put ( 0 , this ) ; return false ; }"
    assert list(predicted_fixes(Repairer(tmp_path / "export", "cpu"), [unseen])) == [unseen.replace("false", "true")]

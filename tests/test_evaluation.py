"""`sapflow-train evaluate`, on made-up rows. benchmarks/published_metrics.py checks its metrics on the public sets."""

import json
import math
import re
from contextlib import chdir

import numpy as np
import pytest
from click.testing import CliRunner

from sapflow.errors import SapflowError
from sapflow.inference.models import BUNDLED
from sapflow_training import metrics
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.cli import commands
from sapflow_training.corpus.pairs import Pair, write_split
from sapflow_training.evaluation.clone_pairs import best_threshold
from sapflow_training.evaluation.search import read_searches
from sapflow_training.graphcodebert.clone_pairs import Labelled
from sapflow_training.graphcodebert.encoders import encoder_for
from sapflow_training.presets import ENCODERS, TREE_PRETRAINERS
from sapflow_training.treebert.starting import new_tree
from support import ORIGINAL, RENAMED, run, write_files

FUNCTIONS = {
    "read the text of a file": "def load(path):\n    with open(path) as file:\n        return file.read()",
    "add two numbers": "def plus(a, b):\n    return a + b",
    "sort people by age": "def order(people):\n    return sorted(people, key=lambda person: person.age)",
}
METHODS = [ORIGINAL, RENAMED, "void close() { socket.close(); }", "String greet(String name) { return hi + name; }"]
EMPTY = "boolean isEmpty(int count) { return count == 0; }"
BUGGY = "int METHOD_1 ( int VAR_1 ) { if ( VAR_1 != 0 ) return 1 ; return VAR_1 ; }"


def lines(*rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


FILES = {
    "cosqa/codebase.jsonl": lines(*({"id": index, "code": code} for index, code in enumerate(FUNCTIONS.values()))),
    "cosqa/test.jsonl": lines(*({"query": query, "code_id": index} for index, query in enumerate(FUNCTIONS))),
    "functions.jsonl": lines(*({"idx": index, "func": code} for index, code in enumerate(METHODS))),
    "pairs.txt": "0 1 1\n0 2 0\n2 3 0\n1 3 0\n",
    "ports.jsonl": lines(
        {"java": f"public {EMPTY}", "csharp": "public virtual bool IsEmpty(int count){return count == 0;}"}
    ),
    "fixes.jsonl": lines(
        {"buggy": BUGGY, "fixed": BUGGY.replace("!=", "==")}, {"buggy": "a b c d", "fixed": "a b c e"}
    ),
    "sentences.jsonl": lines({"code": EMPTY, "nl": "Returns true if the count is empty."}),
    "project/Shelf.java": f"class Shelf {{ {EMPTY} }}",
    "empty.jsonl": "",
    "one.txt": "one line\n",
}


@pytest.fixture(autouse=True)
def in_data(tmp_path):
    write_files(tmp_path, FILES)
    with chdir(tmp_path):
        yield


def evaluate(line, *more):
    arguments = ["evaluate", *line.split(), *map(str, more), "--json"]
    return json.loads(CliRunner().invoke(commands, arguments, catch_exceptions=False).stdout)


def test_sentence_bleu():
    assert metrics.summary_bleu("Adds two numbers.", ["adds two numbers ."]) == pytest.approx(100)
    # 2/3 of the words, then (1 + 1)/(2 + 1), 1/2 and 1/1; the reference is one word longer.
    expected = 100 * (2 / 9) ** 0.25 * math.exp(-0.25)
    assert metrics.summary_bleu("adds two x", ["adds two big numbers"]) == pytest.approx(expected)


def test_corpus_bleu_pools_its_counts_clips_repeats_and_penalises_brevity():
    assert metrics.code_bleu([("a b c d", "a b c d")]) == 100
    # Of 1- to 4-grams, 5 of 7, 3 of 5, 2 of 3 and 1 of 1 match. Each count gains one; 7 tokens stand for 9.
    expected = 100 * (6 / 8 * 4 / 6 * 3 / 4) ** 0.25 * math.exp(1 - 9 / 7)
    assert metrics.code_bleu([("a b c d", "a b c d e"), ("x x x", "x y z w")]) == pytest.approx(expected)


def test_the_other_metrics():
    names = metrics.name_scores([("getName", "get_user_name"), ("run", "stop")])
    assert names == pytest.approx({"f1": 400 / 7, "precision": 200 / 3, "recall": 50})
    assert metrics.mean_reciprocal_rank([1, 4, None, 2]) == 43.75
    assert metrics.exact_match([("a b\r", "a b"), ("a  b", "a b")]) == 50


def test_a_threshold_cannot_part_equal_similarities():
    pairs = [Labelled("", "", bool(label)) for label in (1, 1, 0, 0, 0, 0, 0)]
    assert best_threshold(np.array([0.75, 0.5, 0.5, 0.5, 0.5, 0.5, 0.1]), pairs) == 0.75


@pytest.mark.parametrize("mode", ["", "--as-served"])
def test_search(mode):
    assert evaluate(f"search cosqa/test.jsonl {mode}") == {"mrr": 100, "queries": 3, "candidates": 3}


def test_a_tie_counts_against_the_answer(tmp_path):
    write_files(tmp_path, {"same.jsonl": lines(*({"id": index, "code": "def f(): pass"} for index in range(3)))})
    assert evaluate("search cosqa/test.jsonl --candidates same.jsonl")["mrr"] == pytest.approx(100 / 3)


def test_a_docstring_that_is_the_query_is_taken_out_of_the_code(tmp_path):
    row = {
        "url": "u",
        "path": "a.py",
        "code": 'def f():\n    """Secret."""\n    return 1',
        "docstring_tokens": ["Secret"],
    }
    write_files(tmp_path, {"test.jsonl": lines(row)})
    assert read_searches(tmp_path / "test.jsonl") == ({"0.py": "def f():\n    return 1"}, [("Secret", "0.py")])


def test_clone_pairs_by_an_encoder():
    assert evaluate("clone-pairs pairs.txt --functions functions.jsonl --valid-pairs pairs.txt")["f1"] == 100


@pytest.mark.parametrize(("bias", "figures"), [(9, (40, 25, 100)), (-9, (0, 0, 0))])
def test_clone_pairs_by_the_papers_head(tmp_path, bias, figures):
    checkpoint = encoder_for("clone-pair", ENCODERS["tiny"], None, METHODS)
    checkpoint.model.output.bias.data[1] = bias
    checkpoint.save(tmp_path / "run/step-00000001")
    found = evaluate("clone-pairs pairs.txt --functions functions.jsonl --model run")
    assert (found["f1"], found["precision"], found["recall"]) == figures


def test_copying_and_given_outputs(tmp_path):
    copied = run("evaluate", "refinement", "fixes.jsonl", "--copy", command="sapflow-train").stdout
    assert re.fullmatch(r"bleu: \d\d\.\d\d\nexact match: 0\.00\nrows: 2\n", copied)
    write_files(tmp_path, {"answers.txt": "\ufeff\r\na b c e\r\n"})
    assert evaluate("refinement fixes.jsonl --outputs answers.txt")["exact_match"] == 50
    sampled = evaluate("refinement fixes.jsonl --outputs answers.txt --sample 1")
    assert (sampled["exact_match"], sampled["rows"]) == (100, 1)


@pytest.mark.parametrize(
    ("line", "export", "figure", "least"),
    [
        ("search cosqa/test.jsonl", BUNDLED / "encoder", "mrr", 100),
        ("translation ports.jsonl --to csharp", BUNDLED / "translator", "exact_match", 100),
        ("refinement fixes.jsonl", BUNDLED / "repair", "bleu", 50),
        ("summaries sentences.jsonl", BUNDLED / "summariser", "bleu", 30),
        ("names project", BUNDLED / "summariser", "f1", 50),
    ],
)
def test_an_export_and_a_checkpoint_are_both_scored(tmp_path, line, export, figure, least):
    Checkpoint.load(export).save(tmp_path / "float")
    for model in (export, tmp_path / "float"):
        assert evaluate(line, "--model", model)[figure] >= least


@pytest.mark.parametrize(
    ("task", "losses"),
    [("pretrained", ["masked_words", "edges", "alignment"]), ("pretrained-tree", ["tmlm", "nop"])],
)
def test_each_pretraining_objective_gets_a_loss(tmp_path, task, losses):
    pairs = [Pair("r", "java", "", (), "totalPrice", ORIGINAL, "Adds up the prices.")] * 8
    write_split(tmp_path, "valid", pairs)
    if task == "pretrained":
        checkpoint = encoder_for(task, ENCODERS["tiny"], None, METHODS)
    else:
        checkpoint = new_tree(task, TREE_PRETRAINERS["tiny"], pairs)
    checkpoint.history.append({"preset": "tiny"})
    checkpoint.save(tmp_path / "saved")
    found = evaluate("objectives valid.jsonl --model saved")
    assert list(found) == [f"{name}_loss" for name in losses]
    assert all(0 < each < 100 for each in found.values())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("refinement empty.jsonl --copy", "empty.jsonl is empty"),
        ("refinement ports.jsonl --copy", "missing required field `buggy`"),
        ("refinement fixes.jsonl --outputs one.txt", "1 lines, but there are 2 rows"),
        ("search fixes.jsonl", "a candidate needs `code`"),
        ("search cosqa/test.jsonl --model project", "project is not a run, a checkpoint or an export"),
        (f"summaries sentences.jsonl --model {BUNDLED / 'encoder'}", "this task needs the summariser"),
        ("summaries cosqa/codebase.jsonl", "a row needs `docstring_tokens`"),
        ("names project --in-tests", "no named function in its tests"),
        ("clone-pairs pairs.txt --functions functions.jsonl", "give --valid-pairs"),
    ],
)
def test_a_mistake_is_named(line, cause):
    with pytest.raises(SapflowError, match=cause):
        evaluate(line)

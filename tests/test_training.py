"""The `tiny` preset, from a git repository through training and export to a served answer."""

import json
import os
import re
import subprocess
import time
from itertools import combinations, product

import pytest

from sapflow.errors import ModelError
from sapflow.inference.summariser import Summariser
from sapflow_export import parity
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.loop import latest_checkpoint
from support import CASES, SCRIPTS, first_sentence_by, parse, run, run_json, tool, write_files

# The docs use other words than the code, so only a trained model can connect them.
VERBS = {"save": "Stores", "load": "Fetches", "drop": "Removes", "count": "Tallies"}
NOUNS = {"User": "person", "Order": "purchase", "File": "document", "Item": "product"}
OWNERS = ("cache", "disk", "queue", "table")


def library(owners):
    methods = (
        f"  /** {does} the {thing} in the {owner}. */\n  int {verb}{noun}(int id) {{ return {owner}.{verb}(id); }}\n"
        for (verb, does), (noun, thing), owner in product(VERBS.items(), NOUNS.items(), owners)
    )
    return f"class Store {{\n{''.join(methods)}}}\n"


def repository(folder, code, split):
    write_files(folder, {"src/Store.java": code, "test/StoreTest.java": library(["never"])})
    git = [tool("git"), "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Add code"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    commit = subprocess.run([*git, "rev-parse", "HEAD"], check=True, capture_output=True, text=True).stdout.strip()
    return f'{{ url = "{folder.as_uri()}", commit = "{commit}", licence = "MIT", split = "{split}" }}'


def train(*arguments, **options):
    return run(*arguments, command="sapflow-train", **options)


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    work = tmp_path_factory.mktemp("training")
    listed = [
        repository(work / "a/one", library(OWNERS), "train"),
        repository(work / "a/two", library(["disk"])[:1200].rpartition("/**")[0] + "}", "valid"),
    ]
    pairs = (
        {
            "java": f"boolean f(String s, int n) {{ return n {sign} {side}; }}",
            "csharp": f"bool F(string s, int n) {{ return n {sign} {side}; }}",
        }
        for sign, side in product("<>", ("1", "g(s)"))
    )
    write_files(
        work, {"list.toml": f"repositories = [{', '.join(listed)}]", "pairs.jsonl": "\n".join(map(json.dumps, pairs))}
    )
    train("corpus", "corpus", "--clones", "clones", "--repositories", "list.toml", cwd=work)
    return work


def trained(work, task, *options, name=None):
    name, data = name or task, ("--corpus", "corpus") * (task != "translator")
    train(task, f"runs/{name}", "--preset", "tiny", *data, *options, cwd=work)
    run(f"runs/{name}", f"exports/{name}", command="sapflow-export", cwd=work)
    write_files(work, {f"{name}.toml": f"[models]\n{task} = '{work / 'exports' / name}'"})
    return ["--config", work / f"{name}.toml"]


@pytest.fixture(scope="module")
def encoder(work):
    return trained(work, "encoder")


def test_the_corpus_has_no_tests_and_nothing_in_both_splits(work):
    train_codes, valid_codes = (
        {json.loads(line)["code"] for line in (work / f"corpus/{split}.jsonl").read_text().splitlines()}
        for split in ("train", "valid")
    )
    assert len(train_codes) > 50 and valid_codes and train_codes.isdisjoint(valid_codes)
    assert not any("never" in code or "/**" in code for code in train_codes)


def undocumented(folder):
    write_files(folder, {"Store.java": "\n".join(line for line in library(["cache"]).split("\n") if "/**" not in line)})
    return folder


def test_encoder(encoder, tmp_path):
    (best,) = run_json(*encoder, "search", "removes the document", undocumented(tmp_path), "--limit", 1)
    assert best["name"] == "Store.dropFile"


def test_an_export_of_format_1_still_serves(tmp_path):
    write_files(tmp_path, {"user.toml": f"[models]\nencoder = '{CASES / 'export_format_1'}'"})
    config = ["--config", tmp_path / "user.toml"]
    (best,) = run_json(*config, "search", "removes the document", undocumented(tmp_path), "--limit", 1)
    assert best["name"] == "Store.dropFile"
    assert Checkpoint.load(CASES / "export_format_1").task == "encoder"


def test_summariser(work, tmp_path):
    train("pretrain-tree", "runs/tree", "--preset", "tiny", "--corpus", "corpus", "--steps", 60, cwd=work)
    losses = last_run(work / "runs/tree")["validation"]
    assert losses["tmlm loss"] < 1.5 and losses["nop loss"] < 0.8
    config = trained(work, "summariser", "--start-from", "runs/tree")
    assert len(run_json(*config, "summarize", undocumented(tmp_path))) == len(VERBS) * len(NOUNS)
    model, method = Summariser(work / "exports/summariser", "cpu"), "int loadOrder(int id) { return cache.load(id); }"
    assert first_sentence_by(model, method) == "fetches the purchase in the cache"
    function = parse("a.java", "class Store { int f(int id) { return cache.drop(id); } }").functions[0]
    assert model.names(function)[0][0] == "drop"


def test_translator(work, tmp_path):
    config = trained(work, "translator", "--pairs", "pairs.jsonl", "--valid-pairs", "pairs.jsonl")
    write_files(tmp_path, {"A.java": "class A { private boolean isBig(String text, int size) { return size > 42; } }"})
    run(*config, "translate", tmp_path, "--to", "csharp", "--engine", "model")
    assert "private bool IsBig(string text, int size) { return size > 42; }" in (tmp_path / "A.cs").read_text()


def test_the_translator_of_text(work, tmp_path):
    config = trained(
        work, "translator", "--pairs", "pairs.jsonl", "--valid-pairs", "pairs.jsonl", "--as-text", name="text"
    )
    write_files(tmp_path, {"A.java": "class A { private boolean f(String s, int n) { return n > g(s); } }"})
    run(*config, "translate", tmp_path, "--to", "csharp", "--engine", "model")
    assert "private bool F(string s, int n) { return n > g(s); }" in (tmp_path / "A.cs").read_text()


def test_the_rules_make_pairs(work):
    train("rule-pairs", "made.jsonl", "--corpus", "corpus", "--count", 3, cwd=work)
    rows = list(map(json.loads, (work / "made.jsonl").read_text().splitlines()))
    assert len(rows) == 3 and all(re.search(r"int [A-Z]\w+\(int id\)", row["csharp"]) for row in rows)


def test_a_run_resumes_and_can_start_from_an_export(work, encoder):
    options = ("--preset", "tiny", "--corpus", "corpus", "--start-from", "exports/encoder")
    for steps in (2, 4):
        train("encoder", "runs/again", *options, "--steps", steps, cwd=work)
    first, again = Checkpoint.load(latest_checkpoint(work / "runs/again")).history
    assert again["steps"] == 4
    assert again["validation"]["mrr"] > first["validation"]["mrr"] - 0.1


def test_an_export_loads_back_as_the_weights_that_it_came_from(work, encoder):
    folders = (latest_checkpoint(work / "runs/encoder"), work / "exports/encoder")
    for original, restored in zip(*(Checkpoint.load(each).model.parameters() for each in folders), strict=True):
        assert (original - restored).norm() <= 0.02 * original.norm()


def test_an_export_that_differs_from_pytorch_is_refused(work, encoder):
    checkpoint = Checkpoint.load(latest_checkpoint(work / "runs/encoder"))
    checkpoint.model.encoder.words.weight.data.normal_()
    with pytest.raises(ModelError, match="differs from PyTorch"):
        parity.check(checkpoint, work / "exports/encoder")


def test_export_leaves_other_folders_alone(work, encoder):
    assert "empty folder" in run("runs/encoder", "corpus", command="sapflow-export", cwd=work, status=2).stderr


def test_pre_training_learns_and_leads_to_search(work):
    options = ("--preset", "tiny", "--corpus", "corpus")
    train("pretrain", "runs/pretrained", *options, "--steps", 120, cwd=work)
    losses = last_run(work / "runs/pretrained")["validation"]
    assert losses.keys() == {"loss", "edges loss", "alignment loss"} and losses["loss"] < 2
    train("encoder", "runs/tuned", *options, "--start-from", "runs/pretrained", "--steps", 2, cwd=work)
    assert [run["steps"] for run in Checkpoint.load(latest_checkpoint(work / "runs/tuned")).history] == [120, 2]
    assert Checkpoint.load(work / "runs/tuned/best").task == "encoder"


def last_run(folder):
    return json.loads((latest_checkpoint(folder) / "manifest.json").read_text())["history"][-1]


def test_a_killed_run_goes_on_from_its_checkpoint(work):
    arguments = ["encoder", "runs/killed", "--preset", "tiny", "--corpus", "corpus", "--save-every", "0.001"]
    with subprocess.Popen([SCRIPTS / "sapflow-train", *arguments, "--steps", "9999"], cwd=work) as process:
        while process.poll() is None and not latest_checkpoint(work / "runs/killed"):
            time.sleep(0.05)
        process.kill()
    steps = last_run(work / "runs/killed")["steps"] + 2
    train(*arguments, "--steps", steps, cwd=work)
    assert [run["steps"] for run in Checkpoint.load(latest_checkpoint(work / "runs/killed")).history] == [steps]
    assert list((work / "runs/killed/curves").iterdir())


def test_two_processes_train_one_model(work):
    launch = [SCRIPTS / "accelerate", "launch", "--multi_gpu", "--num_processes", "2", "--main_process_port", "0"]
    arguments = ["-m", "sapflow_training", "encoder", "runs/two", "--preset", "tiny", "--corpus", "corpus"]
    environment = {**os.environ, "ACCELERATE_USE_CPU": "1"}
    subprocess.run([*launch, *arguments], cwd=work, env=environment, check=True, timeout=300)
    record = last_run(work / "runs/two")
    assert record["recipe"]["batch_size"] == 16 and record["validation"]["mrr"] > 0.5


def test_the_clone_pair_head_learns(tmp_path):
    bodies = ("return stream.read(buffer, {0});", "digest.update(bytes); return digest.hash({0});", "socket.open({0});")
    functions = [{"idx": n, "func": f"int f() {{ {bodies[n % 3].format(n)} }}"} for n in range(36)]
    files = {"functions.jsonl": "\n".join(map(json.dumps, functions))}
    for name, ids in (("train", range(24)), ("test", range(24, 36))):
        files[name] = "".join(f"{a}\t{b}\t{int(a % 3 == b % 3)}\n" for a, b in combinations(ids, 2))
    write_files(tmp_path, files)
    data = ("--functions", "functions.jsonl", "--pairs", "train", "--valid-pairs", "train", "--test-pairs", "test")
    done = train("clone-pair", "run", "--preset", "tiny", "--steps", 150, *data, cwd=tmp_path)
    assert "test: {'f1': 1.0" in done.stdout


def test_adapting_reports_and_serves(tmp_path):
    # Words that mean nothing outside this project, so that only adapting can connect them with the code.
    code = library((*OWNERS, "heap", "tape", "ring", "pool")).replace("person", "zorb").replace("purchase", "quux")
    write_files(tmp_path / "project", {"Store.java": code.replace("document", "blip").replace("product", "snark")})
    done = train("adapt", "project", "--out", "adapted", cwd=tmp_path)
    before, after = map(float, re.search(r"MRR: ([\d.]+) before, ([\d.]+) after", done.stdout).groups())
    assert after > before
    write_files(tmp_path, {"user.toml": done.stdout[done.stdout.index("[models]") :]})
    assert run_json("--config", tmp_path / "user.toml", "index", tmp_path / "project")["embedded"] == 128


def test_adapting_needs_enough_docs(tmp_path):
    assert "adapting needs 100" in train("adapt", undocumented(tmp_path), "--out", tmp_path / "out", status=2).stderr

"""The `tiny` preset, from a git repository through training and export to a served answer."""

import json
import subprocess
from itertools import product

import numpy as np
import pytest
import torch
import transformers

from sapflow.encoding.graph import GraphInput, GraphSpec, graph_arrays
from sapflow.encoding.pieces import PieceSpec
from sapflow.errors import ModelError
from sapflow_export import parity
from sapflow_training.batches import tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.graphcodebert.model import EncoderConfig, GraphEncoder
from sapflow_training.layers import Sizes, renamed_from_bert
from sapflow_training.loop import latest_checkpoint
from support import CASES, run, run_json, tool, write_files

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
        repository(work / "a/two", library(["disk", "heap"])[:1200].rpartition("/**")[0] + "}", "valid"),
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


def trained(work, task, *options):
    train(task, f"runs/{task}", "--preset", "tiny", "--corpus", "corpus", *options, cwd=work)
    run(f"runs/{task}", f"exports/{task}", command="sapflow-export", cwd=work)
    write_files(work, {f"{task}.toml": f"[models]\n{task} = '{work / 'exports' / task}'"})
    return ["--config", work / f"{task}.toml"]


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
    rows = run_json(*trained(work, "summariser"), "summarize", undocumented(tmp_path))
    assert {row["name"]: row["summary"] for row in rows}["Store.loadOrder"] == "Fetches the purchase in the cache."


def test_translator(work, tmp_path):
    config = trained(work, "translator", "--pairs", "pairs.jsonl", "--valid-pairs", "pairs.jsonl")
    write_files(tmp_path, {"A.java": "class A { private boolean isBig(String text, int size) { return size > 42; } }"})
    run(*config, "translate", tmp_path, "--to", "csharp")
    assert "private bool IsBig(string text, int size) { return size > 42; }" in (tmp_path / "A.cs").read_text()


def test_a_run_resumes_and_can_start_from_an_export(work, encoder):
    options = ("--preset", "tiny", "--corpus", "corpus", "--start-from", "exports/encoder")
    for steps in (2, 4):
        train("encoder", "runs/again", *options, "--steps", steps, cwd=work)
    first, again = Checkpoint.load(latest_checkpoint(work / "runs/again")).history
    assert again["steps"] == 4
    assert again["validation"]["mrr"] > first["validation"]["mrr"] - 0.1


def test_an_export_that_differs_from_pytorch_is_refused(work, encoder):
    checkpoint = Checkpoint.load(latest_checkpoint(work / "runs/encoder"))
    checkpoint.model.encoder.words.weight.data.normal_()
    with pytest.raises(ModelError, match="differs from PyTorch"):
        parity.check(checkpoint, work / "exports/encoder")


def test_export_leaves_other_folders_alone(work, encoder):
    assert "empty folder" in run("runs/encoder", "corpus", command="sapflow-export", cwd=work, status=2).stderr


@pytest.mark.parametrize(("family", "first_position"), [("Bert", 0), ("Roberta", 2)])
def test_without_nodes_the_encoder_equals_transformers_own(family, first_position):
    config = getattr(transformers, f"{family}Config")(
        vocab_size=50, hidden_size=16, num_hidden_layers=2, num_attention_heads=2, intermediate_size=32
    )
    theirs = getattr(transformers, f"{family}Model")(config).eval()
    sizes = Sizes(width=16, heads=2, feed_forward=32, layers=2, norm_epsilon=config.layer_norm_eps)
    ours = GraphEncoder(EncoderConfig(sizes=sizes, vocabulary=50, positions=config.max_position_embeddings))
    ours.load_state_dict(renamed_from_bert(theirs.state_dict(), 2))
    pieces = PieceSpec(start=5, padding=config.pad_token_id, end=2, unknown=3, words_only=False)
    spec = GraphSpec(
        pieces=pieces,
        max_tokens=9,
        max_comment_tokens=0,
        max_nodes=0,
        first_token_position=first_position,
        node_position=0,
    )
    batch = tensors(graph_arrays(spec, [GraphInput((5, 9, 8, 7, 2)), GraphInput((5, 6, 2))]), ours)
    is_token = batch.pop("is_token").bool()
    with torch.no_grad():
        expected = theirs(batch["ids"], attention_mask=is_token).last_hidden_state
        np.testing.assert_allclose(ours(**batch)[is_token], expected[is_token], atol=1e-4)

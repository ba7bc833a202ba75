"""The model against the paper, and against transformers' own BERT and RoBERTa."""

import copy
import itertools
import json
import random

import numpy as np
import pytest
import torch
import transformers
from msgspec.structs import replace
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from sapflow.encoding.graph import GraphInput, encode_function, graph_arrays
from sapflow.encoding.pieces import Pieces
from sapflow.syntax.flow import data_flow
from sapflow_training.batches import one_language_each, tensors
from sapflow_training.corpus.pairs import Pair, write_split
from sapflow_training.graphcodebert.encoders import on_start
from sapflow_training.graphcodebert.pretraining import corrupt
from sapflow_training.presets import ENCODERS, PRETRAINERS
from sapflow_training.starts import load_start
from support import EXAMPLES, ORIGINAL, parse, run, run_json, write_files

SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
# [CLS] a a b c [SEP], and nodes for `a a`, `b` and `c`, where b comes from a, and c from b.
GRAPH = GraphInput((0, 10, 11, 12, 13, 2), nodes=((1, 3), (3, 4), (4, 5)), edges=((1, 0), (2, 1)))


def save_random_model(folder, family, head):
    if family == "Roberta":
        learner = Tokenizer(models.BPE())
        learner.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        specials, alphabet = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"], pre_tokenizers.ByteLevel.alphabet()
        learner.train_from_iterator([ORIGINAL], trainers.BpeTrainer(special_tokens=specials, initial_alphabet=alphabet))
        learned = json.loads(learner.to_str())["model"]
        tokenizer = transformers.RobertaTokenizer(vocab=learned["vocab"], merges=list(map(tuple, learned["merges"])))
    else:
        words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"abcdefghijklmnopqrstuvwxyz"]
        tokenizer = transformers.BertTokenizer(vocab={word: index for index, word in enumerate(words)})
    config = getattr(transformers, f"{family}Config")(vocab_size=len(tokenizer), max_position_embeddings=514, **SIZES)
    model = getattr(transformers, family + head)(config).eval()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return model


@pytest.fixture(scope="module")
def roberta(tmp_path_factory):
    """Laid out as the released GraphCodeBERT is: a masked-word head and no pooler."""
    folder = tmp_path_factory.mktemp("roberta")
    return folder, save_random_model(folder, "Roberta", "ForMaskedLM")


@pytest.fixture(scope="module")
def pretrained(roberta):
    checkpoint = on_start("pretrained", PRETRAINERS["paper"], load_start(str(roberta[0]), ()))
    checkpoint.model.eval()
    return checkpoint


@pytest.mark.parametrize("family", ["Bert", "Roberta"])
def test_without_nodes_the_encoder_equals_transformers_own(tmp_path, family):
    theirs = save_random_model(tmp_path, family, "Model")
    ours = on_start("encoder", ENCODERS["paper"], load_start(str(tmp_path), ()))
    start, end = ours.inputs.pieces.start, ours.inputs.pieces.end
    inputs = [GraphInput((start, 9, 8, 7, end)), GraphInput((start, 6, end))]
    batch = tensors(graph_arrays(ours.inputs, inputs), ours.model.eval())
    with torch.no_grad():
        vectors, is_token = ours.model(**batch), batch.pop("is_token").bool()
        expected = theirs(batch["ids"], attention_mask=is_token)
        np.testing.assert_allclose(ours.model.encoder(**batch)[is_token], expected[0][is_token], atol=1e-4)
        np.testing.assert_allclose(vectors * ours.model.scale**0.5, expected.pooler_output, atol=1e-4)


def states(checkpoint, arrays):
    with torch.no_grad():
        inputs = tensors(arrays, checkpoint.model)
        del inputs["is_token"]
        return checkpoint.model.encoder(**inputs)


def test_the_masked_word_head_is_loaded(roberta, pretrained):
    arrays = graph_arrays(pretrained.inputs, [GraphInput(GRAPH.ids)])
    with torch.no_grad():
        expected = roberta[1](torch.tensor([GRAPH.ids])).logits
        np.testing.assert_allclose(pretrained.model.word_scores(states(pretrained, arrays)), expected, atol=1e-4)


def test_ids_and_positions_are_the_papers(pretrained):
    arrays = graph_arrays(pretrained.inputs, [GRAPH, GraphInput((0, 10, 2))])
    assert arrays["ids"].tolist() == [[0, 10, 11, 12, 13, 2, 3, 3, 3], [0, 10, 2, 1, 1, 1, 1, 1, 1]]
    assert arrays["positions"].tolist() == [[2, 3, 4, 5, 6, 7, 0, 0, 0], [2, 3, 4, 1, 1, 1, 1, 1, 1]]


def test_fine_tuning_reads_code_without_a_comment(pretrained):
    (function,) = parse("a.py", "def f(total):\n    return total\n").functions
    spec = replace(pretrained.inputs, max_comment_tokens=0)
    encoded = encode_function(spec, Pieces(pretrained.tokenizer, spec.pieces), function, data_flow(function), "Doc.")
    assert "".join(map(pretrained.tokenizer.id_to_token, encoded.ids)) == "<s>defĠfĠ(ĠtotalĠ)Ġ:ĠreturnĠtotal</s>"
    assert encoded.edges == ((1, 0),)


def test_in_one_layer_a_slot_reads_exactly_what_the_mask_allows(pretrained):
    allowed = """111111111 111111100 111111100 111111010 111111001 111111111 011000000 000100100 000010010"""
    arrays = graph_arrays(pretrained.inputs, [GRAPH])
    layer, bias = pretrained.model.encoder.layers[0], torch.where(torch.tensor(arrays["mask"])[:, None], 0.0, -1e4)
    slots = torch.randn(1, GRAPH.length, SIZES["hidden_size"])
    reads = torch.autograd.functional.jacobian(lambda each: layer(each, bias)[0, :, 0], slots)[:, 0].abs().sum(2) > 0
    # The residual connection lets each slot keep its own state.
    expected = np.array([list(row) for row in allowed.split()], int) | np.eye(GRAPH.length, dtype=int)
    assert reads.int().tolist() == expected.tolist()


def test_words_are_masked_at_the_published_rates(pretrained):
    inputs = [GraphInput((0, *[10] * 200, 2))] * 100
    arrays, words, _ = corrupt(pretrained, inputs, None, random.Random(0))
    shown = np.array([arrays["ids"][row, slot] for row, slot, _ in words])
    assert len(words) == 0.15 * 200 * 100 and (arrays["ids"][:, [0, -1]] == [0, 2]).all()
    assert [(shown == 4).mean(), (shown == 10).mean()] == pytest.approx([0.8, 0.1], abs=0.02)


@pytest.mark.parametrize(
    ("structure", "true_links"), [("edges", {(6, 7), (7, 8)}), ("alignment", {(6, 1), (6, 2), (7, 3), (8, 4)})]
)
def test_a_link_to_predict_is_hidden_and_balanced_by_a_false_one(pretrained, structure, true_links):
    pretrained = on_layout_without_comment(pretrained)
    arrays, _, links = corrupt(pretrained, [GRAPH] * 300, structure, random.Random(0))
    assert {(one, other) for _, one, other, label in links if label} == true_links
    assert true_links.isdisjoint(pair for _, a, b, label in links if not label for pair in ((a, b), (b, a)))
    assert 2 * sum(label for *_, label in links) == len(links)
    assert not any(arrays["mask"][row, a, b] or arrays["mask"][row, b, a] for row, a, b, label in links if label)
    assert states(pretrained, arrays).isfinite().all()


def on_layout_without_comment(checkpoint):
    changed = copy.copy(checkpoint)
    changed.inputs = replace(checkpoint.inputs, max_comment_tokens=0)
    return changed


def test_a_batch_holds_one_language_and_rare_ones_are_drawn_more():
    pairs = [Pair("r", language, "", (), "f", "", "") for language in ["java"] * 90 + ["go"] * 10]
    stream = one_language_each(pairs, itertools.cycle, 4, random.Random(0))
    drawn = [{pair.language for pair in batch} for batch in itertools.islice(stream, 2_000)]
    assert all(len(each) == 1 for each in drawn)
    assert drawn.count({"go"}) / 2_000 == pytest.approx(10**0.7 / (10**0.7 + 90**0.7), abs=0.02)


def test_a_roberta_folder_exports_offline_and_serves(roberta, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert (
        "no pooler" in run(roberta[0], tmp_path / "out", "--pooling", "cls", command="sapflow-export", status=2).stderr
    )
    run(roberta[0], tmp_path / "out", command="sapflow-export")
    write_files(tmp_path, {"user.toml": f"[models]\nencoder = '{tmp_path / 'out'}'"})
    counts = run_json("--config", tmp_path / "user.toml", "index", EXAMPLES)
    assert counts["embedded"] == counts["functions"] > 0


def test_the_paper_preset_runs_from_pre_training_to_an_export(roberta, tmp_path):
    pairs = [Pair("r", "python", "", (), "f", f"def f(a):\n b = a + {n}\n return b", f"Adds {n}.") for n in range(8)]
    for split in ("train", "valid"):
        write_split(tmp_path, split, pairs)
    options = ("--preset", "paper", "--corpus", ".", "--steps", 2, "--batch-size", 4)
    run("pretrain", "first", *options, "--base", roberta[0], command="sapflow-train", cwd=tmp_path)
    run("encoder", "second", *options, "--start-from", "first", command="sapflow-train", cwd=tmp_path)
    run("second", "out", command="sapflow-export", cwd=tmp_path)
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert (manifest["architecture"]["pooling"], manifest["inputs"]["max_nodes"]) == ("cls", 64)
    assert [each["recipe"]["learning_rate"] for each in manifest["history"]] == [2e-4, 2e-5]

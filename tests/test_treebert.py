"""The paper's formulas, and the promise that hiding the name rests on."""

import math
import random
from collections import Counter

import numpy as np
import pytest
import torch
from msgspec.structs import replace

from sapflow.encoding.paths import encode_paths, path_arrays
from sapflow.encoding.pieces import Pieces
from sapflow_training.batches import tensors
from sapflow_training.corpus.pairs import Corpus, Pair
from sapflow_training.presets import SUMMARISERS
from sapflow_training.starts import special_ids
from sapflow_training.treebert.pretraining import TreePretrainingTask, disordered, level_weights, levels_to_mask, masked
from sapflow_training.treebert.starting import new_tree

CODE = "int sum(int left, int right) { if (left > 0) { return sum(left - 1, right) + other.sum(); } return right; }"
PAIRS = [Pair("r", "java", "A.java", ("Adder",), "sum", CODE, "Adds two numbers.")] * 3
PRESET = replace(SUMMARISERS["tiny"], path_nodes=10)
MASK_TYPE, MASK = 999, 998


@pytest.fixture(scope="module")
def tree():
    checkpoint = new_tree("summariser", PRESET, PAIRS)
    torch.nn.init.normal_(checkpoint.model.encoder.projection.weight)
    return checkpoint


def encoded(tree, code=CODE, outputs=()):
    spec = replace(tree.inputs, outputs=outputs)
    function = replace(PAIRS[0], code=code).parse()
    return spec, encode_paths(spec, Pieces(tree.tokenizer, spec.pieces), function, ("Adder",))


def test_levels_are_masked_by_the_papers_distribution():
    total = sum(math.exp(level - 5) for level in range(1, 6))
    assert level_weights(5) == pytest.approx([math.exp(level - 5) / total for level in range(1, 6)])
    order = random.Random(0)
    drawn = Counter(level for _ in range(20_000) for level in levels_to_mask(5, 0.15, order))
    assert drawn.total() / 20_000 == pytest.approx(0.75, abs=0.01)
    assert [drawn[level] / drawn.total() for level in range(5)] == pytest.approx(level_weights(5), abs=0.01)
    assert len(set(levels_to_mask(20, 0.15, order))) == 3


def test_a_mask_hides_a_node_on_its_own_path_alone_and_keeps_its_position(tree):
    _, source = encoded(tree)
    after, hidden = masked(source, 0.3, MASK_TYPE, MASK, random.Random(0))
    assert hidden and after.types[: len(source.types)] == source.types
    for old, new, value in zip(source.paths, after.paths, after.values, strict=True):
        np.testing.assert_array_equal(source.coefficients[list(old)], after.coefficients[list(new)])
        assert (old[-1] in hidden) == (after.types[new[-1]] == MASK_TYPE) == (value == (MASK,))


def test_disorder_swaps_two_nodes_of_one_path(tree):
    _, source = encoded(tree)
    after = next(filter(None, (disordered(source, random.Random(seed)) for seed in range(20))))
    (swapped,) = {(old, new) for old, new in zip(source.paths, after.paths, strict=True) if old != new}
    old, new = ([after.types[node] for node in path] for path in swapped)
    assert sorted(old) == sorted(new) and sum(a != b for a, b in zip(old, new, strict=True)) == 2


def test_the_decoder_sees_only_what_the_encoder_does_not():
    task = TreePretrainingTask(PRESET, Corpus(PAIRS, PAIRS, ""), None, ["tmlm"])
    spec, mask = task.checkpoint.inputs, special_ids(task.checkpoint.tokenizer)[-1]
    for example in next(task.batches(8, random.Random(0))):
        assert example.shown[0] == example.code[0] == spec.language_tags["java"]
        assert (example.shown[-1], example.code[-1]) == (spec.pieces.start, spec.pieces.end)
        assert mask not in example.code
        pairs = list(zip(example.shown[1:-1], example.code[1:-1], strict=True))
        assert all(shown in (mask, real) for shown, real in pairs)
        whole = encoded(task.checkpoint)[1]
        owner = whole.paths[0]
        values = zip(whole.paths, whole.values, example.source.values, strict=True)
        hidden = [real[0] for path, real, seen in values if seen == (mask,) and path != owner]
        assert [shown for shown, _ in pairs if shown != mask] == hidden


def test_an_unseen_language_has_the_unknown_tag(tree):
    assert tree.inputs.tag_for("csharp") == tree.inputs.pieces.unknown != tree.inputs.tag_for("java")


def test_no_other_path_sees_the_name(tree):
    states = []
    for name in ("sum", "leftRightOther"):
        spec, source = encoded(tree, CODE.replace(" sum(", f" {name}("), ("names",))
        inputs = tensors(path_arrays(spec, [source]), tree.model)
        assert source.name_paths
        states.append(tree.model.encoder(**inputs)[0][~inputs["is_name"]])
    torch.testing.assert_close(*states)


def test_the_fast_loss_is_that_of_the_served_probabilities(tree):
    spec, source = encoded(tree)
    memory = tree.model(**tensors(path_arrays(spec, [source]), tree.model))
    targets = torch.tensor([[spec.tag_for("java"), *source.values[5], *source.values[7], spec.pieces.end]])
    served = tree.model.decoder(targets[:, :-1], memory)[0].gather(2, targets[:, 1:, None])
    torch.testing.assert_close(tree.model.decoder.loss(memory, targets, spec.pieces.padding), -served.log().mean())

"""Trains the repair model as the paper does: the translator, writing each fixed method of Bugs2Fix whole."""

import random
from collections.abc import Iterator

from msgspec.structs import replace

from sapflow.encoding.code_text import CodeText
from sapflow.encoding.repair.inputs import RepairSpec
from sapflow.encoding.repair.whole import encode_whole
from sapflow.errors import SapflowError
from sapflow_training.batches import endless
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.graphcodebert.text_translation import text_model
from sapflow_training.graphcodebert.writing import Example, WritingTask
from sapflow_training.presets import RepairPreset
from sapflow_training.repair.bugs2fix import Commits, idioms_of, read_abstract
from sapflow_training.repair.model import RepairConfig
from sapflow_training.starts import load_start

_VALIDATION_PAIRS = 1_000


class RewritingTask(WritingTask):
    def __init__(self, preset: RepairPreset, commits: Commits, start: Checkpoint | None) -> None:
        self.checkpoint = start or _new_rewriter(preset, commits)
        if self.checkpoint.inputs.clue_rows:
            raise SapflowError("the starting model predicts edits, and the paper preset trains one that does not")
        self._text = CodeText(self.checkpoint.tokenizer, self.checkpoint.inputs.graph)
        self._commits = commits
        self.data = {"pairs": len(commits.train)}

    def _example(self, buggy: str, fixed: str) -> Example:
        graph, method = self.checkpoint.inputs.graph, read_abstract(buggy)
        written = self._text.encode(fixed.strip())[: graph.max_tokens - 2]
        source = encode_whole(graph, self._text, method, method.texts)
        return Example(source, [graph.pieces.start, *written, graph.pieces.end])

    def training_examples(self, order: random.Random) -> Iterator[Example]:
        return (self._example(each.buggy, each.fixed) for each in endless(self._commits.train, order))

    def validation_examples(self) -> list[Example]:
        return [self._example(each.buggy, each.fixed) for each in self._commits.valid[:_VALIDATION_PAIRS]]


def _new_rewriter(preset: RepairPreset, commits: Commits) -> Checkpoint:
    start = load_start(preset.start, ())
    graph, config = text_model(start, preset.decoder, preset.max_tokens, preset.max_nodes)
    idioms = tuple(sorted(idioms_of(commits.train)))
    spec = RepairSpec(graph=graph, idioms=idioms, clue_rows=0, clues_version=0, threshold=preset.threshold)
    architecture = RepairConfig(translator=replace(config, can_copy=False), clue_rows=0)
    checkpoint = Checkpoint("repair", spec, architecture, start.tokenizer)
    checkpoint.model.encoder.load_state_dict(start.weights)
    return checkpoint

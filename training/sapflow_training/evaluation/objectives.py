"""The pre-training objectives of both papers: their losses on corrupted functions, as training validates them."""

from pathlib import Path

from sapflow_training.corpus.pairs import Corpus, Pair
from sapflow_training.evaluation.data import Figures, drawn, rows_of
from sapflow_training.evaluation.scored import Scored
from sapflow_training.graphcodebert.pretraining import STRUCTURES, PretrainingTask
from sapflow_training.presets import PRETRAINERS, TREE_PRETRAINERS
from sapflow_training.treebert.pretraining import OBJECTIVES, TreePretrainingTask


def score_objectives(model: Scored, data: Path, sample: int | None) -> Figures:
    pairs, checkpoint = drawn(rows_of(data, Pair), sample), model.checkpoint()
    corpus, preset = Corpus(pairs, pairs, ""), checkpoint.history[-1]["preset"]
    if model.task == "pretrained-tree":
        losses = TreePretrainingTask(TREE_PRETRAINERS[preset], corpus, checkpoint, list(OBJECTIVES)).validate()
        del losses["loss"]
    else:
        structures = STRUCTURES if checkpoint.inputs.max_nodes else ()
        losses = PretrainingTask(PRETRAINERS[preset], corpus, checkpoint, structures).validate()
        losses = {"masked words loss": losses.pop("loss"), **losses}
    return {name.replace(" ", "_"): each for name, each in losses.items()}

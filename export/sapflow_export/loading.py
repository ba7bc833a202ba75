"""Reads a run, a checkpoint or a Hugging Face folder as a model that the server has a use for."""

from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from sapflow.errors import ModelError
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.graphcodebert.encoders import encoder_for, on_start
from sapflow_training.loop import latest_checkpoint
from sapflow_training.presets import ENCODERS
from sapflow_training.starts import load_start
from sapflow_training.treebert.starting import under_head

Pooling = Literal["mean", "cls"]


def load_servable(folder: Path, pooling: Pooling | None) -> Checkpoint:
    if (folder / "config.json").exists():
        return _from_hugging_face(folder, pooling)
    checkpoint = Checkpoint.load(latest_checkpoint(folder) or folder)
    if pooling:
        raise ModelError("--pooling is for Hugging Face folders; a checkpoint of ours has its own head")
    if checkpoint.task == "pretrained-tree":
        return under_head("summariser", checkpoint)
    if checkpoint.task not in ("pretrained", "clone-pair"):
        return checkpoint
    # The server has no use for those heads, so the encoder under them is exported.
    spec = checkpoint.inputs
    lengths = {name: getattr(spec, name) for name in ("max_tokens", "max_comment_tokens", "max_nodes", "max_repeats")}
    return encoder_for("encoder", replace(ENCODERS["small"], **lengths), checkpoint, ())


def _from_hugging_face(folder: Path, pooling: Pooling | None) -> Checkpoint:
    start = load_start(str(folder), ())
    has_pooler = "pooler.weight" in start.heads
    # sentence-transformers keeps a pooler that it never trained.
    pooling = pooling or ("cls" if has_pooler and not (folder / "modules.json").exists() else "mean")
    if pooling == "cls" and not has_pooler:
        raise ModelError(f"{folder} has no pooler weights; use --pooling mean")
    preset = ENCODERS["paper" if start.is_roberta else "small"]
    return on_start("encoder", replace(preset, pooling=pooling), start)

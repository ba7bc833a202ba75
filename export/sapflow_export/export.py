"""Checkpoint in, checked export out."""

import shutil
import tempfile
from pathlib import Path

import torch

from sapflow.errors import SapflowError
from sapflow.inference.manifest import MANIFEST_FILE
from sapflow_export import graphs, parity
from sapflow_export.card import CARD_FILE, card
from sapflow_export.quantise import quantised
from sapflow_export.samples import sample_arrays, sample_count
from sapflow_training.batches import tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.repair.model import Editor, Reading, memory_of


class _Point(graphs.Encode):
    """Gives the repair model's pointers after its memory."""

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        memory, starts, stops = self.model(*inputs)
        return *(each.clone() for each in memory[: len(graphs.MEMORY)]), starts, stops


def check_destination(out: Path) -> None:
    if out.exists() and any(out.iterdir()) and not ((out / MANIFEST_FILE).exists() and any(out.glob("*.onnx"))):
        raise SapflowError(f"{out} holds something other than an export; choose an empty folder")


def export(checkpoint: Checkpoint, out: Path, credits: str = "") -> float:
    """Returns the error against PyTorch. `out` is touched only once the export has passed that check."""
    check_destination(out)
    model = checkpoint.model.eval()
    every_sample = tensors(sample_arrays(checkpoint, range(sample_count(checkpoint))), model)
    int8 = quantised(model, lambda each: each(**every_sample))
    example = tensors(sample_arrays(checkpoint, [1, 2]), model)
    if checkpoint.task == "encoder":
        traced = {"encode": graphs.trace(graphs.Encode(int8), example, ("vector",))}
    else:
        with torch.no_grad():
            memory = memory_of(model(**tensors(sample_arrays(checkpoint, [2]), model)))
            _, keys, values = model.decoder(torch.zeros((1, 5), dtype=torch.long), memory)
        step = {
            "tokens": torch.zeros((3, 1), dtype=torch.long),
            "past_keys": keys.repeat(1, 3, 1, 1, 1),
            "past_values": values.repeat(1, 3, 1, 1, 1),
            **dict(zip(graphs.MEMORY, memory, strict=False)),
        }
        outputs = ("probabilities", "next_keys", "next_values")
        encode, pointers = (
            (_Point(int8), Reading._fields[1:]) if isinstance(int8, Editor) else (graphs.Encode(int8), ())
        )
        traced = {
            "encode": graphs.trace(encode, example, (*graphs.MEMORY, *pointers)),
            "decode": graphs.trace(graphs.DecodeStep(int8.get_submodule("decoder")), step, outputs),
        }
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        checkpoint.describe(folder, *graphs.write(int8, traced, folder))
        error = parity.check(checkpoint, folder)
        (folder / CARD_FILE).write_text(card(checkpoint, error, credits), "utf-8")
        out.mkdir(parents=True, exist_ok=True)
        for path in folder.iterdir():
            # A running server may have the old weights mapped, so they are replaced and never rewritten.
            Path(shutil.copyfile(path, out / f"{path.name}.partial")).replace(out / path.name)
    return error

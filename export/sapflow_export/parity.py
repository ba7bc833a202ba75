"""Compares an export, run as the server runs it, with the PyTorch model that it came from."""

from pathlib import Path

import numpy as np
import torch

from sapflow.encoding.graph import Arrays
from sapflow.errors import ModelError
from sapflow.inference.decoding import Memory, Stepper
from sapflow.inference.runtime import Graph
from sapflow_export.samples import sample_arrays, sample_count, start_token
from sapflow_training.batches import tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.repair.model import Reading, memory_of

# One minus the cosine of two embeddings, or the mean total variation between two next-token distributions.
# For the repair model, also the largest difference in the chance that an edit starts at a token.
_MAX_ERROR = {"encoder": 0.03, "summariser": 0.1, "translator": 0.1, "repair": 0.1}
_STEPS = 12


def check(checkpoint: Checkpoint, folder: Path) -> float:
    """The worst error over samples and both kinds of graph. Raises if int8 cannot account for it."""
    errors, samples = [], range(sample_count(checkpoint))
    with torch.no_grad():
        for variant in ("cpu", "cuda"):
            encode = Graph(folder, "encode", "cpu", variant=variant)
            if checkpoint.task == "encoder":
                for indices in (*([index] for index in samples), samples):
                    errors.append(_embedding_error(checkpoint, encode, sample_arrays(checkpoint, indices)))
            else:
                decode = Graph(folder, "decode", "cpu", variant=variant)
                for index in samples:
                    errors.append(_decoding_error(checkpoint, encode, decode, sample_arrays(checkpoint, [index])))
    worst = float(np.max(errors))
    if not worst <= _MAX_ERROR[checkpoint.task]:
        raise ModelError(f"the export differs from PyTorch by {worst:.3f}, more than {_MAX_ERROR[checkpoint.task]}")
    return worst


def _embedding_error(checkpoint: Checkpoint, encode: Graph, arrays: Arrays) -> float:
    expected = checkpoint.model(**tensors(arrays, checkpoint.model)).numpy()
    # For unit vectors this is one minus the cosine. The paper's head has a length too, which must also agree.
    squared_distances = np.square(encode.run(arrays)["vector"] - expected).sum(1)
    return float((squared_distances / (2 * np.square(expected).sum(1))).max())


def _decoding_error(checkpoint: Checkpoint, encode: Graph, decode: Graph, arrays: Arrays) -> float:
    """Cached steps in ONNX against one uncached pass in PyTorch."""
    stepper = Stepper(decode, Memory(encode, arrays))
    tokens, steps = [start_token(checkpoint)], []
    for _ in range(_STEPS):
        steps.append(stepper.step([tokens[-1]], [0])[0])
        tokens.append(int(steps[-1].argmax()))
    model = checkpoint.model
    encoded = model(**tensors(arrays, model))
    expected = model.decoder(torch.tensor([tokens[:-1]]), memory_of(encoded))[0][0].numpy()
    errors = [np.abs(np.stack(steps) - expected).sum(1).mean() / 2]
    if isinstance(encoded, Reading):
        served = {name: torch.tensor(array) for name, array in encode.run(arrays).items()}
        errors.append((served["starts"].sigmoid() - encoded.starts.sigmoid()).abs().max().item())
        errors.append((served["stops"].exp() - encoded.stops.exp()).abs().sum(2).mean().item() / 2)
    return float(np.max(errors))

"""Swaps a model's matrices for int8 ones. The swapped model can only be exported, not run."""

import copy
from collections.abc import Callable

import torch
from torch import Tensor, nn

# Smaller matrices save nothing worth their error.
_MIN_ELEMENTS = 1_024
_SMOOTHING = 0.5


def _quantised_rows(weight: Tensor) -> tuple[Tensor, Tensor]:
    scale = (weight.abs().amax(1, keepdim=True) / 127).clamp(min=1e-12)
    return (weight / scale).round().to(torch.int8), scale


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, peaks: Tensor | None) -> None:
        """`peaks` is how large each input channel gets.

        All channels share one int8 scale, so the few loud ones are turned down and their weights up (SmoothQuant).
        """
        super().__init__()
        weight = linear.weight.data
        if peaks is None:
            self.damping = None
        else:
            loudness = (peaks / peaks.median().clamp(min=1e-6)).clamp(min=1) ** _SMOOTHING
            weight, self.damping = weight * loudness, nn.Buffer(1 / loudness)
        rows, scale = _quantised_rows(weight)
        self.columns = nn.Buffer(rows.T.contiguous())
        self.scale = nn.Buffer(scale[:, 0].clone())
        self.zero = nn.Buffer(torch.zeros(len(rows), dtype=torch.int8))
        self.bias = nn.Buffer(torch.zeros(len(rows)) if linear.bias is None else linear.bias.data)

    def forward(self, states: Tensor) -> Tensor:
        states = states if self.damping is None else states * self.damping
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (states, self.columns, self.scale, self.zero, self.bias),
            dtype=torch.float32,
            shape=(*states.shape[:-1], self.columns.shape[1]),
            version=1,
        )


class Int8Embedding(nn.Module):
    def __init__(self, embedding: nn.Embedding) -> None:
        super().__init__()
        rows, scale = _quantised_rows(embedding.weight.data)
        self.rows, self.scale = nn.Buffer(rows), nn.Buffer(scale)

    def forward(self, ids: Tensor) -> Tensor:
        rows, scale = (nn.functional.embedding(ids, table) for table in (self.rows, self.scale))
        return rows.float() * scale


def _input_peaks(model: nn.Module, exercise: Callable[[nn.Module], object]) -> dict[nn.Module, Tensor]:
    peaks: dict[nn.Module, Tensor] = {}

    def note(linear: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peaks[linear] = inputs[0].abs().flatten(0, -2).amax(0)

    for each in model.modules():
        if isinstance(each, nn.Linear):
            each.register_forward_pre_hook(note)
    with torch.no_grad():
        exercise(model)
    return peaks


def quantised(model: nn.Module, exercise: Callable[[nn.Module], object]) -> nn.Module:
    """`exercise` runs the model once on real inputs."""
    model = copy.deepcopy(model)
    peaks = _input_peaks(model, exercise)
    swapped: dict[nn.Module, nn.Module] = {}
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear | nn.Embedding) and child.weight.numel() >= _MIN_ELEMENTS:
                if child not in swapped:
                    swapped[child] = (
                        Int8Linear(child, peaks.get(child)) if isinstance(child, nn.Linear) else Int8Embedding(child)
                    )
                setattr(parent, name, swapped[child])
    return model

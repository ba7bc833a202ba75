"""Swaps a model's matrices for int8 ones. The swapped model can only be exported, not run."""

import copy

import torch
from torch import Tensor, nn

# Smaller matrices save nothing worth their error.
_MIN_ELEMENTS = 1_024


def _quantised_rows(weight: Tensor) -> tuple[Tensor, Tensor]:
    scale = (weight.abs().amax(1, keepdim=True) / 127).clamp(min=1e-12)
    return (weight / scale).round().to(torch.int8), scale


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        rows, scale = _quantised_rows(linear.weight.data)
        self.columns = nn.Buffer(rows.T.contiguous())
        self.scale = nn.Buffer(scale[:, 0].clone())
        self.zero = nn.Buffer(torch.zeros(len(rows), dtype=torch.int8))
        self.bias = nn.Buffer(torch.zeros(len(rows)) if linear.bias is None else linear.bias.data)

    def forward(self, states: Tensor) -> Tensor:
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


def quantised(model: nn.Module) -> nn.Module:
    model = copy.deepcopy(model)
    swapped: dict[nn.Module, nn.Module] = {}
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear | nn.Embedding) and child.weight.numel() >= _MIN_ELEMENTS:
                if child not in swapped:
                    swapped[child] = Int8Linear(child) if isinstance(child, nn.Linear) else Int8Embedding(child)
                setattr(parent, name, swapped[child])
    return model

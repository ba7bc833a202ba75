"""Post-norm Transformer layers, laid out so that BERT and RoBERTa weights load unchanged."""

from collections.abc import Mapping
from typing import Literal

import torch
from msgspec import Struct
from torch import Tensor, nn
from torch.nn import functional

KeysAndValues = tuple[Tensor, Tensor]  # each [batch, heads, length, head width]

_BERT_NAMES = {
    "attention.self.query": "attention.query",
    "attention.self.key": "attention.key",
    "attention.self.value": "attention.value",
    "attention.output.dense": "attention.output",
    "attention.output.LayerNorm": "attention.norm",
    "intermediate.dense": "feed_forward.expand",
    "output.dense": "feed_forward.contract",
    "output.LayerNorm": "feed_forward.norm",
}
_HEAD_NAMES = {
    "pooler.dense": "pooler",
    "cls.predictions.transform.dense": "transform",
    "cls.predictions.transform.LayerNorm": "norm",
    "cls.predictions": "output",
    "lm_head.dense": "transform",
    "lm_head.layer_norm": "norm",
    "lm_head": "output",
}


class Sizes(Struct, frozen=True, kw_only=True):
    width: int
    heads: int
    feed_forward: int
    layers: int
    norm_epsilon: float = 1e-5
    dropout: float = 0.0
    activation: Literal["gelu", "relu"] = "gelu"


class Attention(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.heads = sizes.heads
        self.query, self.key, self.value, self.output = (nn.Linear(sizes.width, sizes.width) for _ in range(4))
        self.dropout = nn.Dropout(sizes.dropout)
        self.norm = nn.LayerNorm(sizes.width, sizes.norm_epsilon)

    def keys_and_values(self, states: Tensor) -> KeysAndValues:
        return self._by_head(self.key(states)), self._by_head(self.value(states))

    def forward(self, states: Tensor, keys_and_values: KeysAndValues, mask: Tensor | None) -> Tensor:
        mixed = functional.scaled_dot_product_attention(self._by_head(self.query(states)), *keys_and_values, mask)
        result: Tensor = self.norm(states + self.dropout(self.output(mixed.transpose(1, 2).flatten(2))))
        return result

    def _by_head(self, states: Tensor) -> Tensor:
        return torch.unflatten(states, 2, (self.heads, -1)).transpose(1, 2)


class FeedForward(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.expand = nn.Linear(sizes.width, sizes.feed_forward)
        self.activation = getattr(functional, sizes.activation)
        self.contract = nn.Linear(sizes.feed_forward, sizes.width)
        self.dropout = nn.Dropout(sizes.dropout)
        self.norm = nn.LayerNorm(sizes.width, sizes.norm_epsilon)

    def forward(self, states: Tensor) -> Tensor:
        result: Tensor = self.norm(states + self.dropout(self.contract(self.activation(self.expand(states)))))
        return result


class EncoderLayer(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.attention = Attention(sizes)
        self.feed_forward = FeedForward(sizes)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        result: Tensor = self.feed_forward(self.attention(states, self.attention.keys_and_values(states), mask))
        return result


def embedding(count: int, width: int) -> nn.Embedding:
    table = nn.Embedding(count, width)
    nn.init.normal_(table.weight, std=0.05)
    return table


def renamed_from_bert(weights: Mapping[str, Tensor], layers: int) -> dict[str, Tensor]:
    """A BERT or RoBERTa state under the names of our encoders. The one token type joins the positions."""
    renamed = {
        "words.weight": weights["embeddings.word_embeddings.weight"],
        "positions.weight": weights["embeddings.position_embeddings.weight"]
        + weights["embeddings.token_type_embeddings.weight"][0],
    }
    for part in ("weight", "bias"):
        renamed[f"norm.{part}"] = weights[f"embeddings.LayerNorm.{part}"]
        for layer in range(layers):
            for theirs, ours in _BERT_NAMES.items():
                renamed[f"layers.{layer}.{ours}.{part}"] = weights[f"encoder.layer.{layer}.{theirs}.{part}"]
    return renamed


def renamed_heads(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    names = (
        (f"{theirs}.{part}", f"{ours}.{part}") for theirs, ours in _HEAD_NAMES.items() for part in ("weight", "bias")
    )
    return {ours: weights[theirs] for theirs, ours in names if theirs in weights}

"""GraphCodeBERT: a BERT whose input ends in variable nodes, and whose attention follows the data flow.

Departures from the paper:
- The graphs come from our scope-aware analysis, and only variables are nodes.
- Search can pool the mean of the tokens, as sentence encoders do, in place of the `[CLS]` pooler.
- The translator's decoder may copy, and its positions start as sinusoids, which makes copying quick to learn.
"""

from collections.abc import Sequence
from typing import Literal

import torch
from msgspec import Struct
from torch import Tensor, nn
from torch.nn import functional

from sapflow_training.decoder import Decoder, Memory
from sapflow_training.layers import EncoderLayer, Sizes, embedding


class EncoderConfig(Struct, frozen=True, kw_only=True):
    sizes: Sizes
    vocabulary: int
    positions: int


class SearchConfig(Struct, frozen=True, kw_only=True):
    encoder: EncoderConfig
    pooling: Literal["mean", "cls"]
    # False compares vectors by their raw dot product, as the paper does.
    is_cosine: bool = True


class TranslatorConfig(Struct, frozen=True, kw_only=True):
    encoder: EncoderConfig
    decoder: Sizes
    # Without copying it is the paper's decoder, which shares the whole embedding block of the encoder.
    can_copy: bool = True


class GraphEncoder(nn.Module):
    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        sizes = config.sizes
        self.words = embedding(config.vocabulary, sizes.width)
        self.positions = embedding(config.positions, sizes.width)
        self.norm = nn.LayerNorm(sizes.width, sizes.norm_epsilon)
        self.dropout = nn.Dropout(sizes.dropout)
        self.layers = nn.ModuleList(EncoderLayer(sizes) for _ in range(sizes.layers))

    def forward(
        self,
        ids: Tensor,
        positions: Tensor,
        mask: Tensor,
        spelling: Tensor,
        clues: Tensor | None = None,
        leanings: Sequence[Tensor] = (),
    ) -> Tensor:
        """`clues` join the words. `leanings` join each layer's attention scores."""
        words = spelling @ self.words(ids)  # [batch, slots, width]; a node is the mean of its words
        words = words if clues is None else words + clues
        states: Tensor = self.dropout(self.norm(words + self.positions(positions)))
        bias = torch.where(mask[:, None], 0.0, -1e4)
        for index, layer in enumerate(self.layers):
            states = layer(states, leanings[index] + bias.to(leanings[index].dtype) if leanings else bias)
        return states


class SearchModel(nn.Module):
    def __init__(self, config: SearchConfig) -> None:
        super().__init__()
        self.encoder = GraphEncoder(config.encoder)
        width = config.encoder.sizes.width
        self.pooler = nn.Linear(width, width) if config.pooling == "cls" else None
        self.is_cosine = config.is_cosine
        # What turns a product of two vectors into a logit.
        self.scale = 20.0 if config.is_cosine else float(width)

    def forward(self, ids: Tensor, positions: Tensor, is_token: Tensor, mask: Tensor, spelling: Tensor) -> Tensor:
        """Vectors [batch, width], none longer than 1."""
        states = self.encoder(ids, positions, mask, spelling)
        pooled = self.pooler(states[:, 0]).tanh() if self.pooler else (states * is_token[..., None]).sum(1)
        return functional.normalize(pooled.float(), dim=1) if self.is_cosine else pooled.float() * self.scale**-0.5


class PretrainingModel(nn.Module):
    """Only masked words need a head. Edges and alignments are scored by the product of two states."""

    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        width = config.sizes.width
        self.encoder = GraphEncoder(config)
        self.transform = nn.Linear(width, width)
        self.norm = nn.LayerNorm(width, config.sizes.norm_epsilon)
        self.output = nn.Linear(width, config.vocabulary)
        self.output.weight = self.encoder.words.weight

    def word_scores(self, states: Tensor) -> Tensor:
        scores: Tensor = self.output(self.norm(functional.gelu(self.transform(states))))
        return scores


class ClonePairModel(nn.Module):
    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        width = config.sizes.width
        self.encoder = GraphEncoder(config)
        self.dropout = nn.Dropout(config.sizes.dropout)
        self.hidden, self.output = nn.Linear(2 * width, width), nn.Linear(width, 2)

    def forward(self, ids: Tensor, positions: Tensor, is_token: Tensor, mask: Tensor, spelling: Tensor) -> Tensor:
        """Each function's `[CLS]` state. A function is encoded alone, so its state serves all its pairs."""
        states: Tensor = self.encoder(ids, positions, mask, spelling)[:, 0]
        return states

    def pair_scores(self, first: Tensor, second: Tensor) -> Tensor:
        """Logits [pairs, 2]: not clones, clones."""
        scores: Tensor = self.output(self.dropout(self.hidden(self.dropout(torch.cat((first, second), 1))).tanh()))
        return scores


class Translator(nn.Module):
    def __init__(self, config: TranslatorConfig) -> None:
        super().__init__()
        self.encoder = GraphEncoder(config.encoder)
        self.decoder = Decoder(config.decoder, self.encoder.words, config.encoder.positions, config.can_copy)
        if not config.can_copy:
            self.decoder.positions, self.decoder.norm = self.encoder.positions, self.encoder.norm
        for table in (self.encoder.positions, self.decoder.positions):
            table.weight.data = 0.07 * _sinusoids(*table.weight.shape)

    def forward(self, ids: Tensor, positions: Tensor, is_token: Tensor, mask: Tensor, spelling: Tensor) -> Memory:
        # [CLS] reads every slot but padding.
        return self.decoder.remember(self.encoder(ids, positions, mask, spelling), ids, mask[:, 0])


def _sinusoids(count: int, width: int) -> Tensor:
    angles = torch.arange(count)[:, None] * 2.0 * 400.0 ** -torch.linspace(0, 1, width // 2)
    return torch.cat((angles.sin(), angles.cos()), 1)

"""The Transformer decoder of the summariser, the translator and the repair model.

Unlike the papers' decoders it may copy: one softmax then runs over the vocabulary and the input's slots together.
One `read` serves teacher forcing and cached decoding.
"""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn

from sapflow_training.layers import Attention, FeedForward, Sizes, embedding

_NEVER = -1e4


class Memory(NamedTuple):
    """What the decoder needs of an encoded input."""

    keys: Tensor  # [layers, batch, heads, slots, head width]
    values: Tensor
    copy_keys: Tensor  # [batch, slots, width]
    copy_ids: Tensor  # [batch, slots]
    is_real: Tensor  # [batch, slots]

    def first(self, count: int) -> "Memory":
        return Memory(self.keys[:, :count], self.values[:, :count], *(each[:count] for each in self[2:]))


class DecoderLayer(nn.Module):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.own = Attention(sizes)
        self.cross = Attention(sizes)
        self.feed_forward = FeedForward(sizes)


class Decoder(nn.Module):
    def __init__(self, sizes: Sizes, words: nn.Embedding, max_length: int, can_copy: bool) -> None:
        super().__init__()
        self.can_copy = can_copy
        self.words = words
        self.positions = embedding(max_length, sizes.width)
        self.norm = nn.LayerNorm(sizes.width, sizes.norm_epsilon)
        self.layers = nn.ModuleList(DecoderLayer(sizes) for _ in range(sizes.layers))
        self.transform = nn.Linear(sizes.width, sizes.width)
        self.output = nn.Linear(sizes.width, words.num_embeddings)
        self.output.weight = words.weight
        self.copy_query = nn.Linear(sizes.width, sizes.width)
        self.copy_key = nn.Linear(sizes.width, sizes.width)

    def _layers(self) -> list[DecoderLayer]:
        return [layer for layer in self.layers if isinstance(layer, DecoderLayer)]

    def embed(self, tokens: Tensor, memory: Memory) -> Tensor:
        vectors: Tensor = self.words(tokens)
        return vectors

    def remember(self, states: Tensor, ids: Tensor, is_real: Tensor) -> Memory:
        keys, values = zip(*(layer.cross.keys_and_values(states) for layer in self._layers()), strict=True)
        return Memory(torch.stack(keys), torch.stack(values), self.copy_key(states), ids, is_real)

    def forward(
        self, tokens: Tensor, memory: Memory, past: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Next-token probabilities [rows, length, vocabulary], and the keys and values so far."""
        states, keys, values = self.read(tokens, memory, past)
        states = states.reshape(memory.copy_ids.shape[0], -1, states.shape[2])
        written, copied = self._written(states), self._copied(states, memory)
        both, vocabulary = torch.cat((written, copied), 2).softmax(2), written.shape[2]
        ids = memory.copy_ids[:, None, :].expand_as(copied)
        probabilities = both[..., :vocabulary].scatter_add(2, ids, both[..., vocabulary:])
        return probabilities.reshape(*tokens.shape, -1), keys, values

    def read(
        self, tokens: Tensor, memory: Memory, past: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """States [rows, length, width], and the keys and values so far.

        With `past`, `tokens` is one step of several beams that all read the one input in `memory`.
        """
        rows, length = tokens.shape
        first = past[0].shape[3] if past else 0
        states = self.embed(tokens, memory) + self.positions(torch.arange(length, device=tokens.device) + first)
        states = self.norm(states)
        causal = None if past else torch.ones(length, length, dtype=torch.bool, device=tokens.device).tril()
        readable = None if past else memory.is_real[:, None, None, :]
        by_input = (memory.copy_ids.shape[0], -1, states.shape[2])
        all_keys, all_values = [], []
        for index, layer in enumerate(self._layers()):
            keys, values = layer.own.keys_and_values(states)
            if past:
                keys, values = torch.cat((past[0][index], keys), 2), torch.cat((past[1][index], values), 2)
            all_keys.append(keys)
            all_values.append(values)
            states = layer.own(states, (keys, values), causal).reshape(by_input)
            states = layer.cross(states, (memory.keys[index], memory.values[index]), readable)
            states = layer.feed_forward(states).reshape(rows, length, -1)
        return states, torch.stack(all_keys), torch.stack(all_values)

    def _written(self, states: Tensor) -> Tensor:
        transformed = self.transform(states)
        scores: Tensor = self.output(transformed if self.can_copy else transformed.tanh())
        return scores.float()

    def _copied(self, states: Tensor, memory: Memory) -> Tensor:
        scores: Tensor = self.copy_query(states) @ memory.copy_keys.transpose(1, 2) / math.sqrt(states.shape[2])
        return scores.float().masked_fill(~(memory.is_real & self.can_copy)[:, None, :], _NEVER)

    def surprise(self, states: Tensor, memory: Memory, expected: Tensor, padding: int) -> Tensor:
        """The cross-entropy of each token of `expected`. Scoring only those takes a fraction of `forward`'s time."""
        scored = (expected != padding).nonzero(as_tuple=True)
        written, copied = self._written(states[scored]), self._copied(states, memory)[scored]
        is_source = (memory.copy_ids[:, None, :] == expected[..., None])[scored]
        right = torch.cat((written.gather(1, expected[scored][:, None]), copied.masked_fill(~is_source, _NEVER)), 1)
        return written.logsumexp(1).logaddexp(copied.logsumexp(1)) - right.logsumexp(1)

    def loss(self, memory: Memory, targets: Tensor, padding: int) -> Tensor:
        """Mean cross-entropy of `targets` after their first token, which is a tag."""
        return self.surprise(self.read(targets[:, :-1], memory)[0], memory, targets[:, 1:], padding).mean()

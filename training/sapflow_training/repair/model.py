"""The repair model: the translator's encoder and decoder, made to write only what changes.

Departures from the paper, whose model is the plain translator and is what the `paper` preset trains:
- It marks the slots where an edit starts, points at the end of each, and writes the replacement alone.
- Each token also has hashed clues, such as its variable's type and how often that is read.
- Data flow, scopes and distances bias attention between tokens, in place of variable nodes.
"""

from typing import NamedTuple

import torch
from msgspec import Struct
from torch import Tensor, nn
from torch.nn import functional

from sapflow.encoding.repair.inputs import RELATIONS, SPAN_BASE
from sapflow_training.decoder import Decoder, Memory
from sapflow_training.graphcodebert.model import GraphEncoder, Translator, TranslatorConfig

# Biases must grow to several units, which at the rate of other weights would take the whole run.
_BIAS_GAIN = 8.0
_REACH = 16


class RepairConfig(Struct, frozen=True, kw_only=True):
    translator: TranslatorConfig
    clue_rows: int


class Reading(NamedTuple):
    memory: Memory
    # The log-odds that an edit starts at a slot [batch, slots].
    starts: Tensor
    # For each start, the log-probability of each slot being the first one kept [batch, slots, slots].
    stops: Tensor


def memory_of(encoded: Reading | Memory) -> Memory:
    return encoded.memory if isinstance(encoded, Reading) else encoded


class SpanDecoder(Decoder):
    """Its first token lies beyond the vocabulary, and names the span that is replaced."""

    def __init__(self, config: TranslatorConfig, words: nn.Embedding) -> None:
        super().__init__(config.decoder, words, config.encoder.positions, can_copy=True)
        self.vocabulary = config.encoder.vocabulary
        self.span = nn.Linear(2 * config.decoder.width, config.decoder.width)

    def embed(self, tokens: Tensor, memory: Memory) -> Tensor:
        batch, _, width = memory.copy_keys.shape
        spans = (tokens[:, 0] - self.vocabulary).clamp(min=0).reshape(batch, -1, 1).expand(-1, -1, width)
        edges = [memory.copy_keys.gather(1, slots) for slots in (spans // SPAN_BASE, spans % SPAN_BASE)]
        pointed = self.span(torch.cat(edges, 2)).reshape(-1, 1, width)
        is_span = tokens >= self.vocabulary
        return torch.where(is_span[..., None], pointed, self.words(tokens.masked_fill(is_span, 0)))


class Editor(nn.Module):
    def __init__(self, config: RepairConfig) -> None:
        super().__init__()
        sizes = config.translator.encoder.sizes
        self.heads = sizes.heads
        self.encoder = GraphEncoder(config.translator.encoder)
        self.decoder = SpanDecoder(config.translator, self.encoder.words)
        self.clues = nn.Embedding(config.clue_rows, sizes.width, padding_idx=0)
        self.clues.weight.data *= 0.01
        self.encoder.positions.weight.data *= 0.2
        # A row for each head of each layer, and a last one for the pointer.
        rows = sizes.layers * sizes.heads + 1
        self.by_relation = nn.Parameter(torch.rand(rows, RELATIONS) ** 3 * 4 / _BIAS_GAIN)
        slopes = 4.0 ** -(torch.arange(rows) % sizes.heads).float()
        self.by_distance = nn.Parameter(-slopes[:, None] * torch.arange(-_REACH, _REACH + 1).abs() / _BIAS_GAIN)
        self.hidden, self.start = nn.Linear(sizes.width, sizes.width), nn.Linear(sizes.width, 1)
        self.start.bias.data.fill_(-3.5)
        self.stop_query, self.stop_key = nn.Linear(sizes.width, 32), nn.Linear(sizes.width, 32)

    def forward(
        self,
        ids: Tensor,
        positions: Tensor,
        is_token: Tensor,
        mask: Tensor,
        spelling: Tensor,
        clues: Tensor,
        relations: Tensor,
    ) -> Reading:
        slots = torch.arange(ids.shape[1], device=ids.device)
        offsets = slots - slots[:, None]
        weights = (_BIAS_GAIN * self.by_relation).expand(ids.shape[0], -1, -1)
        related = torch.bmm(weights, relations.flatten(2).to(_working_type(ids)))
        # As a table, since the gradient of plain indexing adds up repeated indices one by one.
        distances = offsets.clamp(-_REACH, _REACH) + _REACH
        distant = functional.embedding(distances, _BIAS_GAIN * self.by_distance.T).permute(2, 0, 1)
        biases = related.unflatten(2, offsets.shape) + distant.to(related.dtype)
        # split would be exported as a sequence, which CUDA has no kernel for.
        *by_layer, pointing = (biases[:, row : row + self.heads] for row in range(0, biases.shape[1], self.heads))
        states = self.encoder(ids, positions, mask, spelling, self._told(clues), by_layer)
        starts = self.start(functional.gelu(self.hidden(states)))[..., 0].float()
        stops = (self.stop_query(states) @ self.stop_key(states).transpose(1, 2) / 4 + pointing[:, 0]).float()
        stops = stops.masked_fill((offsets < 0) | ~mask[:, :1], -1e4).log_softmax(2)
        return Reading(self.decoder.remember(states, ids, mask[:, 0]), starts, stops)

    def _told(self, clues: Tensor) -> Tensor:
        if not self.training:
            summed: Tensor = self.clues(clues).sum(2)
            return summed
        # The same sum, without a vector for every empty place.
        bags = functional.embedding_bag(clues.flatten(0, 1), self.clues.weight, mode="sum", padding_idx=0)
        return bags.view(*clues.shape[:2], -1)


def _working_type(like: Tensor) -> torch.dtype:
    device = like.device.type
    return torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else torch.float32


def repair_network(config: RepairConfig) -> nn.Module:
    return Editor(config) if config.clue_rows else Translator(config.translator)

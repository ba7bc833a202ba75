"""TreeBERT: an encoder over root-to-leaf paths, and a decoder that starts from a language tag.

Departures from the paper, each a setting:
- Inner nodes may be narrower than the model, which keeps the path projection cheap.
- Paths may carry their place in the source, so that a pre-trained text encoder is a good start.
- The decoder may copy the first piece of a path's value.
- The function's name may stay in the input on paths that no other path sees, so that one model writes docs and names.
"""

import torch
from msgspec import Struct
from torch import Tensor, nn

from sapflow_training.decoder import Decoder, Memory
from sapflow_training.layers import EncoderLayer, Sizes, embedding


class TreeConfig(Struct, frozen=True, kw_only=True):
    encoder: Sizes
    decoder: Sizes
    vocabulary: int
    padding: int
    node_types: int
    node_width: int
    path_nodes: int
    height: int
    # How many paths have a sequence position; 0 leaves them unordered, as in the paper.
    positions: int
    max_output: int
    can_copy: bool = True
    # As in the paper, the value is the last node of its path. False adds it after the projection.
    projects_values: bool = False


class PathEncoder(nn.Module):
    def __init__(self, config: TreeConfig) -> None:
        super().__init__()
        sizes = config.encoder
        self.padding = config.padding
        self.words = embedding(config.vocabulary, sizes.width)
        self.types = embedding(config.node_types, config.node_width)
        self.levels = nn.Parameter(torch.randn(config.height + 1, config.node_width) * 0.05)
        self.projects_values = config.projects_values
        self.projection = nn.Linear(config.path_nodes * config.node_width, sizes.width, bias=False)
        if not config.projects_values:
            nn.init.zeros_(self.projection.weight)
        self.positions = embedding(config.positions, sizes.width) if config.positions else None
        self.last_position = config.positions - 1
        self.norm = nn.LayerNorm(sizes.width, sizes.norm_epsilon)
        self.dropout = nn.Dropout(sizes.dropout)
        self.layers = nn.ModuleList(EncoderLayer(sizes) for _ in range(sizes.layers))

    def forward(
        self, types: Tensor, coefficients: Tensor, paths: Tensor, values: Tensor, is_name: Tensor | None
    ) -> tuple[Tensor, Tensor]:
        """A state for each path, and which paths are not padding."""
        nodes = (self.types(types) + coefficients @ self.levels) * (types > 0)[..., None]  # [batch, nodes, narrow]
        along_paths = nodes.gather(1, paths.flatten(1)[..., None].expand(-1, -1, nodes.shape[2]))
        has_piece = values != self.padding  # [batch, paths, pieces]
        value, joined = (self.words(values) * has_piece[..., None]).sum(2), along_paths.reshape(*paths.shape[:2], -1)
        if self.projects_values:
            states = self.projection(joined + nn.functional.pad(value, (joined.shape[2] - value.shape[2], 0)))
        else:
            states = self.projection(joined) + value
        is_real = has_piece[..., 0]
        is_name = torch.zeros_like(is_real) if is_name is None else is_name
        if self.positions:
            # The paths after the name are numbered as if it were absent.
            places = torch.arange(paths.shape[1], device=paths.device) - is_name.long().cumsum(1) * (~is_name).long()
            states = states + self.positions(places.clamp(max=self.last_position))
        states = self.dropout(self.norm(states))
        is_seen = is_real[:, None, :] & (is_name[:, :, None] | ~is_name[:, None, :])  # [batch, paths, paths]
        bias = torch.where(is_seen, 0.0, -1e4)[:, None]
        for layer in self.layers:
            states = layer(states, bias)
        return states, is_real


class TreeBert(nn.Module):
    def __init__(self, config: TreeConfig) -> None:
        super().__init__()
        self.encoder = PathEncoder(config)
        self.decoder = Decoder(config.decoder, self.encoder.words, config.max_output, config.can_copy)

    def forward(
        self, types: Tensor, coefficients: Tensor, paths: Tensor, values: Tensor, is_name: Tensor | None = None
    ) -> Memory:
        states, is_real = self.encoder(types, coefficients, paths, values, is_name)
        return self.decoder.remember(states, values[..., 0], is_real)


class PretrainingTreeBert(TreeBert):
    def __init__(self, config: TreeConfig) -> None:
        super().__init__(config)
        self.disorder = nn.Linear(config.decoder.width, 1)

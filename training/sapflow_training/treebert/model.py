"""TreeBERT: an encoder over root-to-leaf paths, and a decoder that starts from a language tag.

Departures from the paper, each a setting:
- Inner nodes may be narrower than the model, which keeps the path projection cheap.
- Paths may carry their place in the source, so that a pre-trained text encoder is a good start.
- The decoder can copy the first piece of a path's value.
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


class PathEncoder(nn.Module):
    def __init__(self, config: TreeConfig) -> None:
        super().__init__()
        sizes = config.encoder
        self.padding = config.padding
        self.words = embedding(config.vocabulary, sizes.width)
        self.types = embedding(config.node_types, config.node_width)
        self.levels = nn.Parameter(torch.randn(config.height + 1, config.node_width) * 0.05)
        # With the value added after it, this is one projection of the whole concatenated path.
        self.projection = nn.Linear(config.path_nodes * config.node_width, sizes.width, bias=False)
        nn.init.zeros_(self.projection.weight)
        self.positions = embedding(config.positions, sizes.width) if config.positions else None
        self.norm = nn.LayerNorm(sizes.width, sizes.norm_epsilon)
        self.dropout = nn.Dropout(sizes.dropout)
        self.layers = nn.ModuleList(EncoderLayer(sizes) for _ in range(sizes.layers))

    def forward(self, types: Tensor, coefficients: Tensor, paths: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        """A state for each path, and which paths are not padding."""
        nodes = (self.types(types) + coefficients @ self.levels) * (types > 0)[..., None]  # [batch, nodes, narrow]
        along_paths = nodes.gather(1, paths.flatten(1)[..., None].expand(-1, -1, nodes.shape[2]))
        has_piece = values != self.padding  # [batch, paths, pieces]
        states = self.projection(along_paths.reshape(*paths.shape[:2], -1))
        states = states + (self.words(values) * has_piece[..., None]).sum(2)
        if self.positions:
            states = states + self.positions(torch.arange(paths.shape[1], device=paths.device))
        states = self.dropout(self.norm(states))
        is_real = has_piece[..., 0]
        bias = torch.where(is_real, 0.0, -1e4)[:, None, None, :].expand(-1, -1, paths.shape[1], -1)
        for layer in self.layers:
            states = layer(states, bias)
        return states, is_real


class TreeBert(nn.Module):
    def __init__(self, config: TreeConfig) -> None:
        super().__init__()
        self.encoder = PathEncoder(config)
        self.decoder = Decoder(config.decoder, self.encoder.words, config.max_output)

    def forward(self, types: Tensor, coefficients: Tensor, paths: Tensor, values: Tensor) -> Memory:
        states, is_real = self.encoder(types, coefficients, paths, values)
        return self.decoder.remember(states, values[..., 0], is_real)

"""Builds a graph-guided encoder under any of its heads, and runs it over many inputs."""

from collections.abc import Iterable, Sequence

import torch
from msgspec.structs import replace
from torch import Tensor

from sapflow.encoding.graph import GraphInput, GraphSpec, graph_arrays
from sapflow_training.batches import chunks, tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.graphcodebert.model import EncoderConfig, SearchConfig
from sapflow_training.presets import EncoderPreset
from sapflow_training.starts import Start, load_start

# Padding costs a CPU more than another pass does, and a GPU less.
_INPUTS_A_CPU_PASS, _INPUTS_A_GPU_PASS = 16, 256


def encoder_for(task: str, preset: EncoderPreset, earlier: Checkpoint | None, texts: Iterable[str]) -> Checkpoint:
    """`earlier` itself if it has the task's head, else a new head on its encoder or on the preset's start."""
    if earlier is None:
        return on_start(task, preset, load_start(preset.start, texts))
    if earlier.task == task:
        return earlier
    config = earlier.architecture.encoder if earlier.task == "encoder" else earlier.architecture
    checkpoint = Checkpoint(
        task, _sized(earlier.inputs, preset, config), _headed(task, preset, config), earlier.tokenizer, earlier.history
    )
    checkpoint.model.encoder.load_state_dict(earlier.model.encoder.state_dict())
    return checkpoint


def on_start(task: str, preset: EncoderPreset, start: Start) -> Checkpoint:
    config = EncoderConfig(
        sizes=replace(start.sizes, dropout=preset.dropout),
        vocabulary=len(start.weights["words.weight"]) if start.weights else start.tokenizer.get_vocab_size(),
        positions=start.positions,
    )
    spec = GraphSpec(
        pieces=start.pieces,
        max_tokens=0,
        max_comment_tokens=0,
        max_nodes=0,
        first_token_position=2 if start.is_roberta else 0,
        # RoBERTa leaves position 0 free. In BERT it belongs to [CLS], so nodes take the last one.
        node_position=0 if start.is_roberta else start.positions - 1,
    )
    checkpoint = Checkpoint(task, _sized(spec, preset, config), _headed(task, preset, config), start.tokenizer)
    checkpoint.model.encoder.load_state_dict(start.weights, strict=bool(start.weights))
    checkpoint.model.load_state_dict(start.heads, strict=False)
    return checkpoint


def _sized(spec: GraphSpec, preset: EncoderPreset, config: EncoderConfig) -> GraphSpec:
    return replace(
        spec,
        max_tokens=min(preset.max_tokens, config.positions - max(1, spec.first_token_position)),
        max_comment_tokens=preset.max_comment_tokens,
        max_nodes=preset.max_nodes,
        max_repeats=preset.max_repeats,
    )


def _headed(task: str, preset: EncoderPreset, config: EncoderConfig) -> EncoderConfig | SearchConfig:
    if task != "encoder":
        return config
    return SearchConfig(encoder=config, pooling=preset.pooling, is_cosine=preset.pooling == "mean")


def embed(checkpoint: Checkpoint, inputs: Sequence[GraphInput]) -> Tensor:
    """Inputs of like length go through the model together, so little is spent on padding."""
    model = checkpoint.model
    order = sorted(range(len(inputs)), key=lambda index: inputs[index].length)
    size = _INPUTS_A_CPU_PASS if next(model.parameters()).is_cpu else _INPUTS_A_GPU_PASS
    groups = ([inputs[index] for index in group] for group in chunks(order, size))
    vectors = torch.cat([model(**tensors(graph_arrays(checkpoint.inputs, group), model)) for group in groups])
    return vectors[torch.tensor(order).argsort()]

"""A model with everything needed to use it, saved as one folder and loaded from a checkpoint or an export."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
from safetensors.torch import load_file, save_model
from tokenizers import Tokenizer
from torch import Tensor, nn

from sapflow.encoding.graph import GraphSpec
from sapflow.encoding.paths import PathSpec
from sapflow.encoding.placeholders import TranslationSpec
from sapflow.encoding.repair.inputs import RepairSpec
from sapflow.errors import ModelError
from sapflow.inference.manifest import (
    FORMAT_VERSION,
    MANIFEST_FILE,
    TOKENIZER_FILE,
    WEIGHTS_FILE,
    Header,
    Manifest,
    file_digest,
    read_manifest,
    read_tokenizer,
)
from sapflow_training.graphcodebert.model import (
    ClonePairModel,
    EncoderConfig,
    PretrainingModel,
    SearchConfig,
    SearchModel,
    Translator,
    TranslatorConfig,
)
from sapflow_training.repair.model import RepairConfig, repair_network
from sapflow_training.treebert.model import PretrainingTreeBert, TreeBert, TreeConfig

# For each task: its input spec, its architecture and its network.
TASKS: dict[str, tuple[type, type, Callable[[Any], nn.Module]]] = {
    "encoder": (GraphSpec, SearchConfig, SearchModel),
    "pretrained": (GraphSpec, EncoderConfig, PretrainingModel),
    "clone-pair": (GraphSpec, EncoderConfig, ClonePairModel),
    "summariser": (PathSpec, TreeConfig, TreeBert),
    "pretrained-tree": (PathSpec, TreeConfig, PretrainingTreeBert),
    "translator": (TranslationSpec, TranslatorConfig, Translator),
    "repair": (RepairSpec, RepairConfig, repair_network),
}


@dataclass
class Checkpoint:
    task: str
    inputs: Any
    architecture: Any
    tokenizer: Tokenizer
    # One entry for each run that shaped the weights.
    history: list[dict[str, Any]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.model: Any = TASKS[self.task][2](self.architecture)

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        save_model(self.model, str(folder / WEIGHTS_FILE))
        self.describe(folder)

    def describe(self, folder: Path, *graph_files: str) -> None:
        """Adds the tokenizer and the manifest to a folder that holds the weights."""
        self.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
        manifest = Manifest(
            format_version=FORMAT_VERSION,
            task=self.task,
            inputs=self.inputs,
            files={name: file_digest(folder / name) for name in (TOKENIZER_FILE, WEIGHTS_FILE, *graph_files)},
            architecture=msgspec.to_builtins(self.architecture),
            history=self.history,
        )
        (folder / MANIFEST_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")

    @classmethod
    def load(cls, folder: Path) -> "Checkpoint":
        try:
            task = msgspec.json.decode((folder / MANIFEST_FILE).read_bytes(), type=Header).task
            spec, config, _ = TASKS[task]
            manifest: Manifest[Any] = read_manifest(folder, task, spec)
        except (OSError, KeyError, msgspec.DecodeError, ModelError) as error:
            raise ModelError(f"{folder} is not a usable checkpoint or export: {error}") from error
        architecture: Any = msgspec.convert(manifest.architecture, config)
        checkpoint = cls(task, manifest.inputs, architecture, read_tokenizer(folder), manifest.history)
        _load_weights(checkpoint.model, load_file(folder / WEIGHTS_FILE))
        return checkpoint


def _load_weights(model: nn.Module, stored: dict[str, Tensor]) -> None:
    """A tied weight is stored under one of its names. In an export it may be int8, a linear one transposed."""
    loaded = set()
    for name, parameter in model.named_parameters(remove_duplicate=False):
        module = name.removesuffix(".weight")
        if name in stored:
            parameter.data.copy_(stored[name])
        elif f"{module}.columns" in stored:
            parameter.data.copy_((stored[f"{module}.columns"] * stored[f"{module}.scale"]).T)
            parameter.data *= stored.get(f"{module}.damping", 1)
        elif f"{module}.rows" in stored:
            parameter.data.copy_(stored[f"{module}.rows"] * stored[f"{module}.scale"])
        else:
            continue
        loaded.add(id(parameter))
    if missing := [name for name, parameter in model.named_parameters() if id(parameter) not in loaded]:
        raise ModelError(f"the weights lack {missing[0]}")

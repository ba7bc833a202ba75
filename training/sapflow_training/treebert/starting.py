"""The TreeBERT that a run starts with: a new one, or an earlier one under the head that the run needs."""

import random
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from sapflow.encoding.paths import OWNER, UNKNOWN_TYPE, PathSpec
from sapflow.syntax.leaves import walk
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.corpus.pairs import Pair
from sapflow_training.presets import TreePreset
from sapflow_training.starts import load_start, pruned
from sapflow_training.treebert.model import TreeConfig

MASKED = "<masked>"
_SAMPLE_FOR_VOCABULARIES = 20_000


def under_head(task: str, start: Checkpoint) -> Checkpoint:
    if start.task == task:
        return start
    checkpoint = Checkpoint(task, start.inputs, start.architecture, start.tokenizer, start.history)
    checkpoint.model.load_state_dict(start.model.state_dict(), strict=False)
    return checkpoint


def new_tree(task: str, preset: TreePreset, pairs: Sequence[Pair]) -> Checkpoint:
    sample = random.Random(0).sample(pairs, min(len(pairs), _SAMPLE_FOR_VOCABULARIES))
    texts = [f"{pair.summary} {pair.code[:400]}" for pair in sample]
    tags = {language: f"[{language}]" for language in sorted({pair.language for pair in pairs})}
    start = pruned(load_start(preset.start, texts, preset.max_vocabulary), texts, preset.max_vocabulary, tags.values())
    functions = filter(None, (pair.parse() for pair in sample))
    kinds = Counter(kind for function in functions for kind in {node.type for node, _, _ in walk(function)})
    common = sorted({OWNER, MASKED, *(kind for kind, count in kinds.items() if count >= 3)})
    spec = PathSpec(
        pieces=start.pieces,
        max_paths=preset.max_paths,
        path_nodes=preset.path_nodes,
        pieces_per_path=preset.pieces_per_path,
        height=preset.height,
        max_output=preset.max_sentence,
        node_types={kind: index for index, kind in enumerate(common, UNKNOWN_TYPE + 1)},
        language_tags={language: start.tokenizer.get_vocab()[tag] for language, tag in tags.items()},
        outputs=(),
    )
    sizes = replace(start.sizes, dropout=start.sizes.dropout or preset.dropout)
    config = TreeConfig(
        encoder=sizes,
        decoder=replace(sizes, layers=preset.decoder_layers, norm_epsilon=1e-5),
        vocabulary=start.tokenizer.get_vocab_size(),
        padding=spec.pieces.padding,
        node_types=UNKNOWN_TYPE + 1 + len(common),
        node_width=preset.node_width,
        path_nodes=preset.path_nodes,
        height=preset.height,
        positions=0 if preset.is_as_published else preset.max_paths,
        max_output=max(preset.max_sentence, preset.max_code_tokens + 2),
        can_copy=not preset.is_as_published,
        projects_values=preset.is_as_published,
    )
    checkpoint = Checkpoint(task, spec, config, start.tokenizer)
    if start.weights:
        positions = start.weights["positions.weight"][: preset.max_paths]
        checkpoint.model.encoder.load_state_dict({**start.weights, "positions.weight": positions}, strict=False)
    return checkpoint

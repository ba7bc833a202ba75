"""GraphCodeBERT's pre-training: masked words in every batch, and edges and alignments in alternate ones."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle
from typing import Literal, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from sapflow.encoding.graph import Arrays, GraphInput, GraphSpec, encode_function, graph_arrays
from sapflow.encoding.pieces import Pieces
from sapflow.syntax.flow import data_flow
from sapflow_training.batches import chunks, endless, one_language_each, tensors
from sapflow_training.checkpoints import Checkpoint
from sapflow_training.corpus.pairs import Corpus, Pair
from sapflow_training.graphcodebert.encoders import encoder_for
from sapflow_training.presets import EncoderPreset
from sapflow_training.starts import special_ids

Structure = Literal["edges", "alignment"]
Link = tuple[int, int]

STRUCTURES: tuple[Structure, ...] = ("edges", "alignment")
MASKED_WORDS, HIDDEN_NODES = 0.15, 0.2
_INPUTS_A_PASS, _VALIDATION_PAIRS = 8, 256


class Corrupted(NamedTuple):
    arrays: Arrays
    # (row, slot, the id that stood there)
    words: list[tuple[int, int, int]]
    # (row, slot, another slot, whether the two were linked)
    links: list[tuple[int, int, int, int]]


def corrupt(
    checkpoint: Checkpoint, inputs: Sequence[GraphInput], structure: Structure | None, order: random.Random
) -> Corrupted:
    """A node's word vector is taken from its span after masking, so it gives no masked word away."""
    spec: GraphSpec = checkpoint.inputs
    batch = Corrupted(graph_arrays(spec, inputs), [], [])
    ids, mask = batch.arrays["ids"], batch.arrays["mask"]
    mask_id, vocabulary = special_ids(checkpoint.tokenizer)[-1], checkpoint.architecture.vocabulary
    for row, each in enumerate(inputs):
        words = [slot for slot, word in enumerate(each.ids) if word not in (spec.pieces.start, spec.pieces.end)]
        for slot in _some(words, MASKED_WORDS, order):
            batch.words.append((row, slot, each.ids[slot]))
            ids[row, slot] = order.choices((mask_id, order.randrange(vocabulary), each.ids[slot]), (8, 1, 1))[0]
        if structure:
            hidden = _some(range(len(each.ids), each.length), HIDDEN_NODES, order)
            linked, unlinked = _edges(each, hidden) if structure == "edges" else _alignments(spec, each, hidden)
            for one, other in linked:
                mask[row, one, other] = mask[row, other, one] = False
            count = min(len(linked), len(unlinked))
            for label, links in enumerate((unlinked, linked)):
                batch.links.extend((row, *link, label) for link in order.sample(links, count))
            # A node that has lost all it could read would otherwise read every slot, padding too.
            for node in hidden:
                mask[row, node, node] |= not mask[row, node].any()
    return batch


def _some(slots: Sequence[int], share: float, order: random.Random) -> list[int]:
    """Rounds at random, so that short inputs get their share too."""
    return order.sample(slots, int(len(slots) * share + order.random()))


def _edges(each: GraphInput, hidden: list[int]) -> tuple[list[Link], list[Link]]:
    """The score is symmetric, so a true edge reversed is never a negative."""
    first = len(each.ids)
    edges = {tuple(sorted((first + node, first + source))) for node, source in each.edges}
    touching = {(min(node, other), max(node, other)) for node in hidden for other in range(first, each.length)}
    candidates = sorted(link for link in touching if link[0] != link[1])
    return [link for link in candidates if link in edges], [link for link in candidates if link not in edges]


def _alignments(spec: GraphSpec, each: GraphInput, hidden: list[int]) -> tuple[list[Link], list[Link]]:
    first_of_code = each.ids.index(spec.pieces.end) + 1 if spec.max_comment_tokens else 1
    linked: list[Link] = []
    unlinked: list[Link] = []
    for node in hidden:
        start, end = each.nodes[node - len(each.ids)]
        for token in range(first_of_code, len(each.ids) - 1):
            (linked if start <= token < end else unlinked).append((node, token))
    return linked, unlinked


class PretrainingTask:
    def __init__(
        self,
        preset: EncoderPreset,
        corpus: Corpus,
        start: Checkpoint | None,
        structures: Sequence[Structure],
    ) -> None:
        self._train, self._structures = corpus.train, structures
        self._valid = corpus.validation_sample(_VALIDATION_PAIRS)
        self.checkpoint = encoder_for("pretrained", preset, start, (f"{pair.doc} {pair.code}" for pair in self._train))
        self._pieces = Pieces(self.checkpoint.tokenizer, self.checkpoint.inputs.pieces)
        self.data = {**corpus.describe(), "objectives": ["masked words", *structures]}

    def _corrupted(self, pairs: Sequence[Pair], structure: Structure | None, order: random.Random) -> list[Corrupted]:
        inputs = [
            encode_function(self.checkpoint.inputs, self._pieces, function, data_flow(function), pair.summary)
            for pair in pairs
            if (function := pair.parse())
        ]
        groups = chunks(sorted(inputs, key=lambda each: each.length), _INPUTS_A_PASS)
        return [corrupt(self.checkpoint, group, structure, order) for group in groups]

    def batches(self, size: int, order: random.Random) -> Iterator[list[Corrupted]]:
        # Corruption draws from its own stream, so every ablation arm sees the same pairs in the same order.
        noise = random.Random(order.random())
        batches = one_language_each(self._train, partial(endless, order=order), size, order)
        structures: Sequence[Structure | None] = self._structures or [None]
        return filter(None, map(partial(self._corrupted, order=noise), batches, cycle(structures)))

    def _losses(self, batch: list[Corrupted]) -> tuple[Tensor, Tensor]:
        model = self.checkpoint.model
        masked, expected, scores, labels = [], [], [], []
        for arrays, words, links in batch:
            inputs = tensors(arrays, model)
            del inputs["is_token"]
            states = model.encoder(**inputs).float()
            rows, slots, ids = torch.tensor(words, dtype=torch.long, device=states.device).reshape(-1, 3).T
            masked.append(states[rows, slots])
            expected.append(ids)
            rows, ones, others, linked = torch.tensor(links, dtype=torch.long, device=states.device).reshape(-1, 4).T
            scores.append((states[rows, ones] * states[rows, others]).sum(1))
            labels.append(linked.float())
        by_word = functional.cross_entropy(model.word_scores(torch.cat(masked)), torch.cat(expected), reduction="none")
        by_link = functional.binary_cross_entropy_with_logits(torch.cat(scores), torch.cat(labels), reduction="none")
        return by_word.sum() / max(1, len(by_word)), by_link.sum() / max(1, len(by_link))

    def loss(self, batch: list[Corrupted]) -> Tensor:
        words, links = self._losses(batch)
        return words + links

    def validate(self) -> dict[str, float]:
        """`loss` is that of masked words alone, which every choice of objectives has."""
        losses = {"loss": self._losses(self._corrupted(self._valid, None, random.Random(0)))[0]}
        for structure in self._structures:
            losses[f"{structure} loss"] = self._losses(self._corrupted(self._valid, structure, random.Random(0)))[1]
        return {name: round(loss.item(), 4) for name, loss in losses.items()}

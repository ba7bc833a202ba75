"""Finds the pairs of copies in a workspace, through the index of shared token runs."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sapflow.cancellation import check_cancelled
from sapflow.errors import ModelError
from sapflow.features.clones.blocks import shared_blocks
from sapflow.features.clones.comparison import compare
from sapflow.features.clones.copies import Copy, Match
from sapflow.features.clones.quiet import BLOCK_FACTOR, is_alike_by_design, is_excused, is_formulaic, is_worth_reporting
from sapflow.features.clones.suppression import Suppression
from sapflow.languages import languages
from sapflow.syntax.fingerprints import blinded
from sapflow.workspace.workers import usable_cores
from sapflow.workspace.workspace import Progress, Workspace, no_progress

# A key that many functions share says little, and following all of them would be quadratic.
_MAX_ROWS_A_KEY, _MAX_CANDIDATES = 40, 24
_MIN_SHARE_OF_KEYS, _MIN_KEYS_A_BLOCK_TOKEN = 0.15, 0.18


class CloneFinder:
    """Answers for the workspace as it is when the finder is made.

    Twins differ in their variables alone, so one of them is compared for all, and any number cost linear time.
    """

    def __init__(
        self, workspace: Workspace, *, with_suppressed: bool = False, progress: Progress = no_progress
    ) -> None:
        self.workspace, self.snapshot = workspace, workspace.snapshot()
        self.suppression = Suppression(workspace, self.snapshot)
        self._settings, self._with_suppressed = workspace.settings.clones, with_suppressed
        self._min_block_tokens = int(self._settings.min_tokens * BLOCK_FACTOR)
        self._progress = progress
        self._units: dict[int, Copy | None] = {}
        self._twins: dict[int, list[Copy]] = {}
        self._is_worthy: dict[Copy, bool] = {}

    def unit(self, row: int) -> Copy | None:
        """The whole of a row, unless nothing in it can be reported."""
        if row not in self._units:
            entry = self.snapshot.entries[row]
            copy = Copy(row, entry) if len(entry.unit.tokens) // 4 >= self._settings.min_tokens else None
            # A comment in a body may be meant for one block, so there the others are still looked for.
            heading = copy and Copy(row, entry, range(1))
            self._units[row] = copy if heading and self.is_shown(heading) else None
        return self._units[row]

    def is_shown(self, copy: Copy) -> bool:
        return self._with_suppressed or not self.suppression.reason(copy)

    def is_reportable(self, copy: Copy) -> bool:
        if copy not in self._is_worthy:
            is_piece = copy.is_block or copy.entry.unit.kind == "function"
            self._is_worthy[copy] = is_piece and is_worth_reporting(copy, self._settings, self.workspace.roots)
        return self._is_worthy[copy]

    def as_a_piece(self, unit: Copy) -> Copy | None:
        """All of a unit, if that can be reported. All of a stretch of top-level code is a block."""
        if unit.entry.unit.kind != "function" and self._settings.blocks:
            unit = Copy(unit.row, unit.entry, unit.token_range)
        return unit if self.is_reportable(unit) else None

    def twins(self, unit: Copy) -> list[Copy]:
        """With `unit` among them. The first stands for all, and is no test if any is not."""
        if unit.row not in self._twins:
            ((rows, _),) = self.snapshot.find("keys", unit.entry.unit.key_hashes[-1:])
            alike: dict[object, list[Copy]] = {}
            for each in filter(None, map(self.unit, rows.tolist())):
                alike.setdefault(len(rows) > 1 and _twin_identity(each, self.workspace.roots), []).append(each)
            for found in alike.values():
                if len(found) > 1:
                    found.sort(key=self._standing)
                self._twins.update(dict.fromkeys((each.row for each in found), found))
        return self._twins[unit.row]

    def _standing(self, unit: Copy) -> tuple[object, ...]:
        return is_alike_by_design(unit, self.workspace.roots), not self.is_reportable(unit), unit.place

    def among_twins(self, copy: Copy) -> list[Copy]:
        """`copy` and the same piece of each twin, as far as those are reported."""
        twins = self.twins(self._units[copy.row] or copy)
        if copy.is_block:
            twins = [copy if each.row == copy.row else Copy(each.row, each.entry, copy.token_range) for each in twins]
        return [each for each in twins if self.is_shown(each) and self.is_reportable(each)]

    def leaders(self, rows: Iterable[int]) -> list[Copy]:
        """The twin that stands for each of `rows`."""
        return list(dict.fromkeys(self.twins(unit)[0] for unit in map(self.unit, rows) if unit))

    def matches(self, leaders: Iterable[Copy]) -> list[Match]:
        """Between each of `leaders` and other leaders, or within one. Each pair comes once."""
        pairs: dict[tuple[Copy, Copy], int] = {}
        for unit in leaders:
            for other, shared_keys in self.candidates(unit):
                pair = (unit, other) if unit.place <= other.place else (other, unit)
                pairs[pair] = max(shared_keys, pairs.get(pair, 0))
        whole = self.confirmed([match for pair in pairs if (match := self.as_wholes(*pair))])
        settled = {match[:2] for match in whole}
        rest = ((*pair, shared_keys) for pair, shared_keys in pairs.items() if pair not in settled)
        return whole + [match for each in rest for match in self.as_blocks(*each)]

    def candidates(self, unit: Copy) -> Iterator[tuple[Copy, int]]:
        """The leaders that share most keys with `unit`, and how many. It is its own if it repeats itself."""
        check_cancelled()
        every = unit.entry.unit.key_hashes
        keys = np.unique(every)
        found = np.concatenate(
            [layer.keys.first_rows(keys, _MAX_ROWS_A_KEY) + first for layer, first in self.snapshot.layers]
        )
        rows, counts = np.unique(found[self.snapshot.is_live[found]], return_counts=True)
        enough = min(_MIN_SHARE_OF_KEYS * len(keys), _MIN_KEYS_A_BLOCK_TOKEN * self._min_block_tokens)
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= enough)]
        seen = {unit}
        for row, count in zip(rows[order].tolist(), counts[order].tolist(), strict=True):
            other = self.unit(row)
            if other and (leader := self.twins(other)[0]) not in seen and _family(leader) == _family(unit):
                seen.add(leader)
                yield leader, count
                if len(seen) > _MAX_CANDIDATES:
                    break
        yield unit, len(every) - len(keys)

    def as_wholes(self, one: Copy, other: Copy) -> Match | None:
        check_cancelled()
        if one is other or one.shared_lines(other) or not (verdict := compare(one, other)):
            return None
        match = Match(one, other, verdict)
        is_wanted = self.is_reportable(one) and self.is_reportable(other)
        return match if is_wanted and not is_excused(match, self.workspace.roots) else None

    def as_blocks(self, one: Copy, other: Copy, shared_keys: int) -> Iterator[Match]:
        if not self._settings.blocks or shared_keys < _MIN_KEYS_A_BLOCK_TOKEN * self._min_block_tokens:
            return
        is_nested = one is not other and one.shared_lines(other)
        if is_nested or any(is_alike_by_design(each, self.workspace.roots) for each in (one, other)):
            return
        for blocks in shared_blocks(one, other, self._min_block_tokens):
            match = self.as_wholes(*blocks)
            if match and match.verdict.is_sure:
                yield match

    def confirmed(self, matches: list[Match]) -> list[Match]:
        """The sure ones, and those of the others that the encoder finds alike too."""
        sure = [match for match in matches if match.verdict.is_sure]
        doubtful = [match for match in matches if not match.verdict.is_sure]
        if not doubtful or not self.workspace.embeddings():
            return sure
        vectors = self.vectors([copy for match in doubtful for copy in (match.one, match.other)])
        similarities = (vectors[::2] * vectors[1::2]).sum(1)
        judged = zip(doubtful, similarities, strict=True)
        return sure + [match for match, similarity in judged if similarity >= match.verdict.agreement_needed]

    def vectors(self, copies: Sequence[Copy]) -> NDArray[np.float32]:
        if not (embeddings := self.workspace.embeddings()):
            raise ModelError(self.workspace.models.problems["encoder"])
        rows = [copy.row for copy in copies]
        with self._progress("Embedding", len(set(rows).intersection(embeddings.missing(self.snapshot)))) as advance:
            embeddings.fill(self.snapshot, rows, usable_cores(), advance)
        return embeddings.vectors(self.snapshot, rows)


def _family(copy: Copy) -> str:
    return languages()[copy.entry.file.language].family


def _twin_identity(unit: Copy, roots: Sequence[Path]) -> object:
    """A test's or an `equals`'s variables are what it is about."""
    variables = unit.body.hashes.tobytes() if is_formulaic(unit, roots) else None
    return unit.entry.unit.kind, _family(unit), blinded(unit.tokens.hashes).tobytes(), variables

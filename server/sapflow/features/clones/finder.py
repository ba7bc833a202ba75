"""Finds the pairs of copies in a workspace, through the index of shared token runs."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from itertools import starmap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sapflow.cancellation import check_cancelled
from sapflow.errors import ModelError
from sapflow.features.clones.agreement import foreseen
from sapflow.features.clones.blocks import shared_blocks
from sapflow.features.clones.candidates import sharing_keys
from sapflow.features.clones.comparison import compare, may_share_a_block
from sapflow.features.clones.copies import Copy, Match
from sapflow.features.clones.quiet import BLOCK_FACTOR, is_alike_by_design, is_excused, is_formulaic, is_worth_reporting
from sapflow.features.clones.suppression import Suppression
from sapflow.languages import languages
from sapflow.syntax.fingerprints import blinded
from sapflow.workspace.workers import batches, usable_cores
from sapflow.workspace.workspace import Progress, Workspace, no_progress

_MAX_CANDIDATES, _PAIRS_AT_ONCE = 24, 5_000
_MIN_KEYS_A_BLOCK_TOKEN = 0.21


class CloneFinder:
    """Answers for the workspace as it is when the finder is made.

    Twins differ in their variables alone, so one of them is compared for all, and any number cost linear time.
    """

    def __init__(
        self, workspace: Workspace, *, with_suppressed: bool = False, progress: Progress = no_progress
    ) -> None:
        self.workspace, self.snapshot = workspace, workspace.snapshot()
        self.suppression = Suppression(workspace, self.snapshot)
        self._settings, self.with_suppressed = workspace.settings.clones, with_suppressed
        self._min_block_tokens = int(self._settings.min_tokens * BLOCK_FACTOR)
        self._min_block_keys = _MIN_KEYS_A_BLOCK_TOKEN * self._min_block_tokens
        self._progress = progress
        # False once a file has changed before the encoder could read it.
        self.has_judged_all = True
        self._units: dict[int, Copy | None] = {}
        self._twins: dict[int, list[Copy]] = {}
        self._is_worthy: dict[Copy, bool] = {}

    def unit(self, row: int) -> Copy | None:
        """The whole of a row, unless nothing in it can be reported."""
        if row not in self._units:
            entry = self.snapshot.entries[row]
            copy = Copy(row, entry) if len(entry.unit.tokens) // 4 >= self._settings.min_tokens else None
            # A comment in a body may be meant for one block, so there the others are still looked for.
            heading = Copy(row, entry, range(1)) if copy and entry.file.ignored.lines else copy
            self._units[row] = copy if heading and self.is_shown(heading) else None
        return self._units[row]

    def is_shown(self, copy: Copy) -> bool:
        return self.with_suppressed or not self.suppression.reason(copy)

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
            rows = self.snapshot.rows_with_twin_key(unit.entry.unit.twin_key)
            alike: dict[object, list[Copy]] = {}
            for each in filter(None, map(self.unit, rows)):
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

    def matches(self, leaders: Sequence[Copy]) -> list[Match]:
        """Between each of `leaders` and other leaders, or within one. Each pair comes once."""
        pairs: dict[tuple[Copy, Copy], int] = {}
        for unit, other, shared_keys in self.candidates(leaders):
            pair = (unit, other) if unit.place <= other.place else (other, unit)
            if shared_keys > pairs.get(pair, 0):
                pairs[pair] = shared_keys

        def blocks(unmatched: Iterable[tuple[Copy, Copy]]) -> list[Match]:
            return [match for pair in unmatched for match in self.as_blocks(*pair, pairs[pair])]

        alike: dict[tuple[Copy, Copy], None] = {}
        judging = []
        # The encoder works on the earlier pairs meanwhile.
        with ThreadPoolExecutor(1) as pool:
            for some in batches(pairs, _PAIRS_AT_ONCE):
                check_cancelled()
                found = list(filter(None, starmap(self.as_wholes, some)))
                alike |= dict.fromkeys(match[:2] for match in found)
                judging.append(pool.submit(copy_context().run, self.confirmed, found))
            shared = blocks(pair for pair in pairs if pair not in alike)
        wholes = [match for each in judging for match in each.result()]
        settled = {match[:2] for match in wholes}
        return wholes + shared + blocks(pair for pair in alike if pair not in settled)

    def candidates(self, units: Sequence[Copy]) -> Iterator[tuple[Copy, Copy, int]]:
        """Each unit with the leaders that share most keys with it, and how many; with itself if it repeats enough."""
        leader_of = cache(lambda row: (unit := self.unit(row)) and self.twins(unit)[0])
        for unit, sharing, repeats in sharing_keys(
            self.snapshot, units, self._settings.min_tokens, self._min_block_keys
        ):
            seen, family = {unit}, _family(unit.entry.file.language)
            for row, count in sharing:
                leader = leader_of(row)
                if leader and leader not in seen and _family(leader.entry.file.language) == family:
                    seen.add(leader)
                    yield unit, leader, count
                    if len(seen) > _MAX_CANDIDATES:
                        break
            if repeats >= self._min_block_keys:
                yield unit, unit, repeats

    def as_wholes(self, one: Copy, other: Copy) -> Match | None:
        """The cheapest tests come first. Blocks must be sure."""
        if one is other or one.shared_lines(other) or not (verdict := compare(one, other)):
            return None
        match = Match(one, other, verdict)
        if (one.is_block and not verdict.is_sure) or is_excused(match, self.workspace.roots):
            return None
        return match if self.is_reportable(one) and self.is_reportable(other) else None

    def as_blocks(self, one: Copy, other: Copy, shared_keys: int) -> Iterator[Match]:
        if shared_keys < self._min_block_keys or not self._settings.blocks:
            return
        if not may_share_a_block(one.tokens, other.tokens, self._min_block_tokens):
            return
        check_cancelled()
        is_nested = one is not other and one.shared_lines(other)
        if is_nested or any(is_alike_by_design(each, self.workspace.roots) for each in (one, other)):
            return
        yield from filter(None, starmap(self.as_wholes, shared_blocks(one, other, self._min_block_tokens)))

    def confirmed(self, matches: list[Match]) -> list[Match]:
        """The sure ones, and those of the others that the encoder finds alike too, or plainly would."""
        opinions = [(match, match.verdict.is_sure or foreseen(match)) for match in matches]
        sure = [match for match, opinion in opinions if opinion]
        doubtful = [match for match, opinion in opinions if opinion is None]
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
        with self._progress("Embedding", len(set(rows))) as advance:
            embeddings.fill(self.snapshot, rows, usable_cores(), advance)
        vectors = embeddings.vectors(self.snapshot, rows)
        self.has_judged_all &= bool(vectors.any(1).all())
        return vectors


@cache
def _family(language: str) -> str:
    return languages()[language].family


def _twin_identity(unit: Copy, roots: Sequence[Path]) -> object:
    """A test's or an `equals`'s variables are what it is about."""
    variables = unit.body.hashes.tobytes() if is_formulaic(unit, roots) else None
    return unit.entry.unit.kind, _family(unit.entry.file.language), blinded(unit.tokens.hashes).tobytes(), variables

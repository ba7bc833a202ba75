"""Finds the copies of a function, and the groups of copies in a workspace."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from sapflow.cancellation import check_cancelled
from sapflow.features.clones.comparison import Fingerprint, Verdict, compare
from sapflow.features.kinds import is_test
from sapflow.languages import languages
from sapflow.workspace.snapshot import Entry
from sapflow.workspace.workspace import Workspace

# The encoder's similarity that confirms a borderline pair, and that makes a pair with no token evidence.
CONFIRMING_SIMILARITY, SEMANTIC_SIMILARITY = 0.7, 0.9
# A key that many functions share says little, and following all of them would be quadratic.
_MAX_ROWS_A_KEY, _MAX_CANDIDATES = 50, 30
_KINDS = ("exact", "renamed", "edited", "semantic")
_ROWS_A_PRODUCT = 512


class Match(NamedTuple):
    row: int
    other: int
    verdict: Verdict


class Group(NamedTuple):
    # The weakest of the links that hold the group together.
    kind: str
    similarity: float
    members: list[Entry]


class CloneFinder:
    """Answers for the workspace as it is when the finder is made."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self.snapshot = workspace, workspace.snapshot()
        self._fingerprints: dict[int, Fingerprint | None] = {}

    def copies(self, rows: Iterable[int]) -> dict[int, list[Match]]:
        """For each of `rows` that has copies, those copies, closest first."""
        found: dict[int, list[Match]] = {}
        matches = self._confirmed([match for row in rows for match in self._matches(row, self._candidates(row))])
        for match in self._without_nested(matches):
            found.setdefault(match.row, []).append(match)
        return found

    def groups(self, *, semantic: bool = False) -> list[Group]:
        """Largest saving first."""
        rows = self.snapshot.live_rows()
        pairs: dict[int, set[int]] = {}
        for row in rows:
            for other in self._candidates(row):
                pairs.setdefault(min(row, other), set()).add(max(row, other))
        matches = self._confirmed([match for row in sorted(pairs) for match in self._matches(row, sorted(pairs[row]))])
        matches = self._without_nested(matches)
        if semantic:
            near = self._semantic_matches([row for row in rows if self._fingerprint(row)])
            matches += sorted(near, key=self._closest_first)
        return sorted(self._join(matches), key=lambda group: (-_lines_saved(group), _place(group.members[0])))

    def _closest_first(self, match: Match) -> tuple[object, ...]:
        verdict = match.verdict
        return _KINDS.index(verdict.kind), -verdict.similarity, _place(self.snapshot.entries[match.other])

    def _fingerprint(self, row: int) -> Fingerprint | None:
        """None for a function that is never reported."""
        if row not in self._fingerprints:
            _, file, function = self.snapshot.entries[row]
            settings, hashes = self._workspace.settings.clones, function.token_hashes
            is_large = len(hashes) >= settings.min_tokens and _lines(self.snapshot.entries[row]) >= settings.min_lines
            fingerprint = Fingerprint(hashes) if is_large and not file.is_generated else None
            self._fingerprints[row] = fingerprint if fingerprint and fingerprint.has_logic() else None
        return self._fingerprints[row]

    def _candidates(self, row: int) -> list[int]:
        check_cancelled()
        if not self._fingerprint(row):
            return []
        found = self.snapshot.find("bands", np.frombuffer(self.snapshot.entries[row].function.bands, np.uint32))
        shared = Counter(np.concatenate([rows[:_MAX_ROWS_A_KEY] for rows, _ in found]).tolist())
        del shared[row]
        return [other for other, _ in shared.most_common(_MAX_CANDIDATES)]

    def _matches(self, row: int, others: Iterable[int]) -> Iterable[Match]:
        check_cancelled()
        for other in others:
            if verdict := self._compare(row, other):
                yield Match(row, other, verdict)

    def _compare(self, row: int, other: int) -> Verdict | None:
        one, two = self.snapshot.entries[row], self.snapshot.entries[other]
        first, second = self._fingerprint(row), self._fingerprint(other)
        if not (first and second) or _family(one) != _family(two) or _overlap(one, two):
            return None
        verdict = compare(first, second)
        # Tests are alike by design, so there a copy must have every name and literal of its original.
        if verdict and first.content != second.content and (self._is_test(one) or self._is_test(two)):
            return None
        return verdict

    def _is_test(self, entry: Entry) -> bool:
        return is_test(entry.path, self._workspace.roots)

    def _without_nested(self, matches: list[Match]) -> list[Match]:
        """Closest first. Of matches between two functions and what is nested in them, only the best is kept."""
        matches = sorted(matches, key=self._closest_first)
        kept: dict[frozenset[int], Match] = {}
        for match in matches:
            kept.setdefault(frozenset(match[:2]), match)
        rank = {pair: index for index, pair in enumerate(kept)}
        dropped = set()
        for pair, (row, other, _) in kept.items():
            outer, other_outer = self._enclosing(row), self._enclosing(other)
            if frozenset((outer, other_outer)) in kept:
                dropped.add(pair)
            for mixed in (frozenset((outer, other)), frozenset((row, other_outer))):
                if mixed in kept:
                    dropped.add(max(pair, mixed, key=rank.__getitem__))
        return [match for match in matches if frozenset(match[:2]) not in dropped]

    def _enclosing(self, row: int) -> int:
        """The row of the function around it, or -1."""
        entries = self.snapshot.entries
        earlier = range(row - 1, self.snapshot.rows_of(entries[row].path).start - 1, -1)
        owners = entries[row].function.owners
        # Rows are in source order, so the first with fewer owners is the only one that can be around it.
        outer = next((each for each in earlier[:200] if len(entries[each].function.owners) < len(owners)), -1)
        return outer if outer >= 0 and _overlap(entries[outer], entries[row]) else -1

    def _confirmed(self, matches: list[Match]) -> list[Match]:
        sure = [match for match in matches if match.verdict.is_sure]
        doubtful = [match for match in matches if not match.verdict.is_sure]
        if not doubtful or not (embeddings := self._workspace.embeddings()):
            return sure
        vectors = embeddings.vectors(self.snapshot, [row for match in doubtful for row in match[:2]])
        similarities = (vectors[::2] * vectors[1::2]).sum(1)
        return sure + [
            match for match, each in zip(doubtful, similarities, strict=True) if each >= CONFIRMING_SIMILARITY
        ]

    def _semantic_matches(self, rows: Sequence[int]) -> list[Match]:
        """Each function's nearest neighbour in any language, if it is near enough."""
        entries = self.snapshot.entries
        rows = [row for row in rows if not self._is_test(entries[row])]
        if len(rows) < 2 or not (embeddings := self._workspace.embeddings()):
            return []
        vectors, matches = embeddings.vectors(self.snapshot, rows), []
        for start in range(0, len(rows), _ROWS_A_PRODUCT):
            for index, similarities in enumerate(vectors[start : start + _ROWS_A_PRODUCT] @ vectors.T, start):
                near = sorted(np.flatnonzero(similarities >= SEMANTIC_SIMILARITY), key=lambda each: -similarities[each])
                # Overloads share a name and a doc, which says nothing about their code.
                others = (each for each in near if not _are_relatives(entries[rows[index]], entries[rows[each]]))
                if (nearest := next(others, None)) is not None:
                    matches.append(
                        Match(
                            rows[index],
                            rows[nearest],
                            Verdict("semantic", min(0.99, float(similarities[nearest]))),
                        )
                    )
        return matches

    def _join(self, matches: list[Match]) -> list[Group]:
        """`matches` come closest first, so the link that last joins a group is its weakest."""
        members: dict[int, list[int]] = {}
        links: dict[int, list[Verdict]] = {}
        group_of: dict[int, int] = {}
        for row, other, verdict in matches:
            for each in (row, other):
                if each not in group_of:
                    group_of[each], members[each], links[each] = each, [each], []
            small, large = sorted((group_of[row], group_of[other]), key=lambda group: len(members[group]))
            if small != large:
                group_of.update(dict.fromkeys(members[small], large))
                members[large] += members.pop(small)
                links[large] += [*links.pop(small), verdict]
        return [
            Group(
                links[group][-1].kind,
                round(min(link.similarity for link in links[group]), 3),
                sorted((self.snapshot.entries[row] for row in rows), key=_place),
            )
            for group, rows in members.items()
        ]


def _place(entry: Entry) -> tuple[str, int, int]:
    return entry.path, *entry.function.start.position("utf-8")


def _lines(entry: Entry) -> int:
    return entry.function.end.line - entry.function.start.line + 1


def _lines_saved(group: Group) -> int:
    return sum(map(_lines, group.members)) - max(map(_lines, group.members))


def _family(entry: Entry) -> str:
    return languages()[entry.file.language].family


def _overlap(one: Entry, other: Entry) -> bool:
    if one.path != other.path:
        return False
    first, second = sorted((one, other), key=_place)
    return second.function.start.position("utf-8") < first.function.end.position("utf-8")


def _are_relatives(one: Entry, other: Entry) -> bool:
    return _overlap(one, other) or (
        one.path == other.path and one.function.qualified_name == other.function.qualified_name
    )

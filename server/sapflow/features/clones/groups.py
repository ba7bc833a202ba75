"""Joins pairs of copies into groups, each piece of code standing in one at most once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from sapflow.features.clones.comparison import compare
from sapflow.features.clones.copies import Copy, Kind, Match, Verdict
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.semantic import semantic_matches

# Blocks found against different partners end a line or two apart.
_SAME_PIECE = 0.6
MAX_OTHERS_LISTED = 20


@dataclass(eq=False)
class _Piece:
    """One piece of code in each twin that has it."""

    copies: list[Copy]
    links: "dict[_Piece, Verdict]" = field(default_factory=dict)


class Group(NamedTuple):
    # The weakest of the links that hold the group together.
    kind: Kind
    similarity: float
    members: list[Copy]

    @property
    def lines_saved(self) -> int:
        return sum(len(each.lines) for each in self.members) - max(len(each.lines) for each in self.members)


class Finding(NamedTuple):
    copy: Copy
    # Closest first; `total` includes those past the most that are listed.
    others: list[tuple[Copy, Verdict]]
    total: int


def find_groups(finder: CloneFinder, *, semantic: bool = False) -> list[Group]:
    """Largest saving first."""
    leaders = finder.leaders(finder.snapshot.live_rows())
    groups = _grouped(_pieces(finder, leaders, semantic))
    return sorted(groups, key=lambda group: (-group.lines_saved, group.members[0].place))


def findings_in(finder: CloneFinder, rows: Iterable[int], *, semantic: bool = False) -> list[Finding]:
    """One for each copy in `rows`."""
    wanted = set(rows)
    pieces = _pieces(finder, finder.leaders(sorted(wanted)), semantic)
    members = {member for group in _grouped(pieces) for member in group.members}
    found = []
    for piece in pieces:
        total = len(piece.copies) - 1 + sum(len(other.copies) for other in piece.links)
        for copy in piece.copies:
            if copy.row in wanted and copy in members:
                others = sorted(islice(_others(copy, piece), MAX_OTHERS_LISTED), key=lambda each: each[1].distance)
                found.append(Finding(copy, others, total))
    return sorted(found, key=lambda finding: finding.copy.place)


def _others(copy: Copy, piece: _Piece) -> Iterator[tuple[Copy, Verdict]]:
    yield from ((twin, _between_twins(copy, twin)) for twin in piece.copies if twin is not copy)
    yield from ((each, verdict) for other, verdict in piece.links.items() for each in other.copies)


def _between_twins(one: Copy, other: Copy) -> Verdict:
    return compare(one, other) or Verdict("renamed", 1.0)


def _pieces(finder: CloneFinder, leaders: list[Copy], semantic: bool) -> list[_Piece]:
    matches = finder.matches(leaders) + (semantic_matches(finder, leaders) if semantic else [])
    in_row: dict[int, list[tuple[Copy, _Piece]]] = defaultdict(list)

    def piece_of(copy: Copy) -> _Piece:
        for known, piece in in_row[copy.row]:
            if known is copy or known.shared_lines(copy) >= _SAME_PIECE * max(len(known.lines), len(copy.lines)):
                return piece
        in_row[copy.row].append((copy, piece := _Piece(finder.among_twins(copy))))
        return piece

    for leader in leaders:
        if len(finder.twins(leader)) > 1 and (whole := finder.as_a_piece(leader)):
            piece_of(whole)
    for one, other, verdict in sorted(matches, key=_firmest_first):
        first, second = piece_of(one), piece_of(other)
        if first is not second and first.copies and second.copies:
            first.links.setdefault(second, verdict)
            second.links.setdefault(first, verdict)
    return [piece for pieces in in_row.values() for _, piece in pieces if piece.copies]


def _firmest_first(match: Match) -> tuple[object, ...]:
    one, other, verdict = match
    return verdict.kind == "semantic", one.is_block, verdict.distance, one.place, other.place


def _grouped(pieces: list[_Piece]) -> list[Group]:
    """Links are taken closest first, so those that join a group are the firmest that can."""
    parts = {piece: [piece] for piece in pieces}
    verdicts = {piece: [_between_twins(piece.copies[0], each) for each in piece.copies[1:]] for piece in pieces}
    links = [(verdict, piece, other) for piece in pieces for other, verdict in piece.links.items()]
    for verdict, piece, other in sorted(links, key=lambda link: link[0].distance):
        small, large = sorted((parts[piece], parts[other]), key=len)
        if small is not large:
            verdicts[piece].append(verdict)
            large += small
            parts.update(dict.fromkeys(small, large))
    groups = []
    for joined in {id(each): each for each in parts.values()}.values():
        joined.sort(key=lambda piece: min((each.distance for each in piece.links.values()), default=(0, 0)))
        members = _apart(copy for piece in joined for copy in piece.copies)
        if len(members) > 1:
            weakest = [verdict for piece in joined for verdict in verdicts[piece]]
            kind, similarity = max(weakest, key=lambda each: each.distance).kind, min(each[1] for each in weakest)
            groups.append(Group(kind, round(similarity, 3), sorted(members, key=lambda each: each.place)))
    return _without_nested(groups)


def _lines_of(copy: Copy) -> list[tuple[str, int]]:
    return [(copy.entry.path, line) for line in copy.lines]


def _apart(copies: Iterable[Copy]) -> list[Copy]:
    """Of a function and what is nested in it, only the first stays."""
    taken: set[tuple[str, int]] = set()
    kept = []
    for copy in copies:
        lines = _lines_of(copy)
        if len(taken.intersection(lines)) <= max(2, len(lines) // 4):
            kept.append(copy)
            taken.update(lines)
    return kept


def _without_nested(groups: list[Group]) -> list[Group]:
    """Drops a group whose members all lie in those of one larger group."""
    holders: dict[tuple[str, int], list[int]] = defaultdict(list)

    def groups_around(copy: Copy) -> set[int]:
        counts = Counter(index for line in _lines_of(copy) for index in holders.get(line, ()))
        return {index for index, count in counts.items() if count >= _SAME_PIECE * len(copy.lines)}

    def size(group: Group) -> float:
        shortest = min(group.members, key=lambda each: len(each.lines))
        return len(shortest.lines) * (0.8 if shortest.is_block else 1) * (0.5 if group.kind == "semantic" else 1)

    kept: list[Group] = []
    for group in sorted(groups, key=lambda group: (-size(group), group.members[0].place)):
        if not set.intersection(*map(groups_around, group.members)) or _is_within_one(group):
            for line in (line for member in group.members for line in _lines_of(member)):
                holders[line].append(len(kept))
            kept.append(group)
    return kept


def _is_within_one(group: Group) -> bool:
    """A function that repeats a block is worth a word even if the whole of it is copied too."""
    return len({member.row for member in group.members}) < len(group.members)

"""The copies that a project has accepted for now. It names no line, so code may move."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec import Struct

from sapflow.errors import SapflowError
from sapflow.features.clones.copies import Copy
from sapflow.features.clones.groups import Group
from sapflow.syntax.fingerprints import CLASS_BITS

FORMAT_VERSION = 1


class Member(Struct, frozen=True, order=True):
    path: str
    name: str
    # Of the tokens, so it follows a copy into another file, and layout and comments do not count.
    digest: str


class _Header(Struct):
    sapflow_clone_baseline: int


class _File(_Header):
    groups: list[list[Member]]


class Reported(NamedTuple):
    group: Group
    # The members that the baseline does not account for.
    new: list[Copy]


def member_of(copy: Copy, relative: Callable[[str], str]) -> Member:
    tokens = (copy.tokens.hashes | CLASS_BITS).astype("<u4").tobytes()
    return Member(relative(copy.entry.path), copy.entry.unit.qualified_name, hashlib.sha256(tokens).hexdigest()[:16])


def encode_baseline(groups: Sequence[Group], relative: Callable[[str], str]) -> bytes:
    members = sorted(sorted(member_of(copy, relative) for copy in group.members) for group in groups)
    return msgspec.json.format(msgspec.json.encode(_File(FORMAT_VERSION, members))) + b"\n"


def decode_baseline(text: str) -> list[list[Member]]:
    try:
        if (version := msgspec.json.decode(text, type=_Header).sapflow_clone_baseline) > FORMAT_VERSION:
            raise SapflowError(f"it has format {version}, which needs a newer Sapflow")
        return msgspec.json.decode(text, type=_File).groups
    except msgspec.DecodeError as error:
        raise SapflowError(f"it is not a clone baseline ({error})") from error


def new_since(
    baseline: list[list[Member]], groups: Sequence[Group], relative: Callable[[str], str]
) -> Iterator[Reported]:
    """A group is known if one of the baseline's has a member for each of its own."""
    holders: dict[object, set[int]] = defaultdict(set)
    for index, members in enumerate(baseline):
        for key in (key for member in members for key in _keys(member)):
            holders[key].add(index)
    for group in groups:
        own = {copy: member_of(copy, relative) for copy in group.members}
        related = sorted({index for member in own.values() for key in _keys(member) for index in holders.get(key, ())})
        if new := min((_unaccounted(own, baseline[index]) for index in related), key=len, default=group.members):
            yield Reported(group, new)


def _keys(member: Member) -> tuple[object, ...]:
    """It may be as it was, edited, moved to another file, or both."""
    return member, (member.path, member.name), member.digest, (member.name,)


def _unaccounted(own: dict[Copy, Member], known: list[Member]) -> list[Copy]:
    """Each known member accounts for one copy, so a third copy of two is left over."""
    left, unused = list(own), Counter(known)
    for level in range(len(_keys(known[0]))):
        with_key: dict[object, list[Member]] = defaultdict(list)
        for member in unused.elements():
            with_key[_keys(member)[level]].append(member)
        unmatched = []
        for copy in left:
            if candidates := with_key[_keys(own[copy])[level]]:
                unused[candidates.pop()] -= 1
            else:
                unmatched.append(copy)
        left = unmatched
    return left

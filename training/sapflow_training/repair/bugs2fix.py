"""The Bugs2Fix pairs: abstracted methods before and after a commit that fixed a bug."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from sapflow.encoding.repair.abstraction import PLACEHOLDER
from sapflow.encoding.repair.inputs import TokenEdit
from sapflow.encoding.repair.method import JOINING_DOT, Method
from sapflow.encoding.repair.surroundings import NOWHERE
from sapflow.errors import SapflowError
from sapflow.languages import languages
from sapflow.syntax.snippets import parse_loosely
from sapflow_training.corpus.pairs import read_rows

if TYPE_CHECKING:
    from sapflow.inference.repairer import Repairer

_INNER_DOT = re.compile(r"(?<=\w)\.(?=[A-Za-z_]\w)")
_HELD_BACK_ONE_IN = 8


class Commit(Struct, frozen=True):
    buggy: str
    fixed: str


class Commits(NamedTuple):
    train: list[Commit]
    valid: list[Commit]


def read_commits(train: Sequence[Path], valid: Sequence[Path]) -> Commits:
    """Without `valid`, a slice of `train` is held back."""
    rows, held_back = ([row for path in paths for row in read_rows(path, Commit)] for paths in (train, valid))
    if not valid:
        held_back = [row for row in rows if zlib.crc32(row.buggy.encode()) % _HELD_BACK_ONE_IN == 0]
    excluded = set(held_back)
    commits = Commits([row for row in rows if valid or row not in excluded], held_back)
    if not all(commits):
        raise SapflowError("there are too few pairs to train on some and validate on others")
    return commits


def predicted_fixes(repairer: "Repairer", buggy: Iterable[str]) -> Iterator[str]:
    """The likeliest fix of each abstracted method, confident or not, since each is known to have a bug."""
    for method in map(read_abstract, buggy):
        found = repairer.candidates(method, NOWHERE, is_abstract=True)
        yield " ".join(found[0].applied_to(method.texts) if found else method.texts)


def read_abstract(code: str) -> Method:
    return Method(parse_loosely(languages()["java"], _INNER_DOT.sub(JOINING_DOT, code.strip())), {})


def idioms_of(commits: Sequence[Commit]) -> set[str]:
    """Every word that abstraction has left, syntax among them."""
    words = {word for each in commits for word in f"{each.buggy} {each.fixed}".split()}
    return {word for word in words if not PLACEHOLDER.fullmatch(word)}


def one_edit(before: Sequence[str], after: Sequence[str]) -> TokenEdit:
    """The shortest span that holds every difference. Where it could slide, it is a whole statement if it can be."""
    shorter = min(len(before), len(after))
    head = next((index for index in range(shorter) if before[index] != after[index]), shorter)
    tail = next((index for index in range(shorter) if before[-1 - index] != after[-1 - index]), shorter)
    firsts = range(head, min(head, shorter - tail) - 1, -1)
    first = next((each for each in firsts if each and before[each - 1] in (";", "{", "}")), head)
    kept = min(tail, shorter - first)
    return TokenEdit(first, len(before) - kept, tuple(after[first : len(after) - kept]))

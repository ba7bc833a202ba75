"""What a query names, when it is a symbol such as `Jsoup.parse` or `MAX_RETRIES`."""

import re
from pathlib import PurePath

import numpy as np

from sapflow.syntax.terms import symbol_term
from sapflow.workspace.snapshot import Entry, Snapshot

_SYMBOL = re.compile(r"(?:(?:class|def|fn|func|function|struct) +)?([^\s()]+)(?:\(.*\))?")
_SEPARATOR = re.compile(r"\.|::|#|->|\\")
# Each step is more than any other score can make up, even for test code.
_BONUS = 2.0


def symbol_parts(query: str) -> list[str]:
    symbol = _SYMBOL.fullmatch(query)
    return [part.removeprefix("$") for part in _SEPARATOR.split(symbol[1]) if part] if symbol else []


def symbol_bonuses(snapshot: Snapshot, parts: list[str]) -> dict[int, float]:
    """The exact spelling comes before another style's, and a type before its constructors."""
    if not parts:
        return {}
    *qualifiers, name = parts
    ((rows, _),) = snapshot.find("terms", np.array([symbol_term(name)], np.uint32))
    bonuses = {}
    for row in rows.tolist():
        entry = snapshot.entries[row]
        unit, is_own = entry.unit, symbol_term(entry.unit.name) == symbol_term(name)
        if _lies_in(entry, qualifiers, is_own):
            is_exact = unit.name == name and unit.owners[-1:] != (name,)
            bonuses[row] = _BONUS * (1 + is_own * (unit.name == name) + is_exact * 0.5) + 0.1 * unit.has_body
    return bonuses


def _lies_in(entry: Entry, qualifiers: list[str], is_own: bool) -> bool:
    """Each qualifier is an owner, or else the module or a folder."""
    path, unit = PurePath(entry.path), entry.unit
    owners = (*unit.owners, *(() if is_own else (unit.name,)))
    places = iter(map(symbol_term, (*path.parent.parts, path.stem, *owners)))
    is_member = not qualifiers or not owners or symbol_term(qualifiers[-1]) == symbol_term(owners[-1])
    return is_member and all(symbol_term(each) in places for each in qualifiers)

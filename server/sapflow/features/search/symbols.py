"""What a query names, when it is a symbol such as `Jsoup.parse` or `MAX_RETRIES`."""

import re
from pathlib import PurePath

import numpy as np
from msgspec.structs import replace

from sapflow.syntax.terms import prose_tokens, symbol_term
from sapflow.workspace.snapshot import Entry, Snapshot

_KEYWORD = "class|def|enum|fn|func|function|interface|module|struct|trait|type"
_SYMBOL = re.compile(rf"(?:(?:{_KEYWORD}) +)?([^\s()]+)(?:\(.*\))?")
# Quotes, type arguments, and the brackets of Go's `(*Type).Method`.
_DECORATION = re.compile(r"""[`'"]|(?<=\w)<[^<>]*>|\(\*?(?=\w+\)\.)|\)(?=\.)""")
_SEPARATOR = re.compile(r"\.|::|#|->|\\")
# Each step is more than any other score can make up, even for test code.
_BONUS = 2.0


def named_by(snapshot: Snapshot, query: str) -> dict[int, tuple[Entry, float]]:
    """For each row that defines the symbol, that definition and what it adds to the row's score."""
    symbol = _SYMBOL.fullmatch(_DECORATION.sub("", query))
    if not symbol or not (parts := list(filter(None, _SEPARATOR.split(symbol[1])))):
        return {}
    *qualifiers, name = parts
    found = _definitions(snapshot, qualifiers, name)
    # `!` ends a Ruby method's name, but only the call of a Rust macro.
    return _definitions(snapshot, qualifiers, name[:-1]) if not found and name.endswith("!") else found


def _definitions(snapshot: Snapshot, qualifiers: list[str], name: str) -> dict[int, tuple[Entry, float]]:
    ((rows, _),) = snapshot.find("terms", np.array([symbol_term(name)], np.uint32))
    found = {}
    for row in rows.tolist():
        if rated := [(each, _bonus(each, qualifiers, name)) for each in _called(snapshot.entries[row], name)]:
            found[row] = max(rated, key=lambda each: each[1])
    return found


def _called(entry: Entry, name: str) -> list[Entry]:
    """The unit if that is its name, in any style, and each such field or constant as a unit of its own."""
    unit, term = entry.unit, symbol_term(name)
    owners = (*unit.owners, unit.name) if unit.kind == "type" else ()
    found = [entry] if symbol_term(unit.name) == term else []
    for each in unit.declared:
        if symbol_term(each.name) == term:
            placed = replace(unit, start=each.start, end=each.end, name_start=each.start, name_end=each.end)
            member = replace(placed, kind="member", name=each.name, owners=owners, summary="", has_body=False)
            found.append(entry._replace(unit=member))
    return found


def _bonus(entry: Entry, qualifiers: list[str], name: str) -> float:
    """The right place counts most, then the exact spelling. Members and constructors come after their namesakes."""
    unit = entry.unit
    is_secondary = unit.kind == "member" or unit.owners[-1:] == (unit.name,)
    steps = 1 + 3 * _fit(entry, qualifiers) + (unit.name == name) + 0.5 * (not is_secondary)
    return _BONUS * steps + 0.1 * unit.has_body


def _fit(entry: Entry, qualifiers: list[str]) -> float:
    """A qualifier may be an owner, a namespace, the module or a folder. A variable or `self` fits nothing."""
    if not qualifiers:
        return 0
    path, owners = PurePath(entry.path), entry.unit.owners
    places = {*map(symbol_term, (*prose_tokens(str(path.with_suffix(""))), *entry.file.namespaces, *owners))}
    share = sum(symbol_term(each) in places for each in qualifiers) / len(qualifiers)
    return share + (owners[-1:] == (qualifiers[-1],))

"""The standard library as data: TOML tables of types and members, each with what it becomes."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from sapflow.errors import SettingsError
from sapflow.features.translate.rules.declared import Declared, Forms, Member
from sapflow.features.translate.rules.signatures import read_member, read_type
from sapflow.features.translate.rules.types import Type, variable

Templates = str | list[str]


class _Entry(Struct, forbid_unknown_fields=True):
    namespace: str = ""
    kind: Literal["class", "interface", "enum", "record", "struct", "delegate"] = "class"
    extends: list[str] = []
    becomes: Templates = []
    function: str | None = None
    traits: dict[str, str] = {}
    members: dict[str, Templates | dict[str, Templates]] = {}


def _listed(templates: Templates) -> list[str]:
    return [templates] if isinstance(templates, str) else templates


def _forms(mapping: Templates | Mapping[str, Templates]) -> Forms:
    by_use = mapping if isinstance(mapping, Mapping) else {"value": mapping}
    return {use: _listed(templates) for use, templates in by_use.items()}


def _supertypes(entry: _Entry, declared: Declared) -> list[Type]:
    return [read_type(each, declared.parameters) for each in entry.extends]


def _members(entry: _Entry, declared: Declared) -> list[Member]:
    members = []
    for signature, mapping in entry.members.items():
        try:
            members.append(read_member(signature, declared, _forms(mapping)))
        except ValueError as error:
            raise SettingsError(f"in the table of {declared.name}, `{signature}`: {error}") from error
    return members


def read_library(paths: Iterable[Path]) -> Sequence[Declared]:
    """A later table adds to an earlier one's types, and replaces members of the same signature."""
    merged: dict[str, dict[str, Any]] = {}
    for path in paths:
        try:
            for heading, entry in tomllib.loads(path.read_text("utf-8-sig")).items():
                read_type(heading)
                msgspec.convert(entry, _Entry)
                earlier = merged.get(heading := heading.replace(" ", ""), {})
                members = {**earlier.get("members", {}), **entry.get("members", {})}
                merged[heading] = {**earlier, **entry, "members": members}
        except (OSError, ValueError, msgspec.ValidationError) as error:
            raise SettingsError(f"{path}: {error}") from error
    return [_declared(read_type(heading), msgspec.convert(entry, _Entry)) for heading, entry in merged.items()]


def _declared(heading: Type, entry: _Entry) -> Declared:
    # An array's table is headed `E[]`.
    return Declared(
        name=heading.name,
        namespace=entry.namespace,
        kind=entry.kind,
        parameters=tuple(variable(each.name) for each in heading.arguments),
        read_supertypes=partial(_supertypes, entry),
        read_members=partial(_members, entry),
        function=entry.function,
        becomes=_listed(entry.becomes),
        traits=entry.traits,
    )

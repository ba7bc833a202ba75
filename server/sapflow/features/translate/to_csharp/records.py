"""What a record has without saying so."""

import re
from collections.abc import Iterator

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code
from sapflow.features.translate.rules.declared import CONSTRUCTOR, Declared, Member
from sapflow.features.translate.to_csharp.filters import has_plain_equality
from sapflow.features.translate.to_csharp.hierarchy import all_members, is_method
from sapflow.features.translate.to_csharp.java_types import simple_name
from sapflow.features.translate.to_csharp.literals import string
from sapflow.features.translate.to_csharp.methods import declared_parameters
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.strings import concatenation

_HASHING = re.compile(r"Hash(?:Map|Set)|hash|groupingBy|toSet|toMap")


def components(owner: Declared) -> list[Member]:
    return [each for each in all_members(owner) if each.parameters is None and not each.is_static]


def _declares(owner: Declared, name: str, arity: int) -> bool:
    return any(is_method(each) and len(each.parameters or ()) == arity for each in owner.members.get(name, ()))


def is_csharp_record(owner: Declared) -> bool:
    """C#'s records cannot have an `Equals(object)` of their own."""
    return not _declares(owner, "equals", 1)


def _implied_canonical(owner: Declared) -> Member | None:
    return next((each for each in owner.members[CONSTRUCTOR] if each.node == owner.nodes[0]), None)


def is_positional(state: State, owner: Declared) -> bool:
    are_properties = all(each in state.naming.auto_properties(owner) for each in components(owner))
    return is_csharp_record(owner) and are_properties and _implied_canonical(owner) is not None


def positional_parameters(state: State, owner: Declared) -> str:
    listed, canonical = (
        [f"{state.spelled(each.type)} {state.naming.member(each)}" for each in components(owner)],
        _implied_canonical(owner),
    )
    if canonical and canonical.is_variadic:
        listed[-1] = f"params {listed[-1]}"
    return f"({', '.join(listed)})"


def component_assignments(state: State, owner: Declared) -> list[str]:
    return [f"this.{state.naming.member(each)} = {state.naming.escaped(each.name)};" for each in components(owner)]


def record_state(state: State, owner: Declared) -> list[str]:
    """The members that hold the components, where the record's head cannot declare them."""
    if is_positional(state, owner):
        return []
    named = (
        (each in state.naming.auto_properties(owner), f"{state.spelled(each.type)} {state.naming.member(each)}")
        for each in components(owner)
    )
    members = [
        "\n".join(
            f"public {text} {{ get; }}" if is_property else f"internal readonly {text};" for is_property, text in named
        )
    ]
    if canonical := _implied_canonical(owner):
        with state.scope():
            head = f"public {state.naming.type(owner)}({', '.join(declared_parameters(state, canonical))})"
        members.append(state.block(head, component_assignments(state, owner)))
    return members


def _equals(state: State, owner: Declared, values: list[Code]) -> str:
    tests = (f"{marks.helper('AreEqual')}({each.text}, other.{each.text})" for each in values)
    return f"public bool Equals({state.spelled(owner.type)} other) => {' && '.join(('other is not null', *tests))};"


def _hash_code(values: list[Code]) -> str:
    listed = ", ".join(f"(object){each.text}" if each.type.is_array else each.text for each in values)
    return f"public override int GetHashCode() => {marks.helper('HashRecord')}({listed});"


def _to_string(state: State, owner: Declared, values: list[Code]) -> str:
    name = simple_name(owner.type)
    labels = [f"{', ' if index else f'{name}['}{each.name}=" for index, each in enumerate(components(owner))]
    parts = [part for label, value in zip(labels, values, strict=True) for part in (string(label), value)]
    text = concatenation(state, [*parts, string("]" if values else f"{name}[]")]).text
    return f"public override string ToString() => {text};"


def record_methods(state: State, owner: Declared) -> Iterator[str]:
    values = [Code(state.naming.member(each), each.type) for each in components(owner)]
    is_plain = all(has_plain_equality(state, each.type) for each in values)
    if not is_plain and is_csharp_record(owner):
        yield _equals(state, owner, values)
    # Java's hash codes decide the order in which its hash tables give their items.
    is_hashed = any(_HASHING.search(code) for code in state.reader.code.values())
    if (is_hashed or not is_plain or not is_csharp_record(owner)) and not _declares(owner, "hashCode", 0):
        yield _hash_code(values)
    if not _declares(owner, "toString", 0):
        yield _to_string(state, owner, values)

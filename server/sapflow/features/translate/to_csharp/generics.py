"""Type parameters and their constraints. A wildcard in a method's parameter becomes one more type parameter."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from sapflow.features.translate.rules.declared import Member
from sapflow.features.translate.rules.types import EXTENDS, SUPER, Type, variable
from sapflow.features.translate.to_csharp.java_types import OBJECT, present
from sapflow.features.translate.to_csharp.naming import pascal
from sapflow.features.translate.to_csharp.state import State

Bounds = Mapping[Type, tuple[Type, ...]]


class Capture(NamedTuple):
    # Which parameter has the wildcard, and as which argument of its type.
    place: int
    position: int
    variable: Type
    wildcard: Type


def captures(member: Member) -> list[Capture]:
    return [
        Capture(place, index, variable(f"T{pascal(parameter.name)}{index + 1 if index else ''}"), argument)
        for place, parameter in enumerate(member.parameters or ())
        for index, argument in enumerate(parameter.type.arguments)
        if argument.name in (EXTENDS, SUPER)
    ]


def parameter_types(member: Member) -> list[Type]:
    """As the method's body sees them."""
    names = {(each.place, each.position): each.variable for each in captures(member)}
    return [
        Type(
            each.type.name,
            tuple(names.get((place, index), argument) for index, argument in enumerate(each.type.arguments)),
        )
        for place, each in enumerate(member.parameters or ())
    ]


def method_bounds(state: State, member: Member) -> Bounds:
    own = state.reader.bounds(member.node) if member.node and member.type_parameters else {}
    upper = {
        each.variable: (present(each.wildcard.bound),)
        if each.wildcard.name == EXTENDS and each.wildcard.bound != OBJECT
        else ()
        for each in captures(member)
    }
    return {**own, **upper}


def _can_constrain(state: State, bound: Type) -> bool:
    """The library's types mostly cannot: `int` is no `Number`, and `int?` no `IComparable`."""
    declared = state.project.declared(bound)
    if not declared:
        return True
    if declared.is_library:
        return state.hierarchy.extends(bound, "Throwable") or "constraint" in declared.traits
    return (
        declared.kind in ("class", "interface")
        and "final" not in declared.modifiers
        and not state.hierarchy.is_delegate(declared)
    )


def _constraints(state: State, bounds: Bounds) -> dict[Type, tuple[Type, ...]]:
    return {name: tuple(each for each in above if _can_constrain(state, each)) for name, above in bounds.items()}


@contextmanager
def with_bounds(state: State, bounds: Bounds) -> Iterator[None]:
    outer, state.bounds = state.bounds, {**state.bounds, **bounds}
    try:
        with state.at(constraints={**state.place.constraints, **_constraints(state, bounds)}):
            yield
    finally:
        state.bounds = outer


def where_clauses(state: State, names: Sequence[Type]) -> str:
    listed = ((each, state.place.constraints.get(each)) for each in names)
    return "".join(
        f" where {state.spelled(name)} : {', '.join(map(state.spelled, above))}" for name, above in listed if above
    )

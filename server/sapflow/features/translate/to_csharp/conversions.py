"""What Java converts implicitly, what that costs in choosing an overload, and how C# spells it."""

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError, prefixed
from sapflow.features.translate.rules.context import Context
from sapflow.features.translate.rules.templates import filled
from sapflow.features.translate.rules.types import EXTENDS, FUNCTION, NULL, SUPER, UNKNOWN, VOID, Type
from sapflow.features.translate.to_csharp.catching import NULL_ERRORS, may_be_caught
from sapflow.features.translate.to_csharp.java_types import (
    BITS,
    BOX_OF,
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    OBJECT,
    is_nullable,
    present,
    primitive,
    widening,
    wrapped,
)
from sapflow.features.translate.to_csharp.null_flow import check_room_for_null
from sapflow.features.translate.to_csharp.state import State

_BOXING_COST = 100


def helper_call(name: str, kind: Type, *arguments: Code) -> Code:
    return Code(f"{marks.helper(name)}({', '.join(each.text for each in arguments)})", kind)


def conversion_cost(state: State, actual: Type, wanted: Type) -> int | None:
    actual, wanted = present(actual.bound), present(wanted.bound)
    if UNKNOWN in (actual, wanted):
        return 1
    if wanted in BOX_OF:
        number = next(filter(None, map(primitive, state.ancestors(actual))), None)
        steps = widening(number, wanted) if number else None
        return None if steps is None else steps + _BOXING_COST * (actual not in BOX_OF)
    if actual == VOID:
        return None
    cost = Context.conversion_cost(state, BOX_OF.get(actual, actual), wanted)
    if cost is not None and actual == NULL and wanted == OBJECT:
        return cost + 1
    return None if cost is None else cost + _BOXING_COST * (actual in BOX_OF)


def argument_cost(state: State, actual: Type, wanted: Type) -> int | None:
    actual, wanted = present(actual.bound), present(wanted.bound)
    if actual in BOX_OF or wanted in BOX_OF:
        return 0 if actual in (wanted, UNKNOWN) else None
    cost = Context.argument_cost(state, actual, wanted)
    # `List.of(new Cat())` is a list of pets too, but an array's element type is fixed.
    return (
        60
        if cost is None and not (primitive(actual) and primitive(wanted)) and actual.arguments and wanted.arguments
        else cost
    )


def unboxed(state: State, code: Code) -> Code:
    if not is_nullable(code.type):
        return code
    kind = present(code.type)
    if may_be_caught(state, NULL_ERRORS):
        return helper_call("Unboxed", kind, code)
    return Code(state.when_present.get(code.text, f"{code.operand}.Value"), kind, is_pure=code.is_pure)


def null_checked(state: State, code: Code) -> Code:
    """For where only Java fails on null. The check is written if the failure may be caught."""
    is_sure = code.constant is not None or code.text in ("this", "base") or code.text in state.never_null
    if is_sure or state.reader.is_value(code.type) or not may_be_caught(state, NULL_ERRORS):
        return code
    return helper_call("RequireNonNull", code.type, code)


def cast(state: State, code: Code, kind: Type) -> Code:
    return prefixed(f"({state.spelled(kind)})", code, kind)


def cast_through_object(state: State, code: Code, kind: Type) -> Code:
    return cast(state, code if code.type == OBJECT else cast(state, code, OBJECT), kind)


def number_as(state: State, code: Code, kind: Type) -> Code:
    """A cast between primitive types."""
    actual, value = primitive(code.type), code.constant
    if actual == kind:
        return code._replace(type=kind)
    if actual in (FLOAT, DOUBLE) and kind in BITS:
        whole = helper_call("ToLong", LONG, code) if kind == LONG else helper_call("ToInt", INT, code)
        return number_as(state, whole._replace(is_pure=code.is_pure), kind)
    if code.text.isdecimal() and actual == INT and kind in (LONG, DOUBLE):
        return code._replace(text=code.text + ("L" if kind == LONG else ".0"), type=kind)
    result = cast(state, code, kind)
    if isinstance(value, int) and kind in BITS:
        return checked_constant(result, value)
    return result._replace(constant=float(value) if isinstance(value, int | float) else None)


def checked_constant(code: Code, value: int) -> Code:
    """C# refuses a constant that overflows, unless it is told not to check."""
    kept = wrapped(value, code.type)
    if kept != value:
        code = code._replace(text=f"unchecked({code.text})", precedence=Precedence.PRIMARY)
    return code._replace(constant=kept)


def exactly(state: State, code: Code, wanted: Type) -> Code:
    """Also spells out a widening, for places where C# would keep the narrower type."""
    code = converted(state, code, wanted)
    number = primitive(wanted)
    return (
        number_as(state, code, number)
        if number and code.type != number and primitive(code.type) not in (None, number)
        else code
    )


def converted(state: State, code: Code, wanted: Type) -> Code:
    """What C# converts by itself keeps its own type."""
    actual, wanted = code.type.bound, wanted.bound
    if actual == wanted or UNKNOWN in (actual, wanted) or actual.name == FUNCTION or wanted == VOID:
        return code
    if actual == NULL:
        if state.reader.is_value(wanted):
            raise UnsupportedError(f"null is stored where `{wanted}` has become a value type")
        return Code(f"default({state.spelled(wanted)})", wanted, is_pure=True) if wanted.is_variable else code
    if wanted.is_variable or actual.is_variable:
        return (
            code if wanted == OBJECT or is_known_as(state, actual, wanted) else cast_through_object(state, code, wanted)
        )
    if state.reader.is_value(wanted):
        check_room_for_null(state, code, wanted)
        code = unboxed(state, code)
    if (number := primitive(wanted)) and (given := primitive(actual)):
        is_implicit = widening(given, number) is not None or (
            given == INT and number != CHAR and code.constant is not None
        )
        return code if is_implicit else number_as(state, code, number)
    return _as_reference(state, code, wanted)


def with_same_arguments(state: State, code: Code, wanted: Type) -> Code:
    """To C# a `Box<string>` is no `Box<object>`, which is all that is left of a `Box<?>` or a raw `Box`."""
    target = state.project.declared(wanted)
    if not target or target.is_library or state.hierarchy.is_delegate(target) or not wanted.is_complete:
        return code
    view = state.project.view_as(code.type, wanted.name)
    for given, needed in zip(view.arguments if view and view.is_complete else (), wanted.arguments, strict=False):
        if needed.name not in (EXTENDS, SUPER) and given != needed and state.spelled(given) != state.spelled(needed):
            raise UnsupportedError(f"C# has no wildcards or raw types here, so a `{view}` cannot be a `{wanted}`")
    return code


def is_known_as(state: State, actual: Type, wanted: Type) -> bool:
    """Whether C# knows, through the constraints that were kept, that a type parameter extends `wanted`."""
    bounds = state.place.constraints.get(actual, ())
    return any(state.project.view_as(each, wanted.name) or is_known_as(state, each, wanted) for each in bounds)


def by_trait(state: State, code: Code, kind: Type, name: str) -> Code | None:
    template = state.reader.trait(kind, name)
    result = filled(state, template, state.project.bindings(kind), named={"this": code}) if template else None
    return result._replace(type=kind, constant=None) if result else None


def _as_reference(state: State, code: Code, wanted: Type) -> Code:
    source, target = state.project.declared(code.type), state.project.declared(wanted)
    if not (source and target and target.is_library):
        return code
    if state.hierarchy.is_delegate(target) and not source.is_library:
        return _as_delegate(state, code, wanted)
    view = state.project.view_as(code.type, wanted.name)
    for given, needed in zip(view.arguments if view and code.is_pure else (), wanted.arguments, strict=False):
        if needed.name != SUPER:
            with_same_arguments(state, code._replace(type=given.bound), needed.bound)
    if view and (adapted := by_trait(state, code, code.type, f"as_{wanted.name}")):
        code = adapted._replace(type=view)
    if (
        view
        and view.is_complete
        and wanted.is_complete
        and not any(each.name in (EXTENDS, SUPER) for each in wanted.arguments)
    ):
        pairs = [pair for pair in zip(view.arguments, wanted.arguments, strict=False) if pair[0] != pair[1]]
        differing = [given for given, needed in pairs if state.spelled(given) != state.spelled(needed)]
        is_covariant = "covariant" in target.traits and not any(
            state.reader.is_value(present(each)) or each.is_variable for each in differing
        )
        if differing and not is_covariant:
            return by_trait(state, code, wanted, "cast") or _rewrapped(state, code, view, wanted)
    return code


def _rewrapped(state: State, code: Code, actual: Type, wanted: Type) -> Code:
    """C#'s delegates vary only over reference types, so one of other types is called from a new one."""
    given, needed = map(state.project.function_type, (actual, wanted))
    if not (given and needed and code.is_pure and wanted.name != "Iterable"):
        return code
    names = [state.unused_name(hint, code.text) for hint in "abcd"[: len(needed.arguments) - 1]]
    passed = (
        _forced(state, Code(name, old), new)
        for name, old, new in zip(names, needed.arguments, given.arguments, strict=False)
    )
    result = _forced(
        state,
        Code(f"{code.operand}({', '.join(each.text for each in passed)})", given.arguments[-1]),
        needed.arguments[-1],
    )
    function = f"new {state.spelled(wanted)}(({', '.join(names)}) => {result.text})"
    return Code(f"{code.operand} == null ? null : {function}", wanted, Precedence.CONDITIONAL)


def _forced(state: State, code: Code, wanted: Type) -> Code:
    return code if wanted in (code.type, OBJECT) else cast_through_object(state, code, wanted)


def _as_delegate(state: State, code: Code, wanted: Type) -> Code:
    """An object that implements a functional interface is passed as its method."""
    source, function = state.project.declared(code.type), state.project.function_member(wanted)
    if not (source and function) or state.hierarchy.is_delegate(source):
        return code
    method = next(state.project.members(code.type, function.member.name), None)
    if not method:
        return code
    name = method.member.forms["declared"][0] if method.member.owner.is_library else state.naming.member(method.member)
    return Code(f"new {state.spelled(wanted)}({code.operand}.{name})", wanted)

"""Chooses among overloads and infers type arguments, through lambdas too."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.context import Context
from sapflow.features.translate.rules.declared import CONSTRUCTOR, Member
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import EXTENDS, FUNCTION, NULL, SUPER, UNKNOWN, VOID, Bindings, Type

# The arity of a method reference, which fits a function of any.
ANY_ARITY = -1
_LOOSE_COST, _DEFAULT_COST, _GENERIC_COST = 200, 0.2, 0.1


@dataclass
class Argument:
    """Translated on demand, since a lambda can be read only once its parameters' types are known."""

    # A Code for what is translated already, such as the receiver of an extension method.
    value: Node | Code
    name: str = ""
    modifier: str = ""
    # None unless it is a lambda or a method reference.
    arity: int | None = None
    _attempts: dict[Type, Code | UnsupportedError] = field(default_factory=dict)

    def code(self, context: Context, expected: Type = UNKNOWN) -> Code:
        if isinstance(self.value, Code):
            return self.value
        if expected not in self._attempts:
            try:
                self._attempts[expected] = context.expression(self.value, expected)
            except UnsupportedError as error:
                self._attempts[expected] = error
        if isinstance(attempt := self._attempts[expected], UnsupportedError):
            raise attempt
        return attempt

    def type_alone(self, context: Context) -> Type:
        try:
            return UNKNOWN if self.arity is not None else self.code(context).type
        except UnsupportedError:
            return UNKNOWN


class Passed(NamedTuple):
    # Converted to the parameter's type.
    code: Code
    # The index of its parameter.
    place: int
    argument: Argument


class Call(NamedTuple):
    member: Member
    # Of the member's type parameters and its class's.
    bindings: Bindings
    # In source order.
    passed: Sequence[Passed] = ()
    # Whether the last parameter is given as loose arguments.
    is_loose: bool = False
    receiver: Code | None = None

    @property
    def type(self) -> Type:
        return self.member.type.substituted(self.bindings)

    @property
    def arguments(self) -> list[Code]:
        return [each.code for each in self.passed]


def resolve(
    context: Context,
    candidates: Iterable[Found],
    arguments: Sequence[Argument],
    *,
    type_arguments: Sequence[Type] = (),
    expected: Type = UNKNOWN,
) -> Call | None:
    """None if no candidate fits. Among equals the first wins. A constructor infers what its class leaves unknown."""
    attempts = [
        attempt
        for found in candidates
        for is_loose in (False, True)[: 1 + found.member.is_variadic]
        if (places := _places(found.member, arguments, is_loose)) is not None
        if (attempt := _Attempt(context, found, arguments, places, is_loose)).fits(type_arguments, expected)
    ]
    best: _Attempt | None = None
    failure: UnsupportedError | None = None
    for attempt in sorted(attempts, key=lambda each: each.cost):
        if best and best.cost <= attempt.cost:
            break
        try:
            if attempt.reads_the_rest(expected) and not (best and best.cost <= attempt.cost):
                best = attempt
        except UnsupportedError as error:
            failure = failure or error
    if failure and not best:
        raise failure
    return best.call() if best else None


def _places(member: Member, arguments: Sequence[Argument], is_loose: bool) -> list[int] | None:
    """Each argument's parameter."""
    if (parameters := member.parameters) is None:
        return None
    names, last = [each.name for each in parameters], len(parameters) - 1
    if any(each.name and each.name not in names for each in arguments):
        return None
    places = [
        names.index(each.name) if each.name else min(index, last) if is_loose else index
        for index, each in enumerate(arguments)
    ]
    needed = {index for index, each in enumerate(parameters) if each.default is None} - ({last} if is_loose else set())
    if max(places, default=-1) > last or not needed.issubset(places):
        return None
    pairs = zip(arguments, places, strict=True)
    by_reference = ("out", "ref")
    agree = all((each.modifier in by_reference) == (parameters[at].modifier in by_reference) for each, at in pairs)
    return places if agree else None


class _Attempt:
    """One candidate. The type parameters being inferred are renamed, as the caller may have some of those names."""

    def __init__(
        self, context: Context, found: Found, arguments: Sequence[Argument], places: list[int], is_loose: bool
    ) -> None:
        self._context, self._member, self._is_loose = context, found.member, is_loose
        self._arguments, self._places = arguments, places
        self._free = [each.name for each in found.member.type_parameters]
        if found.member.name == CONSTRUCTOR:
            self._free += [name for name, each in found.bindings.items() if each == UNKNOWN]
        self._renamed = {**found.bindings, **{name: Type(f"~{name}") for name in self._free}}
        self._inferred = {f"~{name}": UNKNOWN for name in self._free}
        self._fixed: set[str] = set()
        declared = [each.type.substituted(self._renamed) for each in found.member.parameters or ()]
        if is_loose:
            declared[-1] = declared[-1].arguments[0]
        self._wanted = [declared[place] for place in places]
        self._result = found.member.type.substituted(self._renamed)
        self._codes: dict[int, Code] = {}
        self.cost = (
            _LOOSE_COST * is_loose + _DEFAULT_COST * (len(declared) > len(places)) + _GENERIC_COST * bool(self._free)
        )

    def _so_far(self, kind: Type) -> Type:
        return kind.substituted(self._inferred)

    def _infer(self, pattern: Type, actual: Type) -> None:
        pattern, actual = pattern.bound, actual.bound
        if actual in (UNKNOWN, NULL, VOID) or not self._free:
            return
        if pattern.name in self._inferred:
            if pattern.name not in self._fixed:
                known, actual = self._inferred[pattern.name], self._context.as_type_argument(actual)
                self._inferred[pattern.name] = self._context.common_type(known, actual)
        elif view := next((each for each in self._context.ancestors(actual) if each.name == pattern.name), None):
            for inner, given in zip(pattern.arguments, view.arguments, strict=False):
                # A `Comparator<Object>` says nothing of what it is given to compare.
                if inner.name != SUPER or not self._so_far(inner).is_complete:
                    self._infer(inner, given)

    def _infer_from_result(self, expected: Type) -> list[tuple[Type, Type]]:
        view = self._context.project.view_as(self._result, expected.bound.name)
        return list(zip(view.arguments, expected.bound.arguments, strict=False)) if view else []

    def _pays(self, actual: Type, wanted: Type) -> bool:
        cost = self._context.conversion_cost(actual, self._so_far(wanted))
        self.cost += cost or 0
        return cost is not None

    def fits(self, type_arguments: Sequence[Type], expected: Type) -> bool:
        """Judges by the arguments that have a type of their own, and by the arity of lambdas."""
        context = self._context
        if type_arguments and len(type_arguments) != len(self._member.type_parameters):
            return False
        given = list(zip((Type(f"~{name}") for name in self._free), type_arguments, strict=False))
        for pattern, actual in given or (self._infer_from_result(expected) if context.infers_from_result else ()):
            if actual.name not in (EXTENDS, SUPER):
                self._infer(pattern, actual)
        self._fixed = {name for name, each in self._inferred.items() if each.is_complete}
        alone = [each.type_alone(context) for each in self._arguments]
        for wanted, actual in zip(self._wanted, alone, strict=True):
            self._infer(wanted, actual)
        for argument, wanted, actual in zip(self._arguments, self._wanted, alone, strict=True):
            if argument.arity is None:
                if not self._pays(actual, wanted):
                    return False
            elif function := context.project.function_type(self._so_far(wanted)):
                if argument.arity not in (ANY_ARITY, len(function.arguments) - 1):
                    return False
            elif context.project.declared(self._so_far(wanted)):
                return False
        return True

    def _fall_back_on(self, expected: Type) -> None:
        if self._context.infers_from_result:
            for pattern, actual in [(self._result, expected), *self._infer_from_result(expected)]:
                if pattern.name in self._inferred and self._inferred[pattern.name] == UNKNOWN:
                    self._infer(pattern, actual)

    def reads_the_rest(self, expected: Type) -> bool:
        """Translates lambdas, and arguments whose type depends on the parameter's, from left to right."""
        context = self._context
        for index, (argument, wanted) in enumerate(zip(self._arguments, self._wanted, strict=True)):
            if argument.type_alone(context).is_complete:
                continue
            pattern = context.project.function_type(wanted) if argument.arity is not None else None
            if pattern and not all(self._so_far(each).is_complete for each in pattern.arguments[:-1]):
                self._fall_back_on(expected)
            code = self._codes[index] = argument.code(context, self._so_far(wanted))
            if not (pattern and code.type.name == FUNCTION):
                self._infer(wanted, code.type)
                continue
            for declared, actual in zip(pattern.arguments[:-1], code.type.arguments[:-1], strict=False):
                if not self._so_far(declared).is_complete:
                    self._infer(declared, actual)
            result, given = pattern.arguments[-1], code.type.arguments[-1]
            self._infer(result, given)
            if result == VOID:
                self.cost += given != VOID
            elif given == VOID or not self._pays(given, result):
                return False
        self._fall_back_on(expected)
        return True

    def call(self) -> Call:
        passed = []
        for index, (argument, place) in enumerate(zip(self._arguments, self._places, strict=True)):
            wanted = self._so_far(self._wanted[index])
            code = self._codes.get(index) or argument.code(self._context)
            function = self._context.project.function_type(wanted) if code.type.name == FUNCTION else None
            # What was inferred since may change how it reads.
            if not code.type.is_complete or (function and function != code.type):
                code = argument.code(self._context, wanted)
            passed.append(Passed(self._context.converted(code, wanted), place, argument))
        bindings = {name: self._so_far(each) for name, each in self._renamed.items()}
        return Call(self._member, bindings, passed, self._is_loose)


def described_call(context: Context, name: str, arguments: Sequence[Argument]) -> str:
    """For the reason of a gap."""

    def kinds() -> Iterator[str]:
        for each in arguments:
            yield "a function" if each.arity is not None else str(each.type_alone(context))

    return f"`{name}({', '.join(kinds())})`"

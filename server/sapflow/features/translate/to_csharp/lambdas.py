"""Lambdas and method references."""

from collections.abc import Callable, Sequence
from functools import reduce

from tree_sitter import Node

from sapflow.features.translate.rules.calls import Argument, Call
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.declared import CONSTRUCTOR, Declared
from sapflow.features.translate.rules.nodes import children, enclosing, field, text_of
from sapflow.features.translate.rules.types import FUNCTION, NULL, UNKNOWN, VOID, Type
from sapflow.features.translate.to_csharp.bridges import adapter
from sapflow.features.translate.to_csharp.conversions import cast, exactly, unboxed
from sapflow.features.translate.to_csharp.creation import created, new_array
from sapflow.features.translate.to_csharp.invocations import (
    as_statement,
    call_code,
    effect,
    methods_of,
    resolved,
    unread_call,
)
from sapflow.features.translate.to_csharp.java_types import BOX_OF, INT
from sapflow.features.translate.to_csharp.references import is_open, type_code
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import is_assigned, members_of, name_of

_STATEMENT_EXPRESSIONS = (
    "method_invocation",
    "assignment_expression",
    "update_expression",
    "object_creation_expression",
)


def _signature(state: State, expected: Type, arity: int) -> tuple[list[Type], Type]:
    function = state.project.function_type(expected.bound)
    if not function or len(function.arguments) != arity + 1:
        return [UNKNOWN] * arity, UNKNOWN
    *parameters, result = (state.reader.settled(each.bound) for each in function.arguments)
    return parameters, result


def _function(state: State, names: Sequence[str], body: str, kinds: Sequence[Type], expected: Type) -> Code:
    """One that stands for an interface, rather than a delegate, is wrapped in a class that implements it."""
    head = names[0] if len(names) == 1 else f"({', '.join(names)})"
    text, kind = f"{head} =>{body if body.startswith(chr(10)) else f' {body}'}", Type(FUNCTION, tuple(kinds))
    declared = state.project.declared(expected.bound)
    if declared and declared.function and not state.hierarchy.is_delegate(declared):
        return Code(f"new {adapter(state, declared, expected.bound)}({text})", kind)
    return Code(text, kind, Precedence.ASSIGNMENT)


def _result(state: State, code: Code, wanted: Type) -> tuple[str, Type]:
    if wanted == VOID or code.type == VOID:
        return as_statement(code).text, VOID
    if code.type.name == FUNCTION and wanted.is_complete:
        return cast(state, code, wanted).text, wanted
    return exactly(state, code, wanted).text, code.type


def _body(state: State, node: Node, wanted: Type) -> tuple[str, Type]:
    if node.type != "block":
        is_effect = wanted == VOID and node.type in _STATEMENT_EXPRESSIONS
        return _result(state, effect(state, node) if is_effect else state.expression(node, wanted), wanted)
    returned: list[Type] = []
    with state.at(result=wanted, returned=returned, on_yield=None):
        text = f"\n{state.statement(node)}" if children(node) else "{ }"
    if not returned:
        return text, UNKNOWN if wanted != VOID and "throw" in text_of(node) else VOID
    if wanted.is_complete and len(set(returned)) > 1:
        return text, wanted
    kinds = {BOX_OF.get(each, each) if len(set(returned)) > 1 else each for each in returned}
    return text, reduce(state.common_type, sorted(kinds), NULL)


def lambda_expression(state: State, node: Node, expected: Type) -> Code:
    """`node` may also be the one method of an anonymous class."""
    listed = field(node, "parameters")
    nodes = [listed] if listed.type == "identifier" else children(listed)
    kinds, wanted = _signature(state, expected, len(nodes))
    for index, each in enumerate(nodes):
        if each.type == "formal_parameter" and not kinds[index].is_complete and text_of(field(each, "type")) != "var":
            kind = state.reader.parameter(each).type
            kinds[index] = kind if kind in BOX_OF else state.reader.as_argument(kind)
    with state.scope():
        names = [state.declare(name_of(each), kind) for each, kind in zip(nodes, kinds, strict=True)]
        body, result = _body(state, field(node, "body"), wanted)
    return _function(state, names, body, (*kinds, result), expected)


def anonymous_function(state: State, declared: Declared, expected: Type) -> Code | None:
    """An anonymous class that is no more than a lambda, as that lambda."""
    (above, *_), members = declared.supertypes, members_of(declared.nodes[0])
    interface = state.project.declared(above)
    if not (interface and state.hierarchy.is_delegate(interface)) or len(members) != 1 or "this" in text_of(members[0]):
        return None
    kind = expected if expected.name == above.name and expected.is_complete else above
    return Code(f"new {state.spelled(kind)}({lambda_expression(state, members[0], kind).text})", kind)


def _parameters(state: State, kinds: Sequence[Type], beside: str) -> list[Code]:
    hints = ["x"] if len(kinds) == 1 else "abcdefgh"
    return [Code(state.unused_name(hint, beside), kind, is_pure=True) for hint, kind in zip(hints, kinds, strict=False)]


def _holder(state: State, node: Node) -> Code:
    if node.type.endswith(("_type", "type_identifier")):
        return type_code(state.reader.written(node))
    return unboxed(state, state.expression(node))


def _referenced_call(
    state: State, holder: Code, name: str, parameters: list[Code], wanted: Type
) -> tuple[Call, Code, list[Type]] | None:
    """The call, its receiver, and the parameters' types, which the method may tell where they were unknown."""
    direct = [each for each in methods_of(state, holder.type, name) if each.member.is_static or not holder.is_type]
    attempts = [(holder, direct, parameters)]
    if holder.is_type and parameters:
        first = parameters[0]
        receiver = unboxed(state, first if first.type.is_complete else first._replace(type=holder.type))
        own = [each for each in methods_of(state, receiver.type, name) if not each.member.is_static]
        attempts.insert(
            0 if state.conversion_cost(receiver.type, holder.type) is not None else 1, (receiver, own, parameters[1:])
        )
    for receiver, candidates, given in attempts:
        if call := resolved(state, candidates, [Argument(each) for each in given], wanted):
            declared = [each.type.substituted(call.bindings) for each in call.member.parameters or ()]
            is_telling = len(candidates) == 1 and not call.is_loose
            told = [
                *[receiver.type] * (len(parameters) - len(given)),
                *(declared if is_telling else [UNKNOWN] * len(given)),
            ]
            return (
                call,
                receiver,
                [each.type if each.type.is_complete else kind for each, kind in zip(parameters, told, strict=True)],
            )
    return None


def _arity(state: State, holder: Code, name: str, expected: Type) -> int:
    if function := state.project.function_type(expected.bound):
        return len(function.arguments) - 1
    if method := next(iter(methods_of(state, holder.type, name)), None):
        return len(method.member.parameters or ()) + (holder.is_type and not method.member.is_static)
    raise UnsupportedError("it is not known what kind of function this method reference is")


def _once(state: State, holder: Code, make: Callable[[Code], Code], expected: Type) -> Code:
    """Java evaluates the receiver when the reference is made, and not at each call."""
    if holder.is_pure:
        return make(holder)
    name = state.new_name("target")
    code = make(Code(name, holder.type, is_pure=True))
    kind = expected if expected.is_complete else code.type
    return Code(
        f"{holder.within(Precedence.RELATION)} is var {name} ? {cast(state, code, kind).text} : null",
        code.type,
        Precedence.CONDITIONAL,
    )


def method_reference(state: State, node: Node, expected: Type) -> Code:
    name, written = text_of(node.children[-1]), _holder(state, children(node)[0])
    method = enclosing(node, ("method_declaration", "constructor_declaration"))
    if method and not written.is_type and is_assigned(text_of(children(node)[0]), method):
        written = written._replace(is_pure=False)
    kinds, wanted = _signature(state, expected, _arity(state, written, name, expected))

    def make(holder: Code) -> Code:
        parameters, known = _parameters(state, kinds, holder.text), kinds
        if name == CONSTRUCTOR and holder.type.is_array:
            code, known = new_array(state, state.reader.erased(holder.type), parameters), [INT]
        elif name == CONSTRUCTOR:
            code = created(state, holder.type, [Argument(each) for each in parameters], wanted)
        elif found := _referenced_call(state, holder, name, parameters, wanted):
            call, receiver, known = found
            code = call_code(state, call, receiver, "statement" if wanted == VOID else "value", is_implied=True)
        elif is_open(state, holder.type):
            code = unread_call(state, holder, name, [Argument(each) for each in parameters])
        else:
            raise UnsupportedError(f"`{holder.type}::{name}` has no translation")
        body, result = _result(state, code, wanted)
        return _function(state, [each.text for each in parameters], body, (*known, result), expected)

    return _once(state, written, make, expected)

"""Method calls."""

from collections.abc import Iterable, Sequence

from tree_sitter import Node

from sapflow.features.translate.rules.calls import ANY_ARITY, Argument, Call, described_call, resolve
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.declared import Member
from sapflow.features.translate.rules.nodes import children, field
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import FUNCTION, NULL, SUPER, UNKNOWN, VOID, Type, array_of
from sapflow.features.translate.to_csharp.conversions import cast, unboxed, with_same_arguments
from sapflow.features.translate.to_csharp.generics import captures
from sapflow.features.translate.to_csharp.java_types import BOX_OF, OBJECT, present, primitive
from sapflow.features.translate.to_csharp.library_calls import library_code
from sapflow.features.translate.to_csharp.naming import pascal
from sapflow.features.translate.to_csharp.references import (
    instances,
    is_open,
    members_named,
    qualified,
    statically_imported,
    through_interface,
)
from sapflow.features.translate.to_csharp.spelling import is_exact, type_arguments
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import name_of, unwrapped

_TARGET_TYPED = ("method_invocation", "object_creation_expression", "ternary_expression", "switch_expression")


def _arity(node: Node) -> int | None:
    if node.type == "lambda_expression":
        parameters = field(node, "parameters")
        return 1 if parameters.type == "identifier" else len(children(parameters))
    return ANY_ARITY if node.type == "method_reference" else None


def arguments_of(node: Node) -> list[Argument]:
    return [Argument(each, arity=_arity(unwrapped(each))) for each in children(node.child_by_field_name("arguments"))]


def _parameter_type(call: Call, place: int) -> Type:
    parameters = call.member.parameters or ()
    kind = parameters[place].type.substituted(call.bindings)
    return kind.arguments[0] if call.is_loose and place == len(parameters) - 1 else kind


def resolved(
    state: State, candidates: Iterable[Found], arguments: Sequence[Argument], expected: Type, given: Sequence[Type] = ()
) -> Call | None:
    """A generic argument is read again once its parameter's type is known, as that may change what it infers."""
    target = present(expected)
    target = Type(target.name, tuple(each.bound if each.name == SUPER else each for each in target.arguments))
    call = resolve(state, candidates, arguments, type_arguments=given, expected=target)
    if call is None:
        return None
    passed = []
    for each in call.passed:
        wanted, node = _parameter_type(call, each.place), each.argument.value
        if "nullable" in call.member.forms and each.place == 0 and each.argument.type_alone(state).is_complete:
            each = each._replace(code=each.argument.code(state))
        elif isinstance(node, Node) and node.type in _TARGET_TYPED and wanted.arguments and wanted.is_complete:
            view = state.project.view_as(each.argument.type_alone(state), wanted.name)
            if view and view != wanted:
                each = each._replace(code=state.converted(each.argument.code(state, wanted), wanted))
        passed.append(each._replace(code=with_same_arguments(state, each.code, wanted)))
    return call._replace(passed=passed)


def _explicit_arguments(state: State, call: Call) -> str:
    """They are left out where C# is sure to infer the same."""
    member = call.member
    own = tuple(state.reader.erased(call.bindings[each.name]) for each in member.type_parameters)
    own = tuple(OBJECT if each == UNKNOWN else each for each in own)
    telling = [
        (member.parameters or ())[each.place].type
        for each in call.passed
        if each.code.type != NULL and each.code.type.name != FUNCTION
    ]
    is_told = all(
        any(each in kind.parts() and not state.reader.trait(kind, "erased") for kind in telling)
        for each in member.type_parameters
    )
    captured = []
    for capture in captures(member):
        wanted = _parameter_type(call, capture.place)
        view = next(
            (each for each in state.ancestors(call.arguments[capture.place].type) if each.name == wanted.name), wanted
        )
        captured.append(state.reader.erased(state.reader.completed(view)).arguments[capture.position])
    is_inferred = is_told and all(is_exact(state, each) for each in own) and not (own and captured)
    return "" if is_inferred else type_arguments(state, (*own, *captured))


def passed_text(state: State, call: Call) -> list[str]:
    """Where C# might choose another overload than Java did, the arguments are cast."""
    overloads = [
        each
        for each in call.member.owner.members.get(call.member.name, ())
        if len(each.parameters or ()) == len(call.passed)
    ]
    texts = []
    for each in call.passed:
        wanted, actual = _parameter_type(call, each.place), each.code.type
        if wanted == array_of(OBJECT) and actual.is_array and primitive(actual.arguments[0]):
            raise UnsupportedError("in C# an array of boxes is no `object[]`")
        is_doubtful = actual != wanted and (
            actual == NULL
            or present(actual) in BOX_OF.values()
            or (actual in BOX_OF and wanted not in BOX_OF)
            or each.code.constant is not None
        )
        texts.append(
            (
                cast(state, each.code, wanted)
                if len(overloads) > 1 and is_doubtful and wanted.is_complete
                else each.code
            ).text
        )
    return texts


def _as_declarer(state: State, receiver: Code, member: Member) -> Code:
    """C# prefers any overload that a subclass adds to a better one that it inherits."""
    classes = [each.member.owner for each in state.hierarchy.overridden(member) if each.member.owner.kind == "class"]
    first = classes[-1] if classes else member.owner
    rivals = (each.member for each in methods_of(state, receiver.type, member.name) if each.member is not member)
    is_outranked = any(
        each.owner is not first
        and first in state.hierarchy.lineage(each.owner)
        and len(each.parameters or ()) == len(member.parameters or ())
        for each in rivals
    )
    view = state.project.view_as(receiver.type, first.name)
    if is_outranked and view and first.kind == "class" and not first.is_library and receiver.text != "base":
        return cast(state, receiver, view)
    return through_interface(state, receiver, member)


def _user_code(state: State, call: Call, receiver: Code, is_implied: bool) -> Code:
    member, kind = call.member, state.reader.settled(call.type)
    listed = ", ".join(passed_text(state, call))
    if state.hierarchy.is_delegate(member.owner):
        return Code(f"{receiver.operand}({listed})", kind)
    if receiver.text == "base" and member.owner.kind == "interface":
        holder = cast(state, Code("this"), member.owner.type.substituted(call.bindings))
        return Code(
            f"{holder.operand}.{state.naming.default_body(member)}{_explicit_arguments(state, call)}({listed})", kind
        )
    name = qualified(state, member, receiver if member.is_static else _as_declarer(state, receiver, member), is_implied)
    if state.naming.is_property(member):
        return Code(name, kind, is_pure=receiver.is_pure)
    if member in state.naming.auto_properties(member.owner):
        return Code(f"{name} = {listed}", VOID, Precedence.ASSIGNMENT)
    return Code(f"{name}{_explicit_arguments(state, call)}({listed})", kind)


def call_code(
    state: State, call: Call, receiver: Code, use: str, node: Node | None = None, is_implied: bool = False
) -> Code:
    if not call.member.owner.is_library:
        return _user_code(state, call, receiver, is_implied)
    holder = state.project.declared(receiver.type)
    is_own = (
        holder
        and not holder.is_library
        and "declared" in call.member.forms
        and call.member.owner.function == call.member.name
    )
    if is_own and state.hierarchy.is_delegate(call.member.owner):
        return Code(
            f"{receiver.operand}.{call.member.forms['declared'][0]}({', '.join(each.text for each in call.arguments)})",
            call.type,
        )
    return library_code(state, call._replace(receiver=receiver), use, node)


def unread_call(state: State, receiver: Code | None, name: str, arguments: Sequence[Argument]) -> Code:
    holder = "" if receiver is None else state.spelled(receiver.type) if receiver.is_type else receiver.operand
    name = {"hashCode": "GetHashCode"}.get(name, pascal(name))
    return Code(f"{holder}.{name}({', '.join(each.code(state).text for each in arguments)})".removeprefix("."))


def methods_of(state: State, kind: Type, name: str) -> list[Found]:
    """Without those that others among them override."""
    found = [each for each in members_named(state, BOX_OF.get(kind, kind), name) if each.member.parameters is not None]
    hidden = {above.member for each in found for above in state.hierarchy.overridden(each.member)}
    return sorted(
        (each for each in found if each.member not in hidden),
        key=lambda each: each.member.owner.kind == "interface" and not each.member.owner.is_library,
    )


def _implied_receiver(state: State, node: Node, name: str) -> Code | None:
    around, imported = [code for _, code in instances(state)], list(statically_imported(state, name, node))
    if known := next((each for each in (*around, *imported) if methods_of(state, each.type, name)), None):
        return known
    unread = (each for each in (*around, *imported) if not all(map(state.project.declared, state.ancestors(each.type))))
    return next(unread, None)


def method_invocation(state: State, node: Node, expected: Type, use: str = "value") -> Code:
    name, arguments, written = name_of(node), arguments_of(node), node.child_by_field_name("object")
    receiver = unboxed(state, state.expression(written)) if written else _implied_receiver(state, node, name)
    if receiver is None:
        return unread_call(state, None, name, arguments)
    if receiver.is_type and children(node, "super"):
        view = state.project.view_as(next(instances(state))[1].type, receiver.type.name)
        receiver = Code("base", view or receiver.type, is_pure=True)
    given = state.reader.arguments(node.child_by_field_name("type_arguments"))
    if call := resolved(state, methods_of(state, receiver.type, name), arguments, expected, given):
        return call_code(state, call, receiver, use, node, is_implied=written is None)
    if is_open(state, receiver.type):
        return unread_call(state, None if written is None and receiver.text == "this" else receiver, name, arguments)
    for each in arguments:
        if each.arity is None:
            each.code(state)
    raise UnsupportedError(f"{described_call(state, f'{receiver.type}.{name}', arguments)} has no translation")


def as_statement(code: Code) -> Code:
    """C# lets only calls, assignments and the like stand alone."""
    is_call = (
        code.precedence == Precedence.PRIMARY
        and code.text.endswith((")", "++", "--"))
        and not code.text.startswith("unchecked(")
    )
    if is_call or code.type == VOID or code.precedence == Precedence.ASSIGNMENT or code.text.startswith(("++", "--")):
        return code
    return Code(f"_ = {code.text}", code.type, Precedence.ASSIGNMENT)


def effect(state: State, node: Node) -> Code:
    """An expression whose value is not used."""
    is_call = node.type == "method_invocation"
    return as_statement(method_invocation(state, node, UNKNOWN, "statement") if is_call else state.expression(node))

"""Reads, writes and calls the members of the user's types."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import Member
from sapflow.features.translate.rules.nodes import field
from sapflow.features.translate.rules.types import VOID, Type
from sapflow.features.translate.to_java.conversions import copied
from sapflow.features.translate.to_java.kinds import STRING, Fresh, called, typed, variables_in
from sapflow.features.translate.to_java.model import UserMember, UserType
from sapflow.features.translate.to_java.naming import camel, numbered, pascal
from sapflow.features.translate.to_java.nulls import is_never_null, or_default
from sapflow.features.translate.to_java.passing import Passing, elsewhere
from sapflow.features.translate.to_java.shapes import written_names
from sapflow.features.translate.to_java.spelling import class_literal, class_name, type_arguments
from sapflow.features.translate.to_java.syntax import body_of, name_of
from sapflow.features.translate.to_java.texts import present
from sapflow.features.translate.to_java.usage import Local
from sapflow.features.translate.to_java.variables import Slot

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _inherits(context: JavaContext, owner: UserType | None, member: Member) -> bool:
    return bool(owner and context.project.view_as(owner.type, member.owner.name))


def is_inside(context: JavaContext, member: Member) -> bool:
    """Whether its private parts can be reached from here."""
    return bool(context.owner and isinstance(member.owner, UserType) and context.owner.top is member.owner.top)


def _qualifier(context: JavaContext, call: Call, is_needed: bool) -> str:
    member, receiver = call.member, call.receiver
    if receiver and not receiver.is_type:
        return f"{receiver.operand}."
    if not member.is_static:
        return "this." * is_needed
    if not is_needed and _inherits(context, context.owner, member) and member.owner.kind != "interface":
        return ""
    return f"{class_name(context, member.owner)}." if isinstance(member.owner, UserType) else ""


def field_of(context: JavaContext, call: Call) -> Code:
    name = context.names.field(call.member)
    is_hidden = name in context.usage.java_names or name in context.java_locals
    kind = call.type
    code = Code(_qualifier(context, call, is_hidden) + name, kind, is_pure=not call.receiver or call.receiver.is_pure)
    return typed(code._replace(constant=context.program.constants.of(call.member)), kind, call.member.type.is_variable)


def uses_field(context: JavaContext, call: Call, member: UserMember, is_write: bool = False) -> bool:
    if member.role in ("field", "constant", "capture", "event"):
        return True
    if not member.is_stored or context.names.is_component(member):
        return False
    if is_write and not context.names.has_setter(member):
        return True
    is_own = member.is_static or not call.receiver or call.receiver.text == "this"
    return is_own and context.owner is member.owner and not member.is_virtual


def _result(context: JavaContext, code: Code, call: Call, member: UserMember) -> Code:
    kind, declared = call.type, context.names.origin(member).type
    if kind == STRING:
        return present(code) if code.constant is not None or is_never_null(context, member) else code
    if declared.is_array and declared.arguments[0].is_variable and not variables_in(kind):
        return called(marks.helper("retyped"), [code, class_literal(context, kind)], kind)
    if member.role == "method" and not declared.is_variable and context.shapes.needs_copies(kind):
        return Fresh(*code)
    return typed(or_default(context, code, member) if declared.is_variable else code, kind, declared.is_variable)


def read(context: JavaContext, call: Call, member: UserMember) -> Code:
    if member.is_private and "const" in member.modifiers and member.initializer and not is_inside(context, member):
        return elsewhere(context, member.initializer, member.scope, member.type)
    if uses_field(context, call, member):
        return _result(context, field_of(context, call), call, member)
    witness = _witness(context, call, member, is_given=False)
    code = called(
        _qualifier(context, call, bool(witness)) + witness + context.names.getter(member), call.arguments, call.type
    )
    is_pure = (member.is_stored or not any(map(body_of, member.accessors.values()))) and not call.passed
    return _result(
        context, code._replace(is_pure=is_pure and (not call.receiver or call.receiver.is_pure)), call, member
    )


def write(context: JavaContext, call: Call, value: Code) -> Code:
    return called(_qualifier(context, call, False) + context.names.setter(call.member), [*call.arguments, value], VOID)


def subscription(context: JavaContext, call: Call, sign: str, handler: Code) -> Code:
    name = ("add" if sign == "+" else "remove") + pascal(call.member.name)
    return called(_qualifier(context, call, False) + name, [handler], VOID)


def java_parameters(member: UserMember) -> list[Type]:
    """The type parameters of its Java method. A static one must declare its class's itself."""
    return [each for each in member.scope.variables if member.is_static or each not in member.owner.parameters]


def _witness(context: JavaContext, call: Call, member: UserMember, is_given: bool) -> str:
    is_named = member.is_static and member.owner.parameters and call.receiver
    kinds = [each.substituted(call.bindings) for each in java_parameters(member)] if is_given or is_named else []
    return type_arguments(context, kinds) if all(each.is_complete for each in kinds) else ""


def method_call(context: JavaContext, call: Call, member: UserMember, has_type_arguments: bool) -> Code:
    # A struct that a call or an indexer gave is a copy, and so is all that a method can change.
    if call.receiver and call.receiver.text.endswith(")") and written_names([member.declaration]):
        call = call._replace(receiver=copied(context, call.receiver))
    passing = Passing(context, call, member)
    passing.arguments[:0] = [class_literal(context, each.substituted(call.bindings)) for each in member.reified]
    witness = _witness(context, call, member, has_type_arguments)
    if member.declaration.type == "local_function_statement":
        name = function_name(context, member.declaration)
        passing.arguments[:0] = [Code(each.name) for each in captured_slots(context, member.declaration).values()]
    else:
        name = context.names.method(member) if member.owner.kind != "delegate" else "invoke"
    head = _qualifier(context, passing.call, bool(witness)) + witness + name
    return passing.around(_result(context, called(head, passing.arguments, call.type), call, member))


def function_name(context: JavaContext, function: Node) -> str:
    if function not in context.function_names:
        methods = (each for each in (context.owner.in_order if context.owner else ()) if each.role == "method")
        taken = {*context.function_names.values(), *(camel(each.name) for each in methods), "main", "wait", "notify"}
        context.function_names[function] = numbered(camel(name_of(function)), taken)
    return context.function_names[function]


def captured_slots(context: JavaContext, function: Node) -> dict[Local, Slot]:
    captures = context.usage.declared[field(function, "name")].captures
    if missing := next((each for each in captures if each not in context.slots), None):
        raise UnsupportedError(f"`{name_of(function)}` uses `{missing.name}`, which is not declared yet")
    return {each: context.slots[each] for each in captures}

"""Calls of methods, delegates and local functions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.calls import ANY_ARITY, Argument, described_call, resolve
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.context import Context
from sapflow.features.translate.rules.declared import Member
from sapflow.features.translate.rules.nodes import child, children, field, text_of
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import UNKNOWN, Type
from sapflow.features.translate.to_java.access import (
    MethodGroupError,
    Target,
    candidates,
    element_index,
    foreign_prefix,
    implicit_receiver,
    member_value,
    property_call,
    target_of,
    translated_call,
)
from sapflow.features.translate.to_java.kinds import OBJECT, called, is_foreign, kept
from sapflow.features.translate.to_java.literals import string_literal
from sapflow.features.translate.to_java.member_reader import parameter_names, read_declaration
from sapflow.features.translate.to_java.model import UserMember
from sapflow.features.translate.to_java.naming import camel
from sapflow.features.translate.to_java.syntax import LAMBDAS, bare, has, last, name_of

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


_NAMED = ("identifier", "generic_name", "member_access_expression", "member_binding_expression")


@dataclass
class _Output(Argument):
    """An `out` argument that declares its variable or discards the value, and so has no value of its own."""

    type: Type = UNKNOWN

    def code(self, context: Context, expected: Type = UNKNOWN) -> Code:
        return Code("", self.type if self.type != UNKNOWN else expected, is_pure=True)


def read_arguments(context: JavaContext, listed: Node | None) -> list[Argument]:
    return [_argument(context, each) for each in children(listed, "argument")]


def _argument(context: JavaContext, node: Node) -> Argument:
    value, name = last(node), name_of(node) if node.child_by_field_name("name") else ""
    modifier = mark.type if (mark := child(node, "out", "ref")) else ""
    if modifier and (value.type == "declaration_expression" or text_of(value) == "_"):
        given = value.child_by_field_name("type")
        return _Output(value, name, modifier, type=context.type(given) if given else UNKNOWN)
    return as_argument(context, value, name, modifier)


def as_argument(context: JavaContext, value: Node, name: str = "", modifier: str = "") -> Argument:
    argument = Argument(value, name, modifier)
    if (inner := bare(value)).type in LAMBDAS:
        is_open = inner.type == "anonymous_method_expression" and not has(inner, "parameter_list")
        argument.arity = ANY_ARITY if is_open else len(parameter_names(inner))
    elif inner.type in _NAMED:
        try:
            argument.code(context)
        except MethodGroupError:
            argument.arity = _group_arity(context, inner)
        except UnsupportedError:
            pass
    return argument


def _group_arity(context: JavaContext, node: Node) -> int:
    arities = {len(each.member.parameters or ()) for each in methods_named(context, node, target_of(context, node))}
    return arities.pop() if len(arities) == 1 else ANY_ARITY


def local_function(context: JavaContext, node: Node) -> UserMember | None:
    local = context.usage.named(node) if node.type in _NAMED[:2] and context.site.file == context.file else None
    if not (local and local.function and context.owner):
        return None
    site = context.site._replace(
        generics=tuple(
            each
            for each in context.site.generics
            if each.type != "local_function_statement" or each.start_byte < local.function.start_byte < each.end_byte
        )
    )
    member = read_declaration(context.types, context.owner, local.function, site)
    member.modifiers = (member.modifiers - {"static"}) | ({"static"} if context.is_static else set())
    return member


def methods_named(context: JavaContext, node: Node, target: Target) -> list[Found]:
    function = local_function(context, node)
    return (
        [Found(function, {})]
        if function
        else [each for each in candidates(context, target) if each.member.parameters is not None]
    )


def call_of(
    context: JavaContext, target: Target, arguments: Sequence[Argument], use: str = "value", found: Sequence[Found] = ()
) -> Code:
    """`found` are the candidates, if they are not the members that `target` names."""
    receiver, name, given = target
    found = found or candidates(context, target)
    if receiver:
        found = [each for each in found if each.member.is_static == receiver.is_type]
    if call := resolve(context, found, arguments, type_arguments=given):
        call = call._replace(receiver=implicit_receiver(context, target, call.member))
        return translated_call(context, call, use, bool(given))
    if receiver and not receiver.is_type:
        extensions = [each for each in context.project.extensions(name) if _may_extend(each.member, receiver.type)]
        if call := resolve(context, extensions, [Argument(receiver), *arguments], type_arguments=given):
            return translated_call(context, call, use, bool(given))
    for each in arguments:
        if each.arity is None:
            each.code(context)
    prefix = foreign_prefix(context, target, described_call(context, name, arguments))
    if any(each.modifier or each.name for each in arguments):
        raise UnsupportedError(f"the parameters of `{name}` are not among the files that were read")
    codes = [each.code(context) for each in arguments]
    return called(prefix + camel(name), [context.converted(each, kept(each.type)) for each in codes])


def _may_extend(extension: Member, receiver: Type) -> bool:
    """A type that was not read more likely has the method itself."""
    return not is_foreign(receiver) or (
        not extension.owner.is_library and (extension.parameters or ())[0].type.name in (receiver.name, OBJECT.name)
    )


def _is_delegate_value(context: JavaContext, target: Target) -> bool:
    if not target.receiver and target.name in context.variables:
        return True
    if target.receiver and element_index(target.receiver.type, target.name) is not None:
        return True
    call = property_call(context, target)
    return bool(
        call
        and (
            context.types.category(call.type) == "delegate"
            or (not call.member.owner.is_library and not context.project.declared(call.type))
        )
    )


def invocation(context: JavaContext, node: Node, use: str) -> Code:
    function, listed = field(node, "function"), field(node, "arguments")
    if text_of(function) == "nameof":
        return string_literal(name_of(last(last(listed))))
    if function.type not in _NAMED:
        target = Target(context.expression(function), "Invoke")
    elif _is_delegate_value(context, target := target_of(context, function)) and not local_function(context, function):
        target = Target(member_value(context, target), "Invoke")
    else:
        return call_of(context, target, read_arguments(context, listed), use, methods_named(context, function, target))
    return call_of(context, target, read_arguments(context, listed), use)

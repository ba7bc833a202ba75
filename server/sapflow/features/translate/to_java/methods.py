"""Methods, and those that local functions become."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.nodes import child, field, text_of
from sapflow.features.translate.rules.types import Type, array_of
from sapflow.features.translate.to_java.functions import Frame, body_lines, declare_parameters, is_deferred, task_result
from sapflow.features.translate.to_java.invocation import local_function
from sapflow.features.translate.to_java.kinds import PRIMITIVES, STRING
from sapflow.features.translate.to_java.member_reader import parameter_names
from sapflow.features.translate.to_java.model import UserMember
from sapflow.features.translate.to_java.spelling import boxed_type, declared_parameters, java_type
from sapflow.features.translate.to_java.syntax import body_of
from sapflow.features.translate.to_java.user_members import captured_slots, function_name, java_parameters
from sapflow.features.translate.to_java.variables import Slot, enter

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


MAIN = "public static void main(String[] {})"
_OLD_INTERFACES = ("IComparable", "IComparer", "IEnumerable", "IEnumerator")


def access_of(member: UserMember, own: frozenset[str] = frozenset()) -> str:
    """`own` are an accessor's modifiers. What C# keeps to an assembly may be needed from another package."""
    modifiers = own & {"private", "protected", "internal"} or member.modifiers
    if member.owner.kind == "interface":
        return "private " * ("private" in modifiers)
    if modifiers & {"public", "internal"} or member.is_explicit:
        return "public "
    return "protected " if "protected" in modifiers else "private "


def method_modifiers(member: UserMember, has_body: bool, own: frozenset[str] = frozenset()) -> str:
    is_interface, access = member.owner.kind == "interface", access_of(member, own)
    if "extern" in member.modifiers or (member.is_static and member.is_virtual):
        raise UnsupportedError("Java has no external or static abstract members")
    if member.is_static:
        return f"{access}static "
    if is_interface:
        return access or "default " * has_body
    return access + "abstract " * (not has_body) + "final " * ("sealed" in member.modifiers)


def signature_of(context: JavaContext, member: UserMember, declaration: Node) -> tuple[list[str], list[str]]:
    """Its parameters as Java declares them, and the lines that start its body."""
    boxes = [each.type.is_variable for each in context.names.origin(member).parameters or ()]
    names = parameter_names(member.declaration) if member.parameters is not None else []
    slots, prelude = declare_parameters(context, names, member.parameters or (), boxes, is_deferred(declaration))
    declared = [each.declaration(context) for each in slots]
    if member.is_variadic:
        if not slots[-1].code.type.is_array:
            raise UnsupportedError("Java's `...` is only for arrays")
        declared[-1] = "... ".join(declared[-1].rsplit("[] ", 1))
    return [*(_class_parameter(context, member, each) for each in member.reified), *declared], prelude


def _class_parameter(context: JavaContext, member: UserMember, parameter: Type) -> str:
    if member.is_virtual or context.names.overridden(member):
        raise UnsupportedError(f"Java does not know `{parameter}` at run time")
    name = context.new_name("type")
    enter(context, parameter.name, Slot(name, Code(name, Type("Type"), is_pure=True), True))
    return f"Class<{parameter}> {name}"


def result_type(context: JavaContext, member: UserMember) -> str:
    return (boxed_type if context.names.origin(member).type.is_variable else java_type)(context, member.type)


def method_text(context: JavaContext, head: str, declaration: Node, frame: Frame, prelude: Sequence[str]) -> str:
    if not (body := body_of(declaration)):
        return f"{head};"
    block = context.block("", body_lines(context, declaration, frame, prelude))
    return f"{head} {marks.placed(body, block) if body.type == 'block' else block}"


def generics_of(context: JavaContext, member: UserMember) -> str:
    return f"{declared_parameters(context, java_parameters(member))} ".lstrip()


def frame_of(context: JavaContext, member: UserMember) -> Frame:
    return Frame(member.type, is_boxed=context.names.origin(member).type.is_variable)


def override_mark(context: JavaContext, member: UserMember) -> str:
    return "@Override\n" * bool(context.names.overridden(member))


def _main(context: JavaContext, member: UserMember) -> str:
    declared, prelude = signature_of(context, member, member.declaration)
    parameter = declared[0].rpartition(" ")[2] if declared else context.unused_name("args")
    frame = Frame(task_result(member.type) if member.type.name == "Task" else member.type, is_main=True)
    return method_text(context, MAIN.format(parameter), member.declaration, frame, prelude)


def _is_main(member: UserMember) -> bool:
    takes_arguments = [each.type for each in member.parameters or ()] in ([], [array_of(STRING)])
    return member.name == "Main" and member.is_static and takes_arguments


def is_superseded(member: UserMember) -> bool:
    """Java has one method for both `IEnumerable` and `IEnumerable<T>`, and so for the other old interfaces."""
    specifier = child(member.declaration, "explicit_interface_specifier")
    is_old = specifier and text_of(specifier).rstrip(".").rpartition(".")[2] in _OLD_INTERFACES
    return bool(is_old and len(member.owner.members[member.name]) > 1)


def only_forwards(member: UserMember, rival: UserMember) -> bool:
    """Whether an explicit implementation just calls a public member that can take its place."""
    body = body_of(member.accessors.get("get", member.declaration))
    if not body or "public" not in rival.modifiers or rival.is_static or member.accessors.keys() - {"get"}:
        return False
    listed = "" if member.parameters is None else f"({','.join(each.name for each in member.parameters)})"
    is_call = re.sub(r"\breturn\b|\bthis\.|[\s{};]", "", text_of(body)) == member.name + listed
    return is_call and (member.type == rival.type or not (member.type.arguments or rival.type.name in PRIMITIVES))


def method(context: JavaContext, member: UserMember) -> str:
    node = member.declaration
    if _is_main(member):
        return _main(context, member)
    if "partial" in member.modifiers and not body_of(node):
        if len(member.owner.members[member.name]) > 1:
            return ""
        raise UnsupportedError("a partial method without a body has no translation")
    if member.name.removeprefix("operator") in ("true", "false"):
        raise UnsupportedError(f"`{member.name}` has no translation")
    declared, prelude = signature_of(context, member, node)
    name = context.names.method(member)
    modifiers = override_mark(context, member) + method_modifiers(member, bool(body_of(node)))
    head = f"{modifiers}{generics_of(context, member)}{result_type(context, member)} {name}({', '.join(declared)})"
    return method_text(context, head, node, frame_of(context, member), prelude)


def lifted_function(context: JavaContext, node: Node) -> str:
    """It takes what it captures as parameters before its own."""
    member, captured = local_function(context, field(node, "name")), captured_slots(context, node)
    if not member:
        raise UnsupportedError("this local function has no class to move to")
    constants = {local.name: context.variables.get(local.name) for local in captured}
    with context.at(member.scope), context.having(variables=ChainMap(), java_locals=ChainMap()):
        for local, slot in captured.items():
            known = constants[local.name]
            enter(context, local.name, slot._replace(code=known) if known and known.text == slot.code.text else slot)
        declared, prelude = signature_of(context, member, node)
        parameters = ", ".join((*(each.declaration(context) for each in captured.values()), *declared))
        modifiers = f"private {'static ' * member.is_static}{generics_of(context, member)}"
        head = f"{modifiers}{java_type(context, member.type)} {function_name(context, node)}({parameters})"
        return method_text(context, head, node, Frame(member.type), prelude)

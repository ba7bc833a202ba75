"""Reads, writes and calls the members of the user's types."""

from __future__ import annotations

import re
from collections import ChainMap, defaultdict
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Call, Passed
from sapflow.features.translate.rules.code import Code, UnsupportedError, prefixed
from sapflow.features.translate.rules.declared import CONSTRUCTOR, Member
from sapflow.features.translate.rules.nodes import children, descendants, field, text_of
from sapflow.features.translate.rules.types import NULL, NULLABLE, VOID, Type, array_of
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    PRIMITIVES,
    STRING,
    Fresh,
    called,
    is_number,
    objects,
    typed,
    variables_in,
)
from sapflow.features.translate.to_java.model import Scope, UserMember, UserType
from sapflow.features.translate.to_java.naming import camel, numbered, pascal
from sapflow.features.translate.to_java.numeric import as_number, unboxed
from sapflow.features.translate.to_java.shapes import written_names
from sapflow.features.translate.to_java.spelling import (
    boxed_type,
    class_literal,
    class_name,
    default_value,
    reference_type,
    type_arguments,
)
from sapflow.features.translate.to_java.steps import declaring, sequenced
from sapflow.features.translate.to_java.syntax import (
    FUNCTIONS,
    bare,
    body_of,
    has,
    last,
    name_of,
    operator_of,
    subnodes,
)
from sapflow.features.translate.to_java.texts import present
from sapflow.features.translate.to_java.usage import Local
from sapflow.features.translate.to_java.variables import Slot, repeatable, saved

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


def _is_set_up(member: UserMember) -> bool:
    """Whether it gets a value before anyone can read it."""
    if (
        not member.is_stored
        or member.initializer
        or member.role in ("component", "capture")
        or "required" in member.modifiers
    ):
        return True
    constructors = member.owner.members.get(CONSTRUCTOR, [])
    nodes = [each.node for each in constructors if each.node and not has(each.node, "constructor_initializer")]
    nodes = nodes or [each.node for each in constructors if each.node]
    return bool(nodes) and member.owner.kind != "struct" and all(member.name in written_names([each]) for each in nodes)


def _is_text(node: Node) -> bool:
    """Whether an expression plainly gives a string that is not null."""
    match (node := bare(node)).type:
        case "conditional_expression":
            return all(map(_is_text, subnodes(node)[1:]))
        case "switch_expression":
            return all(_is_text(last(each)) for each in children(node, "switch_expression_arm"))
        case "invocation_expression":
            return name_of(field(node, "function")) in ("ToString", "Join", "Substring", "Trim", "PadLeft", "PadRight")
        case "binary_expression":
            return operator_of(node) == "+" or _is_text(last(node))
    return "string" in node.type or node.type == "throw_expression"


def _gives_text(member: UserMember) -> bool:
    body = body_of(member.accessors.get("get", member.declaration))
    if not body or member.is_virtual or member.owner.kind == "interface":
        return False
    returns = (last(each) for each in descendants(body, FUNCTIONS) if each.type == "return_statement")
    return all(map(_is_text, returns if body.type == "block" else [body]))


def _result(context: JavaContext, code: Code, call: Call, member: UserMember) -> Code:
    kind, declared = call.type, context.names.origin(member).type
    if kind == STRING:
        is_known = (
            code.constant is not None or _gives_text(member) or not context.shapes.has_nulls and _is_set_up(member)
        )
        return present(code) if is_known else code
    if declared.is_array and declared.arguments[0].is_variable and not variables_in(kind):
        return called(marks.helper("retyped"), [code, class_literal(context, kind)], kind)
    if member.role == "method" and not declared.is_variable and context.shapes.needs_copies(kind):
        return Fresh(*code)
    return typed(or_default(context, code, member) if declared.is_variable else code, kind, declared.is_variable)


def or_default(context: JavaContext, code: Code, member: UserMember) -> Code:
    """Generic code has only null for `default(T)`."""
    nodes = member.owner.nodes if member.owner.parameters else [member.declaration]
    may_be_default = not _is_set_up(member) or any(
        re.search(r"\bdefault\b(?!:)|OrDefault|new \w+\[", text_of(each)) for each in nodes
    )
    if not (may_be_default and context.types.is_value_type(code.type)):
        return code
    return objects("requireNonNullElse", [code, default_value(context, code.type)], code.type)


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


def elsewhere(context: JavaContext, node: Node, site: Scope, wanted: Type) -> Code:
    """A constant from another declaration."""
    with context.having(site=site, variables=ChainMap()):
        return context.converted(context.expression(node, wanted), wanted)


def java_parameters(member: UserMember) -> list[Type]:
    """The type parameters of its Java method. A static one must declare its class's itself."""
    return [each for each in member.scope.variables if member.is_static or each not in member.owner.parameters]


def _witness(context: JavaContext, call: Call, member: UserMember, is_given: bool) -> str:
    is_named = member.is_static and member.owner.parameters and call.receiver
    kinds = [each.substituted(call.bindings) for each in java_parameters(member)] if is_given or is_named else []
    return type_arguments(context, kinds) if all(each.is_complete for each in kinds) else ""


def method_call(context: JavaContext, call: Call, member: UserMember, has_type_arguments: bool) -> Code:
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


class Passing:
    """Puts a call's arguments in Java's order, with defaults filled in and `out` and `ref` ones in a `Ref`."""

    def __init__(self, context: JavaContext, call: Call, member: UserMember) -> None:
        self._context, self._member = context, member
        self._before: list[str] = []
        self._after: list[str] = []
        places = [each.place for each in call.passed]
        is_reordered = places != sorted(places)
        if is_reordered and call.receiver:
            call = call._replace(receiver=repeatable(context, call.receiver, self._before))
        self.call = call
        given: dict[int, list[Code]] = defaultdict(list)
        for each in call.passed:
            code = self._argument(each)
            given[each.place].append(repeatable(context, code, self._before) if is_reordered else code)
        for place, parameter in enumerate(member.parameters or ()):
            if place not in given and parameter.default:
                kind = parameter.type.substituted(call.bindings)
                given[place] = [elsewhere(context, parameter.default, member.scope, kind)]
        self.arguments = [code for place in sorted(given) for code in given[place]]

    def _argument(self, passed: Passed) -> Code:
        context, code = self._context, passed.code
        declared = (context.names.origin(self._member).parameters or ())[passed.place].type
        wanted = (self._member.parameters or ())[passed.place].type.substituted(self.call.bindings)
        is_overloaded = len(context.members(self._member.owner.type, self._member.name)) > 1
        if passed.argument.modifier in ("out", "ref") and isinstance(passed.argument.value, Node):
            return self._by_reference(passed.argument.value, passed.argument.modifier, wanted, declared.is_variable)
        if declared.name in PRIMITIVES:
            return unboxed(code) if is_overloaded else widened(context, passed, declared)
        if declared.is_array and declared.arguments[0].is_variable and code.type.is_array and wanted == code.type:
            return self._generic_array(code)
        # Java would choose among the overloads by the argument's own type.
        if is_overloaded and (code.type == NULL or (declared.name == NULLABLE and code.type.name in PRIMITIVES)):
            return prefixed(f"({boxed_type(context, wanted)}) ", code, wanted) if wanted.is_complete else code
        return code

    def _generic_array(self, code: Code) -> Code:
        """A `T[]` holds boxes in Java."""
        element = code.type.arguments[0]
        if element.name not in PRIMITIVES:
            return code
        array = repeatable(self._context, code, self._before)
        kind = array_of(Type(NULLABLE, (element,)))
        boxes = called(marks.helper("retyped"), [array, class_literal(self._context, kind)], kind)
        boxes = saved(self._context, boxes, self._before, "boxes")
        self._after.append(f"{marks.helper('copyInto')}({boxes.text}, {array.text});")
        return boxes

    def _by_reference(self, target: Node, modifier: str, kind: Type, is_generic: bool) -> Code:
        context = self._context
        is_new = target.type == "declaration_expression" or text_of(target) == "_"
        current = None if is_new else context.expression(target)
        if (
            current
            and target.type == "identifier"
            and current.text.removesuffix(".value") in set(context.java_locals) - {current.text}
        ):
            return Code(current.text.removesuffix(".value"), is_pure=True)
        if current and any(
            each.type in ("invocation_expression", "assignment_expression") or has(each, "++", "--")
            for each in descendants(target)
        ):
            raise UnsupportedError(f"this `{modifier}` argument has a side effect")
        name = context.new_name(
            f"{camel(name_of(target)) if target.type in ('identifier', 'declaration_expression') and name_of(target) != '_' else 'value'}Ref"
        )
        start = current.text if current and modifier == "ref" else ""
        self._before.append(
            f"{declaring(f'{reference_type(context, kind)} {name};')}{name} = new {marks.helper('Ref')}<>({start});"
        )
        value = Code(f"{name}.value", kind, is_pure=True)
        value = or_default(context, value, self._member) if is_generic else value
        self._after += filter(None, [context.assignment(target, typed(value, kind, is_boxed=True))])
        return Code(name, is_pure=True)

    def around(self, code: Code) -> Code:
        steps = list(self._before)
        if self._after and code.type == VOID:
            steps, code = [*steps, f"{code.text};"], Code("", VOID)
        elif self._after:
            code = saved(self._context, code, steps, "succeeded" if code.type == BOOL else "result")
        return sequenced([*steps, *self._after], code)


def widened(context: JavaContext, passed: Passed, wanted: Type) -> Code:
    """Without the cast that a box would need."""
    if not (is_number(wanted) and is_number(passed.argument.type_alone(context))):
        return passed.code
    return as_number(passed.argument.code(context), wanted, is_exact=False)

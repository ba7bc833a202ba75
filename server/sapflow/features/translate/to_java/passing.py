"""The arguments of a call to one of the user's methods or constructors."""

from __future__ import annotations

import re
from collections import ChainMap, defaultdict
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Call, Passed
from sapflow.features.translate.rules.code import Code, UnsupportedError, prefixed
from sapflow.features.translate.rules.nodes import descendants, text_of
from sapflow.features.translate.rules.types import NULL, NULLABLE, VOID, Type, array_of
from sapflow.features.translate.to_java.kinds import BOOL, PRIMITIVES, called, is_number, typed
from sapflow.features.translate.to_java.model import Scope, UserMember
from sapflow.features.translate.to_java.naming import camel
from sapflow.features.translate.to_java.nulls import or_default
from sapflow.features.translate.to_java.numeric import as_number, settled, unboxed
from sapflow.features.translate.to_java.spelling import boxed_type, class_literal
from sapflow.features.translate.to_java.steps import sequenced
from sapflow.features.translate.to_java.syntax import has, name_of
from sapflow.features.translate.to_java.variables import new_reference, repeatable, saved

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def elsewhere(context: JavaContext, node: Node, site: Scope, wanted: Type) -> Code:
    """A constant from another declaration."""
    with context.having(site=site, variables=ChainMap()):
        return context.converted(context.expression(node, wanted), wanted)


_CHANGES = ("assignment_expression", "invocation_expression")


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
        """A variable that is not a `Ref` already is copied in and out."""
        context = self._context
        is_new = target.type == "declaration_expression" or text_of(target) == "_"
        current = None if is_new else context.expression(target)
        if (
            current
            and target.type == "identifier"
            and current.text.endswith(".value")
            and name_of(target) in context.variables
        ):
            return Code(current.text.removesuffix(".value"), is_pure=True)
        if any(each.type in _CHANGES or has(each, "++", "--") for each in descendants(target)):
            raise UnsupportedError(f"this `{modifier}` argument has a side effect")
        hint = re.sub(r"\W", "", name_of(target)) if target.type != "element_access_expression" else ""
        reference = new_reference(
            context,
            f"{camel(hint.strip('_') or 'value')}Ref",
            kind,
            self._before,
            current if modifier == "ref" else None,
        )
        value = Code(f"{reference.text}.value", kind, is_pure=True)
        value = or_default(context, value, self._member) if is_generic else value
        self._after += context.assignment(target, typed(value, kind, is_boxed=True))
        return reference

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
    return as_number(settled(passed.argument.code(context)), wanted, is_exact=False)

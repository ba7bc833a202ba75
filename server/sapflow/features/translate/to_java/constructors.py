"""Constructors, and their calls to `this` and `base`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.nodes import child
from sapflow.features.translate.rules.types import VOID
from sapflow.features.translate.to_java.creation import constructor_call
from sapflow.features.translate.to_java.functions import Frame
from sapflow.features.translate.to_java.invocation import read_arguments
from sapflow.features.translate.to_java.library_members import library_use
from sapflow.features.translate.to_java.methods import access_of, method_text, signature_of
from sapflow.features.translate.to_java.model import UserMember, UserType
from sapflow.features.translate.to_java.passing import Passing
from sapflow.features.translate.to_java.steps import block_expression, has_steps, unfolded
from sapflow.features.translate.to_java.syntax import has

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _in_place_only(code: Code) -> str:
    """Nothing may stand before `this(...)` or `super(...)`."""
    steps, rest = unfolded(code.text)
    return block_expression(steps, rest) if steps else rest


def chained_call(context: JavaContext, owner: UserType, keyword: str, listed: Node | None) -> str:
    kind = owner.type if keyword == "this" else context.shapes.base_class(owner)
    arguments = read_arguments(context, listed)
    if not kind:
        return ""
    if not (call := constructor_call(context, kind, arguments)):
        codes = [each.code(context) for each in arguments]
    elif isinstance(call.member, UserMember):
        passing = Passing(context, call, call.member)
        if has_steps(passing.around(Code("", VOID)).text):
            raise UnsupportedError("the arguments of this constructor call need statements before it")
        codes = passing.arguments
    else:
        codes = [library_use(context, call, "base")]
    texts = ", ".join(map(_in_place_only, codes))
    return f"{keyword}({texts});" if texts or keyword == "this" else ""


def constructor_head(context: JavaContext, member: UserMember, declared: Sequence[str]) -> str:
    name = context.names.of_type(context.owner) if context.owner else ""
    return f"{access_of(member)}{name}({', '.join(declared)})"


def constructor(context: JavaContext, owner: UserType, member: UserMember) -> str:
    node = member.declaration
    initializer = child(node, "constructor_initializer")
    declared, prelude = signature_of(context, member, node)
    if prelude and initializer:
        raise UnsupportedError("a lambda changes a parameter of a constructor that calls another")
    keyword = "this" if initializer and has(initializer, "this") else "super"
    first = chained_call(context, owner, keyword, child(initializer, "argument_list"))
    return method_text(context, constructor_head(context, member, declared), node, Frame(), [first, *prelude])

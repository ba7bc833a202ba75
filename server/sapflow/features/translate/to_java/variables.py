"""Declares local variables and temporaries."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, Precedence
from sapflow.features.translate.rules.types import FUNCTION, TUPLE, Type
from sapflow.features.translate.to_java.kinds import (
    PRIMITIVES,
    STRING,
    Boxed,
    Present,
    called,
    is_query,
    kept,
    underlying,
)
from sapflow.features.translate.to_java.naming import camel
from sapflow.features.translate.to_java.spelling import boxed_type, default_value, java_type, reference_type
from sapflow.features.translate.to_java.steps import declaring, unfolded
from sapflow.features.translate.to_java.syntax import name_of

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


class Slot(NamedTuple):
    """A local variable as Java has it."""

    name: str
    # The variable itself, or the content of its `Ref`.
    code: Code
    is_final: bool

    @property
    def is_reference(self) -> bool:
        return self.code.text != self.name

    def declaration(self, context: JavaContext) -> str:
        kind = self.code.type
        spell = reference_type if self.is_reference else boxed_type if isinstance(self.code, Boxed) else java_type
        return f"{spell(context, kind)} {self.name}"

    def initialized(self, context: JavaContext, value: Code | None) -> str:
        """Its declaration, without the semicolon."""
        if self.is_reference:
            value = called(f"new {marks.helper('Ref')}<>", [value or default_value(context, self.code.type)])
        elif value and not self.code.type.is_complete:
            return f"var {self.name} = {value.text}"
        return self.declaration(context) + (f" = {value.text}" if value else "")


def is_written(context: JavaContext, name: Node, kind: Type) -> bool:
    """A write to a tuple's element replaces the tuple."""
    local = context.usage.declared.get(name)
    return bool(local and (local.is_written or (local.has_written_field and underlying(kind).name == TUPLE)))


def is_shared(context: JavaContext, name: Node, kind: Type) -> bool:
    return is_written(context, name, kind) and context.usage.declared[name].is_captured


def enter(context: JavaContext, name: str, slot: Slot) -> None:
    context.variables[name] = slot.code
    context.java_locals[slot.name] = slot.is_final


def declare(
    context: JavaContext,
    name: Node,
    kind: Type,
    *,
    shape: type[Code] = Code,
    by_reference: bool = False,
    is_hoisted: bool = False,
) -> Slot:
    """`shape` says whether it is boxed, or starts as a string that is not null."""
    local = context.usage.declared.get(name)
    own = local.name if local else name_of(name)
    java = camel(own) if own != "_" else "ignored"
    # A declaration that moves in front of its statement is in scope for longer than it was.
    if java in context.java_locals or (is_hoisted and len(context.usage.by_name[own]) > 1):
        earlier = context.slots.get(local) if local else None
        java = earlier.name if earlier and earlier.name not in context.java_locals else context.new_name(java)
    is_reference = by_reference or is_shared(context, name, kind)
    if kind.name in PRIMITIVES:
        shape = Boxed if is_reference or shape is Boxed else Code
    elif shape is Boxed or by_reference or (local and local.is_replaced):
        shape = Code
    code = shape(f"{java}.value" if is_reference else java, kind, is_pure=True)
    slot = Slot(java, code, is_reference or not is_written(context, name, kind))
    enter(context, own, slot)
    if local:
        context.slots[local] = slot
    return slot


def hoisted(context: JavaContext, name: Node, value: Code, kind: Type) -> str:
    """An assignment to a variable that is declared inside an expression."""
    slot = declare(context, name, kind, is_hoisted=True)
    if not kind.is_complete:
        return slot.initialized(context, value)
    return f"{declaring(slot.initialized(context, None) + ';')}{slot.code.text} = {value.text}"


def name_hint(kind: Type) -> str:
    if kind.is_array or kind.name == TUPLE:
        return "items"
    word = re.sub(r"^.*[:.](?:I(?=[A-Z]))?|[`#]\d+", "", kind.name)
    is_telling = ":" in kind.name or word in ("List", "Dictionary")
    return camel(word) if is_telling else "text" if kind == STRING else "value"


def spilled(context: JavaContext, code: Code, hint: str = "") -> tuple[Code, Code]:
    """The assignment of `code` to a new variable, and that variable."""
    kind = kept(code.type)
    code, name = (
        context.converted(code, kind) if is_query(code.type) else code,
        context.new_name(hint or name_hint(kind)),
    )
    assignment = f"{declaring(f'{java_type(context, kind)} {name};')}{name} = {code.text}"
    read = (Present if isinstance(code, Present) else Code)(name, kind, is_pure=True)
    return Code(assignment, kind, Precedence.ASSIGNMENT), read


def saved(context: JavaContext, code: Code, steps: list[str], hint: str = "") -> Code:
    """A variable that holds what `code` gives now."""
    if not code.type.is_complete:
        steps.append(f"var {(name := context.new_name(hint or 'value'))} = {code.text};")
        return Code(name, code.type, is_pure=True)
    assignment, read = spilled(context, code, hint)
    steps.append(f"{assignment.text};")
    return read


def new_reference(context: JavaContext, hint: str, kind: Type, steps: list[str], start: Code | None = None) -> Code:
    name, value = context.new_name(hint), called(f"new {marks.helper('Ref')}<>", [start] if start else [])
    steps.append(f"{declaring(f'{reference_type(context, kind)} {name};')}{name} = {value.text};")
    return Code(name, is_pure=True)


def repeatable(context: JavaContext, code: Code, steps: list[str]) -> Code:
    return code if code.is_pure else saved(context, code, steps)


def is_stable(context: JavaContext, code: Code) -> bool:
    """Whether a lambda may capture it, and would find the same value later."""
    if code.constant is not None or code.type.name == FUNCTION or code.text in ("this", "super", "null"):
        return True
    if code.text in context.java_locals:
        return context.java_locals[code.text]
    fixed = (each for each in (context.owner.in_order if context.owner else ()) if "readonly" in each.modifiers)
    return any(each.is_stored and context.names.field(each) == code.text.removeprefix("this.") for each in fixed)


def discarded(context: JavaContext, code: Code) -> str:
    """Statements for an expression whose value is not used. Java allows only some expressions to stand alone."""
    steps, rest = unfolded(code.text)
    if code.is_pure or re.fullmatch(r"[\w.]*", rest):
        return "\n".join(steps)
    is_call = code.precedence == Precedence.PRIMARY and rest.endswith(")") and not rest.endswith("} })")
    is_change = code.precedence == Precedence.ASSIGNMENT or {rest[:2], rest[-2:]} & {"++", "--"}
    return "\n".join((*steps, f"{rest};" if is_call or is_change else f"var {context.new_name('unused')} = {rest};"))

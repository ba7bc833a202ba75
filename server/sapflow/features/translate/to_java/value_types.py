"""The members that C# makes for records, structs and anonymous types."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError, binary, conditional
from sapflow.features.translate.rules.declared import CONSTRUCTOR
from sapflow.features.translate.rules.nodes import text_of
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_java.access import Target, member_value
from sapflow.features.translate.to_java.kinds import (
    ANONYMOUS,
    BOOL,
    ENUMERABLE,
    INT,
    STRING,
    all_of,
    helped,
    is_integer,
    is_present,
    objects,
    variables_in,
)
from sapflow.features.translate.to_java.literals import string_literal
from sapflow.features.translate.to_java.model import UserType
from sapflow.features.translate.to_java.naming import camel
from sapflow.features.translate.to_java.shapes import state_of
from sapflow.features.translate.to_java.spelling import boxed_type, java_type, raw_type, type_arguments
from sapflow.features.translate.to_java.steps import finished
from sapflow.features.translate.to_java.texts import concatenated, present
from sapflow.features.translate.to_java.type_names import KEYWORDS

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _overriding(context: JavaContext, head: str, lines: Iterable[str]) -> str:
    return context.block(f"@Override\npublic {head}", lines)


def _printed(context: JavaContext, name: str, values: Sequence[tuple[str, Code]]) -> str:
    parts = []
    for index, (label, code) in enumerate(values):
        is_collection = (
            code.type != STRING
            and context.project.view_as(code.type, ENUMERABLE)
            and not context.types.user_type(code.type)
        )
        parts += [
            string_literal(f"{', ' if index else f'{name} {{ '.lstrip()}{label} = "),
            _class_name(context, code) if is_collection else code,
        ]
    text = concatenated(
        context, [*parts, string_literal(" }")] if parts else [string_literal(f"{name} {{ }}".lstrip())]
    )
    return _overriding(context, "String toString()", [finished(f"return {text.text};")])


def _runtime_name(context: JavaContext, kind: Type) -> str:
    """Behind an interface, a list or a dictionary is assumed."""
    if kind.is_array:
        return _runtime_name(context, kind.arguments[0]) + kind.name
    declared, name = context.project.declared(kind), str(Type(kind.name)).partition("`")[0]
    if declared and declared.is_library and declared.kind == "interface":
        name = "Dictionary" if name.endswith("Dictionary") else "List"
    name = next((each for each, keyword in KEYWORDS.items() if keyword == name), name)
    arguments = ",".join(_runtime_name(context, each) for each in kind.arguments)
    name += f"`{len(kind.arguments)}[{arguments}]" if arguments else ""
    return f"{declared.namespace if declared else ''}.{name}".lstrip(".")


def _class_name(context: JavaContext, collection: Code) -> Code:
    """C# prints a collection as the name of its class."""
    name = string_literal(_runtime_name(context, collection.type))
    return present(conditional(is_present(collection), name, string_literal(""), STRING))


def _key(context: JavaContext, code: Code) -> Code:
    return code if context.types.has_plain_equality(code.type) else helped("key", [code])


def _equality(
    context: JavaContext, kind: Type, state: Sequence[Code], has_base: bool, own: Container[str] = ()
) -> Iterator[str]:
    raw = raw_type(context, kind) + (
        f"<{', '.join('?' * len(kind.arguments))}>" if kind.arguments and kind.name != ANONYMOUS else ""
    )
    tests = [Code(f"object instanceof {raw} other", BOOL, Precedence.RELATION)]
    tests.append(
        Code("super.equals(other)") if has_base else Code("getClass() == other.getClass()", BOOL, Precedence.EQUALITY)
    )
    for each in state:
        pair = [_key(context, each._replace(text=f"{owner}.{each.text}")) for owner in ("this", "other")]
        tests.append(
            binary(pair[0], "==", pair[1], BOOL)
            if is_integer(each.type) or each.type == BOOL
            else objects("equals", pair, BOOL)
        )
    if "equals" not in own:
        yield _overriding(context, "boolean equals(Object object)", [f"return {all_of(tests).text};"])
    if "hashCode" not in own:
        hashed = [Code("super.hashCode()")] * has_base + [_key(context, each) for each in state]
        yield _overriding(context, "int hashCode()", [f"return {objects('hash', hashed, INT).text};"])


def anonymous_record(context: JavaContext, kind: Type, name: str) -> str:
    state = [Code(camel(label), each, is_pure=True) for label, each in zip(kind.labels, kind.arguments, strict=True)]
    components = ", ".join(f"{java_type(context, each.type)} {each.text}" for each in state)
    members = [_printed(context, "", list(zip(kind.labels, state, strict=True)))]
    members += (
        _equality(context, kind, state, False) if not all(map(context.types.has_plain_equality, kind.arguments)) else ()
    )
    return context.block(
        f"private record {name}{type_arguments(context, variables_in(kind))}({components})", ["\n\n".join(members)]
    )


def _own_methods(context: JavaContext, declared: UserType) -> set[str]:
    overriding = (each for each in declared.in_order if each.role == "method" and context.names.overridden(each))
    return {context.names.method(each) for each in overriding}


def _printed_members(context: JavaContext, declared: UserType) -> list[tuple[str, Code]]:
    """Public fields and properties, those of the base first."""
    lineage = filter(None, map(context.types.user_type, reversed(context.project.ancestors(declared.type))))
    members = (each for owner in lineage if owner.kind != "interface" for each in owner.in_order)
    names = (
        each.name
        for each in members
        if "public" in each.modifiers and not each.is_static and each.parameters is None and each.role != "event"
    )
    return [(each, member_value(context, Target(None, each))) for each in dict.fromkeys(names)]


def _cloning(context: JavaContext, head: str, lines: Sequence[str]) -> str:
    handler = context.block("catch (CloneNotSupportedException e)", ["throw new AssertionError(e);"])
    return context.block(head, [f"{context.block('try', lines)} {handler}"])


def _copy(context: JavaContext, declared: UserType, has_base: bool) -> str:
    name = boxed_type(context, declared.type)
    made = f"({name}) super.{'copy' if has_base else 'clone'}()"
    nested = [context.names.field(each) for each in state_of(declared) if context.shapes.needs_copies(each.type)]
    deep = [f"{name} copy = {made};", *(f"copy.{each} = {each}.copy();" for each in nested), "return copy;"]
    lines = deep if nested else [f"return {made};"]
    return (
        _overriding(context, f"{name} copy()", lines) if has_base else _cloning(context, f"public {name} copy()", lines)
    )


def clones_itself(declared: UserType) -> bool:
    return any("MemberwiseClone" in text_of(each.declaration) for each in declared.in_order if each.role == "method")


def _equatable(context: JavaContext, declared: UserType) -> Iterator[str]:
    """C#'s collections use `IEquatable<T>`, and Java's only `equals(Object)`."""
    name = raw_type(context, declared.type)
    yield _overriding(
        context, "boolean equals(Object object)", [f"return object instanceof {name} other && equals(other);"]
    )


def generated_members(context: JavaContext, declared: UserType) -> Iterator[str]:
    own = _own_methods(context, declared)
    is_typed = any(
        [each.type for each in it.parameters or ()] == [declared.type] for it in declared.members.get("Equals", ())
    )
    if (
        is_typed
        and "equals" not in own
        and (declared.is_record or context.project.view_as(declared.type, "IEquatable"))
    ):
        yield from _equatable(context, declared)
        own.add("equals")
    if clones_itself(declared):
        yield _cloning(context, "private Object memberwiseClone()", ["return super.clone();"])
    if declared.is_record or declared.kind == "struct":
        yield from _value_members(context, declared, own)


def _value_members(context: JavaContext, declared: UserType, own: Container[str]) -> Iterator[str]:
    is_java_record, has_base = context.shapes.is_java_record(declared), bool(context.shapes.base_class(declared))
    state = [Code(context.names.field(each), each.type, is_pure=True) for each in state_of(declared)]
    if not is_java_record:
        if (
            declared.kind == "struct"
            and declared.members.get(CONSTRUCTOR)
            and all(each.parameters for each in declared.members[CONSTRUCTOR])
        ):
            yield context.block(f"public {context.names.of_type(declared)}()", [])
        yield _copy(context, declared, has_base)
    if not is_java_record or not all(context.types.has_plain_equality(each.type) for each in state):
        yield from _equality(context, declared.type, state, has_base, own)
    is_sealed = any("sealed" in each.member.modifiers for each in context.members(declared.type, "ToString"))
    if declared.is_record and "toString" not in own and not is_sealed:
        if "PrintMembers" in declared.members:
            raise UnsupportedError("a record's own `PrintMembers` has no translation")
        yield _printed(context, declared.simple_name, _printed_members(context, declared))

"""Overloads that Java tells apart and C# cannot, as when both `Path` and `String` become `string`."""

from sapflow.features.translate.rules.declared import Member
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_csharp.java_types import OBJECT, STRING, nullable, present, simple_name
from sapflow.features.translate.to_csharp.reader import Reader


def _in_csharp(reader: Reader, kind: Type) -> Type:
    arguments = tuple(_in_csharp(reader, each) for each in kind.arguments)
    if kind.name == "Optional" and arguments:
        return nullable(arguments[0]) if reader.is_value(present(kind.arguments[0])) else arguments[0]
    if present(kind).name == "Optional":
        return arguments[0]
    declared = reader.project.declared(kind)
    return Type(str(declared.becomes) if declared and declared.becomes else kind.name, arguments)


def _types(member: Member) -> list[Type]:
    return [each.type for each in member.parameters or ()]


def _rank(member: Member) -> tuple[int, list[Type]]:
    return sum(each not in (STRING, OBJECT) for each in _types(member)), _types(member)


def clash_suffix(reader: Reader, member: Member) -> str:
    """What sets it apart from an overload with the same C# parameters and a better claim to the name, if any."""
    for rival in member.owner.members.get(member.name, ()):
        own, other = _types(member), _types(rival)
        if len(own) == len(other) and _rank(rival) < _rank(member):
            differing = [pair for pair in zip(own, other, strict=True) if pair[0] != pair[1]]
            if all(_in_csharp(reader, first) == _in_csharp(reader, second) for first, second in differing):
                names = (simple_name(part) for kind, _ in differing for part in present(kind).parts())
                return "".join(filter(str.isidentifier, names))
    return ""

"""The C# names of types and members, and which getters become properties."""

import re
from collections.abc import Container
from typing import NamedTuple

from sapflow.features.translate.rules.declared import Declared, Member
from sapflow.features.translate.rules.nodes import field, text_of
from sapflow.features.translate.to_csharp.hierarchy import Hierarchy, all_members, is_method
from sapflow.features.translate.to_csharp.java_types import simple_name
from sapflow.features.translate.to_csharp.overloads import clash_suffix
from sapflow.features.translate.to_csharp.reader import Reader
from sapflow.features.translate.to_csharp.scopes import is_anonymous, is_local
from sapflow.features.translate.to_csharp.syntax import only_statement, own_field

_GETTER = re.compile(r"get(?=[A-Z])|(?=is[A-Z])")
_OF_DOTNET = {"GetType", "Finalize", "MemberwiseClone", "GetEnumerator", "Deconstruct", "Ordinal"}


def pascal(name: str) -> str:
    name = name.replace("$", "_")
    words = [each.capitalize() if name.isupper() else each[:1].upper() + each[1:] for each in name.split("_")]
    joined = "".join(words)
    return joined if joined.isidentifier() and not re.search(r"\d_\d|^_|_$", name) else name


def namespace_of(package: str) -> str:
    return ".".join(map(pascal, package.split("."))) if package else ""


def _property_name(getter: str) -> str:
    return pascal(_GETTER.sub("", getter, count=1))


def _is_component(member: Member) -> bool:
    return bool(member.node and member.node.type in ("formal_parameter", "spread_parameter"))


class AutoProperty(NamedTuple):
    """A private field and its trivial accessors, which become one member."""

    field: Member
    getter: Member
    setter: Member | None


class Naming:
    def __init__(self, reader: Reader, hierarchy: Hierarchy, keywords: Container[str]) -> None:
        self._reader, self._hierarchy, self._keywords = reader, hierarchy, keywords
        self._types: dict[Declared, str] = {}
        self._members: dict[Member, str] = {}
        self._is_property: dict[Member, bool] = {}
        self._auto_properties: dict[Declared, dict[Member, AutoProperty]] = {}

    def escaped(self, name: str) -> str:
        return f"@{name}" if name in self._keywords else name.replace("$", "_")

    def type(self, declared: Declared) -> str:
        if declared not in self._types:
            name = self._plain_type_name(declared)
            if is_local(declared):
                declarations = self._reader.scopes.declared_by.values()
                rivals = [
                    each
                    for each in declarations
                    if each.outer is declared.outer and self._plain_type_name(each) == name
                ]
                rivals.sort(key=is_local)
                name += str(rivals.index(declared) + 1) if rivals.index(declared) else ""
            self._types[declared] = self.escaped(name)
        return self._types[declared]

    def _plain_type_name(self, declared: Declared) -> str:
        name = simple_name(declared.type)
        if is_anonymous(declared):
            return f"{pascal(name)}Constant" if name else f"Anonymous{simple_name(declared.supertypes[0])}"
        if declared.kind == "interface" and not self._hierarchy.is_delegate(declared):
            return name if re.match(r"I[A-Z][a-z]", name) else f"I{name}"
        # C# lets no member have the name of its class.
        if name == "Main" and "main" in declared.members:
            return (
                "MainProgram"
                if self._reader.scopes.named("Program", declared.nodes[0])
                or "Program" in self._reader.scopes.nested(declared)
                else "Program"
            )
        return name if name[:1].isupper() else pascal(name)

    def member(self, member: Member) -> str:
        if member not in self._members:
            auto = self.auto_properties(member.owner).get(member)
            if auto and member is not auto.getter:
                name = self.member(auto.getter)
            else:
                name = self._method_name(member) if is_method(member) else self._field_name(member)
            self._members[member] = self.escaped(name)
        return self._members[member]

    def default_body(self, member: Member) -> str:
        """C# cannot call a default method that is overridden, so the body of such a one is a method apart."""
        return f"{self.member(member)}Of{simple_name(member.owner.type)}"

    def _type_names(self, owner: Declared) -> set[str]:
        nested = self._reader.scopes.nested(owner).values()
        return {self.type(owner), *map(self.type, nested), *map(simple_name, owner.parameters), *_OF_DOTNET}

    def _method_name(self, member: Member) -> str:
        family = [member] if _is_component(member) else self._hierarchy.family(member)
        if inherited := next((each for each in family if "declared" in each.forms), None):
            return inherited.forms["declared"][0]
        name = (
            _property_name(member.name)
            if self.is_property(member) and not _is_component(member)
            else pascal(member.name)
        )
        own = [each for each in family if not each.owner.is_library]
        name += max(clash_suffix(self._reader, each) for each in own) if member.parameters else ""
        owners = [each.owner for each in own]
        taken = {
            *(word for each in owners for word in self._type_names(each)),
            *("Clone" for each in owners if each.kind == "record"),
        }
        return next(each for each in (name, f"{name}Value", f"{name}_") if each not in taken)

    def _has_method(self, owner: Declared, *names: str) -> bool:
        holders = (each for name in names for each in self._reader.declaring.get(name, ()))
        return any(self._hierarchy.are_related(owner, each) for each in holders)

    def _field_name(self, member: Member) -> str:
        owner, name = member.owner, pascal(member.name)
        # An enum's constants keep their names, which programs print and parse.
        is_constant = member.node and member.node.type == "enum_constant"
        if is_constant or ("private" in member.modifiers and not {"static", "final"} <= member.modifiers):
            name = member.name
        fields = (
            each for above in self._hierarchy.lineage(owner) for each in all_members(above) if not is_method(each)
        )
        lower = name[0].lower() + name[1:]
        if name[0].isupper() and (
            name in self._type_names(owner)
            or self._has_method(owner, lower, f"get{name}")
            or any(each.name != member.name and pascal(each.name) == name for each in fields)
        ):
            is_taken = member.name in self._type_names(owner) or (
                name == member.name and self._has_method(owner, lower, f"get{name}")
            )
            return f"{member.name}_" if is_taken and not is_constant else member.name
        return name

    def is_property(self, member: Member) -> bool:
        if member not in self._is_property:
            self._is_property[member] = _is_component(member) or self._can_be_property(member)
        return self._is_property[member]

    def _can_be_property(self, member: Member) -> bool:
        if member.parameters != () or member.is_static:
            return False
        family = self._hierarchy.family(member)
        if any(each.owner.is_library for each in family):
            return any("property" in each.forms for each in family)
        return bool(_GETTER.match(member.name)) and all(map(self._is_plain_getter, family))

    def _is_plain_getter(self, member: Member) -> bool:
        owner, name = member.owner, _property_name(member.name)
        result = member.node and only_statement(member.node, "return_statement")
        is_plain = bool(result and (own_field(result) or result.type.endswith(("literal", "true", "false"))))
        lower = name[0].lower() + name[1:]
        return (
            (is_plain or ("abstract" in member.modifiers and member.type.name != "void" and not owner.function))
            and not member.type_parameters
            and "default" not in member.modifiers
            and "synchronized" not in member.modifiers
            and sum(map(is_method, owner.members[member.name])) == 1
            and ("@Override" not in member.modifiers or bool(self._hierarchy.overridden(member)))
            and name not in self._type_names(owner)
            and (lower == member.name or not self._has_method(owner, lower))
            and not (owner.kind == "record" and lower in owner.members)
        )

    def auto_properties(self, owner: Declared) -> dict[Member, AutoProperty]:
        """By each of their members."""
        if owner not in self._auto_properties:
            found: dict[Member, AutoProperty] = {}
            for getter in all_members(owner):
                if (auto := self._auto_property(getter)) and auto.field not in found:
                    found |= {each: auto for each in auto if each}
            self._auto_properties[owner] = found
        return self._auto_properties[owner]

    def _auto_property(self, getter: Member) -> AutoProperty | None:
        if not (getter.node and is_method(getter) and self.is_property(getter)):
            return None
        result = only_statement(getter.node, "return_statement")
        name = getter.name if _is_component(getter) else own_field(result) if result else None
        stored = next((each for each in getter.owner.members.get(name or "", ()) if not is_method(each)), None)
        if stored and _is_component(getter):
            return AutoProperty(stored, getter, None)
        if (
            not stored
            or stored.modifiers - {"final"} != {"private"}
            or stored.type != getter.type
            or _is_component(stored)
        ):
            return None
        if len(self._hierarchy.family(getter)) > 1:
            return None
        setters = getter.owner.members.get("set" + re.sub("^(get|is)", "", getter.name), [])
        is_plain = len(setters) == 1 and self._is_plain_setter(setters[0], stored, getter)
        return AutoProperty(stored, getter, setters[0] if is_plain else None)

    def _is_plain_setter(self, setter: Member, stored: Member, getter: Member) -> bool:
        change = setter.node and only_statement(setter.node, "expression_statement")
        if not change or change.type != "assignment_expression" or len(setter.parameters or ()) != 1:
            return False
        (parameter,) = setter.parameters or ()
        written = (
            own_field(field(change, "left")),
            text_of(field(change, "operator")),
            text_of(field(change, "right")),
        )
        return (
            written == (stored.name, "=", parameter.name)
            and text_of(field(change, "left")) != parameter.name
            and parameter.type == stored.type
            and setter.modifiers == getter.modifiers
            and len(self._hierarchy.family(setter)) == 1
        )

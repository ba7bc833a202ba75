"""Which methods override which, and what else follows from inheritance."""

import re
from collections.abc import Iterator
from functools import cached_property

from sapflow.features.translate.rules.declared import CONSTRUCTOR, Declared, Member
from sapflow.features.translate.rules.nodes import text_of
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_csharp.java_types import present, simple_name
from sapflow.features.translate.to_csharp.reader import Reader, supertype_nodes
from sapflow.features.translate.to_csharp.scopes import is_anonymous, outward
from sapflow.features.translate.to_csharp.syntax import members_of, modifiers_of, name_of, words_in

_OF_OBJECT = ("equals", "hashCode", "toString")


def all_members(declared: Declared) -> list[Member]:
    return [each for named in declared.members.values() for each in named]


def is_method(member: Member) -> bool:
    return member.parameters is not None and member.name != CONSTRUCTOR


def _same_parameters(given: Found, found: Found) -> bool:
    own, above = given.member.parameters or (), found.member.parameters
    if above is None or len(own) != len(above):
        return False
    pairs = (
        (present(a.type.substituted(given.bindings)), present(b.type.substituted(found.bindings)))
        for a, b in zip(own, above, strict=True)
    )
    return all(first.name == second.name or (first.is_variable and second.is_variable) for first, second in pairs)


class Hierarchy:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._project = reader, reader.project
        self._overridden: dict[Member, list[Found]] = {}
        self._overriders: dict[str, dict[Member, list[Member]]] = {}
        for declared in reader.scopes.declared_by.values():
            if declared.kind == "interface":
                declared.function = self._only_abstract_name(declared)

    def _only_abstract_name(self, interface: Declared) -> str | None:
        abstract: dict[tuple[str, int], bool] = {}
        for declared in self.lineage(interface):
            if declared.is_library and declared.function:
                abstract.setdefault((declared.function, -1), all(name != declared.function for name, _ in abstract))
            for node in (each for holder in declared.nodes for each in members_of(holder)):
                if (parameters := node.child_by_field_name("parameters")) and node.type == "method_declaration":
                    abstract.setdefault(
                        (name_of(node), parameters.named_child_count), not node.child_by_field_name("body")
                    )
        names = [name for (name, _), is_abstract in abstract.items() if is_abstract and name not in _OF_OBJECT]
        return names[0] if len(names) == 1 else None

    def lineage(self, declared: Declared) -> list[Declared]:
        return [found for each in self._project.ancestors(declared.type) if (found := self._project.declared(each))]

    def extends(self, kind: Type, name: str) -> bool:
        return self._project.view_as(present(kind), name) is not None

    def superclass(self, declared: Declared) -> Type | None:
        """A first supertype that was not read counts as a class if it follows `extends` or `new`."""
        if declared.kind != "class" or not declared.supertypes:
            return None
        above = self._project.declared(first := declared.supertypes[0])
        is_class = (
            above.kind != "interface"
            if above
            else any(is_anonymous(declared) or each.child_by_field_name("superclass") for each in declared.nodes)
        )
        return first if is_class else None

    def overridden(self, member: Member) -> list[Found]:
        """The nearest first."""
        if member not in self._overridden:
            can_override = is_method(member) and not member.is_static and not member.owner.is_library
            self._overridden[member] = [
                found
                for found in (self._project.members(member.owner.type, member.name) if can_override else ())
                if found.member.owner is not member.owner
                and not {"private", "static"} & found.member.modifiers
                and _same_parameters(Found(member, {}), found)
            ]
        return self._overridden[member]

    def implementation(self, declared: Declared, wanted: Found) -> Found | None:
        """The method of a class in `declared`'s line that stands for an interface's."""
        for found in self._project.members(declared.type, wanted.member.name):
            if is_method(found.member) and found.member.owner.kind != "interface" and _same_parameters(found, wanted):
                return found
        return None

    def overriders(self, member: Member) -> Iterator[Member]:
        if member.name not in self._overriders:
            below = self._overriders.setdefault(member.name, {})
            for declared in self._reader.declaring.get(member.name, ()):
                for each in declared.members.get(member.name, ()):
                    for above in dict.fromkeys(found.member for found in self.overridden(each)):
                        below.setdefault(above, []).append(each)
        return iter(self._overriders[member.name].get(member, ()))

    def family(self, member: Member) -> list[Member]:
        """All that must have the same name as `member`."""
        found = [member]
        for each in found:
            related = (
                *(above.member for above in self.overridden(each)),
                *(() if each.owner.is_library else self.overriders(each)),
            )
            found += [other for other in dict.fromkeys(related) if other not in found]
        return found

    def are_related(self, first: Declared, second: Declared) -> bool:
        return first in self.lineage(second) or second in self.lineage(first)

    @cached_property
    def extended(self) -> set[str]:
        """The names of the types that one of the user's extends or implements."""
        return {each.name for declared in self._reader.scopes.declared_by.values() for each in declared.supertypes}

    def is_delegate(self, declared: Declared) -> bool:
        """An interface that is no more than one method, and that only lambdas implement, becomes a delegate."""
        if declared.is_library or not declared.function:
            return bool(declared.function) and "base" not in declared.traits
        members = members_of(declared.nodes[0])
        is_bare = (
            len(members) == 1 and not declared.supertypes and not members[0].child_by_field_name("type_parameters")
        )
        return (
            is_bare
            and declared.name not in self.extended
            and ("@FunctionalInterface" in declared.modifiers or self._has_lambdas)
        )

    @cached_property
    def _has_lambdas(self) -> bool:
        return any("->" in code or "::" in code for code in self._reader.code.values())

    @cached_property
    def _exposed_words(self) -> set[str]:
        words: set[str] = set()
        for node, declared in self._reader.scopes.declared_by.items():
            shown = [
                *supertype_nodes(node),
                *filter(None, map(node.child_by_field_name, ("parameters", "type_parameters"))),
            ]
            words.update(*map(words_in, shown))
            for each in members_of(node):
                if declared.kind == "interface" or {"public", "protected"} & modifiers_of(each):
                    words.update(
                        re.findall(
                            r"\w+", re.split(r"[{=]", re.sub(r"@\w+\([^)]*\)", "", text_of(each)), maxsplit=1)[0]
                        )
                    )
        return words

    def is_public(self, declared: Declared) -> bool:
        """C# wants a type to be as visible as every signature that names it."""
        inside = self._reader.scopes.nested(declared).values()
        is_exposed = simple_name(declared.type) in self._exposed_words and self._has_public_types
        return (
            "public" in declared.modifiers
            or is_exposed
            or any(self.is_public(each) and self._has_public_types for each in inside)
        )

    @cached_property
    def _has_public_types(self) -> bool:
        return any("public" in each.modifiers for each in self._reader.scopes.declared_by.values())

    def needs_outer(self, declared: Declared) -> bool:
        """Whether an inner class may use the instance around it."""
        if "inner" not in declared.modifiers or declared.is_library:
            return False
        node = declared.nodes[0]
        words = (
            words_in(node) - {each.name for each in all_members(declared)} - {simple_name(declared.type), *_OF_OBJECT}
        )
        for outer in outward(declared.outer):
            inner = {name for name, each in self._reader.scopes.nested(outer).items() if "inner" in each.modifiers}
            used = (found for word in words for found in self._project.members(outer.type, word))
            if words & inner or any(not each.member.is_static and each.member.name != CONSTRUCTOR for each in used):
                return True
        return bool(re.search(r"\.\s*this\b", text_of(node)))

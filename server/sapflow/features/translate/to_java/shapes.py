"""Decides which of Java's forms a struct, a record or an enum takes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property

from tree_sitter import Node

from sapflow.features.translate.rules.context import File
from sapflow.features.translate.rules.declared import CONSTRUCTOR, Declared
from sapflow.features.translate.rules.nodes import child, children, text_of
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_java.constants import Constants
from sapflow.features.translate.to_java.kinds import OBJECT, STRING
from sapflow.features.translate.to_java.model import UserMember, UserType
from sapflow.features.translate.to_java.syntax import has
from sapflow.features.translate.to_java.type_names import TypeNames

_WRITE = r"\s*(?:(?:[-+*/%|&^]|<<|>>|\?\?)?=(?![=>])|\+\+|--)"
_WRITTEN_MEMBER = re.compile(rf"\.(\w+)(?:{_WRITE})|(?:\+\+|--|\bref |\bout )[\w.\[\]]*\.(\w+)")
_WRITTEN_NAME = re.compile(rf"\b(\w+)(?:\.\w+)*(?:{_WRITE})|(?:\+\+|--|\bref |\bout )(\w+)")
_REMOVAL = re.compile(r"(\w+|[\])])[!?]?\s*\.(?:Remove|RemoveWhere|ExceptWith|IntersectWith|SymmetricExceptWith)\(")
_CREATED = re.compile(r"(\w+)(?: \{[^{}]*\})? = (?:new\b|\[|.*\.To(?:List|Dictionary|HashSet)\(.*\);)")
_GIVEN = re.compile(
    r"(\w+)(?: \{[^{}]*\})? (?:\?\?)?= (?!new\b|\[|.*\.To(?:List|Dictionary|HashSet)\(.*\);)"
    r"|[\w>?] (?<!\bin )(\w+)(?:[,)]| in\b)|(\w+)\)? =>"
)
_SEQUENCE = re.compile(r"(?:\bstring|StringBuilder|List<[^()=;]*?>)\?? (\w+)")
_HASHED = re.compile(r"(?:Dictionary|Set|Collection)<[^=;]*?>\?? (\w+)|\bvar (\w+)")
_STEPPED = re.compile(
    r"(?<![\w.])(?<!\(int\))(?<!\(int\) )(?:\w+\.)*(\w+)(?:\[[^\]]*\]|\([^()]*\))?(?:\+\+|--| [-+|&^]=? [\w(~])"
    r"|(?:\+\+|--|~)(?:\w+\.)*(\w+)"
)
_UNSUBSCRIPTION = re.compile(
    r"-= ?(?:new \w+\()?(?:[\w\[\]]+\.)*(\w+)|\b(?:Remove|Un[a-z]|Off|Detach|Contains)\w*(?:<.*>)?\(.*?(\w+)\)"
)
_ENUM_LOOKUP = re.compile(r"\bEnum\.(?:Parse|TryParse|GetName)\b")
_NULL_SOURCE = re.compile(
    r"(?<![=!]= )(?<!is )(?<!not )(?<!case )\bnull\b|\bdefault\b(?!:)|OrDefault|\?[.\[]|\bas\b|\bout\b|ReadLine"
    r"|new string\[\w|string\?|DefaultIfEmpty|\.Find(?:Last)?\("
)


def _names(pattern: re.Pattern[str], texts: Iterable[str]) -> frozenset[str]:
    return frozenset(name for text in texts for found in pattern.finditer(text) for name in found.groups() if name)


def written_names(nodes: Iterable[Node]) -> frozenset[str]:
    return _names(_WRITTEN_NAME, map(text_of, nodes))


def is_flags(declared: UserType) -> bool:
    return any("Flags" in text_of(each) for each in children(declared.home.node, "attribute_list"))


def is_set_up(member: UserMember) -> bool:
    """Whether it gets a value before anyone can read it."""
    if (
        not member.is_stored
        or member.initializer
        or member.role in ("component", "capture")
        or "required" in member.modifiers
    ):
        return True
    nodes = [each.node for each in member.owner.members.get(CONSTRUCTOR, ()) if each.node]
    nodes = [each for each in nodes if not has(child(each, "constructor_initializer") or each, "this")]
    return bool(nodes) and member.owner.kind != "struct" and all(member.name in written_names([each]) for each in nodes)


def state_of(declared: UserType) -> list[UserMember]:
    return [each for each in declared.in_order if each.is_stored and not each.is_static]


class Shapes:
    """What the files do anywhere is judged by name alone, which errs on the safe side."""

    def __init__(self, types: TypeNames, constants: Constants, files: Sequence[File]) -> None:
        self._types, self._constants = types, constants
        self._texts = [each.source.text.data.decode(errors="replace") for each in files]
        self.is_mutable = cache(self._is_mutable)
        self.is_java_record = cache(self._is_java_record)
        self.is_java_enum = cache(self._is_java_enum)

    @cached_property
    def written_members(self) -> frozenset[str]:
        return _names(_WRITTEN_MEMBER, self._texts)

    @cached_property
    def shrunk_collections(self) -> frozenset[str]:
        return _names(_REMOVAL, self._texts)

    @cached_property
    def shrinks_aliases(self) -> bool:
        """Whether something is removed through a name that may stand for a dictionary or set made elsewhere."""
        created = _names(_CREATED, self._texts) - _names(_GIVEN, self._texts)
        sequences = _names(_SEQUENCE, self._texts) - _names(_HASHED, self._texts)
        return bool(self.shrunk_collections - created - sequences)

    @cached_property
    def _stepped(self) -> frozenset[str]:
        return _names(_STEPPED, self._texts)

    @cached_property
    def removed_methods(self) -> frozenset[str]:
        return _names(_UNSUBSCRIPTION, self._texts)

    @cached_property
    def has_nulls(self) -> bool:
        """Whether anything could put null in a string that was given a value."""
        if any(map(_NULL_SOURCE.search, self._texts)):
            return True
        members = (member for each in self._user_types() for member in each.in_order)
        return any(each.type == STRING and not is_set_up(each) for each in members)

    def _user_types(self) -> Iterator[UserType]:
        return (each for named in self._types.project.types.values() for each in named if isinstance(each, UserType))

    @cached_property
    def _extended(self) -> frozenset[str]:
        return frozenset(above.name for each in self._user_types() if each.is_record for above in each.supertypes)

    def base_class(self, declared: Declared) -> Type | None:
        """Of a type that was not read, only the name tells whether it is an interface."""
        if not declared.supertypes or declared.kind == "interface":
            return None
        category = self._types.category(first := declared.supertypes[0])
        is_interface = category == "interface" or (not category and re.match("I[A-Z]", str(first)))
        return None if is_interface or first == OBJECT else first

    def needs_copies(self, kind: Type) -> bool:
        declared = self._types.user_type(kind)
        return bool(declared and declared.kind == "struct" and self.is_mutable(declared))

    def _is_mutable(self, declared: UserType) -> bool:
        if "readonly" in declared.modifiers:
            return False
        code = [each for each in declared.in_order if each.name != CONSTRUCTOR]
        inside = written_names(each.declaration for each in code if not each.is_stored)
        constructors = "".join(text_of(each.declaration) for each in declared.in_order if each not in code)

        def is_written(member: UserMember) -> bool:
            is_set_up = f"this.{member.name}" in constructors
            outside = member.name in self.written_members and not (is_set_up and member.is_private)
            return outside or member.name in inside or (member.type != declared.type and self.needs_copies(member.type))

        return "this" in inside or any(map(is_written, state_of(declared)))

    def _is_java_record(self, declared: UserType) -> bool:
        if not (declared.is_record and declared.primary) or "abstract" in declared.modifiers:
            return False
        if self.base_class(declared) or declared.name in self._extended or self.needs_copies(declared.type):
            return False
        return all(each.role == "component" for each in state_of(declared))

    def _is_java_enum(self, declared: UserType) -> bool:
        """Otherwise it is a class with a value, which can hold any combination of flags."""
        values = list(self._constants.of_enum(declared).values())
        return not is_flags(declared) and values == sorted(set(values)) and not self._holds_any_number(declared, values)

    def _holds_any_number(self, declared: UserType, values: list[int]) -> bool:
        """Whether a cast, a loop or a bit operator may give it a value that has no name."""
        name = re.escape(declared.simple_name)
        cast = rf"(?<![\w>])\({name}\) ?(?:\(?(-?\d+)\b|(?!Enum\.)[\w(](?!.*%))"
        unnamed = re.compile(rf"{cast}|\bfor \(.*= {name}\.\w+;|\b{name}\.\w+ [|&] |IsDefined\b.*\b{name}\b")
        uses = (found for text in self._texts if declared.simple_name in text for found in unnamed.finditer(text))
        # A Java enum can be found by its ordinal, but not by a value.
        is_parsed = values != list(range(len(values))) and any(map(_ENUM_LOOKUP.search, self._texts))
        return (
            is_parsed or self._is_stepped(declared) or any(not each[1] or int(each[1]) not in values for each in uses)
        )

    def _is_stepped(self, declared: UserType) -> bool:
        name = re.escape(declared.simple_name)
        holder = re.compile(rf"\b{name}[\[\]?>]* (\w+)|\bvar (\w+) (?:=|in) .*\b{name}\b|\b{name}\.(\w+)")
        return not self._stepped.isdisjoint(
            _names(holder, (each for each in self._texts if declared.simple_name in each))
        )

    def is_ordinal(self, declared: UserType) -> bool:
        values = list(self._constants.of_enum(declared).values())
        return self.is_java_enum(declared) and values == list(range(len(values)))

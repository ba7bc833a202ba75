"""Java's names for the user's types and members, the same from every file."""

import re
from collections.abc import Container
from functools import cache
from itertools import count, takewhile

from sapflow.features.translate.rules.declared import CONSTRUCTOR, INDEXER, Declared, Member
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import NULLABLE, UNKNOWN, Type
from sapflow.features.translate.to_java.kinds import BOOL, PRIMITIVES, underlying
from sapflow.features.translate.to_java.model import UserMember, UserType
from sapflow.features.translate.to_java.shapes import Shapes
from sapflow.features.translate.to_java.syntax import modifiers_of
from sapflow.features.translate.to_java.type_names import TypeNames, type_key
from sapflow.languages import languages

_JAVA_KEYWORDS = languages()["java"].keywords | {"_", "const", "goto", "import", "package", "strictfp"}
_OBJECT_METHODS = frozenset("finalize getClass hashCode notify notifyAll toString wait".split())
# The output names these without an import, so a type of the user's must not hide them.
_JAVA_LANG = frozenset(
    "ArithmeticException AutoCloseable Boolean Byte Character Class Cloneable Comparable Double Enum Float "
    "IllegalArgumentException IllegalStateException Integer Iterable Long Math Number Object Override Runnable "
    "RuntimeException Short String StringBuilder System Thread Throwable Void".split()
)
_OPERATOR_NAMES = {
    "+": "add",
    "-": "subtract",
    "*": "multiply",
    "/": "divide",
    "%": "remainder",
    "==": "areEqual",
    "!=": "areUnequal",
    "<": "isLess",
    ">": "isGreater",
    "<=": "isAtMost",
    ">=": "isAtLeast",
    "&": "and",
    "|": "or",
    "^": "xor",
    "<<": "shiftLeft",
    ">>": "shiftRight",
    "!": "not",
    "~": "complement",
    "++": "increment",
    "--": "decrement",
}


def legal(name: str) -> str:
    return f"{name}_" if name in _JAVA_KEYWORDS else name


def camel(name: str) -> str:
    """`URLPath` gives `urlPath`, and `_count` gives `count`."""
    name = re.sub(r"^(?:[ms]_|_+)(?=[^\W\d_])", "", name)
    return legal(re.sub(r"^[A-Z](?:[A-Z]*(?![a-z]))?", lambda found: found[0].lower(), name))


def pascal(name: str) -> str:
    return name[:1].upper() + name[1:]


def upper_snake(name: str) -> str:
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", re.sub(r"^_+(?=[A-Za-z])", "", name)).upper()


def package_name(namespace: str) -> str:
    return ".".join(map(legal, namespace.replace("@", "").lower().split(".")))


def getter_name(name: str, kind: Type) -> str:
    if kind == BOOL:
        return camel(name) if re.match("(?:Is|Has|Can)[A-Z]", name) else f"is{pascal(name)}"
    return "getClass_" if name == "Class" else f"get{pascal(name)}"


def numbered(name: str, taken: Container[str]) -> str:
    return next(each for number in count(1) if (each := f"{name}{number if number > 1 else ''}") not in taken)


def _word(kind: Type) -> str:
    own = "Array" if kind.is_array else pascal(re.sub(r"^.*[:.']|[`#]\d+|\W", "", kind.name))
    return "".join(map(_word, kind.arguments)) + own


class Names:
    def __init__(self, types: TypeNames, shapes: Shapes) -> None:
        self._types, self._shapes = types, shapes
        self.overridden = cache(self._overridden)
        self.method = cache(self._method)
        self.of_type = cache(self._of_type)
        self._fields = cache(self._read_fields)

    def _of_type(self, declared: UserType) -> str:
        name = declared.simple_name
        if declared.home.node.type == "global_statement":
            stem = re.sub(r"\W|^(?=\d)", "_", declared.home.scope.file.stem)
            return name if self._types.user_type(Type(f":{stem}")) else legal(stem)
        prefix = declared.name.rpartition("`")[0]
        if declared.own_arity and any(
            type_key(prefix, "", arity) in self._types.project.types for arity in range(declared.own_arity)
        ):
            return f"{name}{declared.own_arity}"
        is_hiding = name in _JAVA_LANG or any(each.simple_name == name for each in [*declared.nesting][1:])
        return f"{name}Type" if is_hiding else legal(name)

    def _matches(self, member: Member, other: Found) -> bool:
        own, theirs = member.parameters or (), other.member.parameters or ()
        if other.member.is_static or (member.parameters is None) != (other.member.parameters is None):
            return False
        kinds = (each.type.substituted(other.bindings) for each in theirs)
        return len(own) == len(theirs) and all(
            mine.type.name == kind.name or (mine.type.is_variable and kind.is_variable)
            for mine, kind in zip(own, kinds, strict=True)
        )

    def _same_above(self, member: Member) -> list[Member]:
        if member.is_static or member.name == CONSTRUCTOR:
            return []
        above = self._types.project.members(member.owner.type, member.name)
        same = (each.member for each in above if each.member.owner != member.owner and self._matches(member, each))
        return [
            each for each in same if (not each.is_private if isinstance(each, UserMember) else "override" in each.forms)
        ]

    def _overridden(self, member: Member) -> Member | None:
        """The first declaration of what `member` overrides or implements."""
        if not isinstance(member, UserMember) or member.is_private or member.role == "field":
            return None
        is_overriding = "override" in member.modifiers or member.role == "component"
        same = self._same_above(member)
        found = next((each for each in same if is_overriding or each.owner.kind == "interface"), None)
        return found and (self.overridden(found) or found)

    def origin(self, member: Member) -> Member:
        """Its types decide where Java needs boxes."""
        return self.overridden(member) or member

    def _distinct(self, member: Member, name: str) -> str:
        """A member that hides an inherited one would override it in Java."""
        return name + _word(Type(member.owner.name)) if self._same_above(member) else name

    def _erased(self, member: Member) -> list[str]:
        def erased(kind: Type) -> str:
            if kind.is_array:
                return erased(kind.arguments[0]) + "[]" * (len(kind.name) - 1)
            if kind.name == NULLABLE:
                return f"boxed {erased(underlying(kind))}"
            declared = self._types.project.declared(kind)
            spelling = declared.becomes[0].partition("<")[0] if declared and declared.becomes else kind.name
            return "Object" if kind.is_variable else PRIMITIVES.get(kind.name, spelling)

        classes = [erased(Type("Type"))] * len(member.reified) if isinstance(member, UserMember) else []
        return classes + [
            "ref" if each.modifier in ("ref", "out") else erased(each.type) for each in member.parameters or ()
        ]

    def _overload_suffix(self, member: Member) -> str:
        """Overloads that differ only in what Java erases are told apart by their parameters' types."""
        earlier = takewhile(lambda each: each is not member, member.owner.members.get(member.name, [member]))
        if member.name in ("implicit", "explicit") or all(
            self._erased(each) != self._erased(member) for each in earlier
        ):
            return ""
        words = "".join(_word(each.type) for each in member.parameters or ())
        return f"With{words}" if words else str(len(member.type_parameters))

    def _method(self, member: Member) -> str:
        if (origin := self.origin(member)).owner.is_library:
            return origin.forms["override"][0]
        if origin is not member:
            return self.method(origin)
        if member.name in ("implicit", "explicit"):
            source = member.parameters[0].type if member.parameters else UNKNOWN
            return f"from{_word(source)}" if member.type.name == member.owner.name else f"to{_word(member.type)}"
        if (sign := member.name.removeprefix("operator")) in _OPERATOR_NAMES:
            name = "negate" if (sign, len(member.parameters or ())) == ("-", 1) else _OPERATOR_NAMES[sign]
            return name + "Operator" * (pascal(name) in member.owner.members) + self._overload_suffix(member)
        name = self._distinct(member, camel(member.name)) + self._overload_suffix(member)
        return f"{name}_" if self._is_reserved(member, name) else name

    def rival(self, member: UserMember) -> UserMember | None:
        """Another method of its class that Java would take for the same as this explicit implementation."""
        name = self.method if member.role == "method" else self.getter
        own = (each for each in member.owner.members[member.name] if each is not member)
        inherited = (each for each in self._same_above(member) if each.owner.kind != "interface")
        for each in (*own, *inherited):
            if not isinstance(each, UserMember) or (each.is_explicit and each.owner is not member.owner):
                continue
            if (name(each), self._erased(each)) == (name(member), self._erased(member)):
                return each
        return None

    def _is_reserved(self, member: Member, name: str) -> bool:
        arity = len(member.parameters or ())
        if name in _OBJECT_METHODS and not arity:
            return True
        if name == "close" and not arity:
            return bool(self._types.project.view_as(member.owner.type, "IDisposable"))
        stem = re.sub("^(?:Get|Set|Is|Add|Remove)", "", member.name)
        for each, _ in self._types.project.members(member.owner.type, stem):
            if isinstance(each, UserMember) and each.role in ("property", "component", "event") and not each.parameters:
                setters = [self.setter(each)] if self.has_setter(each) else []
                setters += [f"add{stem}", f"remove{stem}"] * (each.role == "event")
                return name in ([self.getter(each)] if not arity else setters if arity == 1 else [])
        return False

    def is_component(self, member: Member) -> bool:
        """Of a Java record."""
        is_positional = isinstance(member, UserMember) and member.role == "component"
        return is_positional and isinstance(member.owner, UserType) and self._shapes.is_java_record(member.owner)

    def getter(self, member: Member) -> str:
        if self.is_component(member):
            return self.field(member)
        if (origin := self.origin(member)).owner.is_library:
            return origin.forms["override"][0]
        return self._distinct(origin, "get" if member.name == INDEXER else getter_name(origin.name, origin.type))

    def setter(self, member: Member) -> str:
        return self._distinct(self.origin(member), "set" if member.name == INDEXER else f"set{pascal(member.name)}")

    def has_setter(self, member: UserMember) -> bool:
        """A private automatic one is left out, since the field is at hand."""
        if member.role == "component":
            return not self.is_component(member)
        setter = member.accessors.get("set")
        return bool(setter and not (member.is_stored and modifiers_of(setter) == {"private"}))

    def field(self, member: Member) -> str:
        return self._fields(member.owner)[member]

    def _read_fields(self, declared: Declared) -> dict[Member, str]:
        names: dict[Member, str] = {}
        above = (self._types.user_type(each) for each in self._types.project.ancestors(declared.type)[1:])
        inherited = [each for owner in above if owner and owner is not declared for each in owner.in_order]
        taken = {camel(each.name) for each in inherited if each.role == "field" and not each.is_private}
        taken |= _OBJECT_METHODS
        for each in sorted(declared.in_order if isinstance(declared, UserType) else [], key=lambda it: it.is_private):
            if each.is_stored:
                is_constant = each.role == "constant" or "const" in each.modifiers
                is_constant = is_constant or each.modifiers >= {"static", "readonly"}
                names[each] = numbered(upper_snake(each.name) if is_constant else camel(each.name), taken)
                taken.add(names[each])
        return names

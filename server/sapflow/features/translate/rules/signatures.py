"""Reads the types and signatures that the tables are written in, such as `static <T> List<T> of(T...)`."""

import re
from collections.abc import Iterable

from sapflow.features.translate.rules.declared import CONSTRUCTOR, INDEXER, Declared, Forms, Member, Parameter
from sapflow.features.translate.rules.types import EXTENDS, NULLABLE, SUPER, TUPLE, Type, array_of, variable

_TOKEN = re.compile(r"operator[^\w\s(]+|\? (?:extends|super)\b|\.\.\.|\[,*\]|\w+(?:\.\w+)*|\S")


class _Reader:
    def __init__(self, text: str, variables: Iterable[Type]) -> None:
        self._tokens: list[str] = _TOKEN.findall(text)[::-1]
        self.variables = set(variables)

    def peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def take(self, *wanted: str) -> str:
        return self._tokens.pop() if self.peek() in wanted else ""

    def word(self) -> str:
        if not re.match(r"\w", self.peek()):
            raise ValueError(f"a name is missing before `{self.peek() or 'the end'}`")
        return self._tokens.pop()

    def close(self, bracket: str) -> None:
        if self.peek() != bracket:
            raise ValueError(f"`{self.peek() or 'the end'}` is out of place")
        del self._tokens[-1:]

    def types(self, closer: str) -> tuple[Type, ...]:
        found = [self.type()]
        while self.take(","):
            found.append(self.type())
        self.close(closer)
        return tuple(found)

    def type(self) -> Type:
        if wildcard := self.take(EXTENDS, SUPER):
            return Type(wildcard, (self.type(),))
        if self.take("?"):
            return Type(EXTENDS, (Type("Object"),))
        if self.take("("):
            found = Type(TUPLE, self.types(")"))
        elif variable(name := self.word()) in self.variables:
            found = variable(name)
        else:
            found = Type(name, self.types(">") if self.take("<") else ())
        while suffix := self.take("?", "[]", "[,]", "[,,]"):
            found = Type(NULLABLE if suffix == "?" else suffix, (found,))
        return found


def read_type(text: str, variables: Iterable[Type] = ()) -> Type:
    reader = _Reader(text, variables)
    found = reader.type()
    reader.close("")
    return found


def read_member(signature: str, owner: Declared, forms: Forms) -> Member:
    """A field as `int Count`, a constructor as `new(int)`, an indexer as `E this[int]`, or a method."""
    reader = _Reader(signature, owner.parameters)
    modifiers = frozenset(filter(None, [reader.take("static")]))
    type_parameters = tuple(variable(each.name) for each in reader.types(">")) if reader.take("<") else ()
    reader.variables.update(type_parameters)
    result, name = (owner.type, CONSTRUCTOR) if reader.take(CONSTRUCTOR) else (reader.type(), reader.word())
    member = Member(
        name=INDEXER if name == "this" else name,
        owner=owner,
        type=result,
        type_parameters=type_parameters,
        modifiers=modifiers,
        forms=forms,
    )
    if opener := reader.take("(", "["):
        closer, parameters = ")" if opener == "(" else "]", []
        while reader.peek() != closer:
            modifier, kind = reader.take("this", "out", "ref"), reader.type()
            member.is_variadic = bool(reader.take("..."))
            label = reader.word() if reader.peek().isidentifier() else ""
            parameters.append(Parameter(array_of(kind) if member.is_variadic else kind, label, modifier))
            if not reader.take(","):
                break
        reader.close(closer)
        member.parameters = tuple(parameters)
    reader.close("")
    return member

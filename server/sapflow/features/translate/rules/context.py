"""What a direction must tell the shared machinery, and the state that it keeps while it translates a file."""

import re
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from tree_sitter import Node

from sapflow.cancellation import check_cancelled
from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.nodes import text_of
from sapflow.features.translate.rules.project import Project
from sapflow.features.translate.rules.types import NULL, UNKNOWN, Type
from sapflow.languages import Language
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

if TYPE_CHECKING:
    from sapflow.features.translate.rules.calls import Call

INDENT = "    "


class File(NamedTuple):
    # Its name without the extension.
    stem: str
    source: Source


class Draft(NamedTuple):
    """A translated file before its imports, comments and helpers are put in."""

    namespace: str
    body: str
    # Simple names that mean something of the user's here, so that a library's type of that name is spelled in full.
    taken: frozenset[str] = frozenset()
    # Parts of the source that are translated in another file, with their comments.
    moved: tuple[Span, ...] = ()


def indented(text: str) -> str:
    return INDENT + text.replace("\n", f"\n{INDENT}")


def braced(target: Language, head: str, lines: Iterable[str]) -> str:
    """A block in the target's brace style. Empty lines are left out, since the source decides on those."""
    opener = "{" if not head else f"{head}\n{{" if target.name == "csharp" else f"{head} {{"
    return "\n".join((opener, *map(indented, filter(None, lines)), "}"))


class Context(ABC):
    # Whether a call's type arguments may be inferred from where its result goes, as in Java.
    infers_from_result: ClassVar[bool]

    def __init__(self, project: Project, file: File, target: Language, only: Span | None) -> None:
        """With `only`, what lies outside that span need not be translated."""
        self.project, self.file, self.target, self._only = project, file, target, only
        # What each local variable reads as.
        self.variables: ChainMap[str, Code] = ChainMap()
        # The bounds of the type parameters in scope.
        self.bounds: dict[Type, tuple[Type, ...]] = {}
        self._names: set[str] = set()

    @abstractmethod
    def expression(self, node: Node, expected: Type = UNKNOWN) -> Code:
        """`expected` is a hint, and may have unknown parts. A lambda or method reference gets a FUNCTION type."""

    @abstractmethod
    def converted(self, code: Code, wanted: Type) -> Code:
        """Spells out what the source does implicitly when `code` is stored in a `wanted`."""

    @abstractmethod
    def spelled(self, kind: Type) -> str:
        """The target's name for `kind`, as a type argument."""

    @abstractmethod
    def filtered(self, name: str, code: Code) -> Code | None:
        """For `${1:name}` and `${T:name}`, where `code.is_type`. None passes on to the member's next template."""

    @abstractmethod
    def special(self, name: str, call: "Call") -> Code | None:
        """For the template `#name`. None passes on to the member's next template."""

    def as_type_argument(self, kind: Type) -> Type:
        """What a type parameter becomes when an argument has type `kind`."""
        return kind

    def conversion_cost(self, actual: Type, wanted: Type) -> int | None:
        """For choosing an overload: 0 if the types are the same, None if `actual` does not convert.

        This knows inheritance. A direction adds numbers, boxing and null.
        """
        actual, wanted = actual.bound, wanted.bound
        if actual == wanted:
            return 0
        if UNKNOWN in (actual, wanted) or actual == NULL:
            return 1
        for distance, ancestor in enumerate(self.ancestors(actual)):
            if ancestor.name == wanted.name:
                pairs = zip(ancestor.arguments, wanted.arguments, strict=False)
                costs = [self.argument_cost(*pair) for pair in pairs]
                if None not in costs:
                    return (50 if wanted == self.project.root else distance) + sum(filter(None, costs))
        # A type that was not read may extend anything.
        is_open = any(not each.is_variable and not self.project.declared(each) for each in self.ancestors(actual))
        return 40 if is_open or wanted.is_variable else None

    def argument_cost(self, actual: Type, wanted: Type) -> int | None:
        """The same for one type argument, where only inheritance counts, in either direction."""
        costs = (Context.conversion_cost(self, *pair) for pair in ((actual, wanted), (wanted, actual)))
        return next((each for each in costs if each is not None), None)

    def ancestors(self, kind: Type) -> list[Type]:
        """Those of a type parameter are those of its bounds."""
        above = (each for bound in self.bounds.get(kind, ()) for each in self.project.ancestors(bound))
        return [kind, *above] if self.bounds.get(kind) else self.project.ancestors(kind)

    def common_type(self, first: Type, second: Type) -> Type:
        """The nearest that both convert to."""
        if first in (NULL, UNKNOWN) or second in (NULL, UNKNOWN):
            return second if first in (NULL, UNKNOWN) else first
        candidates = sorted((first, second), key=lambda each: not each.is_complete) + self.ancestors(first)
        fitting = (
            each
            for each in candidates
            if None not in (self.conversion_cost(first, each), self.conversion_cost(second, each))
        )
        return next(fitting, self.project.root)

    @contextmanager
    def scope(self) -> Iterator[None]:
        self.variables = self.variables.new_child()
        try:
            yield
        finally:
            self.variables = self.variables.parents

    @contextmanager
    def naming_within(self, member: Node) -> Iterator[None]:
        """New names then avoid every word of `member`."""
        outer, self._names = self._names, {*self._names, *re.findall(r"\w+", text_of(member))}
        try:
            yield
        finally:
            self._names = outer

    def unused_name(self, hint: str, text: str = "") -> str:
        """One that `text` does not hold either."""
        names = (f"{hint}{number if number > 1 else ''}" for number in count(1))
        free = (name for name in names if name not in self._names and name not in self.target.keywords)
        return next(name for name in free if not re.search(rf"\b{name}\b", text))

    def new_name(self, hint: str) -> str:
        self._names.add(name := self.unused_name(hint))
        return name

    def block(self, head: str, lines: Iterable[str]) -> str:
        return braced(self.target, head, lines)

    def guarded(self, node: Node, kind: marks.GapKind, translate: Callable[[], str]) -> str:
        """Every statement, member and type goes through here. It becomes a gap if the rules cannot translate it."""
        check_cancelled()
        is_outside = self._only and (node.end_byte <= self._only.start or self._only.end <= node.start_byte)
        if is_outside and kind != "statement":
            return ""
        try:
            return marks.placed(node, translate())
        except UnsupportedError as error:
            return marks.gap(node, kind, str(error))
        except RecursionError:
            return marks.gap(node, kind, "it is nested too deeply")
        except (LookupError, ValueError) as error:
            # Code that parses but would not compile breaks the rules' assumptions. That must not cost the whole file.
            return marks.gap(node, kind, f"the rules failed on it ({error!r})")

"""The state of a translation, and the way back to the handlers for those that would otherwise import each other."""

from collections import ChainMap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.context import Context, File
from sapflow.features.translate.rules.project import Found
from sapflow.features.translate.rules.types import UNKNOWN, Type
from sapflow.features.translate.to_java.access import translated_call
from sapflow.features.translate.to_java.class_members import moved, part_members
from sapflow.features.translate.to_java.classes import type_text
from sapflow.features.translate.to_java.conversions import converted, stored
from sapflow.features.translate.to_java.costs import OPERATOR_COST, conversion_operator, standard_cost
from sapflow.features.translate.to_java.deconstructing import assignment_of
from sapflow.features.translate.to_java.directives import Directives, with_unread
from sapflow.features.translate.to_java.erasures import Erasures
from sapflow.features.translate.to_java.expressions import effect, expression
from sapflow.features.translate.to_java.filters import filtered
from sapflow.features.translate.to_java.functions import Frame
from sapflow.features.translate.to_java.kinds import INT, is_number, kept, underlying
from sapflow.features.translate.to_java.model import Part, Scope, UserMember, UserType
from sapflow.features.translate.to_java.naming import Names
from sapflow.features.translate.to_java.numeric import widens
from sapflow.features.translate.to_java.program import CSharpProgram
from sapflow.features.translate.to_java.shapes import Shapes
from sapflow.features.translate.to_java.specials import SPECIALS
from sapflow.features.translate.to_java.spelling import bounds_of, boxed_type
from sapflow.features.translate.to_java.statements import statement, statement_lines
from sapflow.features.translate.to_java.type_names import TypeNames
from sapflow.features.translate.to_java.usage import Local, Usage
from sapflow.features.translate.to_java.variables import Slot
from sapflow.languages import languages
from sapflow.syntax.text import Span


class JavaContext(Context):
    infers_from_result = False

    def __init__(self, program: CSharpProgram, file: File, only: Span | None, erasures: Erasures) -> None:
        super().__init__(program.project, file, languages()["java"], only)
        self.program = program
        self.types: TypeNames = program.types
        self.names: Names = program.names
        self.shapes: Shapes = program.shapes
        self.directives, self.erasures = Directives(file), erasures
        # Where names are looked up, and the type being written. They differ for another method's default argument.
        self.site = Scope(file)
        self.owner: UserType | None = None
        self.member = file.source.tree.root_node
        self.is_static = True
        self.frame = Frame()
        self.usage = Usage(None)
        self.slots: dict[Local, Slot] = {}
        # The names of the Java variables in scope, and whether each is effectively final.
        self.java_locals: ChainMap[str, bool] = ChainMap()
        # What the `.` or `[` after a `?` applies to.
        self.receivers: dict[Node, Code] = {}
        # The labels of switches that became `if`s, and of the blocks that a `goto` leaves.
        self.labels: dict[Node | str, str] = {}
        # Local functions become methods, and anonymous types records.
        self.function_names: dict[Node, str] = {}
        self.lifted: dict[Node, str] = {}
        self.records: dict[Type, str] = {}

    def expression(self, node: Node, expected: Type = UNKNOWN, use: str = "value") -> Code:
        return expression(self, node, expected, use)

    def value(self, node: Node, wanted: Type) -> Code:
        """Ready to be stored in a `wanted`."""
        return stored(self, self.expression(node, wanted), wanted)

    def effect(self, node: Node) -> str:
        """Statements that evaluate an expression for its side effects."""
        return effect(self, node)

    def statement(self, node: Node) -> str:
        return statement(self, node)

    def statements(self, nodes: Sequence[Node]) -> list[str]:
        with self.scope():
            return statement_lines(self, nodes)

    def body(self, node: Node) -> list[str]:
        """The lines between the braces of what may be a block."""
        return self.statements(with_unread(node) if node.type == "block" else [node])

    def braces(self, head: str, node: Node, before: Sequence[str] = ()) -> str:
        block = self.block("", [*before, *self.body(node)])
        return f"{head} {marks.placed(node, block) if node.type == 'block' else block}".lstrip()

    def call(self, call: Call, use: str = "value") -> Code:
        return translated_call(self, call, use)

    def assignment(self, target: Node, value: Code) -> list[str]:
        """The statements that store `value` in a variable or a declaration expression."""
        return assignment_of(self, target, value)

    def declaration(self, node: Node) -> str:
        return type_text(self, self.program.declared[node], node)

    def part_members(self, owner: UserType, part: Part) -> list[str]:
        """A part in another file brings its comments along, which only that file can place."""
        if part.scope.file == self.file:
            return part_members(self, owner, part)
        other = JavaContext(self.program, part.scope.file, None, self.erasures)
        other.owner, other.function_names, other.records = owner, self.function_names, self.records
        with other.at(part.scope):
            return [moved(owner, part, "\n\n".join(filter(None, part_members(other, owner, part))))]

    def type(self, node: Node) -> Type:
        return self.types.read(node, self.site)

    def members(self, kind: Type, name: str) -> list[Found]:
        """An explicit implementation is reached only through its interface."""
        found = (found for each in self.bounds.get(kind) or [kind] for found in self.project.members(each, name))
        return [each for each in found if not (isinstance(each.member, UserMember) and each.member.is_explicit)]

    def converted(self, code: Code, wanted: Type) -> Code:
        return converted(self, code, wanted)

    def spelled(self, kind: Type) -> str:
        return boxed_type(self, kind)

    def filtered(self, name: str, code: Code) -> Code | None:
        return filtered(self, name, code)

    def special(self, name: str, call: Call) -> Code | None:
        if name not in SPECIALS:
            raise UnsupportedError(f"a table uses `#{name}`, which does not exist")
        return SPECIALS[name](self, call)

    def as_type_argument(self, kind: Type) -> Type:
        return kept(kind)

    def conversion_cost(self, actual: Type, wanted: Type) -> int | None:
        cost = standard_cost(self, actual, wanted)
        return OPERATOR_COST if cost is None and conversion_operator(self, actual, underlying(wanted)) else cost

    def argument_cost(self, actual: Type, wanted: Type) -> int | None:
        cost = super().argument_cost(actual, wanted)
        return None if cost is None else cost + (len(actual.arguments) != len(wanted.arguments))

    def common_type(self, first: Type, second: Type) -> Type:
        first, second = kept(first), kept(second)
        if is_number(first) and is_number(second):
            return next((each for each in (first, second) if widens(first, each) and widens(second, each)), INT)
        return super().common_type(first, second)

    @contextmanager
    def scope(self) -> Iterator[None]:
        with self.having(variables=self.variables.new_child(), java_locals=self.java_locals.new_child()):
            yield

    @contextmanager
    def having(self, **state: object) -> Iterator[None]:
        earlier = {name: getattr(self, name) for name in state}
        vars(self).update(state)
        try:
            yield
        finally:
            vars(self).update(earlier)

    @contextmanager
    def at(self, site: Scope) -> Iterator[None]:
        with self.having(site=site, bounds={each: bounds_of(self, site, each) for each in site.variables}):
            yield

    @contextmanager
    def in_member(self, node: Node, site: Scope, is_static: bool) -> Iterator[None]:
        usage = Usage(node)
        own = (self.names.field(each) for owner in site.owners for each in owner.in_order if each.is_stored)
        with (
            self.at(site),
            self.having(member=node, usage=usage, is_static=is_static, frame=Frame()),
            self.scope(),
            self.naming_within(node),
        ):
            self._names |= {*own, *usage.java_names}
            yield

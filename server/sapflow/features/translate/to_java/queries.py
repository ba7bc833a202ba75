"""Query expressions, as the LINQ calls that they stand for. Several range variables travel as a tuple."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules.calls import Argument
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.context import Context
from sapflow.features.translate.rules.nodes import child, field, text_of
from sapflow.features.translate.rules.types import TUPLE, UNKNOWN, Type
from sapflow.features.translate.to_java.access import Target
from sapflow.features.translate.to_java.conversions import element_of
from sapflow.features.translate.to_java.functions import as_result
from sapflow.features.translate.to_java.invocation import call_of
from sapflow.features.translate.to_java.kinds import NULL_CODE, Boxed, is_query, kept
from sapflow.features.translate.to_java.lambdas import arrow, expected_function
from sapflow.features.translate.to_java.naming import numbered
from sapflow.features.translate.to_java.spelling import created
from sapflow.features.translate.to_java.steps import finished
from sapflow.features.translate.to_java.syntax import after, last, name_of, subnodes
from sapflow.features.translate.to_java.variables import declare

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


_Body = Callable[[list[Code], Type], Code]


class _Clause(Argument):
    """A lambda that the source does not spell out."""

    def __init__(self, build: Callable[[Type], Code], arity: int) -> None:
        super().__init__(NULL_CODE, arity=arity)
        self._build = cache(build)

    def code(self, context: Context, expected: Type = UNKNOWN) -> Code:
        return self._build(expected)


class _Query:
    def __init__(self, context: JavaContext, source: Code, name: Node) -> None:
        self._context, self.code, self._names = context, source, [name]

    def _bind(self, names: Sequence[Node], kind: Type) -> tuple[str, list[Code]]:
        context = self._context
        if len(names) == 1:
            slot = declare(context, names[0], kind, shape=Boxed)
            return slot.name, [slot.code]
        if kind.name != TUPLE:
            raise UnsupportedError("a type in this query cannot be worked out")
        row = Code(numbered(context.unused_name("row"), context.java_locals), kind, is_pure=True)
        context.java_locals[row.text] = True
        values = [element_of(row, index) for index in range(len(names))]
        context.variables.update(zip(map(name_of, names), values, strict=True))
        return row.text, values

    def _function(self, body: _Body, *groups: Sequence[Node]) -> Argument:
        """It has a parameter for each group of range variables."""
        context = self._context

        def build(expected: Type) -> Code:
            kinds, result = expected_function(context, expected, len(groups))
            with context.scope():
                bound = [self._bind(*each) for each in zip(groups, kinds, strict=True)]
                value = body([code for _, codes in bound for code in codes], result)
                code = as_result(context, value, result)
            return arrow(
                context, [name for name, _ in bound], [finished(f"return {code.text};")], [*kinds, kept(value.type)]
            )

        return _Clause(build, len(groups))

    def _selector(self, node: Node, names: Sequence[Node] = ()) -> Argument:
        return self._function(lambda _, expected: self._context.expression(node, expected), names or self._names)

    def _row(self, values: list[Code], _: Type = UNKNOWN) -> Code:
        values = [self._context.converted(each, kept(each.type)) for each in values]
        return (
            values[0]
            if len(values) == 1
            else created(self._context, Type(TUPLE, tuple(each.type for each in values)), values)
        )

    def _call(self, method: str, *arguments: Argument) -> None:
        self.code = call_of(self._context, Target(self.code, method), arguments)

    def add(self, clause: Node) -> None:
        context, names, value = self._context, self._names, last(clause)
        match clause.type:
            case "identifier":
                self._names = [clause]
            case "where_clause":
                self._call("Where", self._selector(value))
            case "select_clause" if (
                len(names) > 1 or text_of(value) != name_of(names[0]) or not is_query(self.code.type)
            ):
                self._call("Select", self._selector(value))
            case "group_clause":
                self._call("GroupBy", self._selector(value), self._selector(subnodes(clause)[0]))
            case "order_by_clause":
                for index, key in enumerate(subnodes(clause)):
                    is_descending = key.next_sibling and key.next_sibling.type == "descending"
                    self._call(
                        f"{'Then' if index else 'Order'}By{'Descending' if is_descending else ''}", self._selector(key)
                    )
            case "let_clause":
                self._call("Select", self._function(lambda row, _: self._row([*row, context.expression(value)]), names))
                self._names = [*names, field(clause, "name")]
            case "from_clause":
                name = field(clause, "name")
                self._call("SelectMany", self._selector(value), self._function(self._row, names, [name]))
                self._names = [*names, name]
            case "join_clause":
                self._join(clause)

    def _join(self, clause: Node) -> None:
        name, into = field(clause, "name"), child(clause, "join_into_clause")
        source, outer, inner = (after(clause, each) or clause for each in ("in", "on", "equals"))
        added = field(into, "name") if into else name
        keys = self._selector(outer), self._selector(inner, [name])
        self._call(
            "GroupJoin" if into else "Join", Argument(source), *keys, self._function(self._row, self._names, [added])
        )
        self._names = [*self._names, added]


def query_expression(context: JavaContext, node: Node, _: Type) -> Code:
    first, *clauses = subnodes(node)
    source = context.expression(last(first))
    if (given := first.child_by_field_name("type")) and context.type(given) != context.types.element_type(source.type):
        source = call_of(context, Target(source, "Cast", (context.type(given),)), [])
    query = _Query(context, source, field(first, "name"))
    for each in clauses:
        query.add(each)
    return query.code

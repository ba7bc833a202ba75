"""Hands each node of a file to the rule for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tree_sitter import Node

from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.declared import Declared
from sapflow.features.translate.rules.nodes import children, described
from sapflow.features.translate.rules.types import UNKNOWN, Type
from sapflow.features.translate.to_csharp import (
    casts,
    classes,
    conversions,
    creation,
    exceptions,
    filters,
    invocations,
    lambdas,
    operators,
    references,
    spelling,
    statements,
    switches,
    variables,
)
from sapflow.features.translate.to_csharp.java_types import is_nullable, nullable, present
from sapflow.features.translate.to_csharp.literals import LITERALS
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import TYPE_DECLARATIONS


def _parenthesized(state: State, node: Node, expected: Type) -> Code:
    """Parentheses that only help the reader are kept where operators are mixed."""
    (inner,) = children(node)
    code = state.expression(inner, expected)
    is_helpful = inner.type == "binary_expression" and node.parent and node.parent.type == "binary_expression"
    if is_helpful and code.operand != code.text and code.type.name != "String":
        return code._replace(text=code.operand, precedence=Precedence.PRIMARY)
    return code


def _creation(state: State, node: Node, expected: Type) -> Code:
    declared = state.reader.scopes.declared_by.get(node)
    function = lambdas.anonymous_function(state, declared, expected) if declared else None
    return function or creation.object_creation(state, node, expected)


_EXPRESSIONS: dict[str, Callable[[State, Node, Type], Code]] = {
    "array_access": references.array_access,
    "array_creation_expression": creation.array_creation,
    "array_initializer": creation.array_initializer,
    "assignment_expression": operators.assignment_expression,
    "binary_expression": operators.binary_expression,
    "cast_expression": casts.cast_expression,
    "class_literal": references.class_literal,
    "field_access": references.field_access,
    "identifier": references.identifier,
    "instanceof_expression": casts.instanceof_expression,
    "lambda_expression": lambdas.lambda_expression,
    "method_invocation": invocations.method_invocation,
    "method_reference": lambdas.method_reference,
    "object_creation_expression": _creation,
    "parenthesized_expression": _parenthesized,
    "super": references.this,
    "switch_expression": switches.switch_expression,
    "ternary_expression": operators.ternary_expression,
    "this": references.this,
    "unary_expression": operators.unary_expression,
    "update_expression": operators.update_expression,
}
_STATEMENTS: dict[str, Callable[[State, Node], str]] = {
    "assert_statement": statements.assert_statement,
    "block": statements.block,
    "break_statement": statements.jump,
    "continue_statement": statements.jump,
    "do_statement": statements.do_statement,
    "enhanced_for_statement": statements.enhanced_for_statement,
    "expression_statement": statements.expression_statement,
    "for_statement": statements.for_statement,
    "if_statement": statements.if_statement,
    "labeled_statement": statements.labeled_statement,
    "local_variable_declaration": variables.local_variable_declaration,
    "return_statement": statements.return_statement,
    "switch_expression": switches.switch_statement,
    "synchronized_statement": statements.synchronized_statement,
    "throw_statement": statements.throw_statement,
    "try_statement": exceptions.try_statement,
    "try_with_resources_statement": exceptions.try_statement,
    "while_statement": statements.while_statement,
    "yield_statement": statements.yield_statement,
    **dict.fromkeys(TYPE_DECLARATIONS, statements.local_class),
}


def _unknown(_: State, node: Node, *__: Type) -> Code:
    raise UnsupportedError(f"this {described(node)} has no translation")


class Translator(State):
    def expression(self, node: Node, expected: Type = UNKNOWN) -> Code:
        if literal := LITERALS.get(node.type):
            return literal(node)
        with self._opened(node):
            return _EXPRESSIONS.get(node.type, _unknown)(self, node, expected)

    def value(self, node: Node, wanted: Type) -> Code:
        return conversions.with_same_arguments(self, super().value(node, wanted), wanted)

    def statement(self, node: Node) -> str:
        rule = _STATEMENTS.get(node.type)
        with self._opened(node):
            return self.guarded(node, "statement", lambda: rule(self, node) if rule else _unknown(self, node).text)

    @contextmanager
    def _opened(self, node: Node) -> Iterator[None]:
        self.open_nodes.append(node)
        try:
            yield
        finally:
            self.open_nodes.pop()

    def hoist(self, declared: Declared) -> None:
        classes.hoist(self, declared)

    def converted(self, code: Code, wanted: Type) -> Code:
        return conversions.converted(self, code, wanted)

    def spelled(self, kind: Type) -> str:
        return spelling.spelled(self, kind)

    def filtered(self, name: str, code: Code) -> Code | None:
        return filters.filtered(self, name, code)

    def special(self, name: str, call: Call) -> Code | None:
        return filters.special(self, name, call)

    def as_type_argument(self, kind: Type) -> Type:
        return self.reader.as_argument(kind)

    def conversion_cost(self, actual: Type, wanted: Type) -> int | None:
        return conversions.conversion_cost(self, actual, wanted)

    def argument_cost(self, actual: Type, wanted: Type) -> int | None:
        return conversions.argument_cost(self, actual, wanted)

    def ancestors(self, kind: Type) -> list[Type]:
        if is_nullable(kind):
            return [kind, *self.ancestors(present(kind))]
        if bounds := self.bounds.get(kind):
            return [kind, *(each for bound in bounds if bound != kind for each in self.ancestors(bound))]
        # A table's `T?` matches any type.
        return [*super().ancestors(kind), nullable(kind)]

"""A Java method as a light tree of parts, with its variables resolved."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from sapflow.syntax.outline import Function

# Bugs2Fix writes a qualified name as one token. With this in place of its dots, the grammar reads it as one too.
JOINING_DOT = "\u00b7"

_SCOPES = frozenset(
    "block constructor_body for_statement enhanced_for_statement catch_clause lambda_expression method_declaration "
    "constructor_declaration try_with_resources_statement switch_block class_body".split()
)
_DECLARERS = frozenset(
    "formal_parameter variable_declarator catch_formal_parameter enhanced_for_statement resource "
    "instanceof_expression".split()
)
PATTERNS = frozenset(("instanceof_expression", "type_pattern", "record_pattern_component"))
_LABELLED = frozenset(("labeled_statement", "break_statement", "continue_statement", "element_value_pair"))
_CALLABLES = frozenset(("method_invocation", "method_declaration", "method_reference"))
_LITERALS = {"string_literal": "STRING", "character_literal": "CHAR"}


class Variable(NamedTuple):
    name: str
    # Without type arguments; empty if it is not written.
    type: str
    origin: Literal["parameter", "local", "field", "constant"]
    # The tokens that can see it. A field's are not counted.
    scope: range = range(0)


class Part(Struct, eq=False):
    kind: str
    # The grammar's name for its place in its parent.
    role: str
    parent: "Part | None"
    children: list["Part"]
    # Its tokens.
    first: int
    stop: int
    # Its bytes, counted from the start of the method.
    start: int
    end: int
    # The rest is for tokens. `category` is Bugs2Fix's for names and literals, and empty for syntax.
    text: str = ""
    category: str = ""
    variable: Variable | None = None
    declares: bool = False

    @property
    def up(self) -> "Part":
        return self.parent or self

    @property
    def operator(self) -> str:
        found = self.child("operator")
        return found.text if found else ""

    @property
    def operands(self) -> list["Part"]:
        """The children that are not punctuation."""
        return [each for each in self.children if each.text not in ("(", ")", ",", "{", "}", ";")]

    def child(self, role: str) -> "Part | None":
        for each in self.children:
            if each.role == role:
                return each
        return None

    def ancestors(self) -> Iterator["Part"]:
        part = self.parent
        while part:
            yield part
            part = part.parent


def erased(type_text: str) -> str:
    """`java.util.List<String>[]` gives `List[]`."""
    name, _, rest = "".join(type_text.split()).partition("<")
    return name.rpartition(".")[2] + rest.rpartition(">")[2]


class Method:
    def __init__(self, function: Function, fields: dict[str, Variable]) -> None:
        self.function, self.fields = function, fields
        self.tokens: list[Part] = []
        self.locals: list[Variable] = []
        self.root = self._read()
        self.texts = [token.text for token in self.tokens]
        for token in self.tokens:
            if token.kind == "identifier":
                self._resolve(token)
            elif token.kind == "type_identifier":
                token.category = "TYPE"
            elif token.kind.endswith("_literal") and token.text != "null":
                token.category = _LITERALS.get(token.kind) or ("INT" if "integer" in token.kind else "FLOAT")

    def _read(self) -> Part:
        origin, source, tokens = self.function.span.start, self.function.source, self.tokens
        cursor = self.function.node.walk()
        top = parent = Part("", "", None, [], 0, 0, 0, 0)
        while node := cursor.node:
            kind, start, end = node.type, node.start_byte - origin, node.end_byte - origin
            if start < end and not kind.endswith("comment"):
                part = Part(kind, cursor.field_name or "", parent, [], len(tokens), len(tokens) + 1, start, end)
                parent.children.append(part)
                if kind != "string_literal" and cursor.goto_first_child():
                    parent = part
                    continue
                part.text = source[start:end].decode(errors="replace").replace(JOINING_DOT, ".")
                tokens.append(part)
            while not cursor.goto_next_sibling():
                if not cursor.goto_parent():
                    top.stop = len(tokens)
                    return top.children[0] if top.children else top
                parent.stop, parent = len(tokens), parent.up
        return top

    def text_of(self, part: Part | None) -> str:
        return " ".join(self.texts[part.first : part.stop]) if part else ""

    def parts(self) -> Iterator[Part]:
        for token in self.tokens:
            part = token
            while part.first == token.first and part.parent:
                yield part
                part = part.parent

    def locals_at(self, index: int) -> list[Variable]:
        """In the order of their declarations."""
        return [each for each in self.locals if index in each.scope]

    def _resolve(self, token: Part) -> None:
        parent, name = token.up, token.text
        if (token.role == "name" and parent.kind in _DECLARERS) or (
            token.role == "parameters"
            or parent.kind in ("inferred_parameters", "type_pattern", "record_pattern_component")
        ):
            token.category, token.declares, token.variable = "VAR", True, self._declared(token)
            self.locals.append(token.variable)
        elif parent.kind in _CALLABLES and token.role != "object" and token is not parent.children[0]:
            token.category = "METHOD"
        elif token.role == "name":
            token.category = "METHOD" if parent.kind in _CALLABLES else "TYPE"
        elif token.role == "field":
            token.category = "VAR"
            token.variable = self.fields.get(name) if parent.children[0].text == "this" else None
        elif parent.kind in _LABELLED:
            token.category = "VAR"
        else:
            named = [each for each in self.locals if each.name == name]
            visible = [each for each in named if token.first in each.scope]
            token.variable = visible[-1] if visible else self.fields.get(name) or (named[-1] if named else None)
            is_type = not token.variable and token is parent.children[0] and name[0].isupper() and not name.isupper()
            token.category = "TYPE" if is_type else "VAR"

    def _declared(self, token: Part) -> Variable:
        parent = token.up
        holder = parent.up if parent.kind == "variable_declarator" else parent
        written = holder.child("type") or next(
            (each for each in holder.children if "type" in each.kind and each.stop <= token.first), None
        )
        dimensions = "[]" if holder.kind == "spread_parameter" else self.text_of(parent.child("dimensions"))
        declared = erased(self.text_of(written) + dimensions)
        if parent.kind in PATTERNS:
            # Where a pattern has matched depends on the flow; its own branch is the safe part.
            around = next((each for each in token.ancestors() if each.kind.endswith(("statement", "rule"))), parent)
            stop = (around.child("consequence") or around).stop
        else:
            stop = next((each for each in token.ancestors() if each.kind in _SCOPES), self.root).stop
        body = parent.child("body")
        first = body.first if body else token.stop if parent.kind == "lambda_expression" else parent.stop
        origin: Literal["parameter", "local"] = "parameter" if holder.kind.endswith("_parameter") else "local"
        return Variable(token.text, "" if declared == "var" else declared, origin, range(first, stop))

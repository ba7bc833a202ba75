"""Slips that people make, put into sound Java methods."""

import random
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from sapflow.encoding.repair.expressions import COMPARISONS, TWINS, Expressions, bare
from sapflow.encoding.repair.method import Method, Part
from sapflow.encoding.repair.surroundings import Surroundings

_ORDERINGS = {"<": "<= <= <= > > >=", "<=": "< < < >= >= >", ">": ">= >= >= < < <=", ">=": "> > > <= <= <"}
_RELATIONS, _SUMS = "== != < <= > >=".split(), "+ - * / %".split()
_SLIPS = {
    "equality": {"==": "!=", "!=": "=="},
    "ordering": _ORDERINGS,
    "any comparison": {each: " ".join(other for other in _RELATIONS if other != each) for each in _RELATIONS},
    "any arithmetic": {each: " ".join(other for other in _SUMS if other != each) for each in _SUMS},
    "assignment": {"=": "+= += -="},
    "logic": {"&&": "||", "||": "&&"},
    "arithmetic": {
        "+": "- - - - - *",
        "-": "+ + + + + *",
        "*": "/ / +",
        "/": "* * %",
        "%": "/ *",
        "+=": "-= -= =",
        "-=": "+= += =",
        "*=": "/= +=",
        "/=": "*=",
        "++": "--",
        "--": "++",
        "&": "| | ^",
        "|": "&",
        "^": "& |",
        "<<": ">>",
        ">>": "<<",
        "|=": "&= =",
        "&=": "|=",
    },
    "number": {"0": "1 1 1 1 -1", "1": "0 0 2", **{str(each): f"{each - 1} {each + 1}" for each in range(2, 10)}},
    "boolean": {"true": "false", "false": "true"},
    "jump": {"break": "continue", "continue": "break"},
    "call": TWINS,
}
_OPERATOR_KINDS = ("equality", "ordering", "any comparison", "logic", "arithmetic", "any arithmetic", "assignment")
# The words that a fix may need and the method may lack.
WORDS = frozenset(word for slips in _SLIPS.values() for word in slips)
KINDS = {
    "variable": 26,
    "any variable": 8,
    "field": 6,
    "equality": 12,
    "ordering": 20,
    "any comparison": 5,
    "any arithmetic": 2,
    "assignment": 1,
    "logic": 11,
    "arithmetic": 11,
    "number": 9,
    "lost bound": 8,
    "added bound": 4,
    "boolean": 8,
    "lost negation": 11,
    "added negation": 4,
    "arguments": 4,
    "operands": 1.5,
    "call": 3,
    "jump": 1,
    "this": 1,
}
_MAX_SWAPPED_TOKENS = 5
_NUMBERS = ("int", "long", "float", "double")


class Bug(NamedTuple):
    """`text` takes the place of the tokens from `first` to `stop`."""

    kind: str
    first: int
    stop: int
    text: str


class Injector:
    def __init__(self, method: Method, around: Surroundings, order: random.Random) -> None:
        self._method, self._order = method, order
        self._types = Expressions(method, around)
        body = method.root.child("body")
        self._tokens = method.tokens[body.first :] if body else []
        self._makers: dict[str, Callable[[str], Iterator[Bug]]] = {
            **dict.fromkeys(("variable", "any variable", "field"), self._variables),
            **dict.fromkeys(_SLIPS, self._slips),
            **dict.fromkeys(("lost bound", "lost negation", "this"), self._losses),
            **dict.fromkeys(("arguments", "operands"), self._swaps),
            "added bound": self._added_bounds,
            "added negation": self._added_negations,
        }

    def bugs(self, count: int, kinds: dict[str, float] = KINDS, within: range | None = None) -> list[Bug]:
        """At most `count`, apart from each other, in source order."""
        chosen: list[Bug] = []
        left = dict(kinds)
        while left and len(chosen) < count:
            kind = self._order.choices(list(left), list(left.values()))[0]
            free = [
                bug
                for bug in self._makers[kind](kind)
                if (within is None or (bug.first in within and bug.stop in within))
                and all(bug.stop + 1 < other.first or other.stop + 1 < bug.first for other in chosen)
            ]
            if free:
                chosen.append(self._order.choice(free))
            else:
                del left[kind]
        return sorted(chosen, key=lambda bug: bug.first)

    def _slips(self, kind: str) -> Iterator[Bug]:
        for token in self._tokens:
            if slips := _SLIPS[kind].get(token.text):
                is_operation = token.up.kind in ("binary_expression", "assignment_expression", "update_expression")
                if kind in _OPERATOR_KINDS and not is_operation:
                    continue
                if kind == "any comparison" and token.up.children[-1].text == "null" and self._order.random() < 0.9:
                    continue
                if kind == "assignment" and self._types.type_of(token.up.children[0]) not in _NUMBERS:
                    continue
                # Few people subtract strings, though a tool that injects bugs may.
                if token.text == "+" and self._types.type_of(token.up) == "String" and self._order.random() < 0.7:
                    continue
                if kind == "equality" and self._types.type_of(token.up.children[-1]) == "int":
                    slips += f" {slips}" * 8 + " <= >= < >"
                yield Bug(kind, token.first, token.stop, self._order.choice(slips.split()))

    def _variables(self, kind: str) -> Iterator[Bug]:
        for token in self._tokens:
            variable = token.variable
            if not variable or token.declares or token.role == "field" or variable.origin == "constant":
                continue
            others = self._method.locals_at(token.first)
            if kind == "field":
                others += (each for each in self._method.fields.values() if each.origin == "field")
            elif variable.origin == "field" and kind != "any variable":
                continue
            names = [
                each.name
                for each in others
                if each.name != token.text and (kind == "any variable" or each.type == variable.type)
            ]
            if names:
                yield Bug(kind, token.first, token.stop, self._order.choice(names))

    def _losses(self, kind: str) -> Iterator[Bug]:
        for token in self._tokens:
            parent = token.up
            if kind == "lost negation" and token.text == "!":
                yield Bug(kind, token.first, token.stop, "")
            elif kind == "lost bound" and token.text in ("+", "-") and token.role == "operator":
                if parent.kind == "binary_expression" and parent.children[-1].text == "1":
                    yield Bug(kind, token.first, parent.stop, "")
            elif kind == "this" and token.text == "this" and parent.kind == "field_access":
                hidden = [each.name for each in self._method.locals_at(token.first)]
                if parent.children[-1].text in hidden:
                    yield Bug(kind, token.first, token.stop + 1, "")

    def _added_bounds(self, kind: str) -> Iterator[Bug]:
        for part in self._method.parts():
            is_bound = part.role == "index" or (part.role == "right" and part.up.operator in COMPARISONS)
            is_value = part.up.kind in ("argument_list", "return_statement") or part.role == "value"
            if part.kind in ("identifier", "method_invocation", "field_access"):
                is_wanted = is_bound or (is_value and self._order.random() < 0.3)
                if is_wanted and self._types.type_of(part) == "int":
                    yield Bug(kind, part.stop, part.stop, self._order.choice(("+ 1", "- 1")))

    def _added_negations(self, kind: str) -> Iterator[Bug]:
        for part in self._method.parts():
            is_condition = part.role == "condition" and part.up.kind != "switch_expression"
            if is_condition or (part.role in ("left", "right") and part.up.operator in ("&&", "||")):
                test = bare(part)
                if test.kind in ("identifier", "method_invocation", "field_access"):
                    yield Bug(kind, test.first, test.first, "!")
                elif is_condition and test.kind == "binary_expression" and self._order.random() < 0.3:
                    yield Bug(kind, test.first, test.stop, f"!({self._method.text_of(test)})")

    def _swaps(self, kind: str) -> Iterator[Bug]:
        text_of = self._method.text_of
        for token in self._tokens:
            is_comma = token.text == "," and token.up.kind == "argument_list"
            is_ordered = token.text in ("-", "/", "%") and token.up.kind == "binary_expression"
            if is_comma if kind == "arguments" else is_ordered:
                place = token.up.children.index(token)
                left, right = token.up.children[place - 1], token.up.children[place + 1]
                if right.stop - left.first <= _MAX_SWAPPED_TOKENS and text_of(left) != text_of(right):
                    is_alike = self._types.type_of(left) == self._types.type_of(right)
                    if is_alike or self._order.random() < 0.3:
                        yield Bug(kind, left.first, right.stop, f"{text_of(right)} {token.text} {text_of(left)}")


def with_bugs(method: Method, bugs: Sequence[Bug]) -> tuple[str, list[tuple[int, int]]]:
    """The method's new text, and the bytes that each bug takes up in it."""
    source, tokens = method.function.source, method.tokens
    written, done, spans = b"", 0, []
    for bug in bugs:
        start = tokens[bug.first].start
        written += source[done:start]
        # `+` must not join a neighbour into `++`.
        text = (" " * (written[-1:] in b"+-" and bug.text[:1] in ("+", "-")) + bug.text).encode()
        spans.append((len(written), len(written) + len(text)))
        written += text
        done = tokens[bug.stop - 1].end if bug.stop > bug.first else start
    return (written + source[done:]).decode(errors="replace"), spans


def fix_of(bug: Bug, span: tuple[int, int], sound: Method, buggy: Method) -> tuple[int, int, list[Part]]:
    """The tokens of `buggy` that must go, and those of `sound` that take their place."""
    starts = [token.start for token in buggy.tokens]
    first, stop = (bisect_left(starts, offset) for offset in span)
    if bug.kind == "added negation":
        # The parentheses that a negation leaves behind go when the fix is applied.
        return first, first + 1, []
    return first, stop, sound.tokens[bug.first : bug.stop]

"""Expressions that need statements before them, as an object initializer or an `out` argument does.

The statements travel inside the expression's text, between lone surrogates as marks do, until the statement around it
is finished. They move in front of that statement if nothing can tell, and otherwise stay where they are.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code
from sapflow.features.translate.to_java.kinds import BOOL

_OPEN, _TEST, _STEP, _VALUE, _CLOSE = "\ud802", "\ud803", "\ud804", "\ud805", "\ud806"
_DECLARATION = re.compile("\ud807([^\ud808]*)\ud808")
_EAGER = re.compile("\ud809([^\ud80a]*)\ud80a")
_BRACKET = re.compile(f"[{_OPEN}{_STEP}{_VALUE}{_CLOSE}]")
_INNERMOST = re.compile(f"{_OPEN}({_TEST}?)([^{_OPEN}{_VALUE}]*){_VALUE}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_HARMLESS = re.compile(r""""(?:\\.|[^"\\])*"(?: \+ )?|'(?:\\.|[^'\\])'|\.get\w+\(\)|<[\w<>\[\], ?.]*>""")
_BARRIER = re.compile(r"[)?;\n]|&&|\|\||->|\+\+|--|\bwhile\b| [-+*/%<>] ")
_ASSIGNMENT = re.compile(r"[\w.]+ = .*;", re.DOTALL)


def sequenced(steps: Sequence[str], value: Code) -> Code:
    """`steps` are statements."""
    if not steps:
        return value
    text = f"{_OPEN}{_TEST * (value.type == BOOL)}{_STEP.join(steps)}{_VALUE}{value.text}{_CLOSE}"
    return value._replace(text=text, is_pure=False, constant=None)


def with_value(code: Code, change: Callable[[Code], Code]) -> Code:
    """Changes what `code` gives, inside its steps if it has any."""
    found = _INNERMOST.fullmatch(code.text)
    return sequenced(found[2].split(_STEP), change(code._replace(text=found[3]))) if found else change(code)


def declaring(declaration: str) -> str:
    """Leaves no text where it stands. The declaration always moves in front of the statement."""
    return f"\ud807{declaration}\ud808"


def eager(code: Code) -> Code:
    """An operand of a query, which is evaluated when the query is made, and not each time that it runs."""
    return code._replace(text=f"\ud809{_without_eager(code.text)}\ud80a")


def _without_eager(text: str) -> str:
    return _EAGER.sub(r"\1", text)


def with_operands_first(text: str, new_name: Callable[[], str]) -> tuple[list[str], str]:
    steps = []

    def moved(found: re.Match[str]) -> str:
        steps.append(f"var {(name := new_name())} = {found[1]};")
        return name

    text = _EAGER.sub(moved, text)
    return steps, text


def has_steps(text: str) -> bool:
    return _OPEN in text or bool(_DECLARATION.search(text))


def _hoisted(text: str) -> tuple[list[str], str]:
    steps: list[str] = []
    while (start := text.find(_OPEN)) >= 0 and not _BARRIER.search(_HARMLESS.sub("", marks.plain(text[:start]))):
        depth, edges = 0, []
        for found in _BRACKET.finditer(text, start):
            depth += found[0] == _OPEN
            edges += [found.start()] * (depth == 1)
            if not (depth := depth - (found[0] == _CLOSE)):
                break
        *own, value = (text[left + 1 : right].removeprefix(_TEST) for left, right in pairwise(edges))
        for each in own:
            before, step = _hoisted(each)
            steps += [*before, step]
        rest = value + text[edges[-1] + 1 :]
        text = text[:start] + (rest.removeprefix("true && ") if value == "true" else rest)
    return steps, _in_place(text)


def _in_place(text: str) -> str:
    def inline(found: re.Match[str]) -> str:
        steps = found[2].split(_STEP)
        if found[1] and all(map(_ASSIGNMENT.fullmatch, steps)):
            value = f"({found[3]})" if " || " in found[3] or " ? " in found[3] else found[3]
            assigned = f"{marks.helper('assigned')}({', '.join(each[:-1] for each in steps)})"
            return assigned if value == "true" else f"({assigned} && {value})"
        return block_expression(steps, found[3])

    while (inlined := _INNERMOST.sub(inline, text)) != text:
        text = inlined
    return text


def block_expression(steps: Iterable[str], value: str) -> str:
    """A switch is Java's only expression that holds statements and is not a lambda."""
    # javac takes `yield (Map<K, V>) x` for a call with two arguments.
    value = f"({value})" if value.startswith("(") else value
    return f"(switch (0) {{ default -> {{ {' '.join(steps)} yield {value}; }} }})"


def unfolded(text: str) -> tuple[list[str], str]:
    """The statements that go before `text`, and what is left of it."""
    declarations = dict.fromkeys(_DECLARATION.findall(text))
    steps, rest = _hoisted(_without_eager(_DECLARATION.sub("", text)))
    for declaration in list(declarations):
        name = declaration[:-1].rpartition(" ")[2]
        first = next(
            (index for index, each in enumerate(steps) if re.search(rf"(?<![\w.]){re.escape(name)}\b", each)), None
        )
        if first is not None and steps[first].startswith(f"{name} = ") and " = " not in declaration:
            steps[first] = declaration[:-1] + steps[first].removeprefix(name)
            del declarations[declaration]
    return [*declarations, *steps], rest


def finished(statement: str) -> str:
    steps, rest = unfolded(statement)
    return "\n".join(filter(None, (*steps, rest)))

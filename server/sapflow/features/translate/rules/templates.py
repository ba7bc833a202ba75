"""Fills the templates of the library's tables. docs/translation.md describes their syntax."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import OPERATORS, Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.context import Context
from sapflow.features.translate.rules.types import UNKNOWN, Bindings, Type

_HOLE = re.compile(r"\$(?:(this|value|\d\*?|[A-Z_]\w*)|\{(\w+\*?)((?::\w+)*)\})")
_REFERENCE = re.compile(r"`(@?)([\w.]+?)(\.\*)?(?::([\w.]+))?`")
_STRING = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""")
_INNERMOST_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_PREFIX = re.compile(r"(?:[-+!~]|\((?:[^()]*)\) ?)$")


def with_references(template: str) -> str:
    """`a.b.C` imports C, `a.b:C.D` a nested type, `a.b.*` just the namespace, and `@name` brings in a helper."""

    def mark(found: re.Match[str]) -> str:
        is_helper, path, is_namespace, nested = found.groups()
        if is_helper:
            return marks.helper(path)
        namespace, _, name = (path, "", nested or "") if is_namespace or nested else path.rpartition(".")
        return marks.imported(namespace, name)

    return _REFERENCE.sub(mark, template)


@cache
def _precedence(template: str) -> int:
    outline = _HOLE.sub("x", _STRING.sub("x", _REFERENCE.sub("x", template)))
    is_cast = bool(re.match(r"\([^()]*\) ?[\w(]", outline))
    while _INNERMOST_BRACKETS.search(outline):
        outline = _INNERMOST_BRACKETS.sub("x", outline)
    own = Precedence.UNARY if is_cast or outline.startswith(("-", "+", "!", "~")) else Precedence.PRIMARY
    return min(OPERATORS.get(word, own) for word in (*outline.split(), ""))


def _needed(before: str, after: str) -> int:
    """The precedence that a hole between these two parts of a template must have."""
    if after.startswith((".", "[", "(", "?.", "::", "++", "--")):
        return Precedence.PRIMARY
    left = OPERATORS.get(before.split()[-1]) if before.endswith(" ") and before.strip() else None
    right = OPERATORS.get(after.split()[0]) if after.startswith(" ") and after.strip() else None
    if left is None and _PREFIX.search(before):
        return Precedence.UNARY
    return max(left + 1 if left else 0, right + (right == Precedence.CONDITIONAL) if right else 0)


def _in_turn(uses: Sequence[int], codes: Sequence[Code]) -> bool:
    """Whether everything with a side effect is evaluated once, and in its original order."""
    impure = [index for index, each in enumerate(codes) if not each.is_pure]
    return [index for index in uses if index in impure] == impure


def filled(
    context: Context,
    template: str,
    bindings: Bindings,
    arguments: Sequence[Code] = (),
    named: Mapping[str, Code] | None = None,
) -> Code | None:
    """None if a filter declines, or if the template would repeat, drop or reorder a side effect."""
    named = named or {}
    receiver, value = ([named[name]] if name in named else [] for name in ("this", "value"))
    codes = [*receiver, *arguments, *value]
    uses: list[int] = []
    parts: list[str] = []
    position = 0
    for hole in _HOLE.finditer(template):
        name, filters = hole[1] or hole[2], (hole[3] or "").split(":")[1:]
        if name.startswith("_"):
            found = [Code(context.unused_name(name[1:], " ".join(marks.plain(each.text) for each in codes)))]
        elif f"'{name}" in bindings:
            kind = bindings[f"'{name}"]
            found = [Code("" if filters else context.spelled(kind), kind, is_pure=True, is_type=True)]
        else:
            indices = _indices(name, len(receiver), len(arguments), len(value), template)
            found = [codes[index] for index in indices]
            uses += indices if "type" not in filters[:1] else ()
        if (results := _filtered(context, found, filters)) is None:
            return None
        literal, needed = template[position : hole.start()], _needed(template[: hole.start()], template[hole.end() :])
        parts += [with_references(literal if results else literal.removesuffix(", "))]
        parts += [", ".join(each.within(needed) for each in results)]
        position = hole.end()
        if hole.span() == (0, len(template)) and len(results) == 1:
            return results[0] if _in_turn(uses, codes) else None
    text = "".join(parts) + with_references(template[position:])
    return Code(text, UNKNOWN, _precedence(template)) if _in_turn(uses, codes) else None


def _indices(name: str, receivers: int, arguments: int, values: int, template: str) -> range:
    if name == "this" and receivers:
        return range(1)
    if name == "value" and values:
        return range(receivers + arguments, receivers + arguments + 1)
    if name[0] in "123456789" and (name.endswith("*") or int(name[0]) <= arguments):
        first = receivers + int(name[0]) - 1
        return range(first, receivers + arguments if name.endswith("*") else first + 1)
    raise UnsupportedError(f"the template `{template}` has nothing to put in ${name}")


def _filtered(context: Context, codes: Iterable[Code], filters: Sequence[str]) -> list[Code] | None:
    results = []
    for code in codes:
        for name in filters:
            if name == "type":
                result: Code | None = Code(context.spelled(code.type), code.type, is_pure=True, is_type=True)
            elif name == "pure":
                result = code if code.is_pure else None
            else:
                result = context.filtered(name, code)
            if result is None:
                return None
            code = result
        results.append(code)
    return results


def rendered(context: Context, call: Call, use: str = "value", value: Code | None = None) -> Code:
    """A library's member, by the first template for `use` that applies. A statement may fall back on `value`."""
    forms, member = call.member.forms, call.member
    named = {} if call.receiver is None or call.receiver.is_type else {"this": call.receiver}
    named |= {"value": value} if value else {}
    arguments = [each.code for each in sorted(call.passed, key=lambda each: each.place)]
    loose = forms.get("loose", ()) if call.is_loose else ()
    for template in loose or (*forms.get(use, ()), *(forms.get("value", ()) if use == "statement" else ())):
        if template.startswith("#"):
            code = context.special(template[1:], call)
        else:
            code = filled(context, template, call.bindings, arguments, named)
            is_read = member.parameters is None and use == "value" and all(each.is_pure for each in named.values())
            code = code and code._replace(type=call.type, is_pure=is_read, is_type=False, constant=None)
        if code:
            return code
    raise UnsupportedError(f"`{member.owner.name}.{member.name}` has no translation for this use")


def library_type(context: Context, kind: Type) -> str:
    """The target's name for a library's type."""
    declared = context.project.declared(kind)
    bindings = context.project.bindings(kind)
    for template in declared.becomes if declared else ():
        if code := filled(context, template, bindings):
            return code.text
    raise UnsupportedError(f"the type `{kind}` has no translation")

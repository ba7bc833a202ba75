"""Turning values into text as Java does, whatever the culture."""

from collections.abc import Sequence
from functools import reduce

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError, binary
from sapflow.features.translate.to_csharp.conversions import by_trait, helper_call
from sapflow.features.translate.to_csharp.java_types import CHAR, OBJECT, STRING, present
from sapflow.features.translate.to_csharp.literals import escaped, string
from sapflow.features.translate.to_csharp.state import State

_LONGEST_INTERPOLATION = 110


def _printable_items(state: State, code: Code) -> Code:
    items = state.project.view_as(code.type, "Collection")
    if items is None:
        raise UnsupportedError(f"the text of a `{code.type}` has no translation")
    item = Code(state.unused_name("item", code.text), items.arguments[0], is_pure=True)
    texts = f"{code.operand}.Select({item.text} => {printable(state, item).text}){marks.imported('System.Linq', '')}"
    return helper_call("Show", STRING, Code(texts))


def printable(state: State, code: Code) -> Code:
    """Where the C# value does not tell what it was in Java, as with an Optional, its text stands in for it."""
    kind = present(code.type)
    if any(state.reader.trait(part, "shown") for each in kind.arguments for part in each.parts()):
        return _printable_items(state, code)
    text = by_trait(state, code, kind, "shown")
    return text._replace(type=STRING) if text else code


def _is_text(state: State, code: Code) -> bool:
    return code.type == STRING and (code.constant is not None or code.text in state.never_null)


def _is_character(code: Code) -> bool:
    return code.type.name in (CHAR.name, "Character")


def _known(state: State, code: Code) -> Code:
    state.never_null.add(code.text)
    return code


def shown(state: State, code: Code) -> Code:
    """A string that is not null, or a character."""
    if _is_text(state, code) or _is_character(code):
        return code
    if (text := printable(state, code)) is not code:
        return _known(state, text)
    return _known(state, helper_call("Show", STRING, code))


def _hole(code: Code) -> str:
    if code.type == STRING and isinstance(code.constant, str) and code.text.startswith('"'):
        return escaped(code.constant).replace("{", "{{").replace("}", "}}")
    return (
        f"{{({code.text})}}" if code.precedence <= Precedence.CONDITIONAL or "::" in code.text else f"{{{code.text}}}"
    )


def _can_change(state: State, code: Code) -> bool:
    kind = present(code.type)
    return kind != STRING and not state.reader.is_value(kind) and not state.hierarchy.extends(kind, "Number")


def concatenation(state: State, parts: Sequence[Code]) -> Code:
    if all(_is_text(state, each) or _is_character(each) for each in parts):
        joined = reduce(lambda left, right: binary(left, "+", right, STRING), parts)
        texts = [each.constant for each in parts if isinstance(each.constant, str)]
        return _known(state, joined._replace(constant="".join(texts) if len(texts) == len(parts) else None))
    parts = [printable(state, each) for each in parts if each.text != string("").text]
    # An object must be shown before a later part can change it.
    last_effect = max((index for index, each in enumerate(parts) if not each.is_pure), default=0)
    parts[:last_effect] = (shown(state, each) if _can_change(state, each) else each for each in parts[:last_effect])
    if len(parts) == 1:
        return _known(state, helper_call("Show", STRING, *parts))
    text = "".join(map(_hole, parts))
    # Unlike an interpolated string, a list of arguments can be broken into lines.
    if "\n" in text or len(marks.plain(text)) > _LONGEST_INTERPOLATION:
        return _known(state, helper_call("Concat", STRING, *parts))
    return _known(state, helper_call("Text", STRING, Code(f'$"{text}"', OBJECT)))

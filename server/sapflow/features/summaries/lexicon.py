"""The English that the checks on a sentence rest on. Sets hold stems."""

import re

from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words


def stems_of(text: str) -> list[str]:
    return [stem(word) for word in split_words(text)]


def _set(words: str) -> frozenset[str]:
    return frozenset(stems_of(words))


GIVEN = _set("given specified provided supplied passed")
DETERMINERS = GIVEN | _set("a all an new the this current")
JOINING = _set("a an and as at by for from if in into is of on or s that the this to whether which with")
MAY_REPEAT = JOINING | GIVEN
# Verbs that a sentence may open with although the name lacks them.
RETURNS, CREATES, SETS = _set("return get retrieve"), _set("create construct initialize"), _set("set")
CHECKS = _set("test check verify ensure determine indicate")
ANSWERS = _set("true whether if check")
# They fit any function, so they need no support from its signature.
VAGUE = _set("true false value object instance indicating has have be been can not its representation")
# A sentence need not repeat these words of a name.
EMPTY_IN_A_NAME = JOINING | _set(
    "async construct constructor core create do get has helper impl init initialize internal make new set try"
)
# The model says these of any code, and is often wrong unless the name has one of the words beside them.
HINTS_IN_THE_NAME = {"into": _set("into to insert merge split put"), stem("convert"): _set("convert into to from as")}
# Docs use these everywhere, yet each makes a claim. Beside it stands what else in the code bears it out.
EVIDENCE = {
    stem(word): re.compile(pattern or "(?!)", re.IGNORECASE)
    for words, pattern in {
        "array": r"\[|slice|vec",
        "list": r"\[|array|slice|vec|\.map\b",
        "map mapping": r"dict|hash|\{\}",
        "string": r"""["']|str|text|char""",
        "character": r"char|rune|'.'",
        "number": r"int|num|count|size|len|long|float|double",
        "configuration configure": r"conf|cfg|setting|option|init|setup",
        "option": r"opt|kwargs",
        "file": r"path|\bfd\b|\bfs\b",
        "reference": r"-> (?:Option<)?&|ref",
        "request": r"\breq\b",
        "position": r"pos\b|index|offset",
        "first": r"\b0\b|head|front|find|peek",
        "default": r"\|\||\?\?|\bor\b",
        "not no without": r"!|null|nil|none|empty|false|unless",
        "true": r"bool|\b(?:is|has|can|not)|[=!<>]=|\?|instance",
        "user code test class base under same single two order only already before over out up": "",
    }.items()
    for word in words.split()
}

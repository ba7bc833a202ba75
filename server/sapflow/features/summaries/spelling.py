"""The model writes lower-case words, so identifiers must get their spelling back."""

import re
from collections.abc import Collection, Sequence

from sapflow.syntax.outline import Function
from sapflow.syntax.words import split_words

_SPACE_TO_DROP = re.compile(r" (?=[.,;:!?)\]])|(?<=[(\[]) | (?=['/-] )|(?<=['/-]) ")
_NUMBERED = re.compile(r"[A-Z]*[a-z]*[A-Za-z]\d+(?:[A-Za-z](?![a-z]))?")


def acronyms(code: str) -> dict[str, str]:
    """Capitals inside a mixed-case name, unlike the words of a CONSTANT_NAME, by their lower-case form."""
    words = {word for name in re.findall(r"\w*[a-z]\w*", code) for word in split_words(name)}
    return {word.lower(): word for word in words if len(word) > 1 and word.isupper()}


def _bare(name: str) -> str:
    return name.replace("_", "").lower()


def _identifiers(function: Function, parameters: Collection[str]) -> dict[tuple[str, ...], str]:
    """Types, constants and parameters. The words of other names read better as prose."""
    code = " ".join((function.code.decode(), *function.owners))
    # A name that is called is a method, unless it is constructed.
    names = re.findall(r"(?<![.\w])[A-Z]\w+\b(?!\()|(?<=new )[A-Z]\w+", code)
    spellings: dict[tuple[str, ...], str] = {
        (word,): acronym for word, acronym in acronyms(code).items() if not re.search(rf"\b{word}\b", code)
    }
    own = _bare(function.name)
    for name in (*_NUMBERED.findall(code), *parameters, *names, *function.owners[-1:]):
        # Words of the function's own name mean that, and not a constant that has them too.
        is_own = name not in function.owners and (name == function.name or (name.isupper() and _bare(name) in own))
        if len(words := split_words(name)) > 1 and name.isidentifier() and not is_own:
            spellings[tuple(map(str.lower, words))] = name
    return spellings


def spelled(words: Sequence[str], function: Function, parameters: Collection[str]) -> str:
    spellings, parts, index = _identifiers(function, parameters), [], 0
    while index < len(words):
        # A sentence opens with a verb, even one that begins some name.
        ends = range(len(words) if index else 1, index, -1)
        end = next((end for end in ends if tuple(words[index:end]) in spellings), index + 1)
        parts.append(spellings.get(tuple(words[index:end]), words[index]))
        index = end
    sentence = _SPACE_TO_DROP.sub("", " ".join(parts)).rstrip(".,;: ")
    if function.language.doc_style.opens_with_name and re.match(r"\w+[^su]s\b|is\b|has\b", sentence):
        return f"{function.name} {sentence}."
    return f"{sentence[:1].upper()}{sentence[1:]}."

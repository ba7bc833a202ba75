"""One sentence about a function: its author's if there is one, else the model's if that passes a check."""

import re
from typing import TYPE_CHECKING, Literal, NamedTuple

from sapflow.inference.models import Models
from sapflow.syntax.docs import first_sentence
from sapflow.syntax.outline import Function
from sapflow.syntax.terms import stem
from sapflow.syntax.words import split_words

if TYPE_CHECKING:
    from sapflow.inference.summariser import Summariser

MIN_CONFIDENCE = 0.35
_MAY_REPEAT = frozenset(map(stem, split_words("a an and for from given in is of or specified that the this to with")))
_MAX_DOC_CHARACTERS = 300
_SPACE_TO_DROP = re.compile(r" (?=[.,;:!?)\]])|(?<=[(\[]) | (?=['/-] )|(?<=['/-]) ")


class Summary(NamedTuple):
    text: str
    source: Literal["doc", "model"]


def summarise(function: Function, models: Models) -> Summary | None:
    if doc := first_sentence(function.doc):
        return Summary(doc if len(doc) <= _MAX_DOC_CHARACTERS else f"{doc[:_MAX_DOC_CHARACTERS]}…", "doc")
    sentence = function.has_body and (summariser := models.summariser()) and generate(function, summariser)
    return Summary(sentence, "model") if sentence else None


def generate(function: Function, summariser: "Summariser") -> str | None:
    """The likeliest sentence that names nothing absent from the code and does not repeat itself."""
    words = split_words(" ".join((*function.owners, function.code.decode())))
    grounded = summariser.general_words | set(map(stem, words))
    for sentence in summariser.sentences(function):
        if sentence.confidence < MIN_CONFIDENCE:
            break
        stems = [stem(word) for word in sentence.words if word.isalnum()]
        subjects = [each for each in stems if each not in _MAY_REPEAT]
        if grounded.issuperset(stems) and len(set(subjects)) == len(subjects) and "." not in sentence.words:
            return _spelled(sentence.words, function, words)
    return None


def _spelled(words: list[str], function: Function, code_words: list[str]) -> str:
    """The model writes lower-case words, so acronyms and the names of classes get their spelling back."""
    lower_case = {word for word in code_words if word.islower()}
    names = re.findall(r"\w*[a-z]\w*", function.code.decode())
    spellings = {
        word.lower(): word for word in code_words if word.lower() not in lower_case and _is_acronym(word, names)
    }
    sentence = " ".join(spellings.get(word, word) for word in words)
    owner = "".join(function.owners[-1:])
    if owner.isidentifier() and len(parts := split_words(owner)) > 1:
        sentence = re.sub(rf"\b{' '.join(parts)}\b", owner, sentence, flags=re.IGNORECASE)
    sentence = _SPACE_TO_DROP.sub("", sentence).rstrip(".,;: ")
    return f"{sentence[:1].upper()}{sentence[1:]}."


def _is_acronym(word: str, mixed_case_names: list[str]) -> bool:
    """Capitals inside a mixed-case name, unlike the words of a CONSTANT_NAME."""
    return len(word) > 1 and word.isupper() and any(word in name for name in mixed_case_names)

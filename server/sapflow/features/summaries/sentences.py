"""One sentence about a function: its author's if there is one, else the model's if that passes a check."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from sapflow.errors import TooComplexError
from sapflow.features.facts import MAX_FUNCTION_BYTES
from sapflow.features.summaries.grounding import Grounding, Reach
from sapflow.features.summaries.spelling import spelled
from sapflow.inference.models import Models
from sapflow.syntax.docs import first_sentence
from sapflow.syntax.outline import Function

if TYPE_CHECKING:
    from sapflow.inference.summariser import Summariser

# The further a sentence reaches beyond the name, the more ways it has to be wrong.
_MIN_CONFIDENCE_BY_REACH = {Reach.NAME: 0.2, Reach.OWNER: 0.34, Reach.SIGNATURE: 0.44, Reach.BODY: 0.52}
_MAX_DOC_CHARACTERS = 300


class Summary(NamedTuple):
    text: str
    source: Literal["doc", "model"]


def from_doc(doc: str) -> Summary | None:
    sentence = first_sentence(doc)
    cut = sentence if len(sentence) <= _MAX_DOC_CHARACTERS else f"{sentence[:_MAX_DOC_CHARACTERS]}…"
    return Summary(cut, "doc") if sentence else None


def summarise(function: Function, models: Models) -> Summary | None:
    if authors := from_doc(function.doc):
        return authors
    sentence = function.has_body and (summariser := models.summariser()) and generate(function, summariser)
    return Summary(sentence, "model") if sentence else None


def generate(function: Function, summariser: "Summariser") -> str | None:
    """The best sentence that the model is sure of and the code bears out."""
    if len(function.source) > MAX_FUNCTION_BYTES:
        return None
    try:
        return _first_borne_out(function, summariser, Grounding(function, summariser.general_words))
    except TooComplexError:
        return None


def _first_borne_out(function: Function, summariser: "Summariser", grounding: Grounding) -> str | None:
    for sentence in summariser.sentences(function, grounding.vocabularies, grounding.subjects):
        needed = _MIN_CONFIDENCE_BY_REACH[grounding.reach(sentence.words)]
        if sentence.confidence >= needed and grounding.bears_out(sentence.words):
            return spelled(sentence.words, function, [each.name for each in grounding.analysis.parameters])
    return None

"""TreeBERT's tasks: a sentence about a function, and its name."""

from pathlib import Path
from statistics import fmean

from msgspec import Struct

from sapflow.errors import ModelError, SapflowError
from sapflow.features.kinds import is_test
from sapflow.features.summaries.grounding import Grounding
from sapflow.features.summaries.names import can_be_renamed, suggest_names
from sapflow.features.summaries.spelling import spelled
from sapflow.inference.summariser import Summariser
from sapflow.languages import Language, language_of, languages
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_loosely
from sapflow.syntax.source import Source
from sapflow_training.evaluation.data import Figures, drawn, rows_of, sources, with_outputs, with_progress
from sapflow_training.evaluation.scored import Scored
from sapflow_training.metrics import name_scores, summary_bleu


class _Row(Struct):
    """Of CodeSearchNet, CODE-NN, TL-CodeSum or DeepCom, in the order of the fields that hold their sentences."""

    code: str
    path: str = ""
    docstring_tokens: list[str] = []
    references: list[str] = []
    title: str = ""
    summary: str = ""
    nl: str = ""

    @property
    def sentences(self) -> list[str]:
        return self.references or [" ".join(self.docstring_tokens) or self.title or self.summary or self.nl]

    def language(self, given: str | None) -> Language:
        if given:
            return languages()[given]
        return language_of(self.path) or languages()["csharp" if self.title or self.references else "java"]


def _first_sentence(summariser: Summariser, function: Function) -> str:
    """Among the words that the server allows, but with nothing withheld."""
    grounding = Grounding(function, summariser.general_words)
    best = next(summariser.sentences(function, [grounding.stems], grounding.subjects), None)
    return spelled(best.words, function, ()) if best else ""


def score_summaries(answerer: Scored | Path, data: Path, language: str | None, sample: int | None) -> Figures:
    rows = rows_of(data, _Row)
    if not all(any(row.sentences) for row in rows):
        raise SapflowError(f"{data}: a row needs `docstring_tokens`, `references`, `title`, `summary` or `nl`")
    if isinstance(answerer, Path):
        answered = with_outputs(rows, answerer, sample)
    else:
        summariser = answerer.served(Summariser)
        if not summariser.writes_sentences:
            raise ModelError("this summariser was not trained to write sentences")
        answered = [
            (_first_sentence(summariser, parse_loosely(row.language(language), row.code)), row)
            for row in with_progress(drawn(rows, sample), "Summarising")
        ]
    return {"bleu": fmean(summary_bleu(text, row.sentences) for text, row in answered), "rows": len(answered)}


def functions_of(folder: Path, *, in_tests: bool = False) -> list[tuple[Source, Function]]:
    kept = (source for path, source in sources(folder) if is_test(path, [folder]) == in_tests)
    return [(source, each) for source in kept for each in source.functions if each.has_body]


def score_names(model: Scored, folder: Path, sample: int | None, *, in_tests: bool) -> Figures:
    """The name is hidden in the definition and in recursive calls."""
    functions = [each for each in functions_of(folder.resolve(), in_tests=in_tests) if can_be_renamed(each[1])]
    if not functions:
        raise SapflowError(f"{folder} has no named function {'in' if in_tests else 'outside'} its tests")
    summariser, functions = model.served(Summariser), drawn(functions, sample)
    pairs = (
        ("".join(suggest_names(*each, summariser)[:1]), each[1].name) for each in with_progress(functions, "Naming")
    )
    return name_scores(pairs) | {"functions": len(functions)}

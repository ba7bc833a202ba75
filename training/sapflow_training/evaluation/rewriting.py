"""Translation and refinement: BLEU and exact match of a model's first answer, as CodeXGLUE counts them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from sapflow.features.translate.model.bare import bare_method
from sapflow.features.translate.model.methods import UntranslatedError, translate_method
from sapflow.inference.repairer import Repairer
from sapflow.inference.translator import Translator
from sapflow.languages import languages
from sapflow.syntax.fingerprints import split_tokens
from sapflow.syntax.flow import data_flow
from sapflow.syntax.snippets import parse_function, parse_loosely
from sapflow_training.evaluation.data import Figures, drawn, rows_of, with_outputs, with_progress
from sapflow_training.evaluation.scored import Scored
from sapflow_training.graphcodebert.method_pairs import Row
from sapflow_training.metrics import code_bleu, exact_match
from sapflow_training.repair.bugs2fix import Commit, predicted_fixes

# A model, a file of outputs, or the input itself.
Answerer = Scored | Path | Literal["copy"]

# Three in ten of CodeXGLUE's pairs are generated calls of cloud SDKs, which any model soon has by heart.
_BOILERPLATE = re.compile(r"beforeClientExecution|InvokeOptions|\bsuper\(\"[\w-]+\", \"\d{4}-")


def _figures(pairs: Sequence[tuple[str, str]]) -> Figures:
    return {"bleu": code_bleu(pairs), "exact_match": exact_match(pairs), "rows": len(pairs)}


def score_refinement(answerer: Answerer, data: Path, sample: int | None) -> Figures:
    rows = rows_of(data, Commit)
    if isinstance(answerer, Path):
        return _figures([(text, row.fixed) for text, row in with_outputs(rows, answerer, sample)])
    rows = drawn(rows, sample)
    buggy = [row.buggy for row in rows]
    texts = buggy if answerer == "copy" else predicted_fixes(answerer.served(Repairer), with_progress(buggy, "Fixing"))
    return _figures([(text, row.fixed) for text, row in zip(texts, rows, strict=True)])


def score_translation(answerer: Answerer, data: Path, target: str, beams: int, sample: int | None) -> Figures:
    every, source = rows_of(data, Row), "csharp" if target == "java" else "java"
    rows = drawn(every, sample)
    references = [getattr(row, target) for row in rows]
    if isinstance(answerer, Path):
        texts = [text for text, _ in with_outputs(every, answerer, sample)]
    elif answerer == "copy":
        texts = [getattr(row, source) for row in rows]
    else:
        translator = answerer.served(Translator)
        codes = with_progress([getattr(row, source) for row in rows], "Translating")
        if translator.spec.placeholders:
            texts = [_spaced(_checked_translation(translator, code, source, target)) for code in codes]
            references = [_spaced(_without_modifiers(each, target)) for each in references]
        else:
            texts = [_first_text(translator, code, source, target, beams) for code in codes]
    pairs = list(zip(texts, references, strict=True))
    figures, is_boilerplate = _figures(pairs), [bool(_BOILERPLATE.search(row.java)) for row in rows]
    if any(is_boilerplate) and not all(is_boilerplate):
        for name, wanted in (("boilerplate", True), ("other", False)):
            part = [pair for pair, each in zip(pairs, is_boilerplate, strict=True) if each == wanted]
            figures |= {f"{name}_exact_match": exact_match(part), f"{name}_rows": len(part)}
    return figures


def _first_text(translator: Translator, code: str, source: str, target: str, beams: int) -> str:
    """A method that is too long for the model gets an empty answer."""
    function = parse_loosely(languages()[source], code)
    texts = translator.texts(function, data_flow(function), target, beams)
    return texts[0][0] if texts else ""


def _checked_translation(translator: Translator, code: str, source: str, target: str) -> str:
    """A model of placeholders writes neither modifiers nor spaces, and the server's check is part of it."""
    function = parse_function(languages()[source], code)
    try:
        return (
            translate_method(method, languages()[target], translator)
            if (method := function and bare_method(function))
            else ""
        )
    except UntranslatedError:
        return ""


def _without_modifiers(code: str, language: str) -> str:
    function = parse_function(languages()[language], code)
    return method.code.decode() if (method := function and bare_method(function)) else code


def _spaced(code: str) -> str:
    return " ".join(token for token in split_tokens(code) if token != "\n")

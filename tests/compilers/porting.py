"""Translates programs with the rules, and judges the results by compiling and running them."""

from sapflow.features.translate.engine import TARGET_OF, Engine
from sapflow.features.translate.rules.context import File
from sapflow.languages import languages
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text

STEM = "Main"


def translated(language, code):
    file = File(STEM, Source(languages()[language], Text.of(code)))
    return Engine(languages()[TARGET_OF[language]], [file]).alone(file)


def as_program(language, text):
    return {STEM + languages()[language].extensions[0]: text}


def verdict(outcome, stdout, has_gaps):
    """A program that compiles and then prints something else, or throws, is "wrong"."""
    if outcome.status == "no build":
        return "gap" if has_gaps else "no build"
    return "passes" if (outcome.status, outcome.stdout) == ("ran", stdout) else "wrong"

"""Translates programs and judges the results by compiling and running them."""

from sapflow.features.translate.engine import TARGET_OF, Engine
from sapflow.features.translate.rules.context import File
from sapflow.languages import languages
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text

STEM = "Main"


def translated(language, code, model=None):
    file = File(STEM, Source(languages()[language], Text.of(code)))
    return Engine(languages()[TARGET_OF[language]], [file], model=model).alone(file)


def as_program(language, text):
    return {STEM + languages()[language].extensions[0]: text}


def verdict(outcome, stdout):
    """A program that compiles and then prints something else, or throws, is "wrong"."""
    if outcome.status == "no build":
        return "no build"
    return "passes" if (outcome.status, outcome.stdout) == ("ran", stdout) else "wrong"

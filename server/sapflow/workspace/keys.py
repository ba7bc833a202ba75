"""Cache keys, which change with everything that shapes what they stand for."""

import hashlib
from functools import cache
from pathlib import Path

import sapflow
from sapflow.languages import Language
from sapflow.syntax.units import Unit

_PACKAGE = Path(sapflow.__file__).parent


def digest(*parts: bytes) -> bytes:
    return hashlib.sha256(b"\0".join(parts)).digest()[:16]


@cache
def code_version(*patterns: str) -> bytes:
    """Changes with any of those files of the package."""
    files = (path for pattern in patterns for path in sorted(_PACKAGE.glob(pattern)))
    return digest(*(path.read_bytes() for path in files))


@cache
def analysis_version(language: Language) -> bytes:
    """Changes with the grammar and with whatever else shapes a record or a model's input."""
    import importlib.metadata

    grammar = importlib.metadata.version(language.grammar_module)
    queries = code_version(*(f"languages/{folder}/*.*" for folder in language.folders))
    code = code_version("syntax/**/*.py", "encoding/*.py", "workspace/*.py")
    return digest(f"{language.name} {grammar}".encode(), queries, code)


def unit_key(language: Language, unit: Unit) -> bytes:
    about = unit.function.raw_doc if unit.function else f"{unit.name} {unit.doc}\0{unit.remarks}"
    return digest(f"{language.name} {unit.kind} {unit.owners[-1:]} {about}\0{unit.code}".replace("\r", "").encode())

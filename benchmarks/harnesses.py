"""Puts a row of G-TransEval or PolyHumanEval into a file to translate, and the translation into the row's harness."""

import re

_IMPORT = re.compile(r"^(?:import|using) [\w.* ]+;\n", re.MULTILINE)
_HOLDER = re.compile(r"\bclass Holder\s*\{\n(.*?)^\}", re.DOTALL | re.MULTILINE)


def as_file(row: dict[str, str], language: str) -> str:
    code, imports = row[language], "".join(_IMPORT.findall(row[f"{language}_harness"]))
    return imports + (code if "class Global" in code else f"class Holder {{\n{code}\n}}\n")


def in_harness(row: dict[str, str], language: str, translation: str) -> str:
    """A few rows name their function differently in the two languages, so the harness calls the translated name."""
    own = row["csharp_entry" if language == "java" else "java_entry"]
    name = (own[0].lower() if language == "java" else own[0].upper()) + own[1:]
    harness = re.sub(rf"\b{row[f'{language}_entry']}(?=\s*\()", name, row[f"{language}_harness"])
    rest = _IMPORT.sub("", translation)
    code, helpers = (holder[1], rest[holder.end() :]) if (holder := _HOLDER.search(rest)) else (rest, "")
    first_import = next(_IMPORT.finditer(harness)).start()
    harness = harness[:first_import] + "".join(_IMPORT.findall(translation)) + harness[first_import:]
    return harness.replace("/*CODE*/", code) + helpers

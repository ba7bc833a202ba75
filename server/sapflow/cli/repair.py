import re
from codecs import BOM_UTF8
from pathlib import Path

import click

from sapflow.cli.common import json_option, print_json, say, settings_for, warn
from sapflow.errors import ModelError, SapflowError
from sapflow.features.repair.suggestions import method_of, nothing_found, suggest_fixes, unified_diff
from sapflow.inference.models import Models
from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.syntax.text import Position
from sapflow.trials import try_parses_first
from sapflow.workspace.files import read_bytes, read_source


@click.command()
@click.argument("place", metavar="FILE:LINE")
@json_option
def repair(place: str, as_json: bool) -> None:
    """Suggest a fix for the Java method at a line. The file is not changed."""
    if not (match := re.fullmatch(r"(.+?):([1-9]\d{0,8})(?::(\d{1,9}))?", place)):
        raise click.BadParameter("write it as FILE:LINE", param_hint="FILE:LINE")
    try_parses_first()
    path, source = Path(match[1]), read_source(match[1])
    if source.language.name != "java":
        raise SapflowError(f"{path}: fixes are suggested only for Java")
    if not (function := _function_on(source, int(match[2]) - 1, int(match[3] or 0) - 1)):
        raise SapflowError(f"{path} has no method at line {match[2]}")
    # A model that cannot be used is an error here, and needs no warning as well.
    models: Models = Models(settings_for(path), lambda message: None if models.problems else warn(message))
    if not (repairer := models.repair()):
        raise ModelError(models.problems["repair"])
    name, mark = path.as_posix(), BOM_UTF8 * read_bytes(path).startswith(BOM_UTF8)
    rows = [
        {"diff": unified_diff(name, source.text, edit, mark), "text": text, "confidence": round(confidence, 3)}
        for edit, text, confidence in suggest_fixes(source, function, repairer)
    ]
    if not rows:
        click.echo(nothing_found(function), err=as_json)
    if as_json:
        print_json(rows)
        return
    for number, row in enumerate(rows, 1):
        say(f"Generated fix {number} of {len(rows)} for {function.name}. Check it before you use it.")
        for line in re.split(r"\r\n?|\n", str(row["diff"])):
            say(line)


def _function_on(source: Source, line: int, column: int) -> Function | None:
    """The one at the column, or else the one that is named on the line, or else the innermost that reaches into it."""
    line_of = source.text.line_of
    touching = [each for each in source.functions if line_of(each.span.start) <= line <= line_of(each.span.end)]
    if not touching:
        return None
    at_column = source.function_at(source.text.offset(Position(line, column), "utf-32")) if column > 0 else None
    named = (each for each in touching if each.has_body and line_of(each.name_span.start) == line)
    return method_of(source, at_column or next(named, touching[-1]))

import sys
from pathlib import Path
from typing import Any

import click

from sapflow.cli.common import (
    folder_of,
    json_option,
    print_json,
    progress_bar,
    relative,
    say,
    settings_for,
    warn,
)
from sapflow.cli.running import FILE_OR_FOLDER, NEW_FOLDER
from sapflow.errors import ModelError, SapflowError, SourceError
from sapflow.features.translate.declarations import TARGET_OF
from sapflow.features.translate.declarations import translate as translate_source
from sapflow.inference.models import Models
from sapflow.languages import language_of, languages
from sapflow.workspace.files import list_sources, parse_bytes, read_bytes


@click.command()
@click.argument("path", type=FILE_OR_FOLDER)
@click.option("--to", "target", type=click.Choice(sorted(TARGET_OF)), required=True)
@click.option("--out", type=NEW_FOLDER, help="Where to write.  [default: beside each source file]")
@click.option("--force", is_flag=True, help="Overwrite files that exist.")
@json_option
def translate(path: Path, target: str, out: Path | None, force: bool, as_json: bool) -> None:
    """Translate the Java or C# file or folder PATH. Exits 1 if the result has marked gaps."""
    settings, source_language = settings_for(path), languages()[TARGET_OF[target]]
    listed = list_sources([path.resolve()], settings.exclude)
    names = sorted(relative(file, path) for file in listed.files if language_of(file) is source_language)
    if not names:
        raise SapflowError(f"{path} holds no {source_language.title} file")
    folder = out or (path if path.is_dir() else path.parent)
    outputs = {name: (folder / name).with_suffix(languages()[target].extensions[0]) for name in names}
    if not force and (taken := next((each for each in outputs.values() if each.exists() or each.is_symlink()), None)):
        raise SapflowError(f"{taken} exists; pass --force to overwrite it, or choose another --out")
    models = Models(settings, lambda _: None)
    if not (translator := models.translator()):
        raise ModelError(models.problems["translator"])

    written: list[str] = []
    gaps: list[dict[str, Any]] = []
    skipped = [
        {"path": relative(file, path), "reason": reason}
        for file, reason in listed.skipped.items()
        if language_of(file) is source_language
    ]
    with progress_bar("Translating", len(names)) as advance:
        for name, output in outputs.items():
            advance(1)
            try:
                source = parse_bytes(name, read_bytes(folder_of(path) / name))
                translation = translate_source(source, translator)
            except SourceError as error:
                skipped.append({"path": name, "reason": str(error)})
                continue
            output.parent.mkdir(parents=True, exist_ok=True)
            # With --force, a symbolic link is replaced and not written through.
            output.unlink(missing_ok=True)
            output.write_bytes(translation.text.encode())
            written.append(output.as_posix())
            for (start, end), reason in translation.gaps:
                first, last = (source.text.line_of(offset) + 1 for offset in (start, end))
                gaps.append({"path": name, "start_line": first, "end_line": last, "reason": reason})

    for each in skipped:
        warn(f"skipped {each['path']}: {each['reason']}")
    if as_json:
        print_json({"files": written, "gaps": gaps, "skipped": skipped})
    else:
        for file in written:
            say(f"Wrote {file}")
        for gap in gaps:
            say(f"Gap at {gap['path']}:{gap['start_line']}: {gap['reason']}")
    sys.exit(2 if skipped else 1 if gaps else 0)

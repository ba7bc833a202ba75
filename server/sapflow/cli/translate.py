import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

import click

from sapflow.cli.common import folder_of, json_option, print_json, progress_bar, relative, say, settings_for, warn
from sapflow.cli.running import FILE_OR_FOLDER, NEW_FOLDER
from sapflow.errors import SapflowError, SourceError
from sapflow.features.translate.engine import SHARED_HELPERS, TARGET_OF, Engine, Translation, model_use, readable
from sapflow.features.translate.neighbours import neighbours
from sapflow.features.translate.rules.context import File
from sapflow.inference.models import Models
from sapflow.languages import Language, language_of, languages
from sapflow.settings import EngineName, Settings
from sapflow.trials import try_parses_first
from sapflow.workspace.files import list_sources, parse_bytes, read_bytes, read_source


@click.command()
@click.argument("path", type=FILE_OR_FOLDER)
@click.option("--to", "target_name", type=click.Choice(sorted(TARGET_OF)), required=True)
@click.option("--out", type=NEW_FOLDER, help="Where to write.  [default: beside each source file]")
@click.option(
    "--engine",
    type=click.Choice(get_args(EngineName)),
    help="auto is the rules, with the model's proposals for their gaps.  [default: auto]",
)
@click.option("--accept-proposals", is_flag=True, help="Put the model's proposals in place of the gaps.")
@click.option("--force", is_flag=True, help="Overwrite files that exist.")
@json_option
def translate(
    path: Path,
    target_name: str,
    out: Path | None,
    engine: EngineName | None,
    accept_proposals: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Translate the Java or C# file or folder PATH. Exits 1 if the result has marked gaps."""
    settings, target = settings_for(path), languages()[target_name]
    try_parses_first()
    files, skipped = _read(path, languages()[TARGET_OF[target_name]], settings)
    folder, suffix = out or (path if path.is_dir() else path.parent), target.extensions[0]
    outputs = {name: (folder / name).with_suffix(suffix) for name in files}
    _check_free(outputs.values(), force)

    model = model_use(engine or settings.translate.engine, Models(settings, warn), accept_proposals)
    known = [*files.values(), *(_beside(path, *files.values()) if files and path.is_file() else ())]
    translator = Engine(target, known, settings.translate.extensions(target_name), model)
    if len(files) == 1:
        translations, helpers = [translator.alone(known[0])], None
    else:
        translations, helpers = translator.together(_with_progress(files))
    texts = {output: each.text for output, each in zip(outputs.values(), translations, strict=True)}
    if helpers:
        if (helpers_file := folder / f"{SHARED_HELPERS}{suffix}") in texts:
            raise SapflowError(f"{helpers_file} is needed for the helpers; rename the source file of that name")
        _check_free([helpers_file], force)
        texts[helpers_file] = helpers
    for output, text in texts.items():
        output.parent.mkdir(parents=True, exist_ok=True)
        # With --force, a symbolic link is replaced and not written through.
        output.unlink(missing_ok=True)
        output.write_bytes(text.encode())

    gaps = [
        gap for (name, file), each in zip(files.items(), translations, strict=True) for gap in _gaps(name, file, each)
    ]
    _report([each.as_posix() for each in texts], gaps, skipped, as_json)
    sys.exit(2 if skipped else 1 if gaps else 0)


def _read(path: Path, language: Language, settings: Settings) -> tuple[dict[str, File], dict[str, str]]:
    """The files by their relative paths, and why each of the others is skipped."""
    listed, files = list_sources([path.resolve()], settings.exclude), {}
    skipped = {relative(file, path): why for file, why in listed.skipped.items() if language_of(file) is language}
    for name in sorted(relative(file, path) for file in listed.files if language_of(file) is language):
        try:
            source = parse_bytes(name, read_bytes(folder_of(path) / name))
            files[name] = File(Path(name).stem, readable(source))
        except SourceError as error:
            skipped[name] = str(error)
    if not (files or skipped):
        raise SapflowError(f"{path} holds no {language.title} file")
    return files, skipped


def _beside(path: Path, file: File) -> list[File]:
    return neighbours(str(path.resolve()), file.source, map(str, folder_of(path).iterdir()), read_source)


def _check_free(outputs: Iterable[Path], force: bool) -> None:
    if not force and (taken := next((each for each in outputs if each.exists() or each.is_symlink()), None)):
        raise SapflowError(f"{taken} exists; pass --force to overwrite it, or choose another --out")


def _with_progress(files: Mapping[str, File]) -> Iterator[File]:
    with progress_bar("Translating", len(files)) as advance:
        for file in files.values():
            yield file
            advance(1)


def _gaps(name: str, file: File, translation: Translation) -> Iterator[dict[str, Any]]:
    for span, reason, proposal in translation.gaps:
        first, last = (file.source.text.line_of(offset) + 1 for offset in span)
        yield {"path": name, "start_line": first, "end_line": last, "reason": reason, "proposal": proposal}


def _report(written: list[str], gaps: list[dict[str, Any]], skipped: Mapping[str, str], as_json: bool) -> None:
    for name, reason in skipped.items():
        warn(f"skipped {name}: {reason}")
    if as_json:
        print_json({"files": written, "gaps": gaps, "skipped": [{"path": k, "reason": v} for k, v in skipped.items()]})
        return
    for file in written:
        say(f"Wrote {file}")
    for gap in gaps:
        say(f"Gap at {gap['path']}:{gap['start_line']}: {gap['reason']}{' (has a proposal)' * bool(gap['proposal'])}")

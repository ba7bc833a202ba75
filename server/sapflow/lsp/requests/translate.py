from pathlib import PurePath
from typing import Any

from sapflow.errors import SapflowError
from sapflow.features.translate.engine import TARGET_OF, Engine, Translation, model_use, readable
from sapflow.features.translate.neighbours import neighbours
from sapflow.features.translate.rules.context import File
from sapflow.languages import languages
from sapflow.lsp.requests.arguments import PlaceArguments, Range
from sapflow.lsp.session import Session
from sapflow.lsp.showing import show_text
from sapflow.settings import EngineName


class TranslateArguments(PlaceArguments):
    range: Range | None = None
    engine: EngineName | None = None


async def translate(session: Session, arguments: TranslateArguments) -> dict[str, Any]:
    """The range, else the method at the position, else the whole file."""
    (document, offset), workspace = arguments.locate(session), session.workspace
    if document.buffer.language.name not in TARGET_OF:
        raise SapflowError("only Java and C# can be translated")
    target, settings = languages()[TARGET_OF[document.buffer.language.name]], workspace.settings.translate
    selection = arguments.range and session.documents.span(document.buffer.text, arguments.range.to_protocol())
    stem = PurePath(document.path).stem
    stem = stem if stem.isidentifier() else "Translated"

    def run() -> tuple[str, Translation]:
        source = document.buffer.source()
        method = None if offset is None else next(iter(source.functions_around(offset)), None)
        only = selection or (method.span if method else None)
        file = File(stem, readable(source, only))
        others = neighbours(
            document.path, source, {*workspace.listing.files, *workspace.buffers}, workspace.source, only
        )
        model = model_use(arguments.engine or settings.engine, workspace.models)
        translation = Engine(target, [file, *others], settings.extensions(target.name), model).alone(file, only)
        if not translation.text.strip():
            raise SapflowError("there is no statement or declaration to translate there")
        return method.name if method and method.name.isidentifier() else stem, translation

    name, (text, gaps) = await session.requests.run(run)
    result: dict[str, Any] = {
        "language": target.name,
        "name": f"{name}{target.extensions[0]}",
        "text": text,
        "gaps": [
            {"range": session.documents.range(document.buffer.text, span), "reason": reason, "proposal": proposal}
            for span, reason, proposal in gaps
        ],
    }
    if arguments.show:
        result["uri"] = show_text(session, result["name"], text, "the translation")
    return result

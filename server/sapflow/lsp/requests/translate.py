from pathlib import PurePath
from typing import Any

from sapflow.errors import ModelError, SapflowError
from sapflow.features.translate import declarations
from sapflow.lsp.requests.arguments import PlaceArguments
from sapflow.lsp.session import Session
from sapflow.lsp.showing import show_text


async def translate(session: Session, arguments: PlaceArguments) -> dict[str, Any]:
    """The method at the position, or the whole file if there is none."""
    (document, offset), models = arguments.locate(session), session.workspace.models
    if document.buffer.language.name not in declarations.TARGET_OF:
        raise SapflowError("only Java and C# can be translated")

    def run() -> tuple[str, declarations.Translation]:
        if not (translator := models.translator()):
            raise ModelError(models.problems["translator"])
        source = document.buffer.source()
        method = None if offset is None else declarations.translatable_method(source, offset)
        return method.name if method else PurePath(document.path).stem, declarations.translate(
            source, translator, method
        )

    name, (language, text, gaps) = await session.requests.run(run)
    result: dict[str, Any] = {
        "language": language.name,
        "text": text,
        "gaps": [
            {"range": session.documents.range(document.buffer.text, span), "reason": reason} for span, reason in gaps
        ],
    }
    if arguments.show:
        file_name = f"{name if name.isidentifier() else 'Translated'}{language.extensions[0]}"
        result["uri"] = show_text(session, file_name, text, "the translation")
    return result

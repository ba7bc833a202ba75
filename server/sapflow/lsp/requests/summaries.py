"""The commands behind "Write doc comment" and "Suggest a name"."""

from typing import TYPE_CHECKING, Any

from lsprotocol import types

from sapflow.errors import ModelError, SapflowError
from sapflow.features.summaries.doc_comments import doc_comment
from sapflow.features.summaries.names import can_be_renamed, suggest_names
from sapflow.features.summaries.sentences import generate
from sapflow.lsp.documents import Document
from sapflow.lsp.requests.arguments import PlaceArguments
from sapflow.lsp.session import Session
from sapflow.lsp.showing import apply_edit, tell
from sapflow.syntax.outline import Function

if TYPE_CHECKING:
    from sapflow.inference.summariser import Summariser


def _function_and_model(session: Session, document: Document, offset: int | None) -> tuple[Function, "Summariser"]:
    if offset is None or not (function := document.buffer.source().function_at(offset)):
        raise SapflowError("there is no function at that position")
    if not (summariser := session.workspace.models.summariser()):
        raise ModelError(session.workspace.models.problems["summariser"])
    return function, summariser


async def write_doc(session: Session, arguments: PlaceArguments) -> types.TextEdit:
    document, offset = arguments.locate(session)

    def run() -> types.TextEdit:
        function, summariser = _function_and_model(session, document, offset)
        sentence = generate(function, summariser) if function.has_body else None
        if not (edit := doc_comment(document.buffer.source(), function, sentence)):
            reason = "has a doc" if function.raw_doc else "has a syntax error" if function.is_broken else "takes no doc"
            raise SapflowError(f"{function.name} {reason}")
        return session.documents.text_edit(document, edit)

    edit = await session.requests.run(run)
    if arguments.show:
        apply_edit(session, document, edit, "Write doc comment")
    return edit


async def names(session: Session, arguments: PlaceArguments) -> dict[str, Any]:
    document, offset = arguments.locate(session)

    def run() -> tuple[Function, list[str]]:
        function, summariser = _function_and_model(session, document, offset)
        if not can_be_renamed(function):
            raise SapflowError(f"{function.name} has no body or no name of its own choosing")
        return function, suggest_names(document.buffer.source(), function, summariser)

    function, found = await session.requests.run(run)
    if arguments.show:
        tell(session, f"Generated names for {function.name}: {', '.join(found) or 'none'}")
    return {"range": session.documents.range(document.buffer.text, function.name_span), "names": found}

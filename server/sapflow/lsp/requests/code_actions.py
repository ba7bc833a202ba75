"""Actions are only offered here. Their work is done by commands, when the user picks one."""

from lsprotocol import types

from sapflow.errors import SourceError
from sapflow.features.translate.declarations import TARGET_OF
from sapflow.languages import languages
from sapflow.lsp.session import Session

TRANSLATE_KIND, FLOW_KIND = "refactor.rewrite.translate", "refactor.flow"


async def code_actions(session: Session, params: types.CodeActionParams) -> list[types.CodeAction]:
    if (document := session.documents.get(params.text_document.uri)) is None:
        return []
    buffer, start = document.buffer, params.range.start
    offset = session.documents.offset(buffer.text, start)
    place = {
        "uri": document.uri,
        "position": {"line": start.line, "character": start.character},
        "show": True,
    }

    def is_on_variable() -> bool:
        source = buffer.source()
        function = source.outermost_at(offset)
        return any(
            each.is_local and each.start <= offset - function.span.start <= each.end for each in source.flow(function)
        )

    offers = []
    if (target := TARGET_OF.get(buffer.language.name)) and "translator" not in session.workspace.models.problems:
        offers.append((f"Translate to {languages()[target].title}", TRANSLATE_KIND, "sapflow.translate", [place]))
    try:
        if await session.requests.run(is_on_variable):
            offers.append(("Where does this value come from?", FLOW_KIND, "sapflow.flow.sources", [place]))
            offers.append(("Where does it go?", FLOW_KIND, "sapflow.flow.uses", [place]))
    except SourceError:
        return []
    if session.diagnostics.flow_marks:
        offers.append(("Clear the data-flow marks", FLOW_KIND, "sapflow.flow.clear", []))
    wanted = [getattr(kind, "value", kind) for kind in params.context.only or ()]
    return [
        types.CodeAction(title, kind, command=types.Command(title=title, command=command, arguments=arguments))
        for title, kind, command, arguments in offers
        if not wanted or any(f"{kind}.".startswith(f"{each}.") for each in wanted)
    ]

from collections.abc import Callable, Sequence

from lsprotocol import types

from sapflow.errors import SourceError
from sapflow.features import hover as feature
from sapflow.lsp import markdown
from sapflow.lsp.session import Session

_MAX_LISTED = 5


async def hover(session: Session, params: types.HoverParams) -> types.Hover | None:
    if (document := session.documents.get(params.text_document.uri)) is None:
        return None
    text, workspace = document.buffer.text, session.workspace
    offset = session.documents.offset(text, params.position)
    try:
        found = await session.requests.run(
            lambda: feature.hover(workspace, document.path, document.buffer.source(), offset)
        )
    except SourceError:
        return None
    is_markdown = _shows_markdown(session.server.client_capabilities)
    if found is None or not (lines := _lines(found, is_markdown)):
        return None
    kind, separator = (types.MarkupKind.Markdown, "  \n") if is_markdown else (types.MarkupKind.PlainText, "\n")
    return types.Hover(types.MarkupContent(kind, separator.join(lines)), session.documents.range(text, found.span))


def _shows_markdown(capabilities: types.ClientCapabilities) -> bool:
    hovers = capabilities.text_document and capabilities.text_document.hover
    return not (hovers and hovers.content_format) or types.MarkupKind.Markdown in hovers.content_format


def _lines(found: feature.Hover, is_markdown: bool) -> list[str]:
    prose: Callable[[str], str] = markdown.text if is_markdown else str
    code: Callable[[str], str] = markdown.code if is_markdown else str

    def listed(names: Sequence[str]) -> str:
        more = f" and {len(names) - _MAX_LISTED} more" if len(names) > _MAX_LISTED else ""
        return ", ".join(map(code, names[:_MAX_LISTED])) + more

    lines = []
    if found.summary:
        label = " *(generated)*" if is_markdown else " (generated)"
        lines.append(prose(found.summary.text) + label * (found.summary.source == "model"))
    if found.facts:
        depends_on, changes, throws = found.facts
        if depends_on is not None:
            lines.append(f"Result depends on {listed(depends_on) or 'no parameter'}.")
        effects = [f"{verb} {listed(names)}." for verb, names in (("Changes", changes), ("Throws", throws)) if names]
        lines += [" ".join(effects)] if effects else []
    if found.copies:
        lines.append("Has 1 copy." if found.copies == 1 else f"Has {found.copies} copies.")
    return lines

"""The command behind "Suggest a fix"."""

import asyncio
from pathlib import PurePath
from typing import Any

from lsprotocol import types

from sapflow.errors import ModelError, SapflowError
from sapflow.features.repair.suggestions import method_of, nothing_found, suggest_fixes, unified_diff
from sapflow.lsp.documents import Document
from sapflow.lsp.requests.arguments import PlaceArguments
from sapflow.lsp.session import Session
from sapflow.lsp.showing import apply_edit, show_text, tell
from sapflow.syntax.outline import Function


async def repair(session: Session, arguments: PlaceArguments) -> dict[str, Any]:
    (document, offset), models = arguments.locate(session), session.workspace.models

    def run() -> tuple[Function, list[dict[str, Any]]]:
        source = document.buffer.source()
        if offset is None or not (function := source.function_at(offset) or source.function_headed_at(offset)):
            raise SapflowError("there is no method at that position")
        if not (repairer := models.repair()):
            raise ModelError(models.problems["repair"])
        function = method_of(source, function)
        return function, [
            {
                "diff": unified_diff(PurePath(document.path).name, source.text, edit),
                "text": text,
                "confidence": round(confidence, 3),
                "edit": session.documents.text_edit(document, edit),
            }
            for edit, text, confidence in suggest_fixes(source, function, repairer)
        ]

    function, fixes = await session.requests.run(run)
    if arguments.show and fixes:
        _offer(session, document, function.name, fixes)
    elif arguments.show:
        tell(session, nothing_found(function))
    return {"name": function.name, "fixes": fixes}


def _offer(session: Session, document: Document, name: str, fixes: list[dict[str, Any]]) -> None:
    """Opens the diffs, and applies the one that the user picks. The request that asked does not wait for that."""
    titled = {f"Apply fix {number}": fix for number, fix in enumerate(fixes, 1)}
    diffs = (f"Generated fix {number} for {name}\n{fix['diff']}" for number, fix in enumerate(fixes, 1))
    show_text(session, "generated-fix.diff", "\n".join(diffs), "the generated fix")

    async def ask() -> None:
        # Some editors show the question before they draw the diff.
        changed = [line for line in fixes[0]["diff"].splitlines()[2:] if line.startswith("+")]
        gist = f": {changed[0][1:].strip()[:120]}".replace("](", "] (") if changed else ""
        choices = [types.MessageActionItem(title) for title in (*titled, "Discard")]
        question = types.ShowMessageRequestParams(types.MessageType.Info, f"Generated fix 1 for {name}{gist}", choices)
        if (answer := await session.server.window_show_message_request_async(question)) and answer.title in titled:
            try:
                apply_edit(session, document, titled[answer.title]["edit"], "Apply the generated fix")
            except SapflowError as error:
                tell(session, f"Sapflow: {error}")

    session.question = asyncio.create_task(ask())

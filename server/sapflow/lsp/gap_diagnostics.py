"""Lists the gaps that are marked in a translated file, and offers the model's proposals as quick fixes."""

from lsprotocol import types

from sapflow.features.translate.gaps import marked_gaps
from sapflow.lsp.clone_diagnostics import SOURCE
from sapflow.lsp.documents import Document, Documents


def gap_diagnostics(documents: Documents, document: Document) -> list[tuple[types.Diagnostic, types.TextEdit | None]]:
    text = document.buffer.text
    return [
        (
            types.Diagnostic(
                documents.range(text, span),
                f"Not translated: {reason}",
                types.DiagnosticSeverity.Warning,
                code="gap",
                source=SOURCE,
            ),
            fix and documents.text_edit(document, fix),
        )
        for span, reason, fix in marked_gaps(text)
    ]

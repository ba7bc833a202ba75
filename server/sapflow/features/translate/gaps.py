"""The gaps that are marked in a translated file, read back from its text."""

import re
from typing import NamedTuple

from sapflow.features.translate.rules.assembly import ACCEPTED_NOTE, GAP_HEADING, PROPOSAL_HEADING
from sapflow.syntax.text import Edit, Span, Text

_MARKED = re.compile(
    rb"%b(?P<reason>[^\r\n]*)(?P<comments>(?:\s*//[^\r\n]*)*)\s*(?P<code>SapflowGap(?:\(\)| gap\d+);|class Gap\d)"
    % re.escape(GAP_HEADING.encode())
)


class MarkedGap(NamedTuple):
    # Of the line that gives the reason.
    span: Span
    reason: str
    # Puts the model's proposal in place of the gap.
    fix: Edit | None


def marked_gaps(text: Text) -> list[MarkedGap]:
    gaps = []
    for found in _MARKED.finditer(text.data):
        _, is_proposed, proposal = found["comments"].decode().partition(PROPOSAL_HEADING)
        code = ACCEPTED_NOTE + re.sub(r"([\r\n][ \t]*)// ?", r"\1", proposal)
        fix = Edit(Span(*found.span()), code) if is_proposed else None
        gaps.append(MarkedGap(Span(found.start(), found.end("reason")), found["reason"].decode(), fix))
    return gaps

"""One page that needs no script and no other file."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from html import escape
from pathlib import Path

from sapflow.cli.common import folder_of
from sapflow.cli.reports.report import Report, heading
from sapflow.features.clones.baseline import Reported
from sapflow.features.clones.copies import Copy
from sapflow.features.clones.diffs import Line, Row, aligned, lines_of

_MAX_DIFFS_A_GROUP, _MAX_WORDS_MARKED = 5, 200
_OPEN_GROUPS = 10


def as_html(report: Report) -> str:
    text_of = lru_cache(maxsize=64)(report.finder.workspace.text)
    title = escape(f"Copies in {folder_of(report.path).name}")
    groups = (
        _group(report, reported, lambda copy: lines_of(text_of(copy.entry.path), copy.lines), index < _OPEN_GROUPS)
        for index, reported in enumerate(report.groups)
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{Path(__file__).with_name("report.css").read_text("utf-8")}</style>
<h1>{title}</h1>
<p>{report.totals}</p>
{"".join(groups)}</html>
"""


def _group(report: Report, reported: Reported, lines: Callable[[Copy], list[Line]], is_open: bool) -> str:
    group = reported.group
    labels = dict(zip(group.members, map(_label, report.members(reported)), strict=True))
    first, *others = group.members
    # What the baseline does not account for is what the reader came for.
    new = set(reported.new)
    others.sort(key=lambda copy: copy not in new)
    tables = (
        f'<table><col><col><col><col><tr><th colspan="2">{labels[first]}<th colspan="2">{labels[other]}\n'
        f"{''.join(map(_row, aligned(lines(first), lines(other))))}</table>\n"
        for other in others[:_MAX_DIFFS_A_GROUP]
    )
    rest = "".join(f"<li>{labels[other]}" for other in others[_MAX_DIFFS_A_GROUP:])
    return (
        f"<details{' open' * is_open}><summary><b>{escape(first.entry.unit.qualified_name)}</b> "
        f"<span>{heading(group)} · {group.lines_saved:,} repeated lines</span></summary>\n"
        f"{''.join(tables)}{f'<p>Also in:<ul>{rest}</ul>' if rest else ''}</details>\n"
    )


def _label(member: dict[str, object]) -> str:
    notes = ["new"] if member.get("new") else []
    notes += [f"suppressed: {member['suppressed']}"] if "suppressed" in member else []
    place = escape(f"{member['path']}:{member['start_line']}-{member['end_line']}")
    return f"{escape(str(member['name']))} <span>{place}</span>" + "".join(f" <em>{escape(n)}</em>" for n in notes)


def _row(row: Row) -> str:
    left, right, is_same = row
    texts = _marked(left.text, right.text) if left and right and not is_same else None
    cells = (
        f"<td>{line.number}<td{'' if is_same else f' class={side}'}>{texts[index] if texts else escape(line.text)}"
        if line
        else "<td><td class=absent>"
        for index, (side, line) in enumerate((("left", left), ("right", right)))
    )
    return f"<tr>{''.join(cells)}\n"


def _marked(left: str, right: str) -> list[str]:
    """Each line with the words that the other lacks marked."""
    words = [re.findall(r"\w+|\s+|.", each) for each in (left, right)]
    if max(map(len, words)) > _MAX_WORDS_MARKED:
        return [escape(left), escape(right)]
    changes = SequenceMatcher(None, words[0], words[1], autojunk=False).get_opcodes()

    def pieces(side: int) -> Iterator[str]:
        for tag, *edges in changes:
            text = escape("".join(words[side][edges[2 * side] : edges[2 * side + 1]]))
            yield text if tag == "equal" or not text.strip() else f"<mark>{text}</mark>"

    return ["".join(pieces(0)), "".join(pieces(1))]

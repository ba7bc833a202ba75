"""SARIF 2.1.0, with a result for each copy that need not be there."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from sapflow import __version__
from sapflow.cli.common import folder_of
from sapflow.cli.reports.report import Report
from sapflow.features.clones.baseline import Reported, member_of
from sapflow.features.clones.copies import KINDS, Copy
from sapflow.features.clones.groups import MAX_OTHERS_LISTED
from sapflow.workspace.files import repository_of

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_DESCRIPTIONS = (
    "Code with the same tokens as other code.",
    "Code that differs from other code only in names and literals.",
    "Code that was copied and then edited.",
    "Code that does what other code does, written differently.",
)


def as_sarif(report: Report) -> str:
    folder = folder_of(report.path)
    rules = [
        {"id": f"clone/{kind}", "name": f"{kind.capitalize()}Copy", "shortDescription": {"text": description}}
        for kind, description in zip(KINDS, _DESCRIPTIONS, strict=True)
    ]
    # Code hosts look files up from the top of the repository.
    prefix = "".join(f"{part}/" for part in folder.relative_to(repository_of(folder) or folder).parts)
    run = {
        "tool": {"driver": {"name": "Sapflow", "version": __version__, "rules": rules}},
        "results": [result for reported in report.groups for result in _results(report, reported, prefix)],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _results(report: Report, reported: Reported, prefix: str) -> Iterator[dict[str, Any]]:
    def location(copy: Copy) -> dict[str, Any]:
        artifact = {"uri": quote(prefix + report.relative(copy.entry.path)), "uriBaseId": "%SRCROOT%"}
        region = {"startLine": copy.lines.start + 1, "endLine": copy.lines.stop}
        return {"physicalLocation": {"artifactLocation": artifact, "region": region}}

    (kind, similarity, members), new = reported
    for copy in new if len(new) < len(members) else members[1:]:
        others = [each for each in members[: MAX_OTHERS_LISTED + 1] if each is not copy]
        more = f", and of {len(members) - 2:,} more" if len(members) > 2 else ""
        member = member_of(copy, report.relative)
        result = {
            "ruleId": f"clone/{kind}",
            "level": "warning",
            "message": {"text": f"{kind.capitalize()} copy of [{_name(others[0])}](1), {similarity:.0%} alike{more}."},
            "locations": [location(copy)],
            "relatedLocations": [
                {"id": number, **location(each), "message": {"text": _name(each)}}
                for number, each in enumerate(others, 1)
            ],
            "partialFingerprints": {"sapflowCopy/v1": f"{member.name}:{member.digest}"},
        }
        if reason := report.finder.suppression.reason(copy):
            result["suppressions"] = [
                {"kind": "inSource" if reason == "comment" else "external", "justification": reason}
            ]
        yield result


def _name(copy: Copy) -> str:
    """Brackets would start a link, and braces a placeholder."""
    escaped = re.sub(r"[\\\[\]]", r"\\\g<0>", copy.entry.unit.qualified_name)
    return escaped.replace("{", "{{").replace("}", "}}")

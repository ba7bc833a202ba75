"""Data-flow chains as Mermaid and DOT graphs, with arrows the way values travel."""

import re
from collections.abc import Iterator
from pathlib import PurePath

from sapflow.features.flow import Step


def _graph(sources: list[Step], uses: list[Step]) -> tuple[dict[str, list[str]], list[tuple[str, str]]]:
    """The lines of each node's label, and the edges. Both chains start at one node."""
    labels: dict[str, list[str]] = {}
    edges = []
    for prefix, steps in (("source", sources), ("use", uses)):
        names = ["start", *(f"{prefix}{index}" for index in range(1, len(steps)))]
        for name, step in zip(names, steps, strict=True):
            place = f"{step.role}, {PurePath(step.path).name}:{step.text.line_of(step.span.start) + 1}"
            labels.setdefault(name, [step.name, place]).extend(filter(None, [step.stop]))
            if step.parent is not None:
                edges.append((name, names[step.parent]) if steps is sources else (names[step.parent], name))
    return labels, edges


def mermaid(sources: list[Step], uses: list[Step]) -> str:
    labels, edges = _graph(sources, uses)

    def escaped(lines: list[str]) -> Iterator[str]:
        return (re.sub(r"[^\w .,]", lambda mark: f"#{ord(mark[0])};", line) for line in lines)

    nodes = (f'  {name}["{"<br>".join(escaped(lines))}"]' for name, lines in labels.items())
    arrows = (f"  {start} --> {end}" for start, end in edges)
    return "\n".join(("flowchart TD", *nodes, *arrows, "  style start stroke-width:3px"))


def dot(sources: list[Step], uses: list[Step]) -> str:
    labels, edges = _graph(sources, uses)

    def escaped(lines: list[str]) -> str:
        return "\\n".join(re.sub(r'["\\]', r"\\\g<0>", line).replace("&", "&amp;") for line in lines)

    nodes = (f'  {name} [label="{escaped(lines)}"];' for name, lines in labels.items())
    arrows = (f"  {start} -> {end};" for start, end in edges)
    return "\n".join(("digraph flow {", "  node [shape=box];", *nodes, *arrows, "  start [penwidth=3];", "}"))

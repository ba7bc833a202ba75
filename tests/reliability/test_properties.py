"""Seeded edits and mutations in every language: editing equals reading afresh, and no feature fails."""

import random
import re
from contextlib import suppress

import pytest
from msgspec.structs import asdict

from sapflow.errors import SapflowError
from sapflow.features.calls import site_at
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.groups import findings_in
from sapflow.features.facts import facts_of
from sapflow.features.flow import chain
from sapflow.features.hover import hover
from sapflow.features.repair.suggestions import can_be_repaired, suggest_fixes
from sapflow.features.summaries.doc_comments import doc_comment
from sapflow.features.translate.engine import TARGET_OF, Engine, readable
from sapflow.features.translate.rules.context import File
from sapflow.inference.models import Models
from sapflow.languages import language_of, languages
from sapflow.settings import Settings
from sapflow.syntax import piecewise
from sapflow.syntax import source as source_module
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span, Text
from sapflow.workspace.buffers import Buffer
from sapflow.workspace.recording import record_sources
from sapflow.workspace.workspace import Workspace
from support import cases, unmark

SAMPLES = cases("every_language.txt")
# What opens and closes a class, and a field of it.
CLASSES = {
    "java": ("class Large {\n", "}\n", "int field = 1;"),
    "csharp": ("namespace Big\n{\nclass Large\n{\n", "}\n}\n", "int Field { get; set; }"),
    "javascript": ("class Large {\n", "}\n", "field = 1;"),
    "typescript": ("export class Large {\n", "}\n", "field: number = 1;"),
    "tsx": ("namespace Large {\n", "}\n", "const field = <b />;"),
    "c": ("#ifndef LARGE\n", "#endif\n", "static int field = 1;"),
    "cpp": ("namespace big {\nclass Large {\npublic:\n", "};\n}\n", "int field = 1;"),
    "php": ("<?php\nclass Large {\n", "}\n", "public $field = 1;"),
    "go": ("package large\n", "", "var field = 1"),
    "rust": ("impl Large {\n", "}\n", "const FIELD: i32 = 1;"),
    "python": ("class Large:\n", "", "field = 1"),
    "ruby": ("module Big\nclass Large\n", "end\nend\n", "FIELD = 1"),
}
INSERTS = [
    "",
    "x",
    " ",
    "\n",
    "\r\n",
    "\r",
    "😀",
    "\0",
    "{",
    "}",
    "(",
    ")",
    '"',
    "'",
    '"""',
    "/*",
    "`",
    "#",
    "x = y;\n",
]


def large_class(language, methods):
    lines = next(code for name, code in SAMPLES.items() if language_of(name) is language).splitlines()
    lines = lines[next(index for index, line in enumerate(lines) if "words(" in line.lower()) :]
    if lines[0].startswith(" "):
        lines = [line[4:] for line in lines[:-1]]
    opening, closing, field = CLASSES[language.name]
    indent = "" if language.name in ("c", "go") else "    "
    remark = "#" if language.name in ("python", "ruby") else "///"
    if language.name in ("javascript", "typescript"):
        lines[0] = lines[0].removeprefix("function ")
    members = (
        [
            *[field] * (number % 7 == 0),
            f"{remark} Counts {number} é.",
            re.sub(r"(?i)(?<=words)", str(number), lines[0]),
            *lines[1:],
            "",
        ]
        for number in range(methods)
    )
    return Text.of(opening + "".join(f"{indent}{line}\n" for member in members for line in member) + closing)


def random_edit(text, order):
    start, end = sorted(text.offset(text.position(order.randrange(len(text.data) + 1))) for _ in range(2))
    kind = order.randrange(5)
    if kind == 0:
        return text.line_span(text.line_of(start)), ""
    if kind == 1:
        return Span(start, start), text.string(text.line_span(text.line_of(end)))
    start = text.line_start(start) if kind == 2 else start
    return Span(start, text.offset(text.position(min(end, start + order.choice([0, 1, 30]))))), order.choice(INSERTS)


def contents(source):
    functions = [asdict(each) | {"find_node": None} for each in source.functions]
    outline = source.outline._replace(functions=functions, headers=sorted(source.outline.headers))
    return outline, source.has_error, source.code, source.called_at_top_level()


@pytest.fixture
def cut_early(monkeypatch):
    monkeypatch.setattr(source_module, "MAX_UNCUT_BYTES", 0)


@pytest.mark.usefixtures("cut_early")
@pytest.mark.parametrize("name", languages())
def test_editing_a_file_in_pieces_equals_reading_it_afresh(name):
    language, order = languages()[name], random.Random(name)
    original = large_class(language, 24)
    buffer = Buffer(language, original)
    assert len(buffer.source().functions) == 24 and not buffer.source().has_error
    assert contents(buffer.source()) == contents(Source(language, original))
    for _ in range(30):
        text = original if order.random() < 0.5 else buffer.text
        buffer = Buffer(language, text := text.replace(*random_edit(text, order)), buffer)
        edited, fresh = buffer.source(), Buffer(language, Text(text.data)).source()
        assert contents(edited) == contents(fresh)
        assert buffer.record() == record_sources([fresh])[0]
        for index in range(0, len(fresh.functions), 5):
            assert edited.flow(edited.functions[index]) == fresh.flow(fresh.functions[index])


@pytest.mark.parametrize("typed", ["x = 1;\n", "f(a, ", '"', "{", "}"])
@pytest.mark.parametrize("name", languages())
def test_an_edit_to_a_huge_class_parses_a_small_part(name, typed, monkeypatch):
    language, parsed = languages()[name], []
    before = Source(language, large_class(language, 120), will_change=True)
    for module in (piecewise, source_module):
        for function in ("parse_input", "parse_if_sound"):
            real = getattr(module, function)
            monkeypatch.setattr(module, function, lambda *a, real=real: parsed.append(len(a[1])) or real(*a))
    text = before.text
    offset = text.line_starts[text.line_of(before.functions[60].span.start) + 2]
    after = Source(language, text.replace(Span(offset, offset), typed), before)
    assert 0 < max(parsed) < len(text.data) / 4
    assert sum(not each.is_broken for each in after.functions) >= 110


@pytest.fixture(scope="module")
def models():
    return Models(Settings(), pytest.fail)


def use_every_feature(workspace, path, source, order):
    for function in source.functions:
        facts_of(function)
    finder = CloneFinder(workspace)
    findings_in(finder, finder.snapshot.rows_of(path))
    for word in order.choices(list(re.finditer(rb"\w+|\Z", source.text.data)), k=4):
        hover(workspace, path, source, word.start())
        site = site_at(path, source, word.start())
        if (occurrence := site.occurrence_at(word.start())) is not None:
            for direction in ("sources", "uses"):
                for step in chain(site, occurrence, direction, lambda: workspace):
                    assert 0 <= step.span.start <= step.span.end <= len(source.text.data)
    for function in order.sample(source.functions, min(1, len(source.functions))):
        hover(workspace, path, source, function.name_span.start)
        doc_comment(source, function, None)
        if can_be_repaired(function):
            with suppress(SapflowError):
                suggest_fixes(source, function, workspace.models.repair())
        if target := TARGET_OF.get(source.language.name):
            with suppress(SapflowError):
                file = File("Large", readable(source, function.span))
                Engine(languages()[target], [file], [], None).alone(file, function.span)


@pytest.mark.parametrize("name", languages())
def test_no_feature_fails_on_mutated_code(name, models, monkeypatch):
    language, order = languages()[name], random.Random(name)
    workspace, path = Workspace([], Settings(), models), f"a{language.extensions[0]}"
    varied = [
        Text(unmark(code)[0]) for each, code in cases("reaching/varied.txt").items() if language_of(each) is language
    ]
    for text in [large_class(language, 4), *order.choices(varied or [large_class(language, 2)], k=2)] * 3:
        monkeypatch.setattr(source_module, "MAX_UNCUT_BYTES", order.choice([0, 32_000]))
        for _ in range(order.choice([1, 1, 4])):
            text = text.replace(*random_edit(text, order))
        workspace.set_buffer(path, buffer := Buffer(language, text))
        use_every_feature(workspace, path, buffer.source(), order)

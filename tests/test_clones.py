import os
import subprocess

import pytest

from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.groups import find_groups, findings_in
from sapflow.features.clones.silencing import silencing
from sapflow.features.search.query import search
from sapflow.features.summaries.sentences import summarise
from sapflow.inference.models import Models
from sapflow.languages import language_of, languages
from sapflow.settings import CloneSettings, Settings
from sapflow.syntax.fingerprints import most_tokens, split_tokens
from sapflow.workspace.workspace import Workspace
from support import ORIGINAL, RENAMED, SCRIPTS, cases, parse, scanned, write_files

EDITED = RENAMED.replace("int sum = 0;", "int sum = 0;\n        audit.record(items);")
UNRELATED = (
    RENAMED.replace("Order", "Task")
    .replace("isCancelled", "failed")
    .replace("quantity", "retries")
    .replace("price", "delay")
    .replace("Math.max", "Clock.sleep")
)
TABLE = "class T {\n  void fill() {\n" + "".join(f'    map.put("k{n}", {n});\n' for n in range(12)) + "  }\n}\n"
EVERY_LANGUAGE = cases("every_language.txt")


BLOCKS = cases("blocks.txt")
QUIET = cases("quiet.txt")


def groups(folder, files, settings=None, **options):
    found = find_groups(CloneFinder(scanned(folder, files, settings)), **options)
    return [(group.kind, [member.entry.unit.name for member in group.members]) for group in found]


def places(folder, files):
    found = find_groups(CloneFinder(scanned(folder, files)))
    return [
        (group.kind, [(each.entry.unit.name, each.lines.start + 1, each.lines.stop) for each in group.members])
        for group in found
    ]


@pytest.mark.parametrize(
    ("copy", "kind"),
    [(ORIGINAL.replace("{\n", "{ // note\n\n"), "exact"), (RENAMED, "renamed"), (EDITED, "edited")],
    ids=["exact", "renamed", "edited"],
)
def test_kinds_of_copy(tmp_path, copy, kind):
    ((found, members),) = groups(tmp_path, {"A.java": ORIGINAL, "B.java": copy})
    assert (found, len(members)) == (kind, 2)


@pytest.mark.parametrize(
    "files",
    [
        {"A.java": ORIGINAL, "B.java": UNRELATED},
        {"A.java": TABLE, "B.java": TABLE},
        {"A.java": ORIGINAL, "B.java": "// @generated\n" + RENAMED},
        {"A.java": ORIGINAL, "build/generated/B.java": RENAMED},
        {"A.java": ORIGINAL, "third_party/B.java": RENAMED},
        {"test/A.java": ORIGINAL, "test/B.java": EDITED},
    ],
    ids=["same shape", "data table", "generated", "generated folder", "vendored", "similar tests"],
)
def test_what_is_not_reported(tmp_path, files):
    assert groups(tmp_path, files) == []


def test_a_nested_function_is_not_reported_beside_its_owner(tmp_path):
    inner = "".join(f"    {line}\n" for line in EVERY_LANGUAGE["a.py"].splitlines())
    files = dict.fromkeys(("a.py", "b.py"), f"def outer():\n{inner}    return 1\n")
    assert groups(tmp_path, files) == [("exact", ["outer", "outer"])]


@pytest.mark.parametrize("name", QUIET)
def test_code_that_is_alike_by_design_is_not_reported(tmp_path, name):
    assert groups(tmp_path, {f"one/{name}": QUIET[name], f"two/{name}": QUIET[name]}) == []


def test_a_block_is_found_in_larger_functions_with_its_own_lines(tmp_path):
    files = {name: BLOCKS[name] for name in ("upload.py", "backup.py")}
    assert places(tmp_path, files) == [("renamed", [("back_up", 6, 14), ("upload", 4, 12)])]


def test_a_long_comment_above_a_block_does_not_move_it(tmp_path):
    header, rest = BLOCKS["backup.py"].split("\n", 1)
    files = {"upload.py": BLOCKS["upload.py"], "backup.py": f'{header}\n    """One.\n\n    Two.\n    """\n{rest}'}
    assert places(tmp_path, files) == [("renamed", [("back_up", 10, 18), ("upload", 4, 12)])]


def test_an_edited_block_is_one_block(tmp_path):
    edited = BLOCKS["backup.py"].replace(
        "            checksum.", "            log.debug(len(part))\n            checksum."
    )
    files = {"upload.py": BLOCKS["upload.py"], "backup.py": edited}
    assert places(tmp_path, files) == [("edited", [("back_up", 6, 15), ("upload", 4, 12)])]


def test_a_block_that_three_share_makes_one_group(tmp_path):
    ((_, members),) = groups(tmp_path, {name: code for name, code in BLOCKS.items() if name.endswith(".py")})
    assert members == ["back_up", "fingerprint", "upload"]


@pytest.mark.parametrize("times", [2, 3])
def test_a_function_that_repeats_a_block(tmp_path, times):
    block = "".join(BLOCKS["upload.py"].splitlines(keepends=True)[3:12])
    ((kind, members),) = places(tmp_path, {"a.py": "def twice(path):\n" + block * times})
    assert (kind, [end - start for _, start, end in members]) == ("exact", [8] * times)


def test_blocks_in_callbacks_at_the_top_level(tmp_path):
    assert places(tmp_path, {"routes.js": BLOCKS["routes.js"]}) == [
        ("renamed", [("(top level)", 2, 10), ("(top level)", 15, 23)])
    ]


def test_a_file_that_is_one_statement_can_be_a_copy(tmp_path):
    route = BLOCKS["routes.js"].partition("\n});")[0] + "\n});\n"
    assert groups(tmp_path, dict.fromkeys(("a.js", "b.js"), route)) == [("exact", ["(top level)"] * 2)]


def test_arithmetic_is_logic(tmp_path):
    code = """\
def step(self, force, dt):
    push = force / self.mass - self.drag * self.speed
    self.speed += push * dt
    self.height += self.speed * dt
    self.energy = 0.5 * self.mass * self.speed**2
    self.elapsed = self.elapsed + dt
"""
    assert groups(tmp_path, dict.fromkeys(("a.py", "b.py"), code)) == [("exact", ["step", "step"])]


def test_an_annotation_is_no_edit(tmp_path):
    annotated = ORIGINAL.replace("    int totalPrice", "    @Override\n    int totalPrice")
    assert groups(tmp_path, {"A.java": ORIGINAL, "B.java": annotated})[0][0] == "exact"


@pytest.mark.parametrize(
    ("header", "count"),
    [
        ("// Code generated by mockgen. DO NOT EDIT.", 0),
        ("// Generated by the schema compiler", 0),
        ('@javax.annotation.Generated("wsdl")', 0),
        ("/* This file was automatically generated */", 0),
        ("// Do not edit the rates without asking finance.", 1),
        ("// Order numbers are automatically generated.", 1),
    ],
)
def test_only_a_generators_header_marks_a_file_as_generated(tmp_path, header, count):
    assert len(groups(tmp_path, {"A.java": ORIGINAL, "B.java": f"{header}\n{RENAMED}"})) == count


def test_blocks_can_be_turned_off(tmp_path):
    assert groups(tmp_path, BLOCKS, Settings(clones=CloneSettings(blocks=False))) == []


@pytest.mark.parametrize(
    "change",
    [
        ("int rebate) {", "int rebate) { // sapflow: ignore-clone"),
        ("    int amountDue", "    // sapflow: ignore-clone\n    /** Doc. */\n    @Override\n    int amountDue"),
        ("int sum = 0;", "int sum = 0; /* sapflow: ignore-clone, on purpose */"),
        ("class Basket", "// sapflow: ignore-clone\nclass Basket"),
        ("class Basket", "// sapflow: ignore-clones-file\n\nimport a.B;\nclass Basket"),
    ],
    ids=["signature", "above", "body", "class", "file"],
)
def test_a_comment_silences_one_copy_and_not_the_others(tmp_path, change):
    files = {"A.java": ORIGINAL, "B.java": RENAMED.replace(*change), "C.java": ORIGINAL}
    assert groups(tmp_path, files) == [("exact", ["totalPrice", "totalPrice"])]


def test_the_marker_in_a_string_silences_nothing(tmp_path):
    copy = RENAMED.replace("class Basket {", 'class Basket { String note = "sapflow: ignore-clones-file";')
    assert len(groups(tmp_path, {"A.java": ORIGINAL, "B.java": copy})) == 1


@pytest.mark.parametrize(
    ("pattern", "count"),
    [("old/", 0), ("*::amountDue", 0), ("old/*.java::Basket.*", 0), ("old/::other", 1), ("new/", 1)],
)
def test_the_ignore_setting(tmp_path, pattern, count):
    settings = Settings(clones=CloneSettings(ignore=(pattern,)))
    assert len(groups(tmp_path, {"A.java": ORIGINAL, "old/B.java": RENAMED}, settings)) == count


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", EVERY_LANGUAGE)
def test_the_ignore_edit_works_in_every_language(tmp_path, name, newline):
    code = EVERY_LANGUAGE[name].replace("\n", newline).encode()
    source = parse(name, code)
    first = source.text.line_of(source.functions[0].name_span.start)
    edit = silencing(source, range(first, first + 6))
    edited = source.text.replace(*edit).data
    assert edited.count(newline.encode()) == code.count(b"\n") and not parse(name, edited).tree.root_node.has_error
    assert groups(tmp_path, {name: code, f"copy_{name}": edited}) == []


def test_the_ignore_edit_keeps_out_of_strings():
    source = parse("a.py", 'def f(text="""one\ntwo"""):\n    return text\n')
    assert source.text.line_of(silencing(source, range(3)).span.start) == 1


def many_copies(count, edit):
    method = ORIGINAL.removeprefix("class Orders {\n").removesuffix("}\n")
    copies = (method.replace("totalPrice", f"f{n}").replace("total = 0", edit.format(n)) for n in range(count))
    return "class A {\n" + "".join(copies) + "}"


@pytest.mark.parametrize("edit", ["total = 0", "total = {}"], ids=["twins", "all different"])
def test_many_copies_make_one_group_in_linear_work(tmp_path, monkeypatch, edit):
    compared, original = [], CloneFinder.as_wholes
    monkeypatch.setattr(CloneFinder, "as_wholes", lambda *given: compared.append(1) or original(*given))
    ((_, members),) = groups(tmp_path, {"A.java": many_copies(400, edit)})
    assert len(members) == 400 and len(compared) < 30 * 400


def test_a_warning_counts_every_copy(tmp_path):
    finder = CloneFinder(scanned(tmp_path, {"A.java": many_copies(100, "total = 0"), "B.java": RENAMED}))
    (finding,) = findings_in(finder, finder.snapshot.rows_of(str(tmp_path / "B.java")))
    assert (finding.total, len(finding.others)) == (100, 20)


def test_the_result_depends_on_neither_the_cache_nor_the_hash_seed(tmp_path):
    borderline = EDITED.replace("item.price()", "catalogue.lookUp(item.code()).netPrice()")
    write_files(tmp_path, {**BLOCKS, "A.java": ORIGINAL, "B.java": borderline, "C.java": RENAMED})
    outputs = set()
    for seed, command in enumerate(("clones", "clones", "index", "clones")):
        environment = {**os.environ, "PYTHONHASHSEED": str(seed)}
        output = subprocess.check_output([SCRIPTS / "sapflow", command, tmp_path, "--json"], env=environment)
        outputs |= {output} if command == "clones" else set()
    assert len(outputs) == 1 and b"B.java" in outputs.pop()


def test_semantic_clones_cross_languages(tmp_path):
    files = {name: EVERY_LANGUAGE[name] for name in ("a.java", "a.cs")} | {"Orders.java": ORIGINAL}
    assert groups(tmp_path, files) == []
    assert groups(tmp_path, files, semantic=True) == [("semantic", ["CountWords", "countWords"])]


def test_the_fixture_covers_every_language():
    assert {language_of(name) for name in EVERY_LANGUAGE} == set(languages().values())


@pytest.mark.parametrize("name", EVERY_LANGUAGE)
def test_every_feature_in_every_language(tmp_path, name):
    code = EVERY_LANGUAGE[name]
    workspace = scanned(tmp_path, {name: code, f"copy_{name}": code.replace("inside", "open"), "Orders.java": ORIGINAL})
    (group,) = find_groups(CloneFinder(workspace))
    assert (group.kind, len(group.members)) == ("renamed", 2)
    assert search(workspace, "how many words does a string have", 1)[0].entry.path.endswith(name)
    text, source = summarise(workspace.source(str(tmp_path / name)).functions[0], workspace.models)
    assert source == "model" and "word" in text.lower()


def test_records_without_search_give_the_same_groups(tmp_path):
    files = {**EVERY_LANGUAGE, **BLOCKS, "A.java": ORIGINAL, "B.java": EDITED}
    write_files(tmp_path, files | {f"again/{name}": text for name, text in EVERY_LANGUAGE.items()})
    found = []
    for for_search in (False, True):
        workspace = Workspace([tmp_path], Settings(), Models(Settings(), print))
        workspace.scan(for_search=for_search)
        every = find_groups(CloneFinder(workspace))
        found.append([(group[:2], [each.place for each in group.members]) for group in every])
    assert found[0] == found[1] and len(found[0]) > 10


def test_the_quick_count_of_tokens_is_never_too_low():
    for code in (*EVERY_LANGUAGE.values(), "é→ü$a.b1 1.5e3x r#'x' \x0c\u00a0a"):
        for line in code.splitlines():
            assert most_tokens(line.encode()) >= len(split_tokens(line))

import pytest

from sapflow.features.clones.finder import CloneFinder
from sapflow.features.search import search
from sapflow.features.summaries import summarise
from sapflow.languages import language_of, languages
from support import ORIGINAL, RENAMED, cases, scanned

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


def groups(folder, files, **options):
    found = CloneFinder(scanned(folder, files)).groups(**options)
    return [(group.kind, [member.function.name for member in group.members]) for group in found]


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
        {"test/A.java": ORIGINAL, "test/B.java": EDITED},
    ],
    ids=["same shape", "data table", "generated", "similar tests"],
)
def test_what_is_not_reported(tmp_path, files):
    assert groups(tmp_path, files) == []


def test_a_nested_function_is_not_reported_beside_its_owner(tmp_path):
    inner = "".join(f"    {line}\n" for line in EVERY_LANGUAGE["a.py"].splitlines())
    files = dict.fromkeys(("a.py", "b.py"), f"def outer():\n{inner}    return 1\n")
    assert groups(tmp_path, files) == [("exact", ["outer", "outer"])]


def test_many_copies_make_one_group(tmp_path):
    method = ORIGINAL.removeprefix("class Orders {\n").removesuffix("}\n")
    code = "class A {\n" + "".join(method.replace("totalPrice", f"f{n}") for n in range(400)) + "}"
    ((_, members),) = groups(tmp_path, {"A.java": code})
    assert len(members) == 400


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
    (group,) = CloneFinder(workspace).groups()
    assert (group.kind, len(group.members)) == ("renamed", 2)
    assert search(workspace, "how many words does a string have", 1)[0].entry.path.endswith(name)
    text, source = summarise(workspace.source(str(tmp_path / name)).functions[0], workspace.models)
    assert source == "model" and "word" in text.lower()

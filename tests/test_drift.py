import pytest

from sapflow.features.clones.diffs import aligned, lines_of
from sapflow.features.clones.drift import drift_in
from sapflow.features.clones.finder import CloneFinder
from sapflow.languages import language_of
from sapflow.syntax.text import Text
from sapflow.workspace.buffers import Buffer
from support import ORIGINAL, RENAMED, cases, scanned

BLOCKS = cases("blocks.txt")


def drift(folder, files, name, old, new):
    """The changed line, and each copy that lacks the change with the line where it would go."""
    workspace, path = scanned(folder, files), str(folder / name)
    assert old in files[name]
    workspace.set_buffer(path, Buffer(language_of(name), Text.of(files[name].replace(old, new))))
    return [
        (found.line + 1, [(each.copy.entry.unit.name, each.line + 1) for each in found.lacking])
        for found in drift_in(CloneFinder(workspace), path, [workspace.disk[path]])
    ]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("== 0", "<= 0", 5),
        ("total = 0;", "total = 0;\n        audit.record(orders);", 4),
        ("order.isCancelled() || ", "", 5),
        ("total - discount", "discount - total", 10),
        ("max(0,", "max(MINIMUM,", 10),
    ],
    ids=["operator", "new statement", "deletion", "swapped variables", "literal"],
)
def test_a_change_that_the_copy_lacks(tmp_path, old, new, line):
    ((changed, ((name, place),)),) = drift(tmp_path, {"A.java": ORIGINAL, "B.java": RENAMED}, "A.java", old, new)
    assert name == "amountDue" and abs(changed - line) <= 1 and abs(place - line) <= 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("total = 0;", "total  =  0; // none yet\n"),
        ("discount", "voucher"),
        (ORIGINAL[ORIGINAL.index("int total = 0") : ORIGINAL.index("    }\n}")], "return Prices.of(orders, discount);"),
    ],
    ids=["layout and comments", "renaming", "rewrite"],
)
def test_what_is_no_drift(tmp_path, old, new):
    assert drift(tmp_path, {"A.java": ORIGINAL, "B.java": RENAMED}, "A.java", old, new) == []


def test_a_copy_that_has_the_change_is_not_named(tmp_path):
    files = {
        "A.java": ORIGINAL,
        "B.java": RENAMED.replace("== 0", "<= 0"),
        "C.java": RENAMED.replace("amountDue", "due"),
    }
    assert drift(tmp_path, files, "A.java", "== 0", "<= 0") == [(5, [("due", 5)])]


def test_a_copy_in_the_same_file(tmp_path):
    files = {"A.java": ORIGINAL + RENAMED}
    assert drift(tmp_path, files, "A.java", "order.quantity() == 0", "order.quantity() < 1") == [
        (5, [("amountDue", 17)])
    ]


def test_a_renamed_copy_lines_up_so_that_the_change_stands_alone():
    changed = Text.of(ORIGINAL.replace("        int total = 0;\n", ""))
    rows = aligned(lines_of(changed, range(11)), lines_of(Text.of(RENAMED), range(12)))
    assert [row.right.text.strip() for row in rows if not row.left] == ["int sum = 0;"]


def test_only_a_change_inside_a_copied_block_counts(tmp_path):
    files = {name: BLOCKS[name] for name in ("upload.py", "backup.py")}
    assert drift(tmp_path, files, "upload.py", "size >", "size >=") == [(10, [("back_up", 12)])]
    assert drift(tmp_path, files, "upload.py", "timeout=30", "timeout=60") == []

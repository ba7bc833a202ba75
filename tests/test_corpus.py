import gzip
import json

import pytest

from sapflow_training.corpus.overlap import HeldOut, distinct_runs, texts_under
from sapflow_training.corpus.pairs import Pair, read_split
from sapflow_training.corpus.repositories import DEFAULT_LIST, read_list
from support import ORIGINAL, run, write_files

ROW = {
    "repo": "a/b",
    "path": "lib/net.py",
    "func_name": "Client.close",
    "url": "one",
    "code": 'def close(self):\n    """Shut the link."""\n    self.socket.close()  # now\n',
    "docstring": "Shut the link.",
}
LAYOUTS = {
    "CodeSearchNet": {
        f"python/final/jsonl/{split}/python_{split}_0.jsonl.gz": gzip.compress(json.dumps(ROW).encode())
        for split in ("train", "valid", "test")
    },
    "CodeXGLUE": {f"python/{split}.jsonl": json.dumps(ROW) for split in ("train", "valid", "test")},
    "GraphCodeBERT": {
        **{f"python/{name}.jsonl": json.dumps(ROW) for name in ("train", "codebase")},
        **{f"python/{split}.jsonl": json.dumps({**ROW, "code": ""}) for split in ("valid", "test")},
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_published_layouts_import_with_their_splits(tmp_path, layout):
    write_files(tmp_path / "data", LAYOUTS[layout])
    run("corpus", "out", "--import", "data", command="sapflow-train", cwd=tmp_path)
    code = "def close(self):\n    self.socket.close()"
    expected = Pair("a/b", "python", "lib/net.py", ("Client",), "close", code, "Shut the link.")
    assert [read_split(tmp_path / "out", split) for split in ("train", "valid", "test")] == [[expected]] * 3


@pytest.mark.parametrize(
    ("code", "doc", "is_copy"),
    [
        (ORIGINAL.replace("\n", "\n\n").replace("totalPrice", "total_price"), "", True),
        (ORIGINAL.replace("int total = 0;", "int total = 0; audit.record();"), "", True),
        ("int f() { return 1; }", "Adds up what the customer owes for the open orders.", True),
        ("int total(List<Order> orders) { return orders.stream().mapToInt(Order::price).sum(); }", "Adds up.", False),
    ],
    ids=["restyled", "edited", "same summary", "other code"],
)
def test_near_copies_of_a_test_set(tmp_path, code, doc, is_copy):
    row = {"nested": {"code": ORIGINAL, "query": "adds up what the customer owes for the open orders"}}
    write_files(tmp_path, {"test.jsonl": json.dumps(row)})
    held_out = HeldOut([distinct_runs(texts_under(tmp_path))])
    assert held_out.is_copied_by(Pair("r", "java", "", (), "f", code, doc)) == is_copy


def test_the_built_in_list_is_permissive_and_holds_the_evaluation_repositories_out():
    repositories = read_list(DEFAULT_LIST)
    assert sum(each.split == "train" for each in repositories) >= 100
    assert {"jhy/jsoup", "scrapy/scrapy"} <= {each.name for each in repositories if each.split == "test"}
    assert all(each.licence.startswith(("Apache", "MIT", "BSD", "ISC", "BSL", "curl")) for each in repositories)

import re

import msgspec

from sapflow.languages import languages
from sapflow.settings import Settings
from support import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_language_table_matches_the_language_folders():
    listed = dict(re.findall(r"^\| ([\w#+]+) \| (`\..*`) \|$", page("languages.md"), re.MULTILINE))
    assert listed == {each.title: " ".join(f"`{end}`" for end in each.extensions) for each in languages().values()}


def test_every_setting_is_documented():
    names = set()
    for name, value in msgspec.to_builtins(Settings()).items():
        names |= {f"{name}.{inner}" for inner in value} if isinstance(value, dict) else {name}
    assert set(re.findall(r"^\| `([\w.]+)` \|", page("settings.md"), re.MULTILINE)) == names

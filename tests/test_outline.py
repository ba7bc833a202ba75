import pytest

from sapflow.errors import SourceError
from sapflow.languages import languages
from sapflow.syntax.docs import first_sentence
from support import cases, parse

OUTLINES, HALF_TYPED = cases("outline.txt"), cases("half_typed.txt")


@pytest.mark.parametrize("language", languages().values(), ids=lambda language: language.name)
def test_every_query_compiles(language):
    assert all(each.pattern_count for each in (language.outline_query, language.flow_query, language.effects_query))


@pytest.mark.parametrize("name", OUTLINES)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_functions_and_their_docs(name, newline):
    code, expected = OUTLINES[name].split("--- functions\n")
    functions = parse(name, code.replace("\n", newline)).functions
    assert [
        f"{each.qualified_name}: {first_sentence(each.doc)}".rstrip() for each in functions
    ] == expected.splitlines()


@pytest.mark.parametrize("name", HALF_TYPED)
def test_half_typed_code_keeps_the_other_functions(name):
    intact = {each.name for each in parse(name, HALF_TYPED[name]).functions if not each.is_broken}
    assert intact >= {"a", "z"} and "broken" not in intact


def test_a_nul_in_a_doc_comment_hides_nothing():
    (function,) = parse("a.java", "class K {\n  /** One\0two. */\n  int z() { return 1; }\n}").functions
    assert (function.is_broken, function.doc) == (False, "One two.")


@pytest.mark.parametrize(
    ("name", "code", "reason"),
    [
        ("a.py", "".join(f"{' ' * depth}if x:\n" for depth in range(600)), "indentations"),
        ("a.js", "x = " + "[" * 20_000 + "]" * 20_000, "nested"),
        ("a.c", " " * 4_000_001, "larger than 4 MB"),
    ],
    ids=["indentation", "depth", "size"],
)
def test_limits_are_refused_with_the_reason(name, code, reason):
    with pytest.raises(SourceError, match=reason):
        parse(name, code)

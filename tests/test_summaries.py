from types import SimpleNamespace

import pytest

from sapflow.features.summaries import generate
from sapflow.inference.summariser import Sentence
from support import parse

FUNCTION = parse("a.java", "class PageCache { String loadHTML(URLKey key) { return pages.get(key); } }").functions[0]


@pytest.mark.parametrize(
    ("words", "confidence", "shown"),
    [
        ("loads the html for the url key", 0.9, "Loads the HTML for the URL key."),
        ("loads the page cache ' s key , for pages", 0.9, None),
        ("loads the page cache ' s key", 0.9, "Loads the PageCache's key."),
        ("loads the html for the database", 0.9, None),
        ("loads the key for the key", 0.9, None),
        ("loads the html", 0.1, None),
    ],
)
def test_a_sentence_is_shown_only_if_it_passes_the_check(words, confidence, shown):
    model = SimpleNamespace(
        general_words={"the", "for", "s"}, sentences=lambda _: [Sentence(words.split(), confidence)]
    )
    assert generate(FUNCTION, model) == shown

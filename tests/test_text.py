import pytest

from sapflow.syntax.text import Position, Text


@pytest.mark.parametrize(
    ("before", "line", "columns"),
    [
        ("a😀", 0, (5, 3, 2)),
        ("x\r\nö合", 1, (5, 2, 2)),
        ("a\rb\n", 2, (0, 0, 0)),
        ("a\fb\u2028c\x85", 0, (9, 6, 6)),
    ],
)
def test_positions_in_each_encoding(before, line, columns):
    offset = len(before.encode())
    for text in (Text.of(before), Text.of(before + "😀\n")):
        for encoding, column in zip(("utf-8", "utf-16", "utf-32"), columns, strict=True):
            assert text.position(offset, encoding) == (line, column)
            assert text.offset(Position(line, column), encoding) == offset


def test_positions_outside_the_text_are_clamped():
    text = Text.of("a😀\r\nabc")
    assert text.offset(Position(0, 99), "utf-16") == 5
    assert text.offset(Position(0, 2), "utf-16") == 1
    assert text.offset(Position(1, 99), "utf-16") == text.offset(Position(7, 0), "utf-16") == 10

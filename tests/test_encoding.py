import numpy as np
from msgspec.structs import replace
from tokenizers import Tokenizer
from tokenizers.models import WordLevel
from tokenizers.pre_tokenizers import WhitespaceSplit

from sapflow.encoding.code_text import CodeText, case_marked
from sapflow.encoding.graph import GraphSpec, encode_graph, graph_arrays
from sapflow.encoding.paths import position_coefficients
from sapflow.encoding.pieces import PieceSpec
from sapflow.syntax.flow import data_flow
from sapflow.syntax.leaves import leaves
from support import parse

PIECES = PieceSpec(start=0, padding=1, end=2, unknown=3, words_only=False)


def encoded(max_tokens):
    """`a` is one piece and `bb` two; nothing else has any."""
    spec = GraphSpec(
        pieces=PIECES, max_tokens=max_tokens, max_comment_tokens=1, max_nodes=9, first_token_position=2, node_position=0
    )
    function = parse("a.py", "def f(a):\n    bb = a\n").functions[0]
    tokens = [(leaf.start, {"a": (7,), "bb": (8, 9)}.get(leaf.text, ())) for leaf in leaves(function)]
    return spec, encode_graph(spec, (), tokens, data_flow(function))


def test_the_mask_blocks_exactly_what_it_should():
    spec, graph = encoded(20)
    arrays = graph_arrays(spec, [graph])
    assert arrays["ids"][0].tolist() == [0, 2, 7, 8, 9, 7, 2, 3, 3, 3]
    assert arrays["positions"][0].tolist() == [2, 3, 4, 5, 6, 7, 8, 0, 0, 0]
    assert ["".join(str(int(each)) for each in row) for row in arrays["mask"][0]] == [
        "1111111111",  # [CLS]
        "1111111111",  # [SEP]
        "1111111100",  # a
        "1111111010",  # b
        "1111111010",  # b
        "1111111001",  # a
        "1111111111",  # [SEP]
        "0010000000",  # the parameter
        "0001100001",  # bb, computed from the use
        "0000010100",  # the use, which comes from the parameter
    ]
    assert arrays["spelling"][0, 8, 3:5].tolist() == [0.5, 0.5]


def test_nodes_that_are_cut_off_take_their_edges_with_them():
    _, graph = encoded(6)
    assert graph == ((0, 2, 7, 8, 9, 2), (), ())


def test_a_token_is_read_only_so_often():
    spec = replace(encoded(20)[0], max_repeats=2)
    tokens = enumerate([(7,), (8, 9), (7,), (7,), (8,), (8, 9), (8, 9)])
    assert encode_graph(spec, (), tokens, ()).ids == (0, 2, 7, 8, 9, 7, 8, 8, 9, 2)


def test_node_positions_follow_the_papers_formula():
    # A root, its two children, and one child of the second.
    coefficients = position_coefficients([0, 0, 1, 1, 3], height=3)
    root, second = np.array([1 / 2, 1 / 2, 0, 0]), np.array([1 / 6, 1 / 6, 2 / 3, 0])
    expected = [root, root * 2 / 3 + [0, 0, 1 / 3, 0], second, second / 2 + [0, 0, 0, 1 / 2]]
    np.testing.assert_allclose(coefficients[1:], expected, atol=1e-6)


def test_case_marking_loses_nothing_and_gives_a_word_one_piece():
    code = 'HTTPServer getName(Foo_bar a2B) { return  "x  Y" + GetName; }'
    marked = case_marked(code)
    tokenizer = Tokenizer(WordLevel({word: index for index, word in enumerate({"␣", *marked.split()})}))
    tokenizer.pre_tokenizer = WhitespaceSplit()
    text = CodeText(tokenizer, encoded(20)[0])
    assert text.decode(text.encode(code)) == code and marked.count(" get name") == 2

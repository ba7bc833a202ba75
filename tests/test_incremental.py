"""Any sequence of edits gives the same text, tree and data flow as a fresh parse."""

import random
import re

import pytest
from lsprotocol import types

from sapflow.languages import language_of, languages
from sapflow.lsp.documents import Documents
from sapflow.syntax import source as source_module
from support import cases, parse, unmark

BASIC = cases("reaching/basic.txt")
INSERTS = ["", "x", " ", "1", "\n", "\r", "\r\n", "😀", "é", "\f", "\u2028", "{", "}", "(", '"', "/*", "x = y;", "#"]
UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def position(text, index, encoding):
    lines = re.split(r"\r\n|\r|\n", text[:index])
    codec, width = UNITS[encoding]
    return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // width)


def nodes(source):
    pending, found = [source.tree.root_node], []
    while pending:
        node = pending.pop()
        found.append((node.type, node.byte_range, tuple(node.start_point), tuple(node.end_point)))
        pending += node.children
    return found


def flows(source):
    return [(each.qualified_name, each.span, source.flow(each)) for each in source.functions]


@pytest.mark.parametrize("encoding", UNITS)
@pytest.mark.parametrize("language", [name for name in languages() if name != "tsx"])
def test_edits_match_a_fresh_parse(language, encoding):
    order = random.Random(language + encoding)
    parts = [unmark(code)[0].decode() for name, code in BASIC.items() if language_of(name).name == language]
    text = parts[0] + "".join(re.sub(r"<\?php|package \w+|using \w+;", "", part) for part in parts[1:])
    name, documents, undo = f"a{languages()[language].extensions[0]}", Documents(), []
    documents.encoding = encoding
    documents.did_open(types.TextDocumentItem(f"file:///{name}", language, 0, text))
    clean = 0
    for version in range(1, 120):
        # Most edits are taken back, so the text often returns to code that parses.
        if undo and order.random() < 0.6:
            start, end, inserted = undo.pop()
        else:
            start = order.randrange(len(text) + 1)
            end, inserted = min(len(text), start + order.choice([0, 0, 1, 7])), order.choice(INSERTS)
            undo.append((start, start + len(inserted), text[start:end]))
        # LSP has no position between CR and LF.
        if "\r\n" in (text[max(0, start - 1) : start + 1], text[max(0, end - 1) : end + 1]):
            text = text[:start] + inserted + text[end:]
            change = types.TextDocumentContentChangeWholeDocument(text)
        else:
            span = types.Range(position(text, start, encoding), position(text, end, encoding))
            text = text[:start] + inserted + text[end:]
            change = types.TextDocumentContentChangePartial(span, inserted)
        identifier = types.VersionedTextDocumentIdentifier(version, f"file:///{name}")
        buffer = documents.did_change(types.DidChangeTextDocumentParams(identifier, [change])).buffer
        assert buffer.text.data.decode() == text
        if order.random() < 0.7:
            edited, fresh = buffer.source(), parse(name, text)
            assert nodes(edited) == nodes(fresh)
            assert flows(edited) == flows(fresh)
            clean += not fresh.tree.root_node.has_error
    assert clean >= 5


def test_an_edit_reuses_the_tree_and_the_flow_of_other_functions(monkeypatch):
    code = "class A { int f(int a) { return a; } int g(int b) { return b; } int h(int c) { return c; } }"
    earlier = parse("a.java", code)
    flows(earlier)
    analysed, data_flow = [], source_module.data_flow
    monkeypatch.setattr(source_module, "data_flow", lambda each: analysed.append(each.name) or data_flow(each))
    text = source_module.Text.of(code.replace("return a", "return a + 1"))
    later = source_module.Source(earlier.language, text, earlier)
    flows(later)
    assert analysed == ["f"]
    # A node's id is its slot in its parent, so an equal id shows that the parent was reused.
    returned_by_h = (
        each.tree.root_node.descendant_for_byte_range(*[each.text.data.rindex(b"c")] * 2) for each in (earlier, later)
    )
    assert len({node.id for node in returned_by_h}) == 1

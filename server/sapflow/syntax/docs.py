"""Plain text out of doc comments and docstrings."""

import html
import re

_QUOTES = re.compile(r"""\A[A-Za-z]{0,2}("{3}|'{3}|"|')(.*)\1\Z""", re.DOTALL)
_COMMENT_MARKS = re.compile(r"\n[ \t]*+(?://[/!]*|\*+(?![*/])|#+)")
_DIRECTIVE = re.compile(r"^\s*sapflow:.*\n?", re.MULTILINE)
_OPENING = re.compile(r"/\*+!?")
_SUMMARY_MARK = re.compile(r"[@\\](?:brief|description|summary)\b")
_NOT_A_DOC = re.compile(r"\W*(?:\Z|Copyright\b|SPDX-|(?:frozen_string_literal|typed|encoding|coding):)")
_SECTION = re.compile(
    r"\n\s*+(?:[@\\]\w+|```|go:|nolint|rubocop:|:\w+[^:\n]*:(?!`)|>>>|\.\. "
    r"|(?:Args|Arguments|Returns|Raises|Yields|Examples?):\s*$"
    r"|\w[\w ]*+\n\s*(?:---|===))",
    re.MULTILINE,
)
_XML_SECTION = re.compile(r"<(?:param|returns|exception|typeparam|example|value)\b")
_JAVADOC_TAG = re.compile(r"\{@(\w+)\s*([^{}]*)\}")
_LINK = re.compile(r"([^\s(]*)(?:\([^)]*\))?\s*(.*)", re.DOTALL)
_XML_REFERENCE = re.compile(r'<\w+\s+(?:cref|name|langword)\s*=\s*"(?:\w:)?([^"({]*)[^"]*"\s*/>')
_BLOCK_TAG = re.compile(r"</?(?:p|para|pre|ul|ol|h\d|summary|remarks|table|list)\b[^<>]*>", re.IGNORECASE)
_INLINE_TAG = re.compile(
    r"</?(?:a|b|br|c|code|em|i|inheritdoc|li|see|seealso|span|strong|sub|sup|tt|u|var)(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
_ROLE = re.compile(r"(?::[\w:]+:)?`+~?\.?([^`]*?)(?:\s<[^`<>]*>)?`+|\b[LCIB]\{([^{}]*)\}")
_MARKDOWN_LINK = re.compile(r"\[(`[^`\]]+`)\](?:\([^()]*\))?|\[([^\]]+)\]\([^()]*\)")
_SENTENCE_END = re.compile(r"[.!?。](?:(?<=。)|(?=\s)(?<!\be\.g.)(?<!\bi\.e.)(?<!\betc.)(?<!\bvs.))")
_BLANK_LINE = re.compile(r"\n\s*\n")
_MAX_DOC_CHARACTERS = 2_000


def description(raw: str) -> str:
    """The prose before any parameter list, with one paragraph a line.

    Every doc of a workspace passes through here, so a pattern runs only if the text holds what it starts with.
    """
    if not raw or raw.startswith("////"):
        return ""
    quoted = _QUOTES.match(raw)
    body = (quoted[2] if quoted else _without_marks(raw))[:_MAX_DOC_CHARACTERS]
    if _NOT_A_DOC.match(body):
        return ""
    body = _SUMMARY_MARK.sub("", body[max(0, body.find("<summary>")) :])
    body = _XML_SECTION.split(_SECTION.split(f"\n{body}", maxsplit=1)[0], maxsplit=1)[0]
    body = _JAVADOC_TAG.sub(_javadoc_text, body) if "{@" in body else body
    if "<" in body:
        body = _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", _XML_REFERENCE.sub(r"\1", body)))
    if "]" in body:
        body = _MARKDOWN_LINK.sub(lambda link: link[1] or link[2], body)
    if "`" in body or "{" in body:
        body = _ROLE.sub(lambda role: role[1] or role[2] or "", body)
    paragraphs = [" ".join(paragraph.split()) for paragraph in _BLANK_LINE.split(html.unescape(body))]
    return "\n".join(filter(None, paragraphs))


def _without_marks(comment: str) -> str:
    text = comment[opening.end() :] if (opening := _OPENING.match(comment)) else f"\n{comment}"
    text = _COMMENT_MARKS.sub("\n", text[:-1].rstrip("*") if text.endswith("*/") else text)
    return _DIRECTIVE.sub("", text) if "sapflow:" in text else text


def first_sentence(prose: str) -> str:
    paragraph = prose.partition("\n")[0]
    end = _SENTENCE_END.search(paragraph)
    return paragraph[: end.end()] if end else paragraph


def _javadoc_text(tag: re.Match[str]) -> str:
    kind, content = tag.groups()
    if kind in ("link", "linkplain") and (link := _LINK.match(content)):
        return link[2] or link[1].lstrip("#").replace("#", ".")
    return f"Returns {content}." if kind == "return" else html.escape(content, quote=False)

"""Javadoc to C#'s XML comments, and back."""

import html
import re
from collections.abc import Sequence

_BLOCK_TAG = re.compile(r"^\s*@(\w+)\s*", re.MULTILINE)
_JAVADOC_MARKUP = re.compile(
    r"\{@(?P<tag>\w+)\s*(?P<content>(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
    r"|<(?P<element>/?(?:p|br|pre|code|tt|b|i|em|strong|ul|ol|li|a|h\d))(?:\s[^<>]*)?/?>|&#?\w+;|[<>&]",
)
_HTML_AS_XML = {
    "code": "<c>",
    "/code": "</c>",
    "tt": "<c>",
    "/tt": "</c>",
    "pre": "<code>",
    "/pre": "</code>",
    "li": "- ",
}
_SECTION = re.compile(
    r"<(summary|remarks|returns|value|example|param|typeparam|exception)\b(?:\s+\w+\s*=\s*\"([^\"]*)\")?\s*>(.*?)</\1\s*>",
    re.DOTALL,
)
_XML_REFERENCE = re.compile(r'<\w+\s+(cref|name|langword)\s*=\s*"(?:\w:)?([^"]*)"\s*(?:/>|>(.*?)</\w+>)', re.DOTALL)
_XML_AS_HTML = {
    r"<inheritdoc\b[^<>]*>": "{@inheritDoc}",
    r"<code\b[^<>]*>": "<pre>",
    "</code>": "</pre>",
    r"<c>([^<>{}&]*)</c>": r"{@code \1}",
    "<(/?)c>": r"<\1code>",
    "<para>": "<p>",
    r"</?(?:para|description|term|summary|remarks)\s*/?>": "",
    r"<(/?)list\b[^<>]*>": r"<\1ul>",
    "<(/?)item>": r"<\1li>",
    r"\*/": "*&#47;",
}
_JAVADOC_TAGS = {"param": "@param {}", "typeparam": "@param <{}>", "returns": "@return", "exception": "@throws {}"}


def _cref(reference: str) -> str:
    owner, _, member = reference.partition("(")[0].partition("#")
    return html.escape(".".join(filter(None, (owner, member[:1].upper() + member[1:]))))


def _xml_markup(found: re.Match[str]) -> str:
    if found["element"]:
        return _HTML_AS_XML.get(found["element"], "")
    if not found["tag"]:
        return html.escape(html.unescape(found[0]), quote=False)
    content = html.escape(found["content"], quote=False)
    if found["tag"] in ("link", "linkplain", "value"):
        reference, label = (re.findall(r"([^\s(]*(?:\([^)]*\))?)\s*(.*)", found["content"], re.DOTALL))[0]
        start = f'<see cref="{_cref(reference)}"'
        return f"{start}>{html.escape(label, quote=False)}</see>" if label else f"{start}/>"
    return (
        "<inheritdoc/>" if found["tag"] == "inheritDoc" else f"<c>{content}</c>" if found["tag"] == "code" else content
    )


def _element(name: str, attribute: str, javadoc: str) -> str:
    text = _JAVADOC_MARKUP.sub(_xml_markup, javadoc).strip()
    space = "\n" if "\n" in text or name == "summary" else ""
    return f"<{name}{attribute}>{space}{text}{space}</{name}>"


def to_xml(lines: Sequence[str]) -> list[str]:
    body = re.sub(r"^[ \t]*(?:\*+ ?)?", "", "\n".join(lines)[3:-2].rstrip("*"), flags=re.MULTILINE)
    summary, *tags = _BLOCK_TAG.split(body)
    parts, remarks = [_element("summary", "", summary)] if summary.strip() else [], []
    for tag, content in zip(tags[::2], tags[1::2], strict=True):
        word, rest = (*content.split(maxsplit=1), "", "")[:2]
        if tag == "param":
            name = html.escape(word.strip("<>"))
            parts.append(_element("typeparam" if word.startswith("<") else "param", f' name="{name}"', rest))
        elif tag in ("throws", "exception"):
            parts.append(_element("exception", f' cref="{_cref(word)}"', rest))
        elif tag == "return":
            parts.append(_element("returns", "", content))
        else:
            remarks.append(f"{tag.capitalize()}: {content.strip()}")
    parts += [_element("remarks", "", "\n".join(remarks))] if remarks else []
    return [f"/// {line}".rstrip() for line in "\n".join(parts).split("\n")]


def _javadoc_reference(found: re.Match[str]) -> str:
    kind, target, label = found.groups()
    if kind != "cref":
        return f"{{@code {target}}}"
    return f"{{@link {' '.join(filter(None, (re.split(r'[({`]', target)[0], label)))}}}"


def _javadoc_text(xml: str) -> str:
    text = _XML_REFERENCE.sub(_javadoc_reference, xml)
    for pattern, replacement in _XML_AS_HTML.items():
        text = re.sub(pattern, replacement, text)
    return text.strip()


def to_javadoc(lines: Sequence[str]) -> list[str]:
    body = "\n".join(re.sub(r"^\s*/// ?", "", line) for line in lines)
    prose, tags = [_SECTION.sub("", body)], []
    for name, attribute, content in _SECTION.findall(body):
        if name in _JAVADOC_TAGS:
            tags.append(f"{_JAVADOC_TAGS[name].format(attribute.rpartition(':')[2])} {_javadoc_text(content)}")
        else:
            prose.append(content)
    paragraphs = "\n\n<p>".join(filter(None, map(_javadoc_text, prose)))
    text = "\n\n".join(filter(None, (paragraphs, "\n".join(tags)))).split("\n")
    return [f"/** {text[0]} */"] if len(text) == 1 else ["/**", *(f" * {line}".rstrip() for line in text), " */"]

"""Users' text inside Markdown stays text: no link, image, HTML or emphasis."""

import re

_ACTIVE = re.compile(
    r"(?P<address>\S*(?:://|\bwww\.|\w@\w|\b(?:mailto|xmpp):)\S*)"
    r"|[\\`*\[\]<~|]|&(?=#?\w+;)|\$(?=\()|(?<![^\W_])_|_(?![^\W_])|^[#>+=-]|(?<=^\d)[.)]"
)


def text(plain: str) -> str:
    """Escapes no more than it must, since some editors show the backslashes."""
    return _ACTIVE.sub(lambda found: code(found[0]) if found["address"] else f"\\{found[0]}", plain)


def code(plain: str) -> str:
    return f"`{plain.replace('`', 'ˋ')}`"

"""Undoing what a chat, a forum or an East Asian keyboard does to a record."""

import re
from string import ascii_letters, digits

from archive.records.text.tokens import Scanner

_FENCE = re.compile(r"(?<![^\n])[ \t]*+(?:`{3,}+|~{3,}+)[ \t]*+[a-z]*+[ \t]*+(?![^\n])", re.I)
# The row under a Markdown table's header.
_RULE = re.compile(r"(?<![^\n])[ \t|]*+:?-++:?(?:[ \t]*+\|[ \t]*+:?-++:?)++[ \t|]*+(?![^\n])")
_WIDE = re.compile("[\uff01-\uff5e]")
_NARROWED = {ord(each) + 0xFEE0: each for each in digits + ascii_letters + ".,:-/*@"}


def narrowed(text: str) -> str:
    """With ordinary digits and letters for full-width ones."""
    return text.translate(_NARROWED)


def unwrapped(text: str) -> str:
    """Without Markdown's fences and rules, or full-width steps. Every offset stays as it was."""
    has_markdown = "```" in text or "~~~" in text or ("|" in text and _RULE.search(text))
    if not (has_markdown or (not text.isascii() and _WIDE.search(text))):
        return text
    bare = narrowed(text)
    for markup in (_FENCE, _RULE):
        bare = markup.sub(lambda found: " " * len(found[0]), bare)
    parts, offset = [], 0
    for kind, _, start, end in Scanner(text).tokens(0):
        if kind in ("note", "tag"):
            parts += [bare[offset:start], text[start:end]]
            offset = end
    return "".join([*parts, bare[offset:]])

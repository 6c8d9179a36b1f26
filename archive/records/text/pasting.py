"""Undoing what a chat, a forum or an East Asian keyboard does to a record."""

import re
from string import ascii_letters, digits

from archive.records.text.tokens import Scanner

_FENCE = re.compile(
    r"(?<![^\n])[ \t]*+(?:`{3,}+|~{3,}+)[ \t]*+(?:pgn|te?xt|plaintext)?[ \t]*+(?![^\n])", re.I
)
_WIDE = re.compile("[\uff01-\uff5e]")
_NARROWED = {ord(each) + 0xFEE0: each for each in digits + ascii_letters + ".,:-/*@"}


def narrowed(text: str) -> str:
    """With ordinary digits and letters for full-width ones."""
    return text.translate(_NARROWED)


def unwrapped(text: str) -> str:
    """Without Markdown's fences or full-width steps. Notes, tags and line numbers are untouched."""
    if not ("```" in text or "~~~" in text or (not text.isascii() and _WIDE.search(text))):
        return text
    bare = _FENCE.sub(lambda fence: " " * len(fence[0]), narrowed(text))
    parts, offset = [], 0
    for kind, _, start, end in Scanner(text).tokens(0):
        if kind in ("note", "tag"):
            parts += [bare[offset:start], text[start:end]]
            offset = end
    return "".join([*parts, bare[offset:]])

"""Takes the portal's wiki markup out of a body, keeping the words that it encloses."""

import re

# Tidy text has no control characters, so two of them can stand for the ends of a crossing-out.
_OPEN, _CLOSE = "\x01", "\x02"
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"</?br ?/?>", "\n"),
        (r"(?s)<(s|strike|del)>((?:(?!<\1>).){0,2000}?)</\1>", rf"{_OPEN}\2{_CLOSE}"),
        (r"</?(?:s|strike|del|u|b|i|sup|sub)>", ""),
        (r"\[https?://[^\s\]]{1,500} ([^\]\n]{1,200})\]", r"\1"),
        (r"(?s)'''(.{1,300}?)'''", r"\1"),
        (r"(?s)''(.{1,300}?)''", r"\1"),
        (r"(?ms)\A\s*={1,6}(.{1,300}?)={1,6} ?$", r"\1"),
        (r"(?m)^ ?-{4,}", ""),
    )
]


def plain_lines(body: str) -> list[tuple[str, frozenset[int]]]:
    """Each line that has any text, with the offsets in it that are crossed out."""
    for pattern, replacement in _REWRITES:
        body = pattern.sub(replacement, body)
    lines = []
    striking = False
    for line in body.split("\n"):
        kept: list[str] = []
        struck = set()
        for character in line:
            if character in (_OPEN, _CLOSE):
                striking = character == _OPEN
            elif character != " " or (kept and kept[-1] != " "):
                if striking:
                    struck.add(len(kept))
                kept.append(character)
        if text := "".join(kept).rstrip():
            lines.append((text, frozenset(struck - {len(text)})))
    return lines

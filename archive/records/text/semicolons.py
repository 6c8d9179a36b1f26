"""A semicolon opens a comment in PGN, and parts the cells of a spreadsheet. Here it may do either.

It parts steps wherever what follows it can be steps, unless it opens a line outside a sheet.
"""

import re

from archive.records.text.results import RESULT_PATTERN

_WORD = r"(?!pass\b|deal\b|resign)[^\W\d_]{3}|[^\W\d\x00-\x7f]{2}"
_PROSE = re.compile(rf"(?<![\w@])(?:{_WORD})", re.IGNORECASE)
_OPENS_WITH_WORD = re.compile(r'[ \t"]*+[^\W\d_]++(?![\d@:]|-\w{2,3}\b)')
_RESIGNS = re.compile(r"[ \t\"]*+[\w ]{0,40}\bresign(?:s|ed)?\W*(?:[01½].*)?", re.IGNORECASE)
_RESULT = re.compile(RESULT_PATTERN)
_CELL = re.compile(r"[^;{\[\r\n]*")
_LINE = re.compile(r"[^\r\n]*")
_BETWEEN_CELLS = re.compile(r"\S;(?! )")
# How far to look around a semicolon for the rest of a sheet.
_NEARBY = 200


def comment_end(text: str, at: int) -> int:
    """Where the comment that this semicolon opens ends, or 0 if it opens none."""
    before = text[max(at - _NEARBY, 0) : at].lstrip("\ufeff")
    row = re.split(r"[\r\n]", before)[-1]
    cell = _matched(_CELL, text, at + 1)
    is_prose = bool(_PROSE.search(cell))
    if not row.strip("; \t"):
        nearby = text[at + 1 : at + _NEARBY].splitlines()[:2] + before.splitlines()[-1:]
        in_sheet = ";" in row or any(map(_BETWEEN_CELLS.search, nearby))
        if (in_sheet or _RESULT.fullmatch(cell.strip())) and not (is_prose and cell[0] == " "):
            return 0
    elif not is_prose or _RESIGNS.fullmatch(cell):
        return 0
    elif not row[-1].isspace():
        return at + 1 + len(cell) if _OPENS_WITH_WORD.match(cell) else 0
    return at + 1 + len(_matched(_LINE, text, at + 1))


def is_doubtful(text: str, at: int) -> bool:
    """Whether it stands apart, and alone on its line, as one that opens a comment does."""
    before = re.split(r"[\r\n]", text[max(at - _NEARBY, 0) : at])[-1]
    after = _matched(_LINE, text[at + 1 : at + _NEARBY], 0)
    return bool(before.strip()) and before[-1].isspace() and ";" not in before + after


def _matched(pattern: re.Pattern[str], text: str, offset: int) -> str:
    return match[0] if (match := pattern.match(text, offset)) else ""

"""Score sheets pasted from a spreadsheet: the header row, and the column of turn numbers."""

import re
from bisect import bisect_left
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from archive.records.problems import Fault
from archive.records.text.escapes import IN_NOTE
from archive.records.text.results import RESULT_PATTERN
from archive.records.text.tokens import Token, breaks_line, is_number, looks_like_step, tidy

_NUMBERS = re.compile(r"(?:move|turn|round|trick|step|ply)? ?(?:#|no|nr|n[°º]?|num|number)?\.?")
_STEPS = re.compile(r"(?:move|step|card|play|player)s?(?: ?[0-9])?")
# A side's name stands first in its column's heading, or last in brackets.
_WORD = re.compile(r"^\w+|(?<=\()\w+(?=\)$)")
_DELIMITER = re.compile(r"[,;\t|]")
# What some spreadsheets write above the header.
_SEPARATOR_HINT = re.compile(r'sep=.?"?[\r\n]')
_REMARKS = re.compile(r"(?:note|comment|remark)s?")
_NO_PLAYER = re.compile(rf"{_REMARKS.pattern}|(?:time|clock|result|score)s?")
_ROW = re.compile(r"[^\r\n]{0,500}(?![^\r\n])")


class Sheet(NamedTuple):
    # Without the header row, and with the numbers that it names marked.
    tokens: list[Token]
    # By side, the players that the header names.
    names: dict[str, str]


def read_header(text: str, body: list[Token], sides: Mapping[str, str]) -> Sheet | None:
    """None if there is no header row. `sides` has each in order of play, with its player's name."""
    if body and (hint := _SEPARATOR_HINT.match(text, body[0][2])):
        body = [token for token in body if token[2] >= hint.end()]
    first = next((at for at, token in enumerate(body) if token[0] != "note"), None)
    if first is None or body[first][0] not in ("word", "mark"):
        return None
    if not (row := _ROW.match(text, body[first][2])) or "{" in row[0]:
        return None
    delimited = bool(_DELIMITER.search(row[0]))
    cells = _DELIMITER.split(row[0]) if delimited else row[0].split()
    typed = [name for cell in cells if (name := " ".join(cell.strip(' "“”*').split()))]
    cells = [name.lower() for name in typed]
    if len(cells) < 2 or any(looks_like_step(tidy(cell)) or is_number(cell) for cell in cells):
        return None
    numbered = bool(_NUMBERS.fullmatch(cells[0]))
    known = {name.lower(): at for at, names in enumerate(sides.items()) for name in names}
    # Under "Move", the other columns may be headed by anyone's name.
    owners = [
        next((known[word] for word in (cell, *_WORD.findall(cell)) if word in known), None)
        for cell in cells[numbered:]
    ]
    has_numbers = any(map(_NUMBERS.fullmatch, cells))
    if not (has_numbers and delimited) and not all(
        owner is not None or any(each.fullmatch(cell) for each in (_STEPS, _NUMBERS, _REMARKS))
        for cell, owner in zip(cells[numbered:], owners, strict=True)
    ):
        return None
    order = [owner for owner in owners if owner is not None]
    if order != sorted(order) or (has_numbers and not numbered):
        message = (
            f"Rows are read from left to right, so put the columns as Turn, {', '.join(sides)}."
        )
        raise Fault(row.start(), message)
    rest = [token for token in body[first:] if token[2] >= row.end()]
    if delimited and _REMARKS.fullmatch(cells[-1]):
        rest = _with_remarks(text, rest, row[0], len(cells) - 1)
    tokens = body[:first] + (_with_numbers(text, rest, row.end()) if numbered else rest)
    return Sheet(tokens, _names(typed[numbered:], list(sides)))


def _names(cells: list[str], sides: list[str]) -> dict[str, str]:
    """From `Ann`, `Ann (Black)` or `Black: Ann`, if there is a column for each side."""
    cells = [cell for cell in cells if not _NO_PLAYER.fullmatch(cell.lower())]
    if len(cells) != len(sides):
        return {}
    names = {}
    for side, cell in zip(sides, cells, strict=True):
        name = re.sub(rf"(?i)^{side}(?:'s)?\b[\s:=-]*|\s*\({side}\)$", "", cell)
        name = name[1:-1] if name[:1] + name[-1:] == "()" else name
        if name and not _STEPS.fullmatch(name.lower()):
            names[side] = name
    return names


def refuse_unnamed_numbers(text: str, body: list[Token]) -> None:
    """Where steps are bare numbers, rows that begin 1, 2, 3 could be read in two ways."""
    if any(token[0] == "number" or token[0] == "close" for token in body):
        return
    row, end, cells = 0, 0, []
    for token in body:
        row += breaks_line(text[end : token[2]])
        end = token[3]
        if token[0] in ("word", "deal"):
            cells.append((row, token))
    rows = [[token for _, token in group] for _, group in groupby(cells, lambda cell: cell[0])]
    rows = [row for row in rows if row[0][0] != "deal"]
    counting = all(row[0][1] == str(number) for number, row in enumerate(rows, 1))
    if len(rows) > 1 and counting and all(len(row) > 2 for row in rows[:-1]):
        raise Fault(
            rows[0][0][2],
            "The first column could be turn numbers or steps. For turn numbers, put a header row "
            "above it that begins with Turn, or write 1. and 2.; for steps, add the turn numbers.",
        )


def _with_remarks(text: str, tokens: list[Token], header: str, column: int) -> list[Token]:
    """With one note for all that a row has in its last column."""
    mark = re.escape(_DELIMITER.findall(header)[0])
    cell = rf'(?:"[^"\n]*"|[^{mark}\n])*+{mark}'
    row = re.compile(rf'(?m)^\|?+(?:{cell}){{{column}}}[ "]*+([^{{\n]*[^{{\s",;|])[ \t",;|]*$')
    start, end = (tokens[0][2], tokens[-1][3]) if tokens else (0, 0)
    stop = found if (found := text.find("\n", end)) >= 0 else len(text)
    rows = row.finditer(text, text.rfind("\n", 0, start) + 1, stop)
    notes: list[Token] = [
        ("note", IN_NOTE.write(each[1].replace('""', '"')), *each.span(1))
        for each in rows
        if not re.fullmatch(RESULT_PATTERN, each[1])
    ]
    starts = [note[2] for note in notes]

    def is_apart(token: Token) -> bool:
        at = bisect_left(starts, token[3])
        return not at or token[2] >= notes[at - 1][3]

    return sorted([*filter(is_apart, tokens), *notes], key=lambda token: token[2])


def _with_numbers(text: str, tokens: list[Token], end: int) -> list[Token]:
    marked = []
    for kind, word, start, token_end in tokens:
        gap = text[end:start].rstrip(' "|')
        opens_row = kind == "word" and is_number(word) and gap.endswith(("\n", "\r"))
        marked.append(("number" if opens_row else kind, word, start, token_end))
        end = token_end
    return marked

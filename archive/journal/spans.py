"""Divides a page's lines into runs to set off: crossings-out, doubts, diagrams, game names."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from archive.journal.dating import CONTINUATION
from archive.journal.page import Page


class SpanKind(StrEnum):
    TEXT = "text"
    STRUCK = "struck"  # Words known to be crossed out.
    CROSSED_OUT = "crossed-out"  # The transcriber's note, which does not say which words.
    DOUBT = "doubt"  # A doubtful word, with its query.
    DIAGRAM = "diagram"
    EDITORIAL = "editorial"  # Any other note in square brackets.
    CONTINUATION = "continuation"
    GAME = "game"


@dataclass(frozen=True)
class Span:
    text: str
    kind: SpanKind
    design: str | None = None  # The slug, for a game's name.


_DIAGRAM = re.compile(r"\[[^\[\]\n]{0,30}?\b(?:drawing|diagram|sketch|illustration)", re.IGNORECASE)
_DIAGRAM_LINES, _DIAGRAM_CHARACTERS = 15, 2000  # Its closing bracket can be missing.
_EDITORIAL = re.compile(r"\[[^\[\]]{1,200}\]")
_CROSSED_OUT = re.compile(r"cross(?:ed)?[\s-]?out|strike|struck", re.IGNORECASE)
_DOUBT = re.compile(r"(?:[^\s\[\]]{1,40} ?)?\[\?+\]")


def spans(page: Page, game_names: Mapping[str, str]) -> list[tuple[Span, ...]]:
    """For each line in order, spans that add up to its text.

    It takes the whole page because diagrams and names run across lines. `game_names` maps a name
    to its design's slug, as `Catalogue.game_names` does.
    """
    text = "\n".join(page.texts)
    marks: list[tuple[SpanKind, str | None]] = [(SpanKind.TEXT, None)] * len(text)
    for start, end, slug in _names(text, game_names):
        marks[start:end] = [(SpanKind.GAME, slug)] * (end - start)
    for start, end, kind in _notes(text):
        marks[start:end] = [(kind, None)] * (end - start)

    result = []
    start = 0
    for line in page.lines:
        for offset in line.struck:
            marks[start + offset] = (SpanKind.STRUCK, None)
        runs = groupby(range(start, start + len(line.text)), key=marks.__getitem__)
        result.append(tuple(Span("".join(text[i] for i in run), *mark) for mark, run in runs))
        start += len(line.text) + 1
    return result


def _names(text: str, game_names: Mapping[str, str]) -> Iterator[tuple[int, int, str]]:
    """A name among other capitalised words is part of some other title, or of a sentence."""
    if not game_names:
        return
    longest_first = sorted(game_names, key=len, reverse=True)
    choices = "|".join(r"\s".join(map(re.escape, name.split())) for name in longest_first)
    pattern = rf"(?<![A-Z]{{2}}[ -])(?<!\w)(?:{choices})(?!\w|[ -][A-Z]{{2}})"
    for match in re.finditer(pattern, text):
        yield *match.span(), game_names[match[0].replace("\n", " ")]


def _notes(text: str) -> Iterator[tuple[int, int, SpanKind]]:
    """Weakest first, since a later one is laid over an earlier."""
    notes = list(_EDITORIAL.finditer(text))
    for note in notes:
        yield *note.span(), SpanKind.EDITORIAL
    end = 0
    while opening := _DIAGRAM.search(text, end):
        end = _diagram_end(text, opening.start())
        yield opening.start(), end, SpanKind.DIAGRAM
    for note in notes:
        if _CROSSED_OUT.search(note[0]) and not _DIAGRAM.match(note[0]):
            yield *note.span(), SpanKind.CROSSED_OUT
    for doubt in _DOUBT.finditer(text):
        yield *doubt.span(), SpanKind.DOUBT
    for mark in CONTINUATION.finditer(text):
        yield *mark.span(), SpanKind.CONTINUATION


def _diagram_end(text: str, start: int) -> int:
    """Its closing bracket if that is near, and otherwise the end of its first line."""
    nearby = "\n".join(text[start : start + _DIAGRAM_CHARACTERS].split("\n")[:_DIAGRAM_LINES])
    depth = 0
    for bracket in re.finditer(r"[\[\]]", CONTINUATION.split(nearby)[0]):
        depth += 1 if bracket[0] == "[" else -1
        if depth == 0:
            return start + bracket.end()
    return start + len(nearby.partition("\n")[0])

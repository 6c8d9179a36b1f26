"""Reads a transcription of a diary page, as copied from the Sackson Portal in any layout."""

import re

from archive.journal import dating, layouts
from archive.journal.copies import has_cited_lines, line_hash, locate
from archive.journal.markup import plain_lines
from archive.journal.page import DiaryLine, Page, PageError
from archive.journal.spans import Span, SpanKind, spans

__all__ = [
    "DiaryLine", "Page", "PageError", "Span", "SpanKind", "has_cited_lines", "line_hash", "locate",
    "looks_like_page", "read_page", "searchable_text", "spans",
]  # fmt: skip

MAX_CHARACTERS = 200_000  # A full page has about 3,000.
_RECORD_TAG_OR_COMMENT = re.compile(r'^ ?\[\w+ ".*|\{[^{}]*\}?', re.MULTILINE)
_SPLIT_WORD = re.compile(r"\b([^\W\d_]{1,40})-\s([^\W\d_]+)")


def looks_like_page(text: str) -> bool:
    """Whether this is text from the portal rather than a game record.

    It is true also of the portal's lists and comparisons, so that `read_page` can say what is
    wrong with them.
    """
    text = _RECORD_TAG_OR_COMMENT.sub("", layouts.tidy(text[:MAX_CHARACTERS]))
    if dating.TITLE.search(text) or layouts.COMPARISON.search(text):
        return True
    try:
        lines = plain_lines(layouts.split(layouts.tidy(text)).body)
    except PageError:
        return False
    return bool(dating.HEADER.match(_header(lines)))


def read_page(text: str, filename: str | None = None) -> Page:
    """Raises PageError for anything but one diary page.

    `filename` dates a copy that has neither a title nor a sound header.
    """
    if len(text) > MAX_CHARACTERS:
        raise PageError(f"This is too long for a diary page: over {MAX_CHARACTERS:,} characters.")
    parts = layouts.split(layouts.tidy(text))
    plain = plain_lines(parts.body)
    header = _header(plain)
    if not dating.HEADER.match(header) and not (parts.title and parts.labelled):
        raise PageError(layouts.NOT_A_PAGE)
    if not plain:
        raise PageError("This page has a title but no transcription.")
    date, warnings = dating.page_date(parts.title, header, filename or "")

    lines = []
    day = date
    for number, (words, struck) in enumerate(plain, 1):
        day = dating.continued_day(words, date.year) or day
        lines.append(DiaryLine(number, words, day, struck))
    return Page(date, tuple(lines), parts.title, parts.metadata, warnings)


def searchable_text(page: Page) -> str:
    """The text with split words mended, then those words as written, since a hyphen can be real."""
    text = "\n".join(page.texts)
    as_written = (f"{start}-{end}" for start, end in _SPLIT_WORD.findall(text))
    return "\n".join([_SPLIT_WORD.sub(r"\1\2", text), *as_written])


def _header(lines: list[tuple[str, frozenset[int]]]) -> str:
    return " ".join(words for words, _ in lines[: dating.HEADER_LINES])

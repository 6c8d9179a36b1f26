"""A page as it is stored, so that a change to the reader never renumbers its lines."""

import datetime as dt
import json
from dataclasses import replace

from archive.journal.diary import DiaryLine, Page
from archive.store.columns import digest, to_json


def write_page(page: Page) -> str:
    fields = {"title": page.title, "metadata": dict(page.metadata), "warnings": page.warnings}
    return to_json({"lines": list(map(_write_line, page.lines))} | fields)


def read_page(day: str, stored: str) -> Page:
    fields = json.loads(stored)
    lines = tuple(
        DiaryLine(number, text, dt.date.fromisoformat(belongs), *map(frozenset, marks))
        for number, (text, belongs, *marks) in enumerate(fields["lines"], 1)
    )
    date = dt.date.fromisoformat(day)
    return Page(date, lines, fields["title"], fields["metadata"], tuple(fields["warnings"]))


def page_digest(page: Page) -> str:
    return digest(write_page(replace(page, warnings=())))


def _write_line(line: DiaryLine) -> list[object]:
    """Underlining is left out where there is none, so that the first release's digests hold."""
    underlined = [sorted(line.underlined)] if line.underlined else []
    return [line.text, line.day.isoformat(), sorted(line.struck), *underlined]

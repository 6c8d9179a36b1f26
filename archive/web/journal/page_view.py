"""What a day's page shows of the diary's own text, and of the rules that cite it."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass

from archive.journal import Clause, Design, LineRange, Source, diary, load_catalogue
from archive.store import Store, StoredPage

Row = tuple[diary.DiaryLine, tuple[diary.Span, ...]]


@dataclass(frozen=True)
class Transcription:
    """One copy of a page."""

    stored: StoredPage

    @property
    def page(self) -> diary.Page:
        return self.stored.page

    def rows(self, day: dt.date | None = None) -> list[Row]:
        """Every line with its spans, or only those that belong to `day`."""
        spans = diary.spans(self.page, load_catalogue().game_names)
        rows = zip(self.page.lines, spans, strict=True)
        return [row for row in rows if day in (None, row[0].day)]

    def has(self, source: Source) -> bool:
        """Whether the source cites lines of this page, and this copy has those very lines."""
        day = load_catalogue().days.get(self.page.date)
        if day is None or source.day != day.date or not source.lines:
            return False
        return diary.has_cited_lines(day, self.page.texts, source.line_numbers)


@dataclass(frozen=True)
class Citing:
    design: Design
    clause: Clause
    source: Source


def rules_citing(date: dt.date) -> list[Citing]:
    """Each rule that cites lines of the page, with all the lines that its parts cite there."""
    found = []
    for design in load_catalogue().designs.values():
        for clause in design.clauses:
            cited = {n for s in clause.sources if s.day == date for n in s.line_numbers}
            if cited:
                found.append(Citing(design, clause, Source(date, _ranges(cited))))
    return found


def overflow_of(store: Store, date: dt.date, added: Iterable[dt.date]) -> list[Transcription]:
    """The pages on which a day's entry goes on. Only its own year's diary can hold them."""
    others = (store.pages.find(day) for day in added if day.year == date.year)
    return [Transcription(other) for other in others if other and date in other.page.continued_from]


def _ranges(numbers: set[int]) -> tuple[LineRange, ...]:
    firsts = sorted(n for n in numbers if n - 1 not in numbers)
    lasts = sorted(n for n in numbers if n + 1 not in numbers)
    return tuple(map(LineRange, firsts, lasts))

"""Which day a page is, and which day each continuation on it belongs to."""

import datetime as dt
import re

from archive.journal.model import MONTHS, long_date
from archive.journal.page import PageError

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTH = "|".join(MONTHS)
_LOOSE = re.IGNORECASE | re.ASCII
_YEAR = r"\b(?:19|20)\d\d\b"
HEADER_LINES = 3

TITLE = re.compile(rf"(\d{{4}})_Sackson_\d{{3}}_({_MONTH})[ _](\d\d?)(?!\d)(?:\.jpg)?", _LOOSE)
HEADER = re.compile(
    rf"({'|'.join(_WEEKDAYS)}),?\s(\d\d?)\s({_MONTH})\b(?:,?\s({_YEAR}))?",
    _LOOSE,
)
DAY_COUNT = re.compile(r"\b(\d{1,3}) ?(?:st|nd|rd|th) day\b", _LOOSE)
CONTINUATION = re.compile(
    r"^\(cont(?:inued|in|'?d)?\.? ?from (\d\d?)/(\d\d?)(?: ?\[[^\]\n]{0,20}\])?\)",
    _LOOSE | re.MULTILINE,
)


def page_date(title: str, header: str, filename: str) -> tuple[dt.date, tuple[str, ...]]:
    """The date, and warnings about it. Headers have mistakes, so a title is trusted first."""
    if title:
        if date := _title_date(title):
            return date, ()
        raise PageError(f"The page's title, {title}, does not name a real day.")
    named = _title_date(filename)
    date, sound = _header_date(header)
    if date and sound:
        if named and named != date:
            return date, (f"The file is named for {long_date(named)}; the header was trusted.",)
        return date, ()
    if named:
        return named, ()
    if date:
        return date, (f"The header contradicts itself; its weekday points to {long_date(date)}.",)
    raise PageError(
        "The page's date cannot be told: it has no title, and its header gives no date that adds "
        "up. Put the title, such as 1965_Sackson_188_June 17.jpg, on a line above the text."
    )


def continued_day(line: str, year: int) -> dt.date | None:
    """The day in the continuation mark that opens this line, if one does."""
    mark = CONTINUATION.match(line)
    return _date(year, int(mark[1]), int(mark[2])) if mark else None


def _title_date(text: str) -> dt.date | None:
    title = TITLE.search(text)
    return _date(int(title[1]), _month(title[2]), int(title[3])) if title else None


def _header_date(text: str) -> tuple[dt.date | None, bool]:
    """The likeliest date, and whether nothing in the header but a weekday speaks against it."""
    header, count = HEADER.match(text), DAY_COUNT.search(text)
    # A feast can put its own year just before the diary's.
    years = re.findall(_YEAR, text[: count.start()] if count else text, re.ASCII)
    if not header or not years:
        return None, False
    year, weekday = int(header[4] or years[-1]), _WEEKDAYS.index(header[1].title())
    written = _date(year, _month(header[3]), int(header[2]))
    counted = dt.date(year, 1, 1) + dt.timedelta(int(count[1]) - 1) if count else None
    if written == counted:
        return written, True
    # Where the two disagree, the weekday decides, if it sides with just one of them.
    backed = [d for d in (written, counted) if d and d.year == year and d.weekday() == weekday]
    return (backed[0], count is None) if len(backed) == 1 else (None, False)


def _month(name: str) -> int:
    return MONTHS.index(name.title()) + 1


def _date(year: int, month: int, day: int) -> dt.date | None:
    try:
        return dt.date(year, month, day)
    except ValueError:
        return None

"""Template filters for people's text and for dates."""

import datetime as dt
import re

from markupsafe import Markup, escape

from archive.journal import long_date
from archive.journal.model import MONTHS
from archive.records.text.comments import CLOCK

_URL = re.compile(r"""(https?://(?:[^\s<>"()]|\([^\s<>"()]*\))+(?<![.,;:!?'’”\]]))""")


def without_clocks(text: str) -> str:
    """Other programs write the players' clocks into notes. They are kept, but not shown."""
    return CLOCK.sub("", text).strip() if "[%" in text else text


def linked(text: str) -> Markup:
    """A note or a tag, escaped, with its web addresses made into links."""
    text = without_clocks(text)
    if "://" not in text:
        return escape(text)
    link = Markup('<a href="{0}" rel="nofollow ugc noopener">{0}</a>')
    parts = enumerate(_URL.split(text))
    return Markup("").join(link.format(part) if odd % 2 else escape(part) for odd, part in parts)


def moment(time: str) -> str:
    """`25 December 2026, 14:05 UTC` for an ISO time. An imported one may be anything."""
    try:
        parsed = dt.datetime.fromisoformat(time)
        if parsed.tzinfo is None:
            return long_date(parsed)
        parsed = parsed.astimezone(dt.UTC)
    except (ValueError, OverflowError):
        return time
    return f"{long_date(parsed)}, {parsed:%H:%M} UTC"


def record_date(date: str) -> str:
    """`June 1965` for a Date tag of `1965.06.??`."""
    match = re.fullmatch(r"([0-9]{4}|\?{4})\.(0[1-9]|1[0-2]|\?\?)\.([0-9]{2}|\?\?)", date)
    if not match:
        return date
    year, month, day = ("" if "?" in part else part for part in match.groups())
    if day and not month:
        return date
    return " ".join(filter(None, (day.lstrip("0"), month and MONTHS[int(month) - 1], year)))

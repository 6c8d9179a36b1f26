"""The diary pages that a reader has added: every copy of their text, and their scans."""

import datetime as dt
import json
from dataclasses import dataclass, replace
from typing import NamedTuple

from archive.journal import diary, long_date
from archive.records.model import MAX_BYTES
from archive.records.text.decoding import storable
from archive.store.columns import MAX_LINE, checked_text, digest, now, to_json
from archive.store.database import Database, Row
from archive.store.errors import Invalid, NotFound
from archive.store.search.indexes import unmarked

_IMAGES = {b"\xff\xd8\xff": "image/jpeg", b"\x89PNG\r\n\x1a\n": "image/png"}


@dataclass(frozen=True)
class StoredPage:
    page: diary.Page
    # Copies of a page count from 1, and the last is the current one.
    copy: int
    copies: int
    # As it was given, and the name of its file if it had one.
    raw: str
    name: str
    created: str


class Copy(NamedTuple):
    number: int
    name: str
    created: str


class PageSummary(NamedTuple):
    """A day may have scans and no text."""

    date: dt.date
    copies: int
    scans: int


class AddedPage(NamedTuple):
    date: dt.date
    copy: int
    duplicate: bool
    warnings: tuple[str, ...]


class Scan(NamedTuple):
    number: int
    media_type: str
    created: str


class Pages:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, text: str, *, name: str = "") -> AddedPage:
        """A copy that differs from all earlier ones becomes current, and the notes follow it."""
        checked_text(text, "The page")
        name = storable(name)[-MAX_LINE:]
        try:
            page = diary.read_page(text, name)
        except diary.PageError as error:
            raise Invalid(str(error)) from error
        day, content = page.date.isoformat(), digest(_write_page(replace(page, warnings=())))
        with self._db.transaction():
            if number := self._same("pages", day, content):
                return AddedPage(page.date, number, True, page.warnings)
            number = self._count("pages", day) + 1
            self._db.run(
                "DELETE FROM page_search WHERE rowid IN (SELECT key FROM pages WHERE day = ?)", day
            )
            columns = {"day": day, "number": number, "digest": content, "created": now()}
            key = self._db.insert(
                "pages", columns | {"name": name, "raw": text, "page": _write_page(page)}
            )
            self._db.insert(
                "page_search", {"rowid": key, "text": unmarked(diary.searchable_text(page))}
            )
            self._move_notes(page)
        return AddedPage(page.date, number, False, page.warnings)

    def find(self, date: dt.date) -> StoredPage | None:
        """The current copy, if there is one."""
        return self.get(date) if self._count("pages", date.isoformat()) else None

    def get(self, date: dt.date, copy: int | None = None) -> StoredPage:
        """The current copy, unless another is asked for."""
        row = self._numbered("pages", date, copy, "copy")
        return StoredPage(
            _read_page(date, row["page"]),
            row["number"],
            self._count("pages", row["day"]),
            row["raw"],
            row["name"],
            row["created"],
        )

    def copies(self, date: dt.date) -> list[Copy]:
        """Newest first."""
        sql = "SELECT number, name, created FROM pages WHERE day = ? ORDER BY number DESC"
        return [Copy(*row) for row in self._db.rows(sql, date.isoformat())]

    def browse(self) -> list[PageSummary]:
        """Every day that has text or a scan, in date order."""
        rows = self._db.rows(
            "SELECT day, sum(is_text), sum(NOT is_text) FROM "
            "(SELECT day, 1 AS is_text FROM pages UNION ALL SELECT day, 0 FROM scans) "
            "GROUP BY day ORDER BY day"
        )
        return [PageSummary(dt.date.fromisoformat(day), *counts) for day, *counts in rows]

    def add_scan(self, date: dt.date, image: bytes) -> Scan:
        """The newest is the current one. One that is there already is not stored again."""
        media_type = next((kind for mark, kind in _IMAGES.items() if image.startswith(mark)), "")
        if not media_type:
            raise Invalid("A scan must be a JPEG or PNG image.")
        if len(image) > MAX_BYTES:
            raise Invalid(f"The scan is over the limit of {MAX_BYTES >> 20} MB.")
        day, content = date.isoformat(), digest(image)
        with self._db.transaction():
            if not (number := self._same("scans", day, content)):
                number = self._count("scans", day) + 1
                columns = {"day": day, "number": number, "digest": content, "created": now()}
                self._db.insert("scans", columns | {"media_type": media_type, "image": image})
            return self.scans(date)[-number]

    def scans(self, date: dt.date) -> list[Scan]:
        """Newest first."""
        sql = "SELECT number, media_type, created FROM scans WHERE day = ? ORDER BY number DESC"
        return [Scan(*row) for row in self._db.rows(sql, date.isoformat())]

    def image(self, date: dt.date, number: int | None = None) -> tuple[bytes, str]:
        """A scan's bytes and media type: the current one's, unless another is asked for."""
        row = self._numbered("scans", date, number, "scan")
        return row["image"], row["media_type"]

    def _count(self, table: str, day: str) -> int:
        return int(self._db.value(f"SELECT count(*) FROM {table} WHERE day = ?", day))

    def _same(self, table: str, day: str, content: str) -> int:
        sql = f"SELECT number FROM {table} WHERE day = ? AND digest = ?"
        return self._db.value(sql, day, content) or 0

    def _numbered(self, table: str, date: dt.date, number: int | None, noun: str) -> Row:
        day = date.isoformat()
        wanted = self._count(table, day) if number is None else number
        row = self._db.row(f"SELECT * FROM {table} WHERE day = ? AND number = ?", day, wanted)
        if row is None:
            which = "No" if number is None else "No such"
            raise NotFound(f"{which} {noun} of the page for {long_date(date)} has been added.")
        return row

    def _move_notes(self, page: diary.Page) -> None:
        for note in self._db.rows("SELECT * FROM notes WHERE day = ?", page.date.isoformat()):
            quoted = note["quotation"].split("\n")
            columns: dict[str, object] = {"state": "detached"}
            if first := diary.locate(quoted, page.texts, note["first_line"]):
                last = first + len(quoted) - 1
                columns = {"state": "exact", "first_line": first, "last_line": last}
            self._db.update("notes", note["key"], columns)


def _write_page(page: diary.Page) -> str:
    return to_json(
        {
            "lines": [
                [line.text, line.day.isoformat(), sorted(line.struck)] for line in page.lines
            ],
            "title": page.title,
            "metadata": dict(page.metadata),
            "warnings": page.warnings,
        }
    )


def _read_page(date: dt.date, stored: str) -> diary.Page:
    fields = json.loads(stored)
    lines = tuple(
        diary.DiaryLine(number, text, dt.date.fromisoformat(day), frozenset(struck))
        for number, (text, day, struck) in enumerate(fields["lines"], 1)
    )
    return diary.Page(date, lines, fields["title"], fields["metadata"], tuple(fields["warnings"]))

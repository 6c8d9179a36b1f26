"""Copies and scans that can be restored and removed, the index of pages, and what was fetched."""

from archive.journal import diary
from archive.store.database import Database
from archive.store.pages.page_json import page_digest, read_page, write_page

_TABLES = """
-- Of a day's copies that are not deleted, the highest in rank is current. Likewise its scans.
ALTER TABLE pages ADD COLUMN rank INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pages ADD COLUMN deleted TEXT NOT NULL DEFAULT '';
ALTER TABLE scans ADD COLUMN rank INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scans ADD COLUMN deleted TEXT NOT NULL DEFAULT '';
UPDATE pages SET rank = number;
UPDATE scans SET rank = number;
-- These hold all that lists need, since the new columns lie beyond a row's text or image.
CREATE INDEX pages_by_day ON pages (day, deleted, rank, number);
CREATE INDEX scans_by_day ON scans (day, deleted, rank, number, media_type, created);

-- Where a note was on each copy that has been current, so that it can go back there.
CREATE TABLE note_places (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    note TEXT NOT NULL REFERENCES notes (id) ON DELETE CASCADE,
    day TEXT NOT NULL,
    copy INTEGER NOT NULL,
    first_line INTEGER NOT NULL,
    quotation TEXT NOT NULL,
    UNIQUE (note, day, copy)
);

-- Derived from the current copies. `name` is a design's slug, a title, or a continued day.
CREATE TABLE page_index (
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    day TEXT NOT NULL,
    lines TEXT NOT NULL,
    PRIMARY KEY (kind, name, day)
) WITHOUT ROWID;
CREATE INDEX page_index_by_day ON page_index (day);

-- What the portal last gave for each of its pages: a text's digest, and a scan's id and mark.
CREATE TABLE fetched (
    title TEXT PRIMARY KEY,
    text TEXT NOT NULL DEFAULT '',
    medium INTEGER,
    scan TEXT NOT NULL DEFAULT ''
);
"""


def migrate(db: Database) -> None:
    db.run_script(_TABLES)
    # The first release dropped underlining, which now tells a name from an ordinary word.
    for row in db.rows("SELECT * FROM pages WHERE raw LIKE '%<u>%'"):
        try:
            page = diary.read_page(row["raw"], row["name"])
        except diary.PageError:
            continue
        if page.texts == read_page(row["day"], row["page"]).texts:
            db.update("pages", row["key"], {"page": write_page(page), "digest": page_digest(page)})

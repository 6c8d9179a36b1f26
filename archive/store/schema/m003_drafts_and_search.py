"""Drafts, events, who changed a note, repeated writes, copies of a game, and a new search."""

import datetime as dt

from archive.journal import long_date
from archive.store.database import Database
from archive.store.records.tree_json import game_digest, read_tree
from archive.store.search import indexes

_TABLES = """
ALTER TABLE records ADD COLUMN draft INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD COLUMN event TEXT NOT NULL DEFAULT '' COLLATE NOCASE;
ALTER TABLE records ADD COLUMN round TEXT NOT NULL DEFAULT '' COLLATE NOCASE;
CREATE INDEX records_in_draft ON records (id) WHERE draft;
CREATE INDEX records_by_event ON records (event, deleted);

-- A record's `fingerprint` now stays as it was when the record arrived.
ALTER TABLE revisions ADD COLUMN game TEXT NOT NULL DEFAULT '';
CREATE INDEX revisions_by_game ON revisions (game);

-- The main line's step from this position, if it has one.
ALTER TABLE positions ADD COLUMN next_step TEXT;

-- Who made this version, and whether by correcting its record. A note on a person or a day has
-- that person's slug, or the date, in `slug`.
ALTER TABLE notes ADD COLUMN editor TEXT NOT NULL DEFAULT '';
ALTER TABLE notes ADD COLUMN corrected INTEGER NOT NULL DEFAULT 0;
ALTER TABLE note_versions ADD COLUMN editor TEXT NOT NULL DEFAULT '';
UPDATE notes SET editor = author WHERE revision = 1;
UPDATE note_versions SET editor = author WHERE revision = 1;
CREATE INDEX notes_of_people ON notes (key) WHERE NOT pristine;

-- The answer to each write that came with a token.
CREATE TABLE receipts (request TEXT PRIMARY KEY, day TEXT NOT NULL, answer TEXT NOT NULL);
CREATE INDEX receipts_by_day ON receipts (day);

DROP TABLE catalogue_search;
DROP TABLE note_search;
ALTER TABLE record_search RENAME TO first_record_search;
ALTER TABLE page_search RENAME TO first_page_search;
DELETE FROM settings WHERE name = 'catalogue';

-- All that is searched but records and notes: the catalogue, studies and the diary's pages.
CREATE TABLE texts (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    draft INTEGER NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (kind, subject)
);

-- A rowid is the key of the record, note or text. `search.words` makes the columns.
CREATE VIRTUAL TABLE record_search USING fts5 (
    title, players, tags, forms, shown UNINDEXED, tokenize = ascii
);
CREATE VIRTUAL TABLE note_search USING fts5 (text, author, forms, tokenize = ascii);
CREATE VIRTUAL TABLE text_search USING fts5 (title, text, forms, tokenize = ascii);
CREATE VIRTUAL TABLE page_search USING fts5 (title, text, forms, tokenize = ascii);
"""


def migrate(db: Database) -> None:
    db.run_script(_TABLES)
    _fill_search(db)
    for key, record_id, current in db.rows("SELECT key, id, revision FROM records"):
        revisions = "SELECT rowid, number, tree FROM revisions WHERE record = ?"
        for rowid, number, tree in db.rows(revisions, record_id):
            record = read_tree(tree)
            db.run("UPDATE revisions SET game = ? WHERE rowid = ?", game_digest(record), rowid)
            if number == current:
                tags = {name.lower(): record.known(name) for name in ("Event", "Round")}
                db.update("records", key, tags)
                _add_next_steps(db, key, [ply.step for ply in record.line], record.as_written)


def _fill_search(db: Database) -> None:
    records = db.rows("SELECT rowid, title, players, tags FROM first_record_search")
    indexes.index_words(db, {row[0]: row[1:] for row in records})
    indexes.index_notes(db, "TRUE")
    pages = "SELECT day, text FROM first_page_search JOIN pages ON key = first_page_search.rowid"
    for day, text in db.rows(pages):
        indexes.index_text(db, "page", day, long_date(dt.date.fromisoformat(day)), text)
    db.run("DROP TABLE first_record_search")
    db.run("DROP TABLE first_page_search")


def _add_next_steps(db: Database, key: int, steps: list[str], as_written: bool) -> None:
    on_main_line = "SELECT position, step FROM positions WHERE record_key = ? AND step >= 0"
    reached = db.rows(on_main_line, key)
    legal = max((step for _, step in reached), default=0) if as_written else len(steps)
    db.run_many(
        "UPDATE positions SET next_step = ? WHERE position = ? AND record_key = ?",
        [(steps[step], position, key) for position, step in reached if step < legal],
    )

"""Drafts, events, who changed a note, repeated writes, and what makes two records one game."""

from archive.store.database import Database
from archive.store.records.tree_json import game_digest, read_tree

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
"""


def migrate(db: Database) -> None:
    db.run_script(_TABLES)
    for key, record_id, current in db.rows("SELECT key, id, revision FROM records"):
        revisions = "SELECT rowid, number, tree FROM revisions WHERE record = ?"
        for rowid, number, tree in db.rows(revisions, record_id):
            record = read_tree(tree)
            db.run("UPDATE revisions SET game = ? WHERE rowid = ?", game_digest(record), rowid)
            if number == current:
                tags = {name.lower(): record.known(name) for name in ("Event", "Round")}
                db.update("records", key, tags)
                _add_next_steps(db, key, [ply.step for ply in record.line], record.as_written)


def _add_next_steps(db: Database, key: int, steps: list[str], as_written: bool) -> None:
    on_main_line = "SELECT position, step FROM positions WHERE record_key = ? AND step >= 0"
    reached = db.rows(on_main_line, key)
    legal = max((step for _, step in reached), default=0) if as_written else len(steps)
    db.run_many(
        "UPDATE positions SET next_step = ? WHERE position = ? AND record_key = ?",
        [(steps[step], position, key) for position, step in reached if step < legal],
    )

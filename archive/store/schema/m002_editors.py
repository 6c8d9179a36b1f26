"""Named editors, their sign-ins, and the list of changes."""

from archive.store.database import Database

_TABLES = """
CREATE TABLE editors (
    -- The name without its case, by which it is found.
    folded TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    password TEXT NOT NULL
);

CREATE TABLE sessions (
    digest TEXT PRIMARY KEY,
    -- NULL for the shared password.
    editor TEXT REFERENCES editors (folded) ON DELETE CASCADE,
    created TEXT NOT NULL
);

CREATE TABLE changes (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    created TEXT NOT NULL,
    author TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    title TEXT NOT NULL,
    summary TEXT NOT NULL
);
CREATE INDEX changes_by_author ON changes (author);

INSERT INTO changes (created, author, kind, subject, title, summary)
SELECT revisions.created, author, 'record', id, title, summary
FROM revisions JOIN records ON id = record
WHERE NOT bundled OR (number > 1 AND summary != 'Updated by a new release')
UNION ALL
SELECT notes.updated, author, 'note', notes.id, coalesce(title, 'A note'), 'Wrote a note'
FROM notes LEFT JOIN records ON records.id = record
WHERE NOT pristine
UNION ALL
SELECT created, '', 'page', day, 'Diary, ' || day, 'Added copy ' || number FROM pages
UNION ALL
SELECT created, '', 'page', day, 'Diary, ' || day, 'Added scan ' || number FROM scans
ORDER BY 1;
"""


def migrate(db: Database) -> None:
    db.run_script(_TABLES)

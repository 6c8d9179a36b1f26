"""Editors' additions to the catalogue."""

from archive.store.database import Database

_TABLES = """
CREATE TABLE additions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    -- The design that an event, a relation, a rule or a set-up belongs to.
    design TEXT NOT NULL,
    revision INTEGER NOT NULL,
    author TEXT NOT NULL,
    created TEXT NOT NULL,
    deleted TEXT NOT NULL DEFAULT ''
);

-- `entry` is TOML, with the keys that the bundled catalogue's files have.
CREATE TABLE addition_versions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    addition TEXT NOT NULL REFERENCES additions (id),
    revision INTEGER NOT NULL,
    entry TEXT NOT NULL,
    author TEXT NOT NULL,
    created TEXT NOT NULL,
    UNIQUE (addition, revision)
);
"""


def migrate(db: Database) -> None:
    db.run_script(_TABLES)

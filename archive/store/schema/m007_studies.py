"""Studies, and their revisions."""

from archive.store.database import Database

_TABLES = """
CREATE TABLE studies (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL,
    -- Who began it. Each revision has an author of its own.
    author TEXT NOT NULL,
    bundled INTEGER NOT NULL,
    draft INTEGER NOT NULL,
    created TEXT NOT NULL,
    updated TEXT NOT NULL,
    deleted TEXT NOT NULL DEFAULT '',
    title TEXT NOT NULL
);

CREATE TABLE study_revisions (
    study TEXT NOT NULL REFERENCES studies (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    created TEXT NOT NULL,
    author TEXT NOT NULL,
    summary TEXT NOT NULL,
    digest TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (study, number)
);
CREATE INDEX study_revisions_by_digest ON study_revisions (digest);
"""


def migrate(db: Database) -> None:
    db.run_script(_TABLES)

"""The first release's tables."""

from archive.store.database import APPLICATION_ID, Database

_TABLES = """
CREATE TABLE records (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL,
    next_ply INTEGER NOT NULL,
    bundled INTEGER NOT NULL,
    created TEXT NOT NULL,
    updated TEXT NOT NULL,
    deleted TEXT NOT NULL DEFAULT '',
    -- The rest follows from the current revision and its notes.
    slug TEXT NOT NULL,
    rules TEXT NOT NULL,
    title TEXT NOT NULL,
    players TEXT NOT NULL,
    date TEXT NOT NULL,
    result TEXT NOT NULL,
    origin TEXT NOT NULL,
    step_count INTEGER NOT NULL,
    last_position TEXT NOT NULL,
    note_count INTEGER NOT NULL,
    fingerprint TEXT NOT NULL
);
CREATE INDEX records_by_fingerprint ON records (fingerprint, deleted);
CREATE INDEX records_by_deleted ON records (deleted);
CREATE INDEX records_by_bundled ON records (bundled, deleted);
CREATE INDEX records_by_slug ON records (slug, deleted);
CREATE INDEX records_by_result ON records (result, deleted);
CREATE INDEX records_by_origin ON records (origin, deleted);
CREATE INDEX records_by_slug_bundled ON records (slug, bundled, deleted);
CREATE INDEX records_by_slug_result ON records (slug, result, deleted);
CREATE INDEX records_by_slug_origin ON records (slug, origin, deleted);
CREATE INDEX records_by_result_origin ON records (result, origin, deleted);
CREATE INDEX records_by_slug_result_origin ON records (slug, result, origin, deleted);

CREATE TABLE revisions (
    record TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    created TEXT NOT NULL,
    author TEXT NOT NULL,
    summary TEXT NOT NULL,
    tree TEXT NOT NULL,
    PRIMARY KEY (record, number)
);

-- Each sample as it was last released, which tells what users have added to it since.
CREATE TABLE samples (
    record TEXT PRIMARY KEY REFERENCES records (id) ON DELETE CASCADE,
    digest TEXT NOT NULL,
    tree TEXT NOT NULL
);

CREATE TABLE positions (
    position INTEGER NOT NULL,
    record_key INTEGER NOT NULL REFERENCES records (key) ON DELETE CASCADE,
    ply TEXT NOT NULL,
    label TEXT NOT NULL,
    step INTEGER,
    PRIMARY KEY (position, record_key)
) WITHOUT ROWID;
CREATE INDEX positions_by_record ON positions (record_key);

CREATE TABLE notes (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL DEFAULT 1,
    text TEXT NOT NULL,
    author TEXT NOT NULL,
    drawings TEXT NOT NULL,
    created TEXT NOT NULL,
    updated TEXT NOT NULL,
    deleted TEXT NOT NULL DEFAULT '',
    -- It came with a sample; and if pristine, no user has touched it since.
    bundled INTEGER NOT NULL DEFAULT 0,
    pristine INTEGER NOT NULL DEFAULT 0,
    kind TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'exact',
    -- The record's game, or the clause's design.
    slug TEXT NOT NULL DEFAULT '',
    record TEXT REFERENCES records (id) ON DELETE CASCADE,
    -- A detached note keeps its ply, so that it returns if the step does.
    ply TEXT NOT NULL DEFAULT '',
    -- The position as it was when the note was put there.
    position INTEGER,
    label TEXT NOT NULL DEFAULT '',
    step INTEGER,
    introduces INTEGER NOT NULL DEFAULT 0,
    clause TEXT NOT NULL DEFAULT '',
    day TEXT,
    first_line INTEGER,
    last_line INTEGER,
    quotation TEXT NOT NULL DEFAULT ''
);
CREATE INDEX notes_by_record ON notes (record, position);
CREATE INDEX notes_by_day ON notes (day) WHERE day IS NOT NULL;
CREATE INDEX notes_by_kind ON notes (kind);
CREATE INDEX notes_by_slug ON notes (slug);
CREATE INDEX notes_by_slug_kind ON notes (slug, kind);
CREATE INDEX notes_by_author ON notes (author COLLATE NOCASE);
CREATE INDEX notes_by_state ON notes (state);
CREATE INDEX notes_deleted ON notes (key) WHERE deleted != '';

-- What each note said before its current revision.
CREATE TABLE note_versions (
    note TEXT NOT NULL REFERENCES notes (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    text TEXT NOT NULL,
    author TEXT NOT NULL,
    drawings TEXT NOT NULL,
    updated TEXT NOT NULL,
    PRIMARY KEY (note, revision)
);

CREATE TABLE pages (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    day TEXT NOT NULL,
    number INTEGER NOT NULL,
    digest TEXT NOT NULL,
    name TEXT NOT NULL,
    created TEXT NOT NULL,
    raw TEXT NOT NULL,
    -- As it was read then, so that a change to the reader never renumbers its lines.
    page TEXT NOT NULL,
    UNIQUE (day, number)
);

CREATE TABLE scans (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    day TEXT NOT NULL,
    number INTEGER NOT NULL,
    digest TEXT NOT NULL,
    media_type TEXT NOT NULL,
    created TEXT NOT NULL,
    image BLOB NOT NULL,
    UNIQUE (day, number)
);

CREATE TABLE reviews (
    record TEXT NOT NULL REFERENCES records (id) ON DELETE CASCADE,
    main_line TEXT NOT NULL,
    review TEXT NOT NULL,
    PRIMARY KEY (record, main_line)
);

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- Search. A rowid is the key of the record, note or page. Names are not stemmed: Ann is not Anne.
CREATE VIRTUAL TABLE record_search USING fts5 (
    title, players, tags, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE note_search USING fts5 (
    text, author, tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE page_search USING fts5 (
    text, tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE catalogue_search USING fts5 (
    text, title, kind UNINDEXED, key UNINDEXED, tokenize = 'porter unicode61 remove_diacritics 2'
);
"""


def migrate(db: Database) -> None:
    db.run(f"PRAGMA application_id = {APPLICATION_ID}")
    db.run_script(_TABLES)

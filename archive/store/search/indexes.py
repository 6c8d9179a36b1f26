"""Keeping the search tables and the position index in step. Nothing deleted is in them."""

from archive.store.database import Database
from archive.store.records.to_rows import Packed

# What surrounds a match in a snippet. Indexed text is cleared of both.
OPEN, CLOSE = "\x02", "\x03"


def unmarked(text: str) -> str:
    return text.replace(OPEN, " ").replace(CLOSE, " ")


def index_positions(db: Database, key: int, packed: Packed) -> None:
    following: dict[int | None, str] = dict(enumerate(packed.steps))
    rows = {
        place.position: (place.position, key, ply, *place[1:], following.get(place.step))
        for ply, place in reversed(packed.anchors.items())
        if place.position is not None
    }
    db.run_many("INSERT INTO positions VALUES (?, ?, ?, ?, ?, ?)", rows.values())


def index_text(db: Database, kind: str, subject: str, title: str, text: str) -> None:
    unindex_text(db, kind, subject)
    key = db.value("SELECT max(key) FROM pages WHERE day = ?", subject)
    db.insert("page_search", {"rowid": key, "text": unmarked(text)})


def unindex_text(db: Database, kind: str, subject: str) -> None:
    db.run("DELETE FROM page_search WHERE rowid IN (SELECT key FROM pages WHERE day = ?)", subject)


def index_words(db: Database, words: dict[int, tuple[str, str, str]]) -> None:
    """Many records at once, since the index is flushed whenever another table is written."""
    db.run_many(
        "INSERT INTO record_search (rowid, title, players, tags) VALUES (?, ?, ?, ?)",
        ((key, *map(unmarked, texts)) for key, texts in words.items()),
    )


def unindex_record(db: Database, key: int) -> None:
    db.run("DELETE FROM positions WHERE record_key = ?", key)
    db.run("DELETE FROM record_search WHERE rowid = ?", key)


def index_notes(db: Database, where: str, *values: object) -> None:
    """`where` picks rows of `notes` that are not in the index."""
    db.run(
        "INSERT INTO note_search (rowid, text, author) "
        "SELECT key, replace(replace(text, ?1, ' '), ?2, ' '), "
        "replace(replace(author, ?1, ' '), ?2, ' ') "
        f"FROM notes WHERE deleted = '' AND {where}",
        OPEN,
        CLOSE,
        *values,
    )


def unindex_notes(db: Database, where: str, *values: object) -> None:
    db.run(f"DELETE FROM note_search WHERE rowid IN (SELECT key FROM notes WHERE {where})", *values)


def reindex_notes(db: Database, where: str, *values: object) -> None:
    unindex_notes(db, where, *values)
    index_notes(db, where, *values)

"""Reading and writing single rows of `notes`, for all that handles notes."""

import datetime as dt
import json
import re
from collections.abc import Mapping

from archive.records.model import Drawing, Note
from archive.store.columns import new_id, now, to_json
from archive.store.database import Database, Row, from_row
from archive.store.model import OnClause, OnLines, OnRecord, OnStep, StoredNote, Target

COLUMNS = "notes.*, coalesce(records.title, '') AS record_title"
SOURCE = "notes LEFT JOIN records ON records.id = notes.record"
# A sample's own notes come first, however lately they were released.
READING_ORDER = "notes.bundled DESC, notes.key"

_FIT_FOR_A_LINK = re.compile(r"[A-Za-z0-9][\w-]{0,119}", re.ASCII)


def select_notes(db: Database, where: str, *values: object) -> list[StoredNote]:
    rows = db.rows(f"SELECT {COLUMNS} FROM {SOURCE} WHERE {where}", *values)
    return [stored_note(row) for row in rows]


def stored_note(row: Row) -> StoredNote:
    flags = {name: bool(row[name]) for name in ("bundled", "introduces")}
    drawings = read_drawings(row["drawings"])
    return from_row(StoredNote, row, target=_target(row), drawings=drawings, **flags)


def _target(row: Row) -> Target:
    match row["kind"]:
        case OnStep.kind:
            return OnStep(row["record"], row["ply"])
        case OnRecord.kind:
            return OnRecord(row["record"])
        case OnClause.kind:
            return OnClause(row["slug"], row["clause"])
    day = dt.date.fromisoformat(row["day"])
    return OnLines(day, row["first_line"], row["last_line"], row["quotation"])


def read_drawings(text: str) -> tuple[Drawing, ...]:
    return () if text == "[]" else tuple(Drawing(*drawing) for drawing in json.loads(text))


def insert_note(db: Database, note: Note, columns: Mapping[str, object]) -> int:
    """The note keeps its id unless that is taken. Returns its key; the caller indexes it."""
    note_id = note.id if _FIT_FOR_A_LINK.fullmatch(note.id) else new_id(10)
    while db.row("SELECT 1 FROM notes WHERE id = ?", note_id):
        note_id = new_id(10)
    return db.insert("notes", {"id": note_id, "created": note.created, **_content(note), **columns})


def rewrite_note(db: Database, row: Row, note: Note) -> None:
    """Gives a note new content, keeping the old as a version. The caller indexes it."""
    db.run(
        "INSERT INTO note_versions "
        "SELECT id, revision, text, author, drawings, updated FROM notes WHERE key = ?",
        row["key"],
    )
    db.update(
        "notes", row["key"], {"revision": row["revision"] + 1, "pristine": 0, **_content(note)}
    )


def says_the_same(row: Row, note: Note) -> bool:
    """`row` is a note, or a version of one."""
    stored = (row["text"].strip(), row["author"], set(read_drawings(row["drawings"])))
    return stored == (note.text.strip(), note.author, set(note.drawings))


def _content(note: Note) -> dict[str, object]:
    drawings = to_json(note.drawings) if note.drawings else "[]"
    return {"text": note.text, "author": note.author, "drawings": drawings, "updated": now()}

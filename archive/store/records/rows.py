"""Reading a record's rows, with or without its notes."""

import json

from archive.records.model import Note, Record
from archive.records.replay import Node, Replay
from archive.store.database import Database, Row, from_row
from archive.store.errors import NotFound
from archive.store.model import OnRecord, RecordSummary
from archive.store.notes.rows import READING_ORDER, read_drawings
from archive.store.records.tree_json import (
    NOWHERE,
    WHOLE_RECORD,
    fingerprint,
    note_lists,
    read_tree,
)


def record_row(db: Database, record_id: str, *, or_deleted: bool = False) -> Row:
    row = db.row("SELECT * FROM records WHERE id = ?", record_id)
    if row is None:
        raise NotFound("There is no record with that id.")
    if row["deleted"] and not or_deleted:
        raise NotFound("That record has been deleted. It can be brought back.")
    return row


def load_revision(db: Database, row: Row, number: int | None = None) -> Record:
    """The current one, unless a number is given."""
    number = row["revision"] if number is None else number
    tree = db.value("SELECT tree FROM revisions WHERE record = ? AND number = ?", row["id"], number)
    if tree is None:
        raise NotFound(f"That record has no such revision: its latest is {row['revision']}.")
    try:
        return read_tree(tree)
    except (ValueError, TypeError, KeyError) as error:
        raise db.damaged() from error


def find_step(replay: Replay, ply_id: str) -> Node:
    if ply_id not in replay.by_id:
        raise NotFound("That record has no such step. It may have been corrected since.")
    return replay.by_id[ply_id]


def load_with_notes(db: Database, row: Row) -> Record:
    record = load_revision(db, row)
    lists = note_lists(record)
    notes = f"SELECT * FROM notes WHERE record = ? AND deleted = '' ORDER BY {READING_ORDER}"
    for note in db.rows(notes, row["id"]):
        place = place_in_text(note)
        lists[place].append(
            Note(
                note["text"],
                note["author"],
                note["created"],
                note["id"],
                read_drawings(note["drawings"]),
                introduces=bool(note["introduces"]) and place != NOWHERE,
                was_on=note["label"] if place == NOWHERE else "",
            )
        )
    return record


def place_in_text(note: Row) -> str:
    if note["kind"] == OnRecord.kind:
        return WHOLE_RECORD
    return NOWHERE if note["state"] == "detached" else str(note["ply"])


def recount_notes(db: Database, record_id: str) -> None:
    """Brings up to date the columns of a record that depend on its notes."""
    row = record_row(db, record_id, or_deleted=True)
    record = load_with_notes(db, row)
    count = sum(map(len, note_lists(record).values()))
    db.update("records", row["key"], {"note_count": count, "fingerprint": fingerprint(record)})


def summary(row: Row) -> RecordSummary:
    players = json.loads(row["players"])
    return from_row(RecordSummary, row, players=players, bundled=bool(row["bundled"]))

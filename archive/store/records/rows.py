"""Reading a record's rows, with or without its notes."""

import json
from dataclasses import replace

from archive.records.model import Record
from archive.records.replay import Node, Replay
from archive.store.database import Database, Row, from_row
from archive.store.errors import NotFound
from archive.store.model import OnRecord, RecordSummary
from archive.store.notes.rows import READING_ORDER, as_comment
from archive.store.records.tree_json import (
    NOWHERE,
    WHOLE_RECORD,
    note_lists,
    read_tree,
)

_TREE = "SELECT tree FROM revisions WHERE record = ? AND number = ?"


def record_row(db: Database, record_id: str, *, or_deleted: bool = False) -> Row:
    row = db.row("SELECT * FROM records WHERE id = ?", record_id)
    if row is None:
        raise NotFound("There is no record with that id.")
    if row["deleted"] and not or_deleted:
        raise NotFound("That record has been deleted. It can be brought back.")
    return row


def current_tree(db: Database, row: Row) -> str | None:
    tree: str | None = db.value(_TREE, row["id"], row["revision"])
    return tree


def load_revision(db: Database, row: Row, number: int | None = None) -> Record:
    """The current one, unless a number is given."""
    tree = current_tree(db, row) if number is None else db.value(_TREE, row["id"], number)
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
    record.draft = True if row["draft"] else None
    lists = note_lists(record)
    notes = f"SELECT * FROM notes WHERE record = ? AND deleted = '' ORDER BY {READING_ORDER}"
    for note in db.rows(notes, row["id"]):
        place, comment = place_in_text(note), as_comment(note)
        if place == NOWHERE:
            comment = replace(comment, introduces=False, was_on=note["label"])
        lists[place].append(comment)
    return record


def place_in_text(note: Row) -> str:
    if note["kind"] == OnRecord.kind:
        return WHOLE_RECORD
    return NOWHERE if note["state"] == "detached" else str(note["ply"])


def recount_notes(db: Database, record_id: str) -> None:
    live = "SELECT count(*) FROM notes WHERE record = records.id AND notes.deleted = ''"
    db.run(f"UPDATE records SET note_count = ({live}) WHERE id = ?", record_id)


def summary(row: Row) -> RecordSummary:
    players = json.loads(row["players"])
    return from_row(RecordSummary, row, players=players, **flags(row))


def flags(row: Row) -> dict[str, bool]:
    return {name: bool(row[name]) for name in ("bundled", "draft")}

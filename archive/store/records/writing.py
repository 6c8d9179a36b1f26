"""Writing packed records and their revisions, and keeping the notes true to them.

Everything here runs inside the caller's transaction.
"""

from archive.store.columns import checked_line, now
from archive.store.database import Database, Row
from archive.store.model import OnStep
from archive.store.records.rows import current_tree, recount_notes
from archive.store.records.to_rows import Packed
from archive.store.search import indexes

ADDED = "Added to the archive"


def insert_record(
    db: Database, record_id: str, packed: Packed, author: str = "", *, bundled: bool = False
) -> int:
    """Returns its key. The caller indexes its words, and adds its notes."""
    time = now()
    columns = {"id": record_id, "revision": 1, "bundled": bundled, "created": time, "updated": time}
    columns |= {"draft": bool(packed.draft), "fingerprint": packed.fingerprint}
    key = db.insert("records", columns | packed.columns)
    _insert_revision(db, record_id, 1, packed, author, ADDED)
    indexes.index_positions(db, key, packed)
    return key


def is_changed(db: Database, row: Row, packed: Packed) -> bool:
    """Whether more than its comments differ from the current revision."""
    return packed.tree != current_tree(db, row)


def revise(db: Database, row: Row, packed: Packed, author: str, summary: str) -> None:
    """Makes this the current revision. Its comments are the caller's to store."""
    record_id, key, number = row["id"], row["key"], row["revision"] + 1
    _insert_revision(db, record_id, number, packed, author, summary)
    columns = {"revision": number, "updated": now(), "note_count": row["note_count"]}
    db.update("records", key, packed.columns | columns)
    indexes.unindex_record(db, key)
    index_record(db, key, packed)
    _realign_notes(db, record_id, packed)


def notes_changed(db: Database, record_id: str) -> None:
    indexes.reindex_notes(db, "record = ?", record_id)
    recount_notes(db, record_id)


def index_record(db: Database, key: int, packed: Packed) -> None:
    indexes.index_positions(db, key, packed)
    indexes.index_words(db, {key: packed.words})


def _insert_revision(
    db: Database, record_id: str, number: int, packed: Packed, author: str, summary: str
) -> None:
    columns = {
        "record": record_id,
        "number": number,
        "created": now(),
        "author": author,
        "summary": checked_line(summary, "The summary"),
        "tree": packed.tree,
        "game": packed.game,
    }
    db.insert("revisions", columns)


def _realign_notes(db: Database, record_id: str, packed: Packed) -> None:
    """Deleted notes too, so that one that is brought back is where it belongs."""
    for note in db.rows("SELECT * FROM notes WHERE record = ?", record_id):
        columns: dict[str, object] = {"slug": packed.slug}
        if anchor := packed.anchors.get(note["ply"]):
            state = "exact" if anchor.position == note["position"] else "changed"
            columns |= {"state": state, "label": anchor.label, "step": anchor.step}
        elif note["kind"] == OnStep.kind:
            columns |= {"state": "detached", "step": None}
        if any(note[name] != value for name, value in columns.items()):
            db.update("notes", note["key"], columns)

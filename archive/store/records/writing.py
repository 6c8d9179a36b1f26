"""Writing packed records and their revisions, and keeping the notes true to them.

Everything here runs inside the caller's transaction.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from archive.records.model import Note
from archive.store.columns import checked_author, checked_line, new_id, now
from archive.store.database import Database, Row
from archive.store.model import Added, OnRecord, OnStep
from archive.store.notes.rows import insert_note, read_drawings, rewrite_note, says_the_same
from archive.store.records.rows import place_in_text, recount_notes
from archive.store.records.to_rows import Packed
from archive.store.records.tree_json import NOWHERE, WHOLE_RECORD
from archive.store.search import indexes

_INDEXED_AT_ONCE = 1000


def add_records(db: Database, records: Iterable[Packed], author: str) -> list[Added]:
    last_note = db.value("SELECT coalesce(max(key), 0) FROM notes")
    added, words = [], {}
    for packed in records:
        db.show_life()
        same = "SELECT id FROM records WHERE fingerprint = ? AND deleted = ''"
        if record_id := db.value(same, packed.columns["fingerprint"]):
            added.append(Added(record_id, duplicate=True))
            continue
        while not record_id or db.row("SELECT 1 FROM records WHERE id = ?", record_id):
            record_id = new_id(7)
        words[insert_record(db, record_id, packed, author)] = packed.words
        added.append(Added(record_id, duplicate=False))
        if len(words) == _INDEXED_AT_ONCE:
            indexes.index_words(db, words)
            words.clear()
    indexes.index_words(db, words)
    indexes.index_notes(db, "key > ?", last_note)
    return added


def insert_record(
    db: Database, record_id: str, packed: Packed, author: str = "", *, bundled: bool = False
) -> int:
    """Returns its key. The caller indexes its words and its notes."""
    time = now()
    columns = {"id": record_id, "revision": 1, "bundled": bundled, "created": time, "updated": time}
    key = db.insert("records", columns | packed.columns)
    _insert_revision(db, record_id, 1, packed, author, "Added to the archive")
    indexes.index_positions(db, key, packed)
    for place, note in packed.notes:
        _insert_comment(db, record_id, packed, place, note, bundled)
    return key


def revise(
    db: Database, row: Row, packed: Packed, author: str, summary: str, *, bundled: bool = False
) -> None:
    """Makes this the current revision, unless only its comments differ from that."""
    record_id, key = row["id"], row["key"]
    current = "SELECT tree FROM revisions WHERE record = ? AND number = ?"
    if packed.tree != db.value(current, record_id, row["revision"]):
        number = row["revision"] + 1
        _insert_revision(db, record_id, number, packed, author, summary)
        db.update("records", key, {"revision": number, "updated": now()} | packed.columns)
        indexes.unindex_record(db, key)
        index_record(db, key, packed)
        _realign_notes(db, record_id, packed)
    if packed.notes:
        _merge_comments(db, record_id, packed, bundled)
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
        "author": checked_author(author),
        "summary": checked_line(summary, "The summary"),
        "tree": packed.tree,
    }
    db.insert("revisions", columns)


def _insert_comment(
    db: Database, record_id: str, packed: Packed, place: str, note: Note, bundled: bool
) -> None:
    columns = {"record": record_id, "slug": packed.slug, "bundled": bundled, "pristine": bundled}
    if place == WHOLE_RECORD:
        columns |= {"kind": OnRecord.kind}
    elif place == NOWHERE:
        columns |= {"kind": OnStep.kind, "state": "detached", "label": note.was_on}
    else:
        columns |= {"kind": OnStep.kind, "ply": place, "introduces": note.introduces}
        columns |= packed.anchors[place]._asdict()
    insert_note(db, note, columns)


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


def _merge_comments(db: Database, record_id: str, packed: Packed, bundled: bool) -> None:
    """A comment with a stored note's id, or its place and text, is that note. Others are new.

    A stored note follows its step, not its comment: replacing a step in the text leaves the
    comment standing after a step that it was never about.
    """
    stored = {row["id"]: row for row in db.rows("SELECT * FROM notes WHERE record = ?", record_id)}
    unnamed = []
    for place, note in packed.notes:
        if row := stored.pop(note.id, None):
            if not bundled:
                _take_wording(db, row, note)
        else:
            unnamed.append((place, note))
    by_content = defaultdict(list)
    for row in stored.values():
        if not row["deleted"] and not bundled:
            by_content[place_in_text(row), row["text"].strip()].append(row)
    for place, note in unnamed:
        if same := by_content[place, note.text.strip()]:
            row = same.pop(0)
            drawings = note.drawings or read_drawings(row["drawings"])
            _take_wording(db, row, replace(note, drawings=drawings))
        else:
            _insert_comment(db, record_id, packed, place, note, bundled)


def _take_wording(db: Database, row: Row, note: Note) -> None:
    """Unless the note has had this wording: text exported before an edit must not undo it."""
    versions = [row, *db.rows("SELECT * FROM note_versions WHERE note = ?", row["id"])]
    if not any(
        says_the_same(version, replace(note, author=note.author or version["author"]))
        for version in versions
    ):
        rewrite_note(db, row, replace(note, author=note.author or row["author"]))

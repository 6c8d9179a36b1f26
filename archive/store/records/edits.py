"""Each change to a stored record, for the site, the API and the command line alike.

Where a change is given the `revision` that its author saw, it raises Conflict if there is a later.
"""

from collections.abc import Callable, Sequence

from archive.engine import Step
from archive.engine.words import counted
from archive.records.edit import editing
from archive.records.edit.alignment import align
from archive.records.edit.entry import Entry
from archive.records.model import Record
from archive.records.replay import Node, Replay
from archive.store.columns import now
from archive.store.database import Database, Row
from archive.store.errors import Conflict, Invalid
from archive.store.model import Added, StoredRecord
from archive.store.records import writing
from archive.store.records.reading import Records
from archive.store.records.rows import find_step, load_revision, record_row
from archive.store.records.to_rows import checked_copy, pack, pack_new
from archive.store.records.tree_json import main_line_digest
from archive.store.search import indexes

_CONTINUE = "Use “Continue from here” to make a record of your own from it."


class Edits:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._records = Records(db)

    def add(self, record: Record, author: str = "") -> Added:
        """Its comments become notes. One that equals a stored record is not stored again."""
        new = pack_new(record)
        with self._db.transaction():
            return writing.add_records(self._db, [new], author)[0]

    def correct(
        self, record_id: str, revision: int, entry: Entry, author: str = "", summary: str = ""
    ) -> StoredRecord:
        """Replaces a record with the entry's text. Steps that it still has keep their ids.

        A comment with a stored note's id, or its step and text, is that note. Others are added,
        and no note is deleted.
        """
        old = load_revision(self._db, record_row(self._db, record_id))
        new = Replay(checked_copy(entry.correcting(old).record()))
        with self._db.transaction():
            row, old = self._open(record_id, revision)
            align(Replay(old), new)
            return self._save(row, old, new, author, summary or "Corrected")

    def keep_variation(
        self, record_id: str, at: str, steps: Sequence[Step], author: str, revision: int | None
    ) -> tuple[StoredRecord, str]:
        """Adds steps after the one whose id is `at`. Also returns the id of the last of them."""
        summary = f"Added {counted(len(steps), 'step')} after {self._step(record_id, at).label}"
        with self._db.transaction():
            row, old = self._open(record_id, revision)
            new, last = editing.add_steps(old, at, steps)
            return self._save(row, old, Replay(new), author, summary), last.id

    def promote(self, record_id: str, at: str, author: str, revision: int | None) -> StoredRecord:
        summary = f"Promoted {self._step(record_id, at).label}"
        return self.edit(record_id, lambda old: editing.promote(old, at), summary, author, revision)

    def delete_variation(
        self, record_id: str, at: str, author: str, revision: int | None
    ) -> StoredRecord:
        with self._db.transaction():
            row, old = self._open(record_id, revision)
            if not (node := find_step(Replay(old), at)).depth:
                raise Invalid("That step is on the main line. To change that, correct the record.")
            new = Replay(editing.delete_from(old, at))
            return self._save(row, old, new, author, f"Deleted the variation from {node.label}")

    def set_glyph(
        self, record_id: str, at: str, glyph: str, author: str, revision: int | None
    ) -> StoredRecord:
        summary = f"{'Marked' if glyph else 'Unmarked'} {self._step(record_id, at).label}{glyph}"
        return self.edit(
            record_id, lambda old: editing.set_glyph(old, at, glyph), summary, author, revision
        )

    def restore(
        self, record_id: str, earlier: int, author: str = "", revision: int | None = None
    ) -> StoredRecord:
        """Saves an earlier revision as a new one. Its plies' ids return, and so do their notes."""
        record = self._records.get(record_id, earlier).record
        summary = f"Restored revision {earlier}"
        return self.edit(record_id, lambda _: record, summary, author, revision)

    def delete(self, record_id: str) -> None:
        """Hides it and its notes until `undelete`."""
        with self._db.transaction():
            row = record_row(self._db, record_id, or_deleted=True)
            if row["bundled"]:
                raise Invalid(f"A sample cannot be deleted. {_CONTINUE}")
            if not row["deleted"]:
                self._db.update("records", row["key"], {"deleted": now()})
                indexes.unindex_record(self._db, row["key"])
                indexes.unindex_notes(self._db, "record = ?", record_id)

    def undelete(self, record_id: str) -> None:
        with self._db.transaction():
            row = record_row(self._db, record_id, or_deleted=True)
            if row["deleted"]:
                self._db.update("records", row["key"], {"deleted": ""})
                current = pack(Replay(load_revision(self._db, row)), row["next_ply"])
                writing.index_record(self._db, row["key"], current)
                indexes.index_notes(self._db, "record = ?", record_id)

    def edit(
        self,
        record_id: str,
        change: Callable[[Record], Record],
        summary: str,
        author: str = "",
        revision: int | None = None,
    ) -> StoredRecord:
        """Any change to the current revision. Plies keep their ids, and new ones get theirs."""
        with self._db.transaction():
            row, old = self._open(record_id, revision)
            new = checked_copy(change(load_revision(self._db, row)))
            return self._save(row, old, Replay(new), author, summary)

    def _step(self, record_id: str, at: str) -> Node:
        return find_step(Replay(load_revision(self._db, record_row(self._db, record_id))), at)

    def _open(self, record_id: str, revision: int | None) -> tuple[Row, Record]:
        row = record_row(self._db, record_id)
        if revision not in (None, row["revision"]):
            message = f"This record has been saved since, and is now at revision {row['revision']}."
            raise Conflict(message, self._records.get(record_id))
        return row, load_revision(self._db, row)

    def _save(self, row: Row, old: Record, new: Replay, author: str, summary: str) -> StoredRecord:
        if row["bundled"] and _fixed_part(old) != _fixed_part(new.record):
            raise Invalid(f"A sample's main line and tags cannot be changed. {_CONTINUE}")
        writing.revise(self._db, row, pack(new, row["next_ply"]), author, summary)
        return self._records.get(row["id"])


def _fixed_part(sample: Record) -> object:
    return main_line_digest(sample), sample.tags, sample.result

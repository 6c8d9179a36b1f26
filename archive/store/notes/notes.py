"""People's notes: on steps, whole records, rule clauses and lines of the diary."""

import datetime as dt
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from archive.records.model import Drawing
from archive.store.columns import now
from archive.store.database import Database, Row, from_row
from archive.store.errors import Conflict, NotFound
from archive.store.model import NoteVersion, OnClause, OnStep, StoredNote, Target
from archive.store.notes.checks import check_drawn_on, written_note
from archive.store.notes.rows import (
    COLUMNS,
    READING_ORDER,
    SOURCE,
    insert_note,
    read_drawings,
    rewrite_note,
    says_the_same,
    select_notes,
    stored_note,
)
from archive.store.notes.targets import game_of, target_columns
from archive.store.paging import MAX_PAGE_SIZE, Paged, paged
from archive.store.records.rows import record_row, recount_notes
from archive.store.search import indexes

_LIVE = "notes.deleted = ''"


class Notes:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, note_id: str) -> StoredNote:
        """A deleted note is found too, with its time of deletion."""
        return stored_note(self._row(note_id))

    def add(
        self, target: Target, text: str, *, author: str = "", drawings: Iterable[Drawing] = ()
    ) -> StoredNote:
        note = replace(written_note(text, author, drawings), created=now())
        with self._db.transaction():
            columns = target_columns(self._db, target)
            self._check_drawings(target, note.drawings)
            key = insert_note(self._db, note, columns)
            return self._changed(key)

    def edit(
        self,
        note_id: str,
        revision: int,
        text: str | None = None,
        *,
        author: str | None = None,
        drawings: Iterable[Drawing] | None = None,
    ) -> StoredNote:
        """What is left as None stays as it is. Conflict if `revision` is not the current one."""
        with self._db.transaction():
            row = self._row_to_change(note_id)
            old = stored_note(row)
            note = written_note(
                old.text if text is None else text,
                old.author if author is None else author,
                old.drawings if drawings is None else drawings,
            )
            if old.deleted:
                raise Conflict("This note has been deleted since. It can be brought back.", old)
            if revision != old.revision:
                raise Conflict("This note has been changed since you opened it.", old)
            if says_the_same(row, note):
                return old
            self._check_drawings(old.target, [d for d in note.drawings if d not in old.drawings])
            rewrite_note(self._db, row, note)
            return self._changed(row["key"])

    def delete(self, note_id: str) -> StoredNote:
        return self._set_deleted(note_id, now())

    def undelete(self, note_id: str) -> StoredNote:
        return self._set_deleted(note_id, "")

    def reattach(self, note_id: str, target: Target | None = None) -> StoredNote:
        """Puts a note on a target, or with none confirms that it still holds where it is."""
        with self._db.transaction():
            row = self._row_to_change(note_id)
            old = stored_note(row)
            target = target or old.target
            columns = target_columns(self._db, target) | {"pristine": False}
            if target == old.target:
                del columns["introduces"]
            else:
                self._check_drawings(target, old.drawings)
            self._db.update("notes", row["key"], columns)
            if row["record"] not in (None, columns["record"]):
                recount_notes(self._db, row["record"])
            return self._changed(row["key"])

    def versions(self, note_id: str) -> list[NoteVersion]:
        """Newest first, beginning with what it says now."""
        with self._db.snapshot():
            earlier = "SELECT * FROM note_versions WHERE note = ? ORDER BY revision DESC"
            rows = [self._row(note_id), *self._db.rows(earlier, note_id)]
        return [from_row(NoteVersion, row, drawings=read_drawings(row["drawings"])) for row in rows]

    def for_record(self, record_id: str) -> list[StoredNote]:
        """On the record and on its steps, detached ones too, in the order written."""
        record_row(self._db, record_id, or_deleted=True)
        return select_notes(self._db, f"record = ? AND {_LIVE} ORDER BY {READING_ORDER}", record_id)

    def for_design(self, slug: str) -> list[StoredNote]:
        """On its clauses, in the order written."""
        where = f"notes.slug = ? AND kind = ? AND {_LIVE} ORDER BY notes.key"
        return select_notes(self._db, where, slug, OnClause.kind)

    def for_day(self, date: dt.date) -> list[StoredNote]:
        """On lines of its page, from the top."""
        where = f"day = ? AND {_LIVE} ORDER BY first_line, last_line, notes.key"
        return select_notes(self._db, where, date.isoformat())

    def browse(self, page: int = 1, size: int = 50, **filters: Any) -> Paged[StoredNote]:
        """Newest first, with the filters that `_filters` takes."""
        tests, values = _filters(**filters)
        return paged(
            self._db,
            stored_note,
            columns=COLUMNS,
            source=f"{SOURCE} WHERE {tests}",
            values=values,
            order="notes.key DESC",
            page=page,
            size=size,
        )

    def each(self, **filters: Any) -> Iterator[StoredNote]:
        """All that `browse` would list, oldest first, and never all in memory at once."""
        tests, values = _filters(**filters)
        batch = (
            f"SELECT {COLUMNS} FROM {SOURCE} WHERE {tests} AND notes.key > ? "
            f"ORDER BY notes.key LIMIT {MAX_PAGE_SIZE}"
        )
        last = 0
        while rows := self._db.rows(batch, *values, last):
            yield from map(stored_note, rows)
            last = rows[-1]["key"]

    def _row(self, note_id: str) -> Row:
        row = self._db.row(f"SELECT {COLUMNS} FROM {SOURCE} WHERE notes.id = ?", note_id)
        if row is None:
            raise NotFound("There is no note with that id.")
        return row

    def _row_to_change(self, note_id: str) -> Row:
        """A deleted record's notes wait, as they are, for it to come back."""
        row = self._row(note_id)
        if row["record"]:
            record_row(self._db, row["record"])
        return row

    def _check_drawings(self, target: Target, drawings: Iterable[Drawing]) -> None:
        if drawn := tuple(drawings):
            check_drawn_on(game_of(self._db, target), drawn)

    def _set_deleted(self, note_id: str, time: str) -> StoredNote:
        with self._db.transaction():
            key = self._row_to_change(note_id)["key"]
            self._db.update("notes", key, {"deleted": time})
            return self._changed(key)

    def _changed(self, key: int) -> StoredNote:
        """Brings up to date all that depends on a note, and returns it."""
        indexes.reindex_notes(self._db, "key = ?", key)
        if record_id := self._db.value("SELECT record FROM notes WHERE key = ?", key):
            recount_notes(self._db, record_id)
        return select_notes(self._db, "notes.key = ?", key)[0]


def _filters(
    kind: str = "", slug: str = "", author: str = "", state: str = "", deleted: bool = False
) -> tuple[str, list[str]]:
    """`slug` is a record's game or a clause's design."""
    # SQLite keeps no statistics here, so a `+` bars it from all but the narrowest index.
    # From the narrowest: few notes are deleted, or not exact, or not on a step.
    filters = [
        ("state = ?", state, state != "exact"),
        ("kind = ?", kind, kind != OnStep.kind),
        ("author = ? COLLATE NOCASE", " ".join(author.split()), True),
        ("notes.slug = ?", slug, True),
    ]
    tests = ["notes.deleted != ''" if deleted else _LIVE, "coalesce(records.deleted, '') = ''"]
    values, indexed = [], deleted
    for test, value, narrow in filters:
        if value:
            tests.append(test if narrow and not indexed else f"+{test}")
            values.append(value)
            indexed |= narrow
    return " AND ".join(tests), values

"""Reading stored records, and finding them."""

from archive.engine import AnyGame, Position
from archive.records.model import START, Record
from archive.store.database import Database, Row, from_row
from archive.store.errors import Invalid
from archive.store.model import Reached, RecordSummary, Revision, StoredRecord
from archive.store.notes.rows import READING_ORDER, select_notes
from archive.store.paging import Paged, paged
from archive.store.records.rows import load_revision, load_with_notes, record_row, summary
from archive.store.records.to_rows import (
    position_hash,
)
from archive.store.search.queries import match_query

NOTES_A_POSITION = 10


class Records:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, record_id: str, revision: int | None = None) -> StoredRecord:
        """A deleted record is found too, with its time of deletion."""
        row = record_row(self._db, record_id, or_deleted=True)
        record, latest = load_revision(self._db, row, revision), row["revision"]
        given = {"revision": revision or latest, "latest": latest, "bundled": bool(row["bundled"])}
        return from_row(StoredRecord, row, record=record, **given)

    def with_notes(self, record_id: str) -> Record:
        """The current revision with its notes put back, for export."""
        with self._db.snapshot():
            return load_with_notes(self._db, record_row(self._db, record_id))

    def ply_at(self, record_id: str, step: int) -> str:
        """The id of the main line's step with this number, where 0 is the start."""
        line = load_revision(self._db, record_row(self._db, record_id)).line
        if not 0 <= step <= len(line):
            raise Invalid(f"That record's steps run from 0, the start, to {len(line)}.")
        return line[step - 1].id if step else START

    def history(self, record_id: str) -> list[Revision]:
        """Newest first."""
        record_row(self._db, record_id, or_deleted=True)
        rows = self._db.rows(
            "SELECT number, created, author, summary FROM revisions "
            "WHERE record = ? ORDER BY number DESC",
            record_id,
        )
        return [Revision(*row) for row in rows]

    def browse(
        self,
        *,
        game: str = "",
        player: str = "",
        result: str = "",
        origin: str = "",
        bundled: bool | None = None,
        page: int = 1,
        size: int = 24,
    ) -> Paged[RecordSummary]:
        """Newest first. `player` is a name or any word of one, and `origin` may be UNKNOWN."""
        filters: dict[str, object] = {"slug = ?": game, "result = ?": result, "origin = ?": origin}
        filters = {test: value for test, value in filters.items() if value}
        if bundled is not None:
            filters["bundled = ?"] = bundled
        source, order = "records", "key DESC"
        if player.strip():
            source = "record_search CROSS JOIN records ON key = record_search.rowid"
            order = "record_search.rowid DESC"
            filters["record_search.players MATCH ?"] = match_query(player) or '""'
        return paged(
            self._db,
            summary,
            columns="records.*",
            source=f"{source} WHERE " + " AND ".join(["deleted = ''", *filters]),
            values=list(filters.values()),
            order=order,
            page=page,
            size=size,
        )

    def deleted(self, *, page: int = 1, size: int = 24) -> Paged[RecordSummary]:
        """The most lately deleted first."""
        return paged(
            self._db,
            summary,
            columns="*",
            source="records WHERE deleted > ''",
            values=(),
            order="deleted DESC, key DESC",
            page=page,
            size=size,
        )

    def own_ids(self) -> list[str]:
        """Those that the user added, and the samples that he or she annotated."""
        rows = self._db.rows(
            "SELECT id FROM records WHERE deleted = '' AND (NOT bundled "
            "OR EXISTS (SELECT 1 FROM notes "
            "WHERE record = records.id AND NOT pristine AND notes.deleted = '') "
            "OR (SELECT tree FROM revisions WHERE record = id AND number = revision) "
            "!= (SELECT tree FROM samples WHERE record = id)) ORDER BY key"
        )
        return [row["id"] for row in rows]

    def reaching(
        self, game: AnyGame, position: Position, *, exclude: str = "", page: int = 1, size: int = 10
    ) -> Paged[Reached]:
        """The records that have this position, by any order of steps, newest first."""
        wanted = position_hash(game, position)

        def reached(row: Row) -> Reached:
            notes = select_notes(
                self._db,
                "record = ? AND position = ? AND +state = 'exact' AND notes.deleted = '' "
                f"ORDER BY {READING_ORDER} LIMIT {NOTES_A_POSITION}",
                row["id"],
                wanted,
            )
            return Reached(summary(row), row["ply"], row["label"], row["step"], notes)

        excluded = self._db.value("SELECT key FROM records WHERE id = ?", exclude)
        return paged(
            self._db,
            reached,
            columns="records.*, ply, label, step",
            source="positions LEFT JOIN records ON key = record_key "
            "WHERE position = ? AND record_key IS NOT ?",
            values=(wanted, excluded),
            order="record_key DESC",
            page=page,
            size=size,
        )

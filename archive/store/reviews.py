"""The engine's reviews of records, kept apart from people's notes."""

import json
from typing import Any

from archive.records.model import Record
from archive.store.database import Database
from archive.store.records.rows import record_row
from archive.store.records.tree_json import main_line_digest


class Reviews:
    """A review is any JSON. It belongs to one main line, so a correction leaves it behind."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, record_id: str, record: Record) -> Any:
        """The review of this record's main line, or None."""
        review = self._db.value(
            "SELECT review FROM reviews WHERE record = ? AND main_line = ?",
            record_id,
            main_line_digest(record),
        )
        return None if review is None else json.loads(review)

    def put(self, record_id: str, record: Record, review: object) -> None:
        """`record` is the one that was reviewed, which may have been corrected meanwhile."""
        with self._db.transaction():
            record_row(self._db, record_id, or_deleted=True)
            self._db.run(
                "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)",
                record_id,
                main_line_digest(record),
                json.dumps(review),
            )

"""Writes that are safe to repeat: a client whose answer was lost may send the same one again."""

import datetime as dt
import json
from collections.abc import Callable
from typing import TypeVar

from archive.store.columns import digest, to_json
from archive.store.database import Database

T = TypeVar("T")

REMEMBERED = dt.timedelta(days=30)


def once(db: Database, asked: object, write: Callable[[], T]) -> T:
    """Runs `write` in a transaction, or gives its first answer if `db.token` has asked this before.

    The answer is plain JSON. A token sent with other content is another write, so nothing is lost.
    """
    with db.transaction():
        if not db.token:
            return write()
        request, today = digest(repr((db.token, asked))), dt.datetime.now(dt.UTC).date()
        if receipt := db.value("SELECT answer FROM receipts WHERE request = ?", request):
            answer: T = json.loads(receipt)
            return answer
        answer = write()
        db.run("DELETE FROM receipts WHERE day < ?", str(today - REMEMBERED))
        db.insert("receipts", {"request": request, "day": str(today), "answer": to_json(answer)})
        return answer

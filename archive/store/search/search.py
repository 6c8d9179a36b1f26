"""One search over the catalogue, records, notes and the diary's text."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from archive.journal import long_date
from archive.store.database import Database, Row
from archive.store.errors import Invalid
from archive.store.model import OnLines, StoredNote
from archive.store.notes.rows import select_notes
from archive.store.paging import Paged, paged
from archive.store.search.indexes import CLOSE, OPEN
from archive.store.search.queries import match_query

CATALOGUE_KINDS = ("design", "clause", "day", "person", "term")
SEARCH_KINDS = (*CATALOGUE_KINDS, "record", "note", "page")
SNIPPET_WORDS = 28

_MATCH = re.compile(f"{OPEN}(.*?){CLOSE}", re.DOTALL)


class SnippetPart(NamedTuple):
    text: str
    is_match: bool


@dataclass(frozen=True)
class Hit:
    kind: str
    # A slug; `<slug>/<clause id>`; an ISO date for a day or a page; a record's or a note's id.
    key: str
    # For a note, its record's title, if it is on one.
    title: str
    snippet: list[SnippetPart]
    # Its target says where to link.
    note: StoredNote | None = None


class Search:
    def __init__(self, db: Database) -> None:
        self._db = db

    def find(
        self, query: str, *, kind: str = "", diary: bool = True, page: int = 1, size: int = 10
    ) -> dict[str, Paged[Hit]]:
        """A page of hits for each kind that has any, in the order of SEARCH_KINDS.

        With `diary` off, nothing comes from the diary's own text: no pages, and no quotations.
        """
        if kind and kind not in SEARCH_KINDS:
            raise Invalid(f"The kinds of result are {', '.join(SEARCH_KINDS)}.")
        if not (match := match_query(query)):
            return {}
        kinds = [each for each in SEARCH_KINDS if kind in ("", each) and (diary or each != "page")]
        with self._db.snapshot():
            groups = {each: self._group(each, match, diary, page, size) for each in kinds}
        return {each: group for each, group in groups.items() if group.total}

    def _group(self, kind: str, match: str, diary: bool, page: int, size: int) -> Paged[Hit]:
        # Ranking reads every match, so what can grow without end comes newest first instead.
        table, column = f"{kind}_search", -1
        columns, only, order = "rowid AS key", "", "rowid DESC"
        if kind in CATALOGUE_KINDS:
            table, column = "catalogue_search", 0
            columns, only, order = "key, title", f"AND kind = '{kind}'", f"bm25({table}, 1, 10)"
        elif kind == "note":
            column = 0
        if kind in ("record", "note"):
            only = f"AND EXISTS (SELECT 1 FROM {kind}s WHERE key = {table}.rowid)"
        snippet = f"snippet({table}, {column}, '{OPEN}', '{CLOSE}', '…', {SNIPPET_WORDS})"
        return paged(
            self._db,
            lambda row: self._hit(kind, row, diary),
            columns=f"{columns}, {snippet} AS snippet",
            source=f"{table} WHERE {table} MATCH ? {only}",
            values=[match],
            order=order,
            page=page,
            size=size,
        )

    def _hit(self, kind: str, row: Row, diary: bool) -> Hit:
        parts = enumerate(_MATCH.split(row["snippet"]))
        snippet = [SnippetPart(text, bool(index % 2)) for index, text in parts if text]
        match kind:
            case "record":
                [record] = self._db.rows("SELECT id, title FROM records WHERE key = ?", row["key"])
                return Hit(kind, record["id"], record["title"], snippet)
            case "note":
                [note] = select_notes(self._db, "notes.key = ?", row["key"])
                if isinstance(note.target, OnLines) and not diary:
                    note = replace(note, target=replace(note.target, quotation=""))
                return Hit(kind, note.id, note.record_title, snippet, note)
            case "page":
                day = self._db.value("SELECT day FROM pages WHERE key = ?", row["key"])
                return Hit(kind, day, long_date(dt.date.fromisoformat(day)), snippet)
        return Hit(kind, row["key"], row["title"], snippet)

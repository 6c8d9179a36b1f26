"""Each change that an editor can make to the catalogue. Any of them can be undone."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from archive.store.bundled_samples import sync_catalogue
from archive.store.catalogue import files, names, writing
from archive.store.catalogue.model import NAME_KEYS, Addition, AdditionVersion, Table
from archive.store.catalogue.reading import overlay_of, select_additions
from archive.store.changes import signed
from archive.store.columns import new_id, now
from archive.store.database import Database
from archive.store.errors import Conflict, NotFound
from archive.store.paging import Paged


class Additions:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, addition_id: str, revision: int | None = None) -> Addition:
        """As it reads now, or as it did at that revision. A deleted one is found too."""
        for addition in select_additions(self._db, "id = ?", addition_id):
            for version in self.versions(addition_id):
                if version.revision == (revision or addition.revision):
                    return replace(addition, entry=version.entry, revision=version.revision)
        raise NotFound("There is no such addition, or no such version of it.")

    def find(self, kind: str, table: Table, design: str = "") -> Addition | None:
        """The one that `add` made of this very table, if it is still in the catalogue."""
        alike = select_additions(self._db, "kind = ? AND design = ? AND deleted = ''", kind, design)
        return next((one for one in alike if _as_typed(one) == table), None)

    def browse(self, *, with_deleted: bool, page: int = 1, size: int = 50) -> Paged[Addition]:
        """Newest first."""
        every = select_additions(self._db, "1" if with_deleted else "deleted = ''")[::-1]
        return Paged(every[(page - 1) * size : page * size], page, size, len(every), False)

    def versions(self, addition_id: str) -> list[AdditionVersion]:
        """Newest first."""
        sql = "SELECT revision, entry, author, created FROM addition_versions WHERE addition = ?"
        rows = self._db.rows(f"{sql} ORDER BY revision DESC", addition_id)
        return [AdditionVersion(*row) for row in rows]

    def left_out(self) -> Mapping[str, list[str]]:
        """By id, why the catalogue cannot show all of an addition."""
        return dict(overlay_of(self._db).left_out)

    def add(self, kind: str, table: Table, *, design: str = "", author: str = "") -> Addition:
        """It is given its slug or id. Adding the same thing twice adds it once."""
        with self._changing():
            if same := self.find(kind, table, design):
                return same
            addition = Addition(new_id(10), kind, design, "", signed(self._db, author), now())
            table = names.given(self._db, addition, table) | table
            addition = writing.with_table(addition, table)
            writing.insert(self._db, addition)
            writing.check(self._db, addition)
        return addition

    def revise(
        self,
        addition_id: str,
        revision: int,
        table: Table,
        author: str = "",
        *,
        undelete: bool = False,
    ) -> Addition:
        """Conflict if `revision` is not the current one. Its slug or id stays what it is."""
        with self._changing():
            if undelete and self.get(addition_id).deleted:
                writing.set_deleted(self._db, self.get(addition_id), "", author)
            old = self.get(addition_id)
            kept = {key: old.table[key] for key in [NAME_KEYS.get(old.kind)] if key}
            new = writing.with_table(old, table | kept)
            if old.deleted:
                raise Conflict("This addition has been deleted since. It can be brought back.", old)
            if new.table != old.table:
                if revision != old.revision:
                    raise Conflict("This addition has been changed since you opened it.", old)
                writing.rewrite(self._db, new, author)
                writing.check(self._db, new)
            return self.get(addition_id)

    def delete(self, addition_id: str, author: str = "") -> Addition:
        """What was added to a design leaves the catalogue with it, and returns with it."""
        with self._changing():
            if not (addition := self.get(addition_id)).deleted:
                writing.set_deleted(self._db, addition, now(), author)
        return addition

    def undelete(self, addition_id: str, author: str = "") -> Addition:
        with self._changing():
            if (addition := self.get(addition_id)).deleted:
                writing.set_deleted(self._db, addition, "", author)
                writing.check(self._db, addition)
        return addition

    def export(self) -> Iterator[tuple[str, str]]:
        """Each file's path and text."""
        return files.write_files(self._db)

    def import_files(self, named: Mapping[str, bytes], author: str = "") -> files.ImportedAdditions:
        """All or nothing, since they may refer to each other."""
        with self._changing():
            return files.read_files(self._db, named, author)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._db.transaction():
            yield
            sync_catalogue(self._db)


def _as_typed(addition: Addition) -> Table:
    given = (NAME_KEYS.get(addition.kind), "namesake")
    return {key: value for key, value in addition.table.items() if key not in given}

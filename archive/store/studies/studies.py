"""Reading and changing studies, for the site, the API and the command line alike."""

from dataclasses import dataclass
from pathlib import Path

from archive.store.changes import log_change, signed
from archive.store.columns import checked_line, digest, new_id, now
from archive.store.database import Database, Row
from archive.store.errors import Conflict, Invalid, NotFound
from archive.store.model import Added, Revision
from archive.store.paging import Paged, paged
from archive.store.search import indexes
from archive.store.studies.markdown import checked_study, parser, words_of

BUNDLED_AUTHOR = "Sackson Archive (model-written)"

_COLUMNS = "studies.*, number, text"
_CURRENT = "studies JOIN study_revisions ON study = id AND number = revision"


@dataclass(frozen=True)
class StoredStudy:
    id: str
    # The revision that `text` is, and the newest that there is.
    revision: int
    latest: int
    title: str
    text: str
    author: str
    bundled: bool
    draft: bool
    created: str
    updated: str
    deleted: str


class Studies:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, study_id: str, revision: int | None = None) -> StoredStudy:
        """The current revision, unless another is asked for."""
        row = self._db.row(
            f"SELECT {_COLUMNS} FROM studies JOIN study_revisions ON study = id "
            "WHERE id = ? AND number = coalesce(?, revision)",
            self._row(study_id)["id"],
            revision,
        )
        if row is None:
            raise NotFound("That study has no such revision.")
        return _stored(row)

    def find_deleted(self, study_id: str) -> StoredStudy | None:
        row = self._row(study_id, or_deleted=True)
        return _stored(row) if row["deleted"] else None

    def browse(
        self, *, bundled: bool | None = None, deleted: bool = False, page: int = 1, size: int = 24
    ) -> Paged[StoredStudy]:
        """Newest first, and then those that ship with the archive."""
        return paged(
            self._db,
            _stored,
            columns=_COLUMNS,
            source=f"{_CURRENT} WHERE (deleted != '') = ? AND bundled = coalesce(?, bundled)",
            values=(deleted, bundled),
            order="bundled, CASE WHEN bundled THEN id ELSE -key END",
            page=page,
            size=size,
        )

    def history(self, study_id: str) -> list[Revision]:
        """Newest first."""
        rows = self._db.rows(
            "SELECT number, created, author, summary FROM study_revisions "
            "WHERE study = ? ORDER BY number DESC",
            self._row(study_id)["id"],
        )
        return [Revision(*row) for row in rows]

    def add(
        self,
        text: str,
        author: str = "",
        *,
        draft: bool = False,
        study_id: str = "",
        time: str = "",
    ) -> Added:
        """A text that a study has is not stored again, nor is an old one of `study_id`."""
        text, title = checked_study(text)
        with self._db.transaction():
            same = (
                "SELECT id FROM study_revisions JOIN studies ON id = study "
                "WHERE digest = ? AND deleted = '' AND (number = revision OR id = ?)"
            )
            if found := self._db.value(same, digest(text.strip()), study_id):
                return Added(found, duplicate=True)
            while not study_id or self._db.row("SELECT 1 FROM studies WHERE id = ?", study_id):
                study_id = new_id(7)
            self._insert(study_id, signed(self._db, author), time or now(), draft=draft)
            self._revise(study_id, text, title, author, "Added to the archive", time)
        return Added(study_id, duplicate=False)

    def revise(
        self,
        study_id: str,
        revision: int | None,
        text: str,
        author: str = "",
        summary: str = "",
        draft: bool | None = None,
    ) -> StoredStudy:
        """Conflict if `revision` is not the current one, unless it says that already."""
        text, title = checked_study(text)
        with self._db.transaction():
            current = self._to_change(study_id)
            if text != current.text:
                if revision not in (None, current.revision):
                    message = f"This study has been saved since, as revision {current.revision}."
                    raise Conflict(message, current)
                self._revise(study_id, text, title, author, summary or "Revised")
            return self.get(study_id) if draft is None else self.set_draft(study_id, draft, author)

    def set_draft(self, study_id: str, draft: bool, author: str = "") -> StoredStudy:
        with self._db.transaction():
            if self._to_change(study_id).draft != draft:
                summary = "Made it a draft" if draft else "Published"
                self._change(study_id, {"draft": draft}, summary, author)
            return self.get(study_id)

    def add_figure(self, study_id: str, address: str, author: str = "") -> StoredStudy:
        """At the end. A second click, or a request sent again, adds nothing more."""
        with self._db.transaction():
            current = self._to_change(study_id)
            if current.text.split()[-1] == address:
                return current
            text = f"{current.text.rstrip()}\n\n{address}\n"
            return self.revise(study_id, None, text, author, "Added a figure")

    def restore(
        self, study_id: str, earlier: int, author: str = "", revision: int | None = None
    ) -> StoredStudy:
        text = self.get(study_id, earlier).text
        return self.revise(study_id, revision, text, author, f"Restored revision {earlier}")

    def delete(self, study_id: str, author: str = "") -> str:
        """Hides it until `undelete`. Returns the time of its deletion."""
        with self._db.transaction():
            if not self.find_deleted(study_id):
                self._to_change(study_id)
                self._change(study_id, {"deleted": now()}, "Deleted", author)
            return str(self._row(study_id, or_deleted=True)["deleted"])

    def undelete(self, study_id: str, author: str = "") -> None:
        with self._db.transaction():
            if self.find_deleted(study_id):
                self._change(study_id, {"deleted": ""}, "Brought back", author)

    def sync_bundled(self, folder: Path) -> None:
        """Brings in this release's studies. Nobody else can change them, so nothing is lost."""
        released = {file.stem: file.read_text(encoding="utf-8") for file in folder.glob("*.md")}
        if released == {each.id: each.text for each in self.browse(bundled=True, size=1000).items}:
            return
        with self._db.transaction():
            for row in self._db.rows("SELECT id FROM studies WHERE bundled"):
                indexes.unindex_text(self._db, "study", row["id"])
            self._db.run("DELETE FROM studies WHERE bundled")
            for study_id, text in released.items():
                self._insert(study_id, BUNDLED_AUTHOR, now(), bundled=True)
                self._revise(study_id, *checked_study(text), BUNDLED_AUTHOR, "Released")

    def _row(self, study_id: str, *, or_deleted: bool = False) -> Row:
        row = self._db.row(f"SELECT {_COLUMNS} FROM {_CURRENT} WHERE id = ?", study_id)
        if row is None:
            raise NotFound("There is no study with that id.")
        if row["deleted"] and not or_deleted:
            raise NotFound("That study has been deleted. An editor can bring it back.")
        return row

    def _to_change(self, study_id: str) -> StoredStudy:
        if (study := _stored(self._row(study_id))).bundled:
            raise Invalid("A study that ships with the archive cannot be changed. Make a copy.")
        return study

    def _insert(
        self, study_id: str, author: str, time: str, *, draft: bool = False, bundled: bool = False
    ) -> None:
        columns = {"id": study_id, "revision": 0, "author": author, "title": ""}
        flags = {"bundled": bundled, "draft": draft, "created": time, "updated": time}
        self._db.insert("studies", columns | flags)

    def _revise(
        self, study_id: str, text: str, title: str, author: str, summary: str, time: str = ""
    ) -> None:
        number = self._db.value("SELECT revision + 1 FROM studies WHERE id = ?", study_id)
        time, summary = time or now(), checked_line(summary, "The summary")
        revision = Revision(number, time, signed(self._db, author), summary)._asdict()
        content = {"study": study_id, "digest": digest(text.strip()), "text": text}
        self._db.insert("study_revisions", revision | content)
        self._change(
            study_id, {"revision": number, "title": title, "updated": time}, summary, author
        )

    def _change(self, study_id: str, columns: dict[str, object], summary: str, author: str) -> None:
        key = self._db.value("SELECT key FROM studies WHERE id = ?", study_id)
        self._db.update("studies", key, columns)
        row = self._row(study_id, or_deleted=True)
        if row["deleted"]:
            indexes.unindex_text(self._db, "study", study_id)
        else:
            words = f"{words_of(parser().parse(row['text'])[3:])}\n{row['author']}"
            indexes.index_text(self._db, "study", study_id, row["title"], words, draft=row["draft"])
        if not row["bundled"]:
            log_change(self._db, "study", study_id, row["title"], summary, author)


def _stored(row: Row) -> StoredStudy:
    return StoredStudy(
        id=row["id"],
        revision=row["number"],
        latest=row["revision"],
        title=row["title"],
        text=row["text"],
        author=row["author"],
        bundled=bool(row["bundled"]),
        draft=bool(row["draft"]),
        created=row["created"],
        updated=row["updated"],
        deleted=row["deleted"],
    )

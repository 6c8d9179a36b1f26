"""What a note is on, as a link and in words."""

from flask import url_for

from archive.store import (
    OnClause,
    OnDay,
    OnDesign,
    OnLines,
    OnPerson,
    OnRecord,
    OnStep,
    StoredNote,
)
from archive.web.core.database import store


def target_url(note: StoredNote) -> str:
    attached, itself = note.state != "detached", f"note-{note.id}"
    match note.target:
        case OnStep(record, ply) if attached:
            return url_for("replay.show", record_id=record, at=ply)
        case OnStep(record) | OnRecord(record):
            return url_for("replay.show", record_id=record, _anchor=itself)
        case OnClause(design, clause) if attached:
            return url_for("designs.show", slug=design, _anchor=f"rule-{clause}")
        case OnClause(design) | OnDesign(design):
            return url_for("designs.show", slug=design, _anchor=itself)
        case OnPerson(person):
            return url_for("people.show", slug=person, _anchor=itself)
        case OnLines(date) | OnDay(date):
            return url_for("diary.show", day=date, _anchor=itself)


def target_words(note: StoredNote) -> str:
    return store().notes.title(note)

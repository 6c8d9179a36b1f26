"""What a note is on, as a link and in words."""

from flask import url_for

from archive.journal import load_catalogue, long_date
from archive.store import OnClause, OnLines, OnRecord, OnStep, StoredNote


def target_url(note: StoredNote) -> str:
    match note.target:
        case OnStep(record, ply) if note.state != "detached":
            return url_for("replay.show", record_id=record, at=ply)
        case OnStep(record) | OnRecord(record):
            return url_for("replay.show", record_id=record, _anchor=f"note-{note.id}")
        case OnClause(design, clause):
            return url_for("designs.show", slug=design, _anchor=f"rule-{clause}")
        case OnLines(date):
            return url_for("diary.show", day=date, _anchor=f"note-{note.id}")


def target_words(note: StoredNote) -> str:
    match note.target:
        case OnStep():
            return f"{note.record_title}, at {note.label}"
        case OnRecord():
            return note.record_title
        case OnClause(slug, clause):
            design = load_catalogue().designs.get(slug)
            return f"{design.title if design else slug}, rule {clause}"
        case OnLines(date, first, last):
            lines = f"line {first}" if first == last else f"lines {first}-{last}"
            return f"Diary, {long_date(date)}, {lines}"

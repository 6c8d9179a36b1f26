"""What a note is on, as a link and in words."""

from urllib.parse import quote

from archive.journal import load_catalogue, long_date
from archive.store import OnClause, OnLines, OnRecord, OnStep, StoredNote


def target_url(note: StoredNote) -> str:
    match note.target:
        case OnStep(record, ply) if note.state != "detached":
            return f"/records/{record}?at={ply}"
        case OnStep(record) | OnRecord(record):
            return f"/records/{record}#note-{note.id}"
        case OnClause(design, clause):
            return f"/games/{design}#rule-{quote(clause)}"
        case OnLines(date):
            return f"/journal/{date}#note-{note.id}"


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

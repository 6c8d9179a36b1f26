"""Checking what a note is to be put on, and finding the columns that say so."""

from archive.engine import AnyGame
from archive.journal import load_catalogue
from archive.records.replay import Replay
from archive.store.database import Database
from archive.store.errors import Invalid, NotFound
from archive.store.model import OnClause, OnLines, OnRecord, OnStep, Target
from archive.store.pages import Pages
from archive.store.records.rows import find_step, load_revision, record_row
from archive.store.records.to_rows import anchor_of

_NO_TARGET: dict[str, object] = {
    "state": "exact",
    "slug": "",
    "record": None,
    "ply": "",
    "position": None,
    "label": "",
    "step": None,
    "introduces": False,
    "clause": "",
    "day": None,
    "first_line": None,
    "last_line": None,
    "quotation": "",
}


def target_columns(db: Database, target: Target) -> dict[str, object]:
    """Every column of `notes` that says where a note is."""
    columns: dict[str, object]
    match target:
        case OnStep():
            columns = _step_columns(db, target)
        case OnRecord():
            columns = {"record": target.record, "slug": record_row(db, target.record)["slug"]}
        case OnClause():
            if not clause_exists(target.design, target.clause):
                raise NotFound("The catalogue has no such rule.")
            columns = {"slug": target.design, "clause": target.clause}
        case OnLines():
            columns = _line_columns(db, target)
    return _NO_TARGET | {"kind": target.kind} | columns


def game_of(db: Database, target: Target) -> AnyGame | None:
    if isinstance(target, OnStep | OnRecord):
        return load_revision(db, record_row(db, target.record)).game
    return None


def clause_exists(slug: str, clause_id: str) -> bool:
    design = load_catalogue().designs.get(slug)
    return design is not None and any(clause.id == clause_id for clause in design.clauses)


def _step_columns(db: Database, target: OnStep) -> dict[str, object]:
    replay = Replay(load_revision(db, record_row(db, target.record)))
    anchor = anchor_of(replay.game, find_step(replay, target.ply))._asdict()
    return {"record": target.record, "slug": replay.record.slug, "ply": target.ply} | anchor


def _line_columns(db: Database, target: OnLines) -> dict[str, object]:
    page = Pages(db).get(target.date).page
    if not 1 <= target.first <= target.last <= len(page.lines):
        raise Invalid(f"That page's lines run from 1 to {len(page.lines)}; give the first first.")
    quotation = "\n".join(page.texts[target.first - 1 : target.last])
    if not quotation.strip():
        raise Invalid("Those lines are blank.")
    if target.quotation and target.quotation.split() != quotation.split():
        raise Invalid("Those lines no longer say that: a newer copy of the page has been added.")
    return {
        "day": target.date.isoformat(),
        "first_line": target.first,
        "last_line": target.last,
        "quotation": quotation,
    }

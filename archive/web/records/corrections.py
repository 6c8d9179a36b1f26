"""Correcting a stored record. Its notes stay in the store, and follow their steps."""

from itertools import zip_longest
from typing import Any

from flask import Blueprint, abort, flash, request, url_for
from flask.typing import ResponseReturnValue

from archive.engine.words import counted, listed
from archive.records.edit import editing
from archive.records.edit.differences import differences
from archive.records.edit.entry import Entry
from archive.records.model import Record
from archive.records.text.reader import RecordError
from archive.records.text.writer import NARROW, write_record
from archive.store import Conflict, StoredRecord
from archive.web.board.viewer import Viewer
from archive.web.core.database import live_record, store
from archive.web.core.guards import require_editor
from archive.web.core.request_helpers import author, number, saved
from archive.web.records.entry_page import acted_on, render_entry, wants_to_save

blueprint = Blueprint("corrections", __name__, url_prefix="/records/<record_id>/edit")


@blueprint.get("")
def begin(record_id: str) -> ResponseReturnValue:
    """With `change`, one step is already replaced, inserted or removed, though nothing is saved."""
    require_editor()
    stored = live_record(record_id)
    if stored.bundled:
        abort(
            422, "A sample cannot be corrected. Use “Continue from here” to make your own from it."
        )
    entry = Entry(write_record(_with_change(stored), notes=False, width=NARROW), stored.record.slug)
    return _page(entry, stored, stored.revision)


@blueprint.post("")
def change(record_id: str) -> ResponseReturnValue:
    stored = live_record(record_id)
    entry = Entry.from_form(request.form).correcting(stored.record)
    revision = number("revision", least=1)
    if not wants_to_save():
        return _page(acted_on(entry), stored, revision)
    try:
        corrected = store().edits.correct(record_id, revision, entry, author())
    except RecordError as error:
        return _page(entry, stored, revision, problem=error.problem), 422
    except Conflict:
        stored, base = live_record(record_id), store().records.get(record_id, revision)
        theirs = (differences(base.record, stored.record), write_record(stored.record, notes=False))
        return _page(entry, stored, stored.revision, conflict=theirs), 409
    flash(f"The correction is saved.{_notes_to_look_at(record_id)}")
    step = _first_change(stored.record, corrected.record)
    return saved(url_for("replay.show", record_id=record_id, step=step))


def _first_change(old: Record, new: Record) -> int | None:
    pairs = zip_longest((ply.step for ply in old.line), (ply.step for ply in new.line))
    changed = (step for step, (was, now) in enumerate(pairs, 1) if was != now)
    return next((min(step, len(new.line)) for step in changed), None)


def _notes_to_look_at(record_id: str) -> str:
    states: list[str] = [note.state for note in store().notes.for_record(record_id)]
    meanings = {"changed": "on a position that has changed", "detached": "whose step is gone"}
    found = [
        f"{counted(states.count(state), 'note')} {meaning}"
        for state, meaning in meanings.items()
        if state in states
    ]
    return f" To look at: {listed(found)}." if found else ""


def _with_change(stored: StoredRecord) -> Record:
    kind, step = request.args.get("change"), request.args.get("with", "")
    if not kind:
        return stored.record
    node = Viewer(stored).node
    if not node.parent:
        abort(400, "Choose a step to correct.")
    if kind == "remove":
        return editing.remove_step(stored.record, node.ply.id)
    if kind not in ("replace", "insert") or not step.strip():
        abort(400, "Type the step that should be there.")
    if kind == "replace":
        return editing.replace_step(stored.record, node.ply.id, step)
    return editing.insert_step(stored.record, node.parent.ply.id, step)


def _page(entry: Entry, stored: StoredRecord, revision: int, **more: Any) -> str:
    # A text that fails is read only as far as its fault, so the rest would seem to be removed.
    readable = entry.replay if len(entry.readings) == 1 and not entry.problem else None
    unsaved = readable and differences(stored.record, readable.record)
    return render_entry(entry, correcting=stored, revision=revision, unsaved=unsaved, **more)

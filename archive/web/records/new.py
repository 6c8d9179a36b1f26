"""Entering a new record: by clicking, typing, pasting or uploading, or against the computer."""

from dataclasses import replace

from flask import Blueprint, abort, flash, jsonify, request, url_for
from flask.typing import ResponseReturnValue

from archive.engine import CHANCE
from archive.engine.words import counted
from archive.games import load_game
from archive.records.edit.entry import Entry
from archive.records.model import Ply, Record
from archive.records.text.decoding import decode
from archive.records.text.reader import RecordError
from archive.records.text.writer import NARROW, write_record
from archive.store import Imported, import_file
from archive.web.board.viewer import Viewer
from archive.web.core import progress
from archive.web.core.database import live_record, store
from archive.web.core.guards import require_editor, stores_nothing
from archive.web.core.request_helpers import author, saved
from archive.web.records.entry_page import acted_on, render_entry, wants_to_save

blueprint = Blueprint("entry", __name__, url_prefix="/records")

WARNINGS_SHOWN = 3


@blueprint.get("/new")
def begin() -> ResponseReturnValue:
    """`game`, `rules`, `position` and `human` choose how it starts."""
    entry = Entry.from_form(request.args)
    if entry.slug:
        game = load_game(entry.slug, request.args.get("rules", ""))
        entry = replace(entry, options=game.options)
        if text := request.args.get("position"):
            position = game.write_position(game.read_position(text))
            entry = replace(entry, text=_opening(Record(game.slug, dict(game.options), position)))
    return render_entry(entry)


@blueprint.get("/<record_id>/continue")
def carry_on(record_id: str) -> ResponseReturnValue:
    """A new record that begins as a stored one does."""
    viewer = Viewer(live_record(record_id))
    source, mover, human = viewer.stored.record, viewer.position.mover, ""
    tags = {"Source": f"Continued from “{source.title}” at {viewer.node.label}"}
    if request.args.get("against") == "computer":
        human = source.game.players[0 if mover == CHANCE else mover]
    else:
        tags["Origin"] = "analysis"
    line = [Ply(node.ply.step) for node in viewer.node.lineage()]
    text = _opening(Record(source.slug, source.rules, source.position, tags, line=line))
    return render_entry(Entry(text, source.slug, human=human))


@blueprint.post("/new")
@stores_nothing
def change() -> ResponseReturnValue:
    entry = Entry.from_form(request.form)
    if not wants_to_save():
        return render_entry(acted_on(entry))
    require_editor()
    try:
        if len(entry.readings) == 1:
            added = store().edits.add(entry.record(), author())
            return _announce(Imported([added], entry.readings[0].warnings))
        return _announce(_import(entry, entry.text.encode(errors="replace")))
    except RecordError as error:
        # A fault that the text alone does not show is in one of the fields, and has no line.
        found = error.problem if entry.too_long else replace(error.problem, line=0)
        return render_entry(entry, found), 422


@blueprint.post("/import")
def upload() -> ResponseReturnValue:
    file, entry = request.files.get("file"), Entry.from_form(request.form)
    if not file or not file.filename:
        abort(400, "Choose a file to import.")
    data = file.read()
    try:
        return _announce(_import(entry, data, file.filename))
    except RecordError as error:
        return render_entry(replace(entry, text=decode(data)), error.problem), 422


@blueprint.get("/import/<token>")
def import_progress(token: str) -> ResponseReturnValue:
    return jsonify(done=progress.of(token))


def _opening(record: Record) -> str:
    """A record's text without its result, since play is to go on."""
    lines = write_record(record, width=NARROW).rstrip().removesuffix("*").rstrip().split("\n")
    return "\n".join(line for line in lines if not line.startswith("[Result "))


def _import(entry: Entry, data: bytes, name: str = "") -> Imported:
    with progress.tracked(request.form.get("token", "")) as report:
        return import_file(
            store(),
            data,
            name=name,
            game=entry.slug,
            rules=entry.rules,
            keep_as_written=entry.keep_as_written,
            author=author(),
            progress=report,
        )


def _announce(imported: Imported) -> ResponseReturnValue:
    if imported.page:
        flash("That was a page of the diary, so it has been added to the journal.")
        return saved(url_for("diary.show", day=imported.page.date))
    # Messages travel in a cookie, which has little room.
    for warning in imported.warnings[:WARNINGS_SHOWN]:
        flash(warning[:400])
    if more := len(imported.warnings[WARNINGS_SHOWN:]):
        flash(f"There were {counted(more, 'more warning')}.")
    first, *others = imported.records
    if not others:
        flash(
            "That record was already in the archive." if first.duplicate else "The record is saved."
        )
        return saved(url_for("replay.show", record_id=first.id))
    skipped = sum(added.duplicate for added in imported.records)
    flash(
        f"Imported {counted(len(imported.records) - skipped, 'record')}."
        + (f" Skipped {skipped:,} that the archive already had." if skipped else "")
    )
    return saved(url_for("records.browse"))

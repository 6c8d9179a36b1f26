"""Saving many records at once, from a file or from pasted text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, abort, flash, jsonify, request, url_for
from flask.typing import ResponseReturnValue

from archive.engine.words import counted
from archive.records.edit.entry import Entry
from archive.records.text.decoding import decode
from archive.records.text.reader import Problem, RecordError
from archive.store import Imported, import_file
from archive.web.core import progress
from archive.web.core.database import store
from archive.web.core.request_helpers import author, saved
from archive.web.records.entry_page import render_entry

blueprint = Blueprint("importing", __name__, url_prefix="/records/import")

# Messages for the next page travel in a cookie, which has room for few.
WARNINGS_FLASHED = 3


class Report(NamedTuple):
    problems: Sequence[Problem]
    # How many records could be kept, where none has been.
    good: int = 0
    # What was stored, in words.
    summary: str = ""
    warnings: Sequence[str] = ()


@blueprint.post("")
def upload() -> ResponseReturnValue:
    file, entry = request.files.get("file"), Entry.from_form(request.form)
    if not file or not file.filename:
        abort(400, "Choose a file to import.")
    data = file.read()
    try:
        imported = _import(entry, data, file.filename)
    except RecordError as error:
        entry, report = replace(entry, text=decode(data)), _refusal(error)
        return render_entry(entry, error.problem, report=report, upload_report=report), 422
    if imported.warnings[WARNINGS_FLASHED:]:
        return render_entry(Entry(), upload_report=_report(imported))
    return announce(imported)


@blueprint.get("/<token>")
def how_far(token: str) -> ResponseReturnValue:
    return jsonify(done=progress.of(token))


def import_text(entry: Entry) -> ResponseReturnValue:
    """If only the good records are kept, the text stays, so that the others can be mended."""
    try:
        imported = _import(entry, entry.text.encode(errors="replace"))
    except RecordError as error:
        return render_entry(entry, error.problem, report=_refusal(error)), 422
    return announce(imported)


def announce(imported: Imported) -> ResponseReturnValue:
    if imported.page:
        flash("That was a page of the diary, so it has been added to the journal.")
        return saved(url_for("diary.show", day=imported.page.date))
    flash(_summary(imported))
    for warning in imported.warnings[:WARNINGS_FLASHED]:
        flash(warning[:400])
    if more := len(imported.warnings[WARNINGS_FLASHED:]):
        flash(f"There were {counted(more, 'more warning')}.")
    if len(imported.records) == 1:
        return saved(url_for("replay.show", record_id=imported.records[0].id))
    return saved(url_for("records.browse", event=request.form.get("tag.Event") or None))


def _import(entry: Entry, data: bytes, name: str = "") -> Imported:
    with progress.tracked(request.form.get("progress", "")) as report:
        return import_file(
            store(),
            data,
            name=name,
            game=entry.slug,
            rules=entry.rules,
            keep_as_written=entry.keep_as_written,
            draft=bool(entry.draft),
            author=author(),
            progress=report,
        )


def _refusal(error: RecordError) -> Report:
    return Report([error.problem])


def _report(imported: Imported) -> Report:
    return Report([], summary=_summary(imported), warnings=imported.warnings)


def _summary(imported: Imported) -> str:
    merged = 0
    known = sum(added.duplicate for added in imported.records)
    new = sum(not added.duplicate for added in imported.records)
    if len(imported.records) == 1 and not merged:
        return "The record is saved." if new else "That record was already in the archive."
    sentences = {
        f"Imported {counted(new, 'record')}.": True,
        f"Added notes or variations to {merged:,} that the archive already had.": merged,
        f"Skipped {known:,} that the archive already had.": known,
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)

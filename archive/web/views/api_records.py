"""The API for whole records: adding, listing, correcting, deleting and their history."""

from dataclasses import asdict
from itertools import islice

from flask import abort, request
from flask.typing import ResponseReturnValue

from archive.engine import write_options
from archive.games import find_game
from archive.records.differences import differences
from archive.records.model import ORIGINS
from archive.records.reader import RecordError, read_record, read_records
from archive.records.report import check_report
from archive.store import UNKNOWN, import_file
from archive.web.api import api_blueprint, asked, shapes
from archive.web.database import store
from archive.web.guards import require_editor, stores_nothing
from archive.web.navigation import number
from archive.web.place import live_record

blueprint = api_blueprint("api_records", __name__)

MOST_CHECKED = 1000


@blueprint.post("/check")
@stores_nothing
def check() -> ResponseReturnValue:
    readings = read_records(
        asked.text_body(),
        game=asked.word("game"),
        rules=asked.word("rules"),
        keep_as_written=asked.flag("keep_as_written"),
    )
    reports = list(map(check_report, islice(readings, MOST_CHECKED + 1)))
    if len(reports) > MOST_CHECKED:
        abort(422, f"One request can check {MOST_CHECKED:,} records, and no more.")
    return {"records": reports}


@blueprint.post("/records")
def add() -> ResponseReturnValue:
    imported = import_file(
        store(),
        request.get_data(),
        game=asked.word("game"),
        rules=asked.word("rules"),
        keep_as_written=asked.flag("keep_as_written"),
        author=asked.word("author"),
        pages=False,
    )
    return {
        "records": [{"id": added.id} for added in imported.records],
        "duplicates": [added.id for added in imported.records if added.duplicate],
        "warnings": imported.warnings,
    }, 201


@blueprint.get("/records")
def browse() -> ResponseReturnValue:
    if asked.flag("deleted"):
        require_editor()
        return shapes.paged("records", store().records.deleted(**asked.paging()), shapes.summary)
    game = asked.word("game")
    found = store().records.browse(
        game=find_game(game).slug if game else "",
        player=asked.word("player"),
        result=asked.word("result"),
        origin=asked.choice("origin", (*ORIGINS, UNKNOWN)),
        bundled=asked.flag("sample") if asked.word("sample") else None,
        **asked.paging(),
    )
    return shapes.paged("records", found, shapes.summary)


@blueprint.get("/records/<record_id>")
def show(record_id: str) -> ResponseReturnValue:
    return shapes.record(record_id)


@blueprint.put("/records/<record_id>")
def correct(record_id: str) -> ResponseReturnValue:
    old = live_record(record_id).record
    if "revision" not in request.args:
        abort(400, "Add ?revision=R, naming the revision that you are correcting.")
    revision, text, keep = number("revision"), asked.text_body(), asked.flag("keep_as_written")
    try:
        record = read_record(text, keep_as_written=keep)
    except RecordError:
        if next(read_records(text)).record:
            raise
        # Text that names no game is of the same game as before, under the same options.
        rules = write_options(old.rules)
        record = read_record(text, game=old.slug, rules=rules, keep_as_written=keep)
    store().records.correct(
        record_id, revision, record, author=asked.word("author"), summary=asked.word("summary")
    )
    return shapes.record(record_id)


@blueprint.delete("/records/<record_id>")
def delete(record_id: str) -> ResponseReturnValue:
    store().records.delete(record_id)
    return {"id": record_id, "deleted": store().records.get(record_id).deleted}


@blueprint.post("/records/<record_id>/undelete")
def undelete(record_id: str) -> ResponseReturnValue:
    store().records.undelete(record_id)
    return shapes.record(record_id)


@blueprint.get("/records/<record_id>/revisions")
def history(record_id: str) -> ResponseReturnValue:
    live_record(record_id)
    return {"revisions": [revision._asdict() for revision in store().records.history(record_id)]}


@blueprint.get("/records/<record_id>/revisions/<int:revision>")
def show_revision(record_id: str, revision: int) -> ResponseReturnValue:
    shown, changes = shapes.record(record_id, revision), None
    if revision > 1:
        old, new = (store().records.get(record_id, n).record for n in (revision - 1, revision))
        changes = asdict(differences(old, new))
    return shown | {"changes": changes}


@blueprint.post("/records/<record_id>/revisions/<int:revision>/restore")
def restore(record_id: str, revision: int) -> ResponseReturnValue:
    author, current = asked.word("author"), asked.optional_number("revision")
    store().records.restore(record_id, revision, author=author, revision=current)
    return shapes.record(record_id)

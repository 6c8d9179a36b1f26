"""A record's replay, with the tools for studying it."""

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from archive.records.text.writer import write_record
from archive.web.board.frames import as_json
from archive.web.board.viewer import Viewer
from archive.web.core.database import live_record, store
from archive.web.core.engine_jobs import review_state
from archive.web.core.request_helpers import number
from archive.web.settings import settings

blueprint = Blueprint("replay", __name__, url_prefix="/records")


@blueprint.get("/<record_id>")
def show(record_id: str) -> ResponseReturnValue:
    with store().snapshot():
        stored = store().records.get(record_id)
        notes = store().notes.for_record(record_id)
    if stored.deleted:
        return render_template("replay/deleted_record.html", stored=stored), 404
    viewer, tool = Viewer(stored, notes, whole=settings().frozen), request.args.get("tool")
    elsewhere = None
    if tool == "elsewhere":
        page = number("page", 1, least=1)
        game, position = viewer.replay.game, viewer.position
        elsewhere = store().records.reaching(game, position, exclude=record_id, page=page)
    panels = {"tool": tool, "reviewing": review_state(stored), "elsewhere": elsewhere}
    return render_template("replay/page.html", viewer=viewer, **panels)


@blueprint.get("/<record_id>/frames")
def frame_window(record_id: str) -> Response:
    """One window of a long record, from the revision that the reader has open."""
    replay = Viewer(store().records.get(record_id, number("revision", least=1))).replay
    if (window := number("window")) >= replay.window_count:
        abort(404, "The record is not that long.")
    return Response(as_json(replay.window(window)), mimetype="application/json")


@blueprint.get("/<record_id>.txt")
def text(record_id: str) -> Response:
    stored = live_record(record_id)
    response = Response(write_record(store().records.with_notes(stored.id)), mimetype="text/plain")
    response.headers.set("Content-Disposition", "inline", filename=f"{stored.id}.txt")
    return response

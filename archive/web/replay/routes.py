"""A record's replay, with the tools for studying it."""

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from archive.records.text.writer import write_record
from archive.store import RecordSummary, StoredNote, StoredRecord
from archive.web.board.viewer import Viewer
from archive.web.core import rationing
from archive.web.core.access import needs_sign_in
from archive.web.core.database import live_record, store
from archive.web.core.engine_jobs import ReviewState, review_state
from archive.web.core.request_helpers import author, number, saved, way_back
from archive.web.replay.page_cache import kept_or_written
from archive.web.settings import settings

blueprint = Blueprint("replay", __name__, url_prefix="/records")


@blueprint.get("/<record_id>")
def show(record_id: str) -> ResponseReturnValue:
    with store().snapshot():
        stored = store().records.get(record_id)
        notes = store().notes.for_record(record_id)
    if stored.deleted:
        return render_template("replay/deleted_record.html", stored=stored), 404
    sources = stored, notes, review_state(stored)
    # What a tool shows depends on more than this record.
    if "tool" in request.args:
        content = _replay(*sources)
    else:
        content = kept_or_written((sources, needs_sign_in()), lambda: _replay(*sources))
    return render_template("replay/page.html", stored=stored, content=content)


@blueprint.get("/<record_id>/frames")
def frame_window(record_id: str) -> Response:
    """One window of frames, from the revision that the reader has open."""
    stored = store().records.get(record_id, number("revision", least=1))
    if stored.deleted:
        abort(404, "That record has been deleted.")
    replay = Viewer(stored).replay
    if (window := number("window")) >= replay.window_count:
        abort(404, "The record is not that long.")
    return Response(replay.window(window), mimetype="application/json")


@blueprint.post("/<record_id>/draft")
def set_draft(record_id: str) -> ResponseReturnValue:
    draft = request.form.get("draft") == "yes"
    store().edits.set_draft(live_record(record_id).id, draft, author())
    news = "Only editors can see this record now." if draft else "The record is published."
    return saved(way_back(url_for(".show", record_id=record_id)), news)


@blueprint.get("/<record_id>.txt")
def text(record_id: str) -> Response:
    stored = live_record(record_id)
    response = Response(write_record(store().records.with_notes(stored.id)), mimetype="text/plain")
    response.headers.set("Content-Disposition", "inline", filename=f"{stored.id}.txt")
    return response


def _replay(stored: StoredRecord, notes: list[StoredNote], reviewing: ReviewState) -> str:
    viewer = Viewer(stored, notes, review=reviewing.review, whole=settings().frozen)
    if len(viewer.replay.nodes) + len(notes) > rationing.MANY_STEPS:
        rationing.wait_for_turn()
    tool, elsewhere, continuations = request.args.get("tool"), None, []
    if tool == "elsewhere":
        page = number("page", 1, least=1)
        game, position = viewer.replay.game, viewer.position
        elsewhere = store().records.reaching(game, position, exclude=stored.id, page=page)
        continuations = store().records.continuations(game, position, exclude=stored.id)
    return render_template(
        "replay/replay.html",
        viewer=viewer,
        tool=tool,
        reviewing=reviewing,
        elsewhere=elsewhere,
        continuations=continuations,
        next_sample=_sample_after(stored) if stored.bundled else None,
    )


def _sample_after(sample: StoredRecord) -> RecordSummary | None:
    samples = store().records.browse(game=sample.record.game.slug, bundled=True).items
    later = samples[[each.id for each in samples].index(sample.id) + 1 :]
    return later[0] if later else None

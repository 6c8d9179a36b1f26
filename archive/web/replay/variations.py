"""Keeping, promoting and deleting variations, and marking steps with glyphs."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from archive.web.board.viewer import Viewer
from archive.web.core.database import live_record, store
from archive.web.core.request_helpers import offer_undo, saved, signature, way_back

blueprint = Blueprint("variations", __name__, url_prefix="/records/<record_id>")


@blueprint.post("/variations")
def keep(record_id: str) -> ResponseReturnValue:
    viewer = Viewer(live_record(record_id))
    at = viewer.at
    if steps := viewer.tried.split():
        _, at = store().edits.keep_variation(record_id, at, steps, *signature())
    return saved(url_for("replay.show", record_id=record_id, at=at), "The moves are kept.")


@blueprint.post("/variations/promote")
def promote(record_id: str) -> ResponseReturnValue:
    viewer = Viewer(live_record(record_id))
    store().edits.promote(record_id, viewer.node.ply.id, *signature())
    return saved(viewer.url())


@blueprint.post("/variations/delete")
def delete(record_id: str) -> ResponseReturnValue:
    viewer = Viewer(live_record(record_id))
    now = store().edits.delete_variation(record_id, viewer.node.ply.id, *signature()).revision
    undo = url_for(
        "history.restore", record_id=record_id, revision=now - 1, latest=now, back=viewer.url()
    )
    offer_undo("The variation is deleted.", undo)
    assert viewer.node.parent
    return saved(url_for("replay.show", record_id=record_id, at=viewer.node.parent.ply.id))


@blueprint.post("/glyph")
def set_glyph(record_id: str) -> ResponseReturnValue:
    """Choosing a step's own glyph again takes it off."""
    viewer = Viewer(live_record(record_id))
    ply, glyph = viewer.node.ply, request.form.get("glyph", "")
    store().edits.set_glyph(record_id, ply.id, "" if glyph == ply.glyph else glyph, *signature())
    return saved(way_back(viewer.url()))

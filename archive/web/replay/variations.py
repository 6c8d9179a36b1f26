"""Keeping, promoting and deleting variations, and marking steps with glyphs."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from archive.web.board.cursor import address, live_record, locate
from archive.web.core.database import store
from archive.web.core.request_helpers import offer_undo, saved, signature

blueprint = Blueprint("variations", __name__, url_prefix="/records/<record_id>")


@blueprint.post("/variations")
def keep(record_id: str) -> ResponseReturnValue:
    at, tried = address(locate(live_record(record_id)).node)
    if tried:
        _, at = store().edits.keep_variation(record_id, at, tried.split(), *signature())
    return saved(url_for("replay.show", record_id=record_id, at=at))


@blueprint.post("/variations/promote")
def promote(record_id: str) -> ResponseReturnValue:
    place = locate(live_record(record_id))
    store().edits.promote(record_id, place.node.ply.id, *signature())
    return saved(place.url())


@blueprint.post("/variations/delete")
def delete(record_id: str) -> ResponseReturnValue:
    place = locate(live_record(record_id))
    now = store().edits.delete_variation(record_id, place.node.ply.id, *signature()).revision
    undo = url_for(
        "history.restore", record_id=record_id, revision=now - 1, latest=now, back=place.url()
    )
    offer_undo("The variation is deleted.", undo)
    assert place.node.parent
    return saved(url_for("replay.show", record_id=record_id, at=place.node.parent.ply.id))


@blueprint.post("/glyph")
def set_glyph(record_id: str) -> ResponseReturnValue:
    """Choosing a step's own glyph again takes it off."""
    place = locate(live_record(record_id))
    ply, glyph = place.node.ply, request.form.get("glyph", "")
    store().edits.set_glyph(record_id, ply.id, "" if glyph == ply.glyph else glyph, *signature())
    return saved(place.url())

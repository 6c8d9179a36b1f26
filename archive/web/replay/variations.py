"""Keeping, promoting and deleting variations, and marking steps with glyphs."""

from collections.abc import Callable

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from archive.records.edit import editing
from archive.records.model import Record
from archive.records.replay import Node
from archive.store import StoredRecord
from archive.web.board.cursor import Place, address, live_record, locate
from archive.web.core.database import store
from archive.web.core.request_helpers import offer_undo, saved

blueprint = Blueprint("variations", __name__, url_prefix="/records/<record_id>")


@blueprint.post("/variations")
def keep(record_id: str) -> ResponseReturnValue:
    place = locate(live_record(record_id))
    at, tried = address(place.node)
    steps = tried.split()
    if not steps:
        return saved(place.url())
    summary = f"Added steps up to {place.node.label}"
    stored = _edit(place, lambda record: editing.add_steps(record, at, steps)[0], summary)
    _, last = editing.add_steps(stored.record, at, steps)
    return saved(url_for("replay.show", record_id=record_id, at=last.id))


@blueprint.post("/variations/promote")
def promote(record_id: str) -> ResponseReturnValue:
    place = locate(live_record(record_id))
    node = _in_variation(place)
    _edit(place, lambda record: editing.promote(record, node.ply.id), f"Promoted {node.label}")
    return saved(place.url())


@blueprint.post("/variations/delete")
def delete(record_id: str) -> ResponseReturnValue:
    place = locate(live_record(record_id))
    node = _in_variation(place)
    summary = f"Deleted the variation from {node.label}"
    stored = _edit(place, lambda record: editing.delete_from(record, node.ply.id), summary)
    undo = url_for(
        "history.restore",
        record_id=record_id,
        revision=stored.revision - 1,
        latest=stored.revision,
        back=place.url(),
    )
    offer_undo("The variation is deleted.", undo)
    assert node.parent
    return saved(url_for("replay.show", record_id=record_id, at=node.parent.ply.id))


@blueprint.post("/glyph")
def set_glyph(record_id: str) -> ResponseReturnValue:
    """Choosing a step's own glyph again takes it off."""
    place = locate(live_record(record_id))
    node, glyph = place.node, request.form.get("glyph", "")
    glyph = "" if glyph == node.ply.glyph else glyph
    summary = f"Marked {node.label}{glyph}" if glyph else f"Unmarked {node.label}"
    _edit(place, lambda record: editing.set_glyph(record, node.ply.id, glyph), summary)
    return saved(place.url())


def _in_variation(place: Place) -> Node:
    if not place.node.depth:
        abort(422, "That step is on the main line, not in a variation.")
    return place.node


def _edit(place: Place, change: Callable[[Record], Record], summary: str) -> StoredRecord:
    author = request.form.get("author", "")
    return store().records.edit(place.stored.id, change, summary, author=author)

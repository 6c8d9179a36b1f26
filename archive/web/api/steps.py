"""The API for a record's tree of steps: variations and glyphs."""

from collections.abc import Callable

from flask import abort
from flask.typing import ResponseReturnValue

from archive.engine.words import counted
from archive.records.edit import editing
from archive.records.model import Record
from archive.records.replay import Node
from archive.store import StoredRecord
from archive.web.api import api_blueprint, parsing, serializers
from archive.web.board.cursor import live_record
from archive.web.board.replay_cache import reel_of
from archive.web.core.database import store

blueprint = api_blueprint("api_steps", __name__)


@blueprint.get("/records/<record_id>/steps")
def tree(record_id: str) -> ResponseReturnValue:
    return _tree(live_record(record_id))


@blueprint.post("/records/<record_id>/steps")
def add(record_id: str) -> ResponseReturnValue:
    live_record(record_id)
    body = parsing.json_body()
    after = _node(record_id, body.step_id(record_id))
    if not (steps := body.words("steps")):
        abort(422, '"steps" must hold at least one step.')
    at = after.ply.id
    summary = f"Added {counted(len(steps), 'step')} after {after.label}"
    stored = _edit(record_id, lambda record: editing.add_steps(record, at, steps)[0], summary)
    _, last = editing.add_steps(stored.record, at, steps)
    return _tree(stored) | {"at": last.id}, 201


@blueprint.post("/records/<record_id>/steps/<step_id>/promote")
def promote(record_id: str, step_id: str) -> ResponseReturnValue:
    summary = f"Promoted {_node(record_id, step_id).label}"
    return _tree(_edit(record_id, lambda record: editing.promote(record, step_id), summary))


@blueprint.delete("/records/<record_id>/steps/<step_id>")
def delete(record_id: str, step_id: str) -> ResponseReturnValue:
    node = _node(record_id, step_id)
    if not node.depth:
        abort(422, "That step is on the main line. To change that, correct the record with PUT.")
    summary = f"Deleted the variation from {node.label}"
    return _tree(_edit(record_id, lambda record: editing.delete_from(record, step_id), summary))


@blueprint.put("/records/<record_id>/steps/<step_id>/glyph")
def set_glyph(record_id: str, step_id: str) -> ResponseReturnValue:
    label, glyph = _node(record_id, step_id).label, parsing.json_body().text("glyph")
    summary = f"Marked {label}{glyph}" if glyph else f"Unmarked {label}"
    return _tree(_edit(record_id, lambda each: editing.set_glyph(each, step_id, glyph), summary))


def _node(record_id: str, step_id: str) -> Node:
    node = reel_of(live_record(record_id)).replay.by_id.get(step_id)
    return node or abort(404, "This record has no step with that id.")


def _edit(record_id: str, change: Callable[[Record], Record], summary: str) -> StoredRecord:
    author, revision = parsing.word("author"), parsing.optional_number("revision")
    return store().records.edit(record_id, change, summary, author=author, revision=revision)


def _tree(stored: StoredRecord) -> serializers.Json:
    nodes = list(map(serializers.step, reel_of(stored).replay.nodes))
    return {"id": stored.id, "revision": stored.revision, "tree": nodes}

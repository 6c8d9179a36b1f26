"""The API for a record's tree of steps: variations and glyphs."""

from flask import abort
from flask.typing import ResponseReturnValue

from archive.store import StoredRecord
from archive.store.records.rows import find_step
from archive.web.api import api_blueprint, parsing, serializers
from archive.web.board.replay_cache import replay_of
from archive.web.core.database import live_record, store
from archive.web.core.request_helpers import signature

blueprint = api_blueprint("api_steps", __name__)


@blueprint.get("/records/<record_id>/steps")
def tree(record_id: str) -> ResponseReturnValue:
    return _tree(live_record(record_id))


@blueprint.post("/records/<record_id>/steps")
def add(record_id: str) -> ResponseReturnValue:
    live_record(record_id)
    body = parsing.json_body()
    at = body.step_id(record_id)
    if not (steps := body.words("steps")):
        abort(422, '"steps" must hold at least one step.')
    stored, last = store().edits.keep_variation(record_id, at, steps, *signature())
    return _tree(stored) | {"at": last}, 201


@blueprint.post("/records/<record_id>/steps/<step_id>/promote")
def promote(record_id: str, step_id: str) -> ResponseReturnValue:
    return _tree(store().edits.promote(record_id, step_id, *signature()))


@blueprint.delete("/records/<record_id>/steps/<step_id>")
def delete(record_id: str, step_id: str) -> ResponseReturnValue:
    return _tree(store().edits.delete_variation(record_id, step_id, *signature()))


@blueprint.put("/records/<record_id>/steps/<step_id>/glyph")
def set_glyph(record_id: str, step_id: str) -> ResponseReturnValue:
    find_step(replay_of(live_record(record_id)), step_id)
    glyph = parsing.json_body().text("glyph")
    return _tree(store().edits.set_glyph(record_id, step_id, glyph, *signature()))


def _tree(stored: StoredRecord) -> serializers.Json:
    nodes = list(map(serializers.step, replay_of(stored).nodes))
    return {"id": stored.id, "revision": stored.revision, "tree": nodes}

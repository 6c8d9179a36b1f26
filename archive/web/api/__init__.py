"""The JSON API: its routes, with `parsing` for requests and `serializers` for answers."""

from flask import Blueprint, Response, make_response, request
from werkzeug.datastructures import ImmutableMultiDict

from archive.store import Conflict, StoredNote, StoredRecord
from archive.web.api import serializers
from archive.web.core.errors import refusal


def api_blueprint(name: str, import_name: str) -> Blueprint:
    blueprint = Blueprint(name, import_name, url_prefix="/api")
    blueprint.before_request(_never_a_form)
    blueprint.register_error_handler(Conflict, _show_what_is_current)
    return blueprint


def _never_a_form() -> None:
    """curl calls every body a form, and to read one as a form would use it up."""
    request.form = ImmutableMultiDict()


def _show_what_is_current(conflict: Conflict) -> Response:
    current = conflict.current
    assert isinstance(current, StoredNote | StoredRecord)
    shown = (
        serializers.note(current)
        if isinstance(current, StoredNote)
        else serializers.record(current.id)
    )
    return make_response(refusal(str(conflict)) | {"current": shown}, 409)

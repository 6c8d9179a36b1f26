"""The token that makes a write safe to repeat: a form's `token`, or an Idempotency-Key header."""

import secrets

from flask import Blueprint, request

from archive.web.core.database import store

blueprint = Blueprint("repeats", __name__)


@blueprint.app_template_global()
def new_token() -> str:
    return secrets.token_urlsafe(12)


@blueprint.before_app_request
def _pass_token_to_store() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS") or request.endpoint is None:
        return
    # curl calls every body a form, and to read one of the API's as a form would use it up.
    fields = request.args if request.path.startswith("/api/") else request.values
    if token := request.headers.get("Idempotency-Key") or fields.get("token"):
        store().db.token = token

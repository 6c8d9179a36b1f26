"""The API for diary pages and their scans."""

from flask import Response, abort, request
from flask.typing import ResponseReturnValue

from archive.journal import CREDIT
from archive.web.api import api_blueprint, parsing, serializers
from archive.web.core.access import can_read_diary
from archive.web.core.database import store
from archive.web.core.request_helpers import optional_number, read_day
from archive.web.settings import settings

blueprint = api_blueprint("api_pages", __name__)


@blueprint.get("/pages")
def pages() -> ResponseReturnValue:
    added = store().pages.browse()
    return {"pages": [each._asdict() | {"date": each.date.isoformat()} for each in added]}


@blueprint.post("/pages")
def add_page() -> ResponseReturnValue:
    added = store().pages.add(parsing.text_body(), name=parsing.word("name"))
    return added._asdict() | {"date": added.date.isoformat()}, 201


@blueprint.get("/pages/<day>")
def page(day: str) -> ResponseReturnValue:
    _require_reader()
    date = read_day(day)
    stored = store().pages.get(date, optional_number("copy"))
    return {
        "date": date.isoformat(),
        "copy": stored.copy,
        "copies": stored.copies,
        "title": stored.page.title,
        "metadata": dict(stored.page.metadata),
        "credit": CREDIT,
        "lines": [
            {"number": line.number, "text": line.text, "day": line.day.isoformat()}
            for line in stored.page.lines
        ],
        "text": stored.raw,
        "notes": list(map(serializers.note, store().notes.for_day(date))),
    }


@blueprint.post("/pages/<day>/scan")
def add_scan(day: str) -> ResponseReturnValue:
    return store().pages.add_scan(read_day(day), request.get_data())._asdict(), 201


@blueprint.get("/pages/<day>/scan")
def scan(day: str) -> ResponseReturnValue:
    _require_reader()
    image, media_type = store().pages.image(read_day(day), optional_number("number"))
    return Response(image, mimetype=media_type)


def _require_reader() -> None:
    if not can_read_diary():
        status = 401 if settings().editor_password else 403
        abort(status, "The diary's pages are The Strong's, so only editors can read them here.")

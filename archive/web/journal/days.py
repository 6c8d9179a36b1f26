"""A page a diary day, with the copies and scans of it that readers have added."""

import datetime as dt
from contextlib import suppress

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from archive.engine.words import quoted
from archive.journal import CREDIT, load_catalogue
from archive.journal.model import PORTAL
from archive.store import Scan
from archive.web.core.access import can_read_diary
from archive.web.core.database import store
from archive.web.journal.page_view import Sheet, overflow_of, rules_citing

blueprint = Blueprint("diary", __name__, url_prefix="/journal")

EXTENSIONS = {"image/jpeg": "jpg", "image/png": "png"}


def read_date(text: str) -> dt.date:
    with suppress(ValueError):
        if (date := dt.date.fromisoformat(text)).isoformat() == text:
            return date
    raise NotFound(f"{quoted(text)} is not a date. A day's address is like /journal/1965-06-17.")


@blueprint.app_template_global()
def scan_url(date: dt.date, scan: Scan) -> str:
    return f"/journal/{date}/scan-{scan.number}.{EXTENSIONS[scan.media_type]}"


@blueprint.get("/<day>")
def show(day: str) -> ResponseReturnValue:
    date, catalogue, pages = read_date(day), load_catalogue(), store().pages
    added = [summary.date for summary in pages.browse()]
    readable = added if can_read_diary() else []
    stored = pages.find(date) if date in readable else None
    overflow = overflow_of(store(), date, readable)
    known = date in catalogue.days or date in added or bool(overflow)
    days = {*catalogue.days, *readable}
    page = render_template(
        "journal/day.html",
        date=date,
        day=catalogue.days.get(date),
        known=known,
        previous=max((other for other in days if other < date), default=None),
        next=min((other for other in days if other > date), default=None),
        withheld=date in added and date not in readable,
        sheet=stored and Sheet(stored),
        copies=pages.copies(date) if stored else [],
        scans=pages.scans(date) if date in readable else [],
        overflow=overflow,
        citing=rules_citing(date),
        day_notes=store().notes.for_day(date),
        credit=CREDIT,
        portal=PORTAL,
    )
    return page, 200 if known else 404


@blueprint.get("/<day>/copy-<int(max=999999):number>")
def copy(day: str, number: int) -> str:
    _require_reader()
    date = read_date(day)
    return render_template(
        "journal/copy.html",
        date=date,
        sheet=Sheet(store().pages.get(date, number)),
        copies=store().pages.copies(date),
        credit=CREDIT,
    )


@blueprint.get("/<day>/scan-<int(max=999999):number>.<any(jpg, png):extension>")
def scan(day: str, number: int, extension: str) -> ResponseReturnValue:
    _require_reader()
    image, media_type = store().pages.image(read_date(day), number)
    if extension != EXTENSIONS[media_type]:
        abort(404, f"That scan's address ends in .{EXTENSIONS[media_type]}.")
    response = Response(image, mimetype=media_type)
    response.add_etag()
    return response.make_conditional(request)


def _require_reader() -> None:
    if not can_read_diary():
        abort(403, "The diary's text and scans are The Strong's, and here only editors see them.")

"""A page a diary day, with the copies and scans of it that readers have added."""

import datetime as dt

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from archive.journal import CREDIT, load_catalogue
from archive.journal.model import PORTAL
from archive.store import Scan
from archive.web.core.access import can_read_diary
from archive.web.core.database import store
from archive.web.core.request_helpers import read_day
from archive.web.journal.page_view import Transcription, overflow_of, rules_citing

blueprint = Blueprint("diary", __name__, url_prefix="/journal")

EXTENSIONS = {"image/jpeg": "jpg", "image/png": "png"}


@blueprint.app_template_global()
def scan_url(date: dt.date, scan: Scan) -> str:
    return url_for(
        "diary.scan", day=date, number=scan.number, extension=EXTENSIONS[scan.media_type]
    )


@blueprint.get("/<day>")
def show(day: str) -> ResponseReturnValue:
    date, catalogue, pages = read_day(day, names_page=True), load_catalogue(), store().pages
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
        sheet=stored and Transcription(stored),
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
    date = read_day(day, names_page=True)
    return render_template(
        "journal/copy.html",
        date=date,
        sheet=Transcription(store().pages.get(date, number)),
        copies=store().pages.copies(date),
        credit=CREDIT,
    )


@blueprint.get("/<day>/scan-<int(max=999999):number>.<any(jpg, png):extension>")
def scan(day: str, number: int, extension: str) -> ResponseReturnValue:
    _require_reader()
    image, media_type = store().pages.image(read_day(day, names_page=True), number)
    if extension != EXTENSIONS[media_type]:
        abort(404, f"That scan's address ends in .{EXTENSIONS[media_type]}.")
    response = Response(image, mimetype=media_type)
    response.add_etag()
    return response.make_conditional(request)


def _require_reader() -> None:
    if not can_read_diary():
        abort(403, "The diary's text and scans are The Strong's, and here only editors see them.")

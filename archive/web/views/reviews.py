"""Starting, watching and cancelling the engine's review of a record."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from archive.web import commentary, engine_room
from archive.web.place import live_record, locate
from archive.web.recent import reel_of

blueprint = Blueprint("reviews", __name__, url_prefix="/records/<record_id>/review")


@blueprint.get("")
def show(record_id: str) -> ResponseReturnValue:
    place = locate(live_record(record_id))
    return render_template(
        "replay/review_page.html", place=place, reviewing=commentary.review_state(place)
    )


@blueprint.post("")
def start(record_id: str) -> ResponseReturnValue:
    place = locate(live_record(record_id))
    engine_room.start_review(record_id, reel_of(place.stored).replay)
    return redirect(place.url(), 303)


@blueprint.post("/cancel")
def cancel(record_id: str) -> ResponseReturnValue:
    engine_room.cancel_review(record_id)
    return redirect(locate(live_record(record_id)).url(), 303)

"""The journal's front page: the two years as a picture and as a list."""

from flask import Blueprint, render_template

from archive.journal import CREDIT, load_catalogue
from archive.web.core.access import can_read_diary
from archive.web.core.database import store
from archive.web.journal.timeline_picture import lay_out

blueprint = Blueprint("timeline", __name__)


@blueprint.get("/journal")
def show() -> str:
    return render_template(
        "journal/timeline.html",
        picture=lay_out(load_catalogue()),
        added=store().pages.browse() if can_read_diary() else [],
        credit=CREDIT,
    )

"""The people and the terms of the diaries."""

from flask import Blueprint, abort, render_template

from archive.journal import load_catalogue

blueprint = Blueprint("people", __name__)


@blueprint.get("/people")
def index() -> str:
    return render_template("journal/people.html")


@blueprint.get("/people/<slug>")
def show(slug: str) -> str:
    person = load_catalogue().people.get(slug)
    if person is None:
        abort(404, "The catalogue has nobody by that name. Everyone in it is listed at /people.")
    return render_template("journal/person.html", person=person)


@blueprint.get("/terms")
def terms() -> str:
    return render_template("journal/terms.html")

"""The front page."""

from flask import Blueprint, render_template

from archive.games import all_games
from archive.journal import load_catalogue
from archive.web.core.database import store

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def show() -> str:
    playable = [
        design for design in load_catalogue().designs.values() if design.slug in all_games()
    ]
    samples = {
        design.slug: store().records.browse(game=design.slug, bundled=True, size=1).items
        for design in playable
    }
    return render_template("home/home.html", playable=playable, samples=samples)

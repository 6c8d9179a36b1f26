"""A game's rules and board, to print and take to a real table."""

from flask import Blueprint, abort, render_template

from archive.games import load_game
from archive.web.designs.rulebook import chapters, find_design, later_changes

blueprint = Blueprint("rule_sheet", __name__)


@blueprint.get("/games/<slug>/print")
def show(slug: str) -> str:
    design = find_design(slug)
    if not design.playable:
        abort(404, f"{design.title} has no sheet to print, since it cannot be played here.")
    game = load_game(slug)
    return render_template(
        "designs/sheet.html",
        design=design,
        game=game,
        chapters=chapters(design),
        later_changes=later_changes(design),
        needs_board=all(cell.tone != "felt" for cell in game.board().cells),
    )

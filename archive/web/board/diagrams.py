"""The pictures beside the rules. The engine plays each one, and it is drawn only once."""

from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from archive.engine import Step
from archive.games import load_game
from archive.journal import Diagram
from archive.web.board.drawing import draw_board, step_drawing, touched_by


class Picture(NamedTuple):
    """One board, or the boards before and after a step."""

    boards: tuple[Markup, ...]
    step: Step = ""
    caveat: str = ""


@cache
def draw_start(slug: str, label: str = "") -> Picture:
    game = load_game(slug)
    return Picture((draw_board(game, game.start(), label=label),), caveat=game.board().caveat)


@cache
def draw_diagram(slug: str, diagram: Diagram) -> Picture:
    game = load_game(slug, diagram.rules)
    before = game.read_position(diagram.position) if diagram.position else game.start()
    for earlier in diagram.after.split():
        before = game.play(before, earlier)
    caveat = "" if diagram.position else game.board().caveat
    if not (step := diagram.step):
        return Picture((draw_board(game, before),), caveat=caveat)
    boards = (
        draw_board(game, before, drawings=step_drawing(game, before, step, "B")),
        draw_board(game, game.play(before, step), touched=touched_by(game, before, step)),
    )
    return Picture(boards, step, caveat)

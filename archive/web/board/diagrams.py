"""The pictures beside the rules. The engine plays each one, and it is drawn only once."""

import re
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

from markupsafe import Markup

from archive.engine import AnyGame, BadPosition, Position, Step
from archive.engine.cropping import cropped
from archive.engine.scene import Counter
from archive.games import load_game
from archive.journal import Diagram
from archive.web.board.drawing import board_of, draw_board, draw_scene, step_drawing, touched_by

# In the board's units, where a square is 100. Two wider boards do not fit abreast on a phone.
NARROW = 480
# Pixels to a unit. It is fixed, so that a square is the same size whatever the crop.
SCALE = 0.4


class Picture(NamedTuple):
    """One board, or the boards before and after a step."""

    boards: tuple[Markup, ...]
    step: Step = ""
    caveat: str = ""
    is_wide: bool = True


@lru_cache(maxsize=128)
def draw_tile(slug: str, rules: str, position: str) -> Markup:
    """A board too small for its coordinates and scores to be read, and so without them."""
    game = load_game(slug, rules)
    try:
        pieces = game.pieces(game.draft_position(position) if position else game.start())
    except BadPosition:
        # A stored position that today's engine refuses leaves the board empty.
        pieces = []
    shown = [piece for piece in pieces if not isinstance(piece.shape, Counter)]
    return draw_scene(replace(board_of(game), labels=()), shown, label=f"A game of {game.name}")


@lru_cache(maxsize=1024)
def draw_diagram(slug: str, diagram: Diagram) -> Picture:
    game = load_game(slug, diagram.rules)
    before = game.read_position(diagram.position) if diagram.position else game.start()
    for earlier in diagram.after.split():
        before = game.play(before, earlier)
    caveat = "" if diagram.position else board_of(game).caveat
    crop = _spots_that_matter(game, before, diagram)
    is_wide = cropped(board_of(game), (), crop)[0].width > NARROW
    draw = partial(draw_board, game, crop=crop, scale=SCALE)
    if not (step := diagram.step):
        return Picture((draw(before),), "", caveat, is_wide)
    touched = touched_by(game, before, step)
    boards = (
        draw(before, drawings=step_drawing(game, before, step, "B")),
        draw(game.play(before, step), touched=touched),
    )
    return Picture(boards, step, caveat, is_wide)


def _spots_that_matter(game: AnyGame, before: Position, diagram: Diagram) -> list[str]:
    """Unless the diagram says: every piece, the step, and the squares that the caption names.

    There are none for a start, which is shown whole.
    """
    if diagram.crop:
        return [] if diagram.crop == "none" else diagram.crop.split()
    if not (diagram.position or diagram.after or diagram.step):
        return []
    spots = [piece.spot for piece in game.pieces(before)] + re.findall(r"\w+", diagram.caption)
    if diagram.step:
        spots += [piece.spot for piece in game.pieces(game.play(before, diagram.step))]
        spots += touched_by(game, before, diagram.step)
    return spots

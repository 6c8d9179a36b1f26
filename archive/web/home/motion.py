"""The game that plays itself on the front page."""

from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from archive.games import load_game
from archive.web.board.drawing import draw_board, spots, touched_by

SLUG = "chain-reaction"
# The opening of its first sample, as far as the first goal.
STEPS = ("d2-e3", "e3-c3", "c3-e5", "a7-b6", "b6-d4", "d4-b2", "b2-b0")


class Frame(NamedTuple):
    board: Markup
    caption: str
    # For each piece that travelled: where it came from and where it is, as x and y.
    glides: list[tuple[int, int, int, int]]


@cache
def frames() -> list[Frame]:
    game = load_game(SLUG)
    position, cells = game.start(), spots(game)
    label = f"A game of {game.name}"
    found = [Frame(draw_board(game, position, label=label), "Pile up, spill over, score.", [])]
    for step in STEPS:
        before, position = position, game.play(position, step)
        board = draw_board(game, position, label=label, touched=touched_by(game, before, step))
        caption = " ".join(event.text for event in game.events(before, step, position))
        ends = [(cells[origin], cells[target]) for origin, target in game.motions(before, step)]
        found.append(Frame(board, caption, [(a.x, a.y, b.x, b.y) for a, b in ends]))
    return found

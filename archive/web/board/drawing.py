"""Drawing any game's scene as SVG, with the macros in `templates/board/`."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from flask import get_template_attribute
from markupsafe import Markup

from archive.engine import AnyGame, BadPosition, Position, Step
from archive.engine.scene import Board, Cell, Piece, Shape
from archive.games import load_game
from archive.records.model import Drawing
from archive.store import RecordSummary


def draw_board(
    game: AnyGame,
    position: Position | None,
    *,
    label: str = "",
    touched: Iterable[str] = (),
    drawings: Iterable[Drawing] = (),
    clickable: bool = False,
    standalone: bool = False,
) -> Markup:
    """A position, read out as `label`, or else piece by piece. `touched` spots are tinted."""
    pieces = [] if position is None else game.pieces(position)
    cells = spots(game)
    return _macro("board", "svg")(
        board=board_of(game),
        background=_background(game),
        targets=_targets(game) if clickable else "",
        pieces=Markup("".join(map(_draw_piece, pieces))),
        touched=[cells[spot] for spot in touched if spot in cells],
        drawings=[_draw_drawing(game, drawing) for drawing in drawings],
        label=label or describe(pieces),
        standalone=standalone,
    )


def thumbnail(record: RecordSummary) -> Markup:
    """A record's last position, or an empty board if today's engine refuses it."""
    return _thumbnail(record.slug, record.rules, record.last_position)


@lru_cache(maxsize=256)
def _thumbnail(slug: str, rules: str, text: str) -> Markup:
    game = load_game(slug, rules)
    try:
        position = game.draft_position(text)
    except BadPosition:
        position = None
    return draw_board(game, position, label=f"The last position of a game of {game.name}")


def describe(pieces: Sequence[Piece]) -> str:
    """The position as text: the counters first, and then what is on each spot."""
    return "; ".join(map(str, sorted(pieces, key=_reading_order))) or "An empty board"


@lru_cache(maxsize=4096)
def _reading_order(piece: Piece) -> str:
    """`row_2` comes before `row_10`, as in static/board/viewer.js."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(4), piece.spot)


def touched_by(game: AnyGame, before: Position, step: Step) -> list[str]:
    """The spots that a step was played from and to, unless it is hidden."""
    if game.hides(before):
        return []
    travelled = (spot for motion in game.motions(before, step) for spot in motion)
    cells = spots(game)
    return [spot for spot in dict.fromkeys((*game.path(before, step), *travelled)) if spot in cells]


def step_drawing(game: AnyGame, before: Position, step: Step, brush: str) -> list[Drawing]:
    """A step as an arrow, or as a ring if it is played on one spot."""
    path = [spot for spot in game.path(before, step) if spot in spots(game)]
    if len(path) > 1:
        return [Drawing(brush, path[0], path[-1])]
    return [Drawing(brush, spot) for spot in path]


@lru_cache(maxsize=64)
def spots(game: AnyGame) -> dict[str, Cell]:
    return {cell.spot: cell for cell in board_of(game).cells if cell.spot}


@lru_cache(maxsize=4096, typed=True)
def draw_shape(shape: Shape) -> Markup:
    """A shape, centred on the origin."""
    drawn = _macro("shapes", type(shape).__name__.lower())(shape)
    return Markup(" ".join(drawn.split()).replace("> <", "><"))


@lru_cache(maxsize=64)
def board_of(game: AnyGame) -> Board:
    return game.board()


@lru_cache(maxsize=64)
def _background(game: AnyGame) -> Markup:
    return _macro("board", "background")(board_of(game))


@lru_cache(maxsize=64)
def _targets(game: AnyGame) -> Markup:
    return _macro("board", "targets")(spots(game).values())


@lru_cache(maxsize=4096)
def _draw_piece(piece: Piece) -> str:
    place = f"translate({piece.x} {piece.y})"
    return f'<g transform="{place}"><g class="upright">{draw_shape(piece.shape)}</g></g>'


def _draw_drawing(game: AnyGame, drawing: Drawing) -> Markup:
    """Nothing, if it names a spot that this board lacks."""
    cells = spots(game)
    origin, target = cells.get(drawing.origin), cells.get(drawing.target or drawing.origin)
    if origin is None or target is None:
        return Markup()
    if origin is target:
        return _macro("board", "ring")(origin, drawing.brush)
    across, down = target.x - origin.x, target.y - origin.y
    length, angle = round(math.hypot(across, down)), round(math.degrees(math.atan2(down, across)))
    return _macro("board", "arrow")(origin, length, angle, drawing.brush)


def _macro(template: str, name: str) -> Callable[..., Markup]:
    macro: Callable[..., Markup] = get_template_attribute(f"board/{template}.svg", name)
    return macro

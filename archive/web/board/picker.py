"""The legal steps as `static/board/board.js` wants them: each with the spots to click."""

from archive.engine import AnyGame, Position, Step


def legal_choices(game: AnyGame, position: Position | None) -> list[tuple[Step, str]]:
    steps = [] if position is None else game.legal_steps(position)
    # The length comes first so that 10 follows 9.
    ordered = sorted(steps, key=lambda step: (len(step), step))
    return [(step, " ".join(game.path(position, step))) for step in ordered]

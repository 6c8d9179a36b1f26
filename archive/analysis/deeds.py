"""What a turn brings about, in the game's own events."""

from collections.abc import Sequence
from typing import NamedTuple

from archive.analysis.search import after_line
from archive.engine import AnyGame, Position, Step

# The weightiest first.
VERBS = ("win", "score", "capture")


class Deed(NamedTuple):
    verb: str
    step: Step
    # The game's own sentence on it.
    text: str


def deed(game: AnyGame, position: Position, line: Sequence[Step]) -> Deed | None:
    """The most that a line does for its mover; None if it is a quiet one."""
    mover, deeds = position.mover, []
    afters = after_line(game, position, line)
    for before, step, after in zip([position, *afters], line, afters, strict=False):
        events, outcome = game.events(before, step, after), game.outcome(after)
        if outcome and mover in outcome.winners:
            deeds.append(Deed("win", step, outcome.reason))
        for event in events:
            if event.kind in ("goal", "score") and _points(game, after, mover) > _points(
                game, before, mover
            ):
                deeds.append(Deed("score", step, event.text))
            elif event.kind == "capture":
                deeds.append(Deed("capture", step, event.text))
    return min(deeds, key=lambda each: VERBS.index(each.verb), default=None)


def _points(game: AnyGame, position: Position, player: int) -> int:
    score = game.score(position)
    return score[player] if score else 0

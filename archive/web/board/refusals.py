"""Why some clicks on the board make no legal step."""

from collections import Counter
from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from archive.engine import AnyGame, GameError, IllegalStep, Position
from archive.web.board.drawing import spots

NEIGHBOURS = 8
# More than any step takes.
MOST_CLICKS = 8


class Refusal(NamedTuple):
    text: str
    clause: str = ""


def refusal_of(error: GameError) -> Refusal:
    if isinstance(error, IllegalStep):
        return Refusal(f"{error.step} is not allowed: {error.reason}.", error.clause)
    return Refusal(str(error))


def explain(game: AnyGame, position: Position, clicked: Sequence[str]) -> Refusal:
    if error := _fault(game, position, clicked[:MOST_CLICKS]):
        return refusal_of(error)
    cells = spots(game)
    if len(clicked) == 1 and (here := cells.get(clicked[0])):
        # No step starts here. What forbids the moves to its neighbours is what forbids them all.
        others = (cell for cell in cells.values() if cell is not here)
        near = sorted(others, key=lambda cell: dist((cell.x, cell.y), (here.x, here.y)))
        faults = [_fault(game, position, [here.spot, cell.spot]) for cell in near[:NEIGHBOURS]]
        reasons = Counter((fault.reason, fault.clause) for fault in faults if fault)
        for (reason, clause), times in reasons.most_common(1):
            if times > 1:
                return Refusal(f"{reason[0].upper()}{reason[1:]}.", clause)
        # Each is forbidden for a reason of its own, so only the commonest rule can be named.
        for clause, _ in Counter(clause for _, clause in reasons).most_common(1):
            return Refusal(f"No move can start from {here.spot} now.", clause)
    return Refusal(f"No move can be made that way now. {game.prompt(position)}.")


def _fault(game: AnyGame, position: Position, clicked: Sequence[str]) -> IllegalStep | None:
    try:
        if step := game.step_meant(position, clicked):
            game.play(position, step)
    except IllegalStep as error:
        return error
    return None

"""What the engine says, put into words and pictures for a replay."""

from dataclasses import dataclass
from fractions import Fraction

from archive.engine import CHANCE, AnyGame, Step
from archive.records.model import Drawing
from archive.web.board.drawing import step_drawing
from archive.web.board.viewer import Viewer
from archive.web.core import engine_jobs


@dataclass(frozen=True)
class Advice:
    verdict: str
    proven: bool
    # To the end of the mover's turn.
    line: tuple[Step, ...] = ()
    # Other steps that are proven to be as good.
    equals: tuple[Step, ...] = ()
    drawings: tuple[Drawing, ...] = ()


def advise(viewer: Viewer) -> Advice:
    game, position = viewer.replay.game, viewer.position
    if outcome := game.outcome(position):
        return Advice(f"The game is over. {outcome.reason}", proven=True)
    if position.mover == CHANCE:
        return Advice("The cards are yet to be dealt, so there is nothing to choose.", proven=False)
    judgement = engine_jobs.judge(viewer.replay, viewer.node)
    drawings: list[Drawing] = []
    for step in judgement.line:
        drawings += step_drawing(game, position, step, "Y" if drawings else "B")
        position = game.apply(position, step)
    if judgement.proven:
        verdict = f"With best play this is {_in_words(game, judgement.proven)}."
    else:
        verdict = _prospects(game, judgement.value)
    equals = tuple(step for step in judgement.best if step not in judgement.line[:1])
    return Advice(verdict, bool(judgement.proven), judgement.line, equals, tuple(drawings))


def _in_words(game: AnyGame, result: str) -> str:
    shares = [Fraction(share) for share in result.split("-")]
    winners = [name for name, share in zip(game.players, shares, strict=False) if share == 1]
    return f"a win for {winners[0]}" if winners else "a loss" if 1 in shares else "a draw"


def _prospects(game: AnyGame, value: float) -> str:
    if abs(value) < 0.1:
        return "The game looks about level."
    degree = "a little" if abs(value) < 0.35 else "clearly" if abs(value) < 0.75 else "far"
    if value < 0 and len(game.players) != 2:
        return f"{game.players[0]} looks {degree} behind."
    return f"{game.players[value < 0]} looks {degree} ahead."

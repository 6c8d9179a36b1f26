"""What is best in a position, and whether that is proven."""

from collections.abc import Iterable
from dataclasses import dataclass

from archive.analysis.budget import Budget
from archive.analysis.search import estimate
from archive.analysis.solver import Solver
from archive.engine import CHANCE, AnyGame, Position, Step

# The share of the budget that goes on looking for a proof. An open-ended game has only short ones.
PROVING = 0.7
PROVING_IF_OPEN_ENDED = 0.3
# Enough to pick a stubborn turn in a lost position.
RESISTANCE_NODES = 2000


@dataclass(frozen=True)
class Judgement:
    # The result is proven, and so is the fate of every step.
    exact: bool
    # The result under best play, if that is proven. It may be, though the judgement is not exact.
    proven: str | None
    # If exact, every step that keeps the result, sorted. Otherwise the one suggested.
    best: tuple[Step, ...]
    # From -1 to 1, for the first player.
    value: float
    # The suggested steps to the end of the mover's turn. They keep a proven result.
    line: tuple[Step, ...]

    @property
    def result(self) -> str | None:
        return self.proven if self.exact else None

    def as_json(self) -> dict[str, object]:
        return {"exact": self.exact, "result": self.result, "best": list(self.best)}


def judge(
    game: AnyGame,
    position: Position,
    *,
    seconds: float | None = 1.0,
    nodes: int | None = None,
    history: Iterable[Position] = (),
) -> Judgement:
    """An estimate avoids the positions in `history`. Before a deal there is nothing to suggest."""
    budget, solver = Budget(nodes, seconds), Solver(game)
    proving = budget.part(PROVING_IF_OPEN_ENDED if game.open_ended else PROVING)
    proof = solver.prove(position, proving)
    if proof is None:
        line, value = guess(game, position, budget, history)
        return Judgement(False, None, line[:1], value, line)
    if game.outcome(position):
        return Judgement(True, proof.result, (), proof.value(0), ())
    line = tuple(solver.line(position, proof))
    if not line:
        line, _ = guess(game, position, budget.part(1, RESISTANCE_NODES), history)
    keeping = solver.keeping_steps(position, proof, budget)
    best = line[:1] if keeping is None else tuple(keeping)
    return Judgement(keeping is not None, proof.result, best, proof.value(0), line)


def guess(
    game: AnyGame, position: Position, budget: Budget, history: Iterable[Position] = ()
) -> tuple[tuple[Step, ...], float]:
    """A suggested line in an unfinished game, and its estimated value for the first player."""
    if position.mover == CHANCE:
        return (), game.evaluate(position, 0)
    line, value = estimate(game, position, budget, set(history))
    if position.mover == 0:
        return line, value
    if len(game.players) == 2:
        return line, 0.0 - value
    # Among three or more, the mover's prospects do not tell the first player's.
    worlds = game.lookalikes(position)
    return line, sum(game.evaluate(world, 0) for world in worlds) / len(worlds)

"""The computer as a player."""

from collections.abc import Iterable
from random import Random

from archive.analysis.budget import Budget
from archive.analysis.search import after_line, estimate
from archive.analysis.solver import Solver
from archive.engine import CHANCE, AnyGame, Position, Step

# The share of the budget that goes on looking for a proof.
PROVING = 0.25
# The spread of the random amount added to each turn's value, so that games differ.
WHIM = 0.01


def play_turn(
    game: AnyGame,
    position: Position,
    history: Iterable[Position],
    rng: Random,
    *,
    seconds: float | None = 1.0,
    nodes: int | None = None,
) -> list[Step]:
    """The rest of the mover's turn, or one random deal. A finished game has no steps.

    `history` is the game's earlier positions. With `seconds=None`, a seed gives the same turn.
    """
    budget, seen, mover = Budget(nodes, seconds), set(history), position.mover
    turn: list[Step] = []
    while position.mover == mover and not game.outcome(position):
        seen.add(position)
        line = _plan(game, position, seen, rng, budget)
        turn += line
        *passed, position = after_line(game, position, line)
        seen.update(passed)
        # Only a turn that has no end comes back to a position. Stop rather than go round.
        if mover == CHANCE or position in seen:
            break
    return turn


def _plan(
    game: AnyGame, position: Position, seen: set[Position], rng: Random, budget: Budget
) -> list[Step]:
    if position.mover == CHANCE:
        return [rng.choice(game.legal_steps(position))]
    solver = Solver(game)
    proof = solver.prove(position, budget.part(PROVING))
    if proof and (line := solver.line(position, proof)):
        # A shortest win is progress, even through a position that has been seen before.
        return line
    return list(estimate(game, position, budget, seen, lambda: rng.gauss(0, WHIM)).line)

"""How long `analyse` thinks: long where a proof looks within reach, and briefly elsewhere."""

from collections.abc import Sequence
from math import inf, log10
from random import Random
from statistics import median

from archive.analysis import Judgement, judge
from archive.engine import CHANCE, AnyGame, Position

BRIEF_SECONDS = 2.0
LONG_SECONDS = 18.0
# A game tree of up to 10 to this power lines is worth the longer try.
REACH = 18
PLAYOUTS = 15


def judge_patiently(game: AnyGame, position: Position, history: Sequence[Position]) -> Judgement:
    brief = judge(game, position, seconds=BRIEF_SECONDS, history=history)
    if brief.exact or not (brief.proven or is_within_reach(game, position)):
        return brief
    return judge(game, position, seconds=LONG_SECONDS, history=history)


def is_within_reach(game: AnyGame, position: Position) -> bool:
    rng = Random(0)
    return median(_tree_size(game, position, rng) for _ in range(PLAYOUTS)) <= REACH


def _tree_size(game: AnyGame, position: Position, rng: Random) -> float:
    """Knuth's estimate, as a power of 10: the product of the choices along one random line."""
    size, seen = 0.0, set()
    while steps := game.legal_steps(position):
        size += log10(len(steps))
        # Nothing is proven across a deal or a hidden step.
        if size > REACH or position in seen or position.mover == CHANCE or game.hides(position):
            return inf
        seen.add(position)
        position = game.apply(position, rng.choice(steps))
    return size

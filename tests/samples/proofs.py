"""What the engine proves of a sample's position. `place` explains how positions are named."""

from archive.analysis import judge
from tests.samples.positions import place

NODES = 200_000


def verdict(where):
    """The result with best play, the steps that keep it, and how many steps there are."""
    game, position = place(where)
    judgement = judge(game, position, seconds=None, nodes=NODES)
    assert judgement.exact
    return judgement.result, " ".join(judgement.best), len(game.legal_steps(position))


def legal(where):
    game, position = place(where)
    return " ".join(sorted(game.legal_steps(position)))

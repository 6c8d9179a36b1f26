"""Playing a few steps from a position, for the tests of single clauses."""

import pytest

from archive.engine import IllegalStep


def after(game, position, steps=""):
    """The position after typed steps. Empty position text is the game's start."""
    reached = game.read_position(position) if position else game.start()
    for word in steps.split():
        reached = game.play(reached, game.read_step(reached, word))
    return reached


def refusal(game, position, steps):
    """The message with which the last of the steps is refused."""
    *earlier, last = steps.split()
    before = after(game, position, " ".join(earlier))
    step = game.read_step(before, last)
    assert step not in game.legal_steps(before)
    with pytest.raises(IllegalStep) as refused:
        game.play(before, step)
    return str(refused.value)


def caption(game, position, steps):
    """What is said of the last of the steps."""
    *earlier, last = steps.split()
    before = after(game, position, " ".join(earlier))
    return " ".join(event.text for event in game.events(before, last, game.play(before, last)))


def ending(game, position, steps=""):
    """The result and the clause that gave it; None while play goes on."""
    outcome = game.outcome(after(game, position, steps))
    return outcome and (outcome.result, outcome.clause)

"""Checking a game's own fast solver against its rules."""

from functools import cache
from random import Random


def agrees_with_the_rules(game, games, last_steps):
    """Near the end of random games, where plain search of the rules is quick."""

    @cache
    def winner(position):
        if outcome := game.outcome(position):
            return outcome.winner
        afters = (game.apply(position, step) for step in game.legal_steps(position))
        wins = any(winner(after) == position.mover for after in afters)
        return position.mover if wins else 1 - position.mover

    prove, rng, found = game.prover(), Random(1), set()
    for _ in range(games):
        positions = [game.start()]
        while steps := game.legal_steps(positions[-1]):
            positions.append(game.apply(positions[-1], rng.choice(steps)))
        for position in positions[3:-1][-last_steps:]:
            wins, step = prove(position, position.mover, lambda: None)
            assert wins == (winner(position) == position.mover)
            assert not wins or winner(game.play(position, step)) == position.mover
            found.add(wins)
    return found == {True, False}

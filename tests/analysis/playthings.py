"""Games drawn as graphs, random positions of the real games, and a plain minimax to check with."""

from functools import cache
from random import Random
from typing import NamedTuple

from archive.engine import Game, Outcome

DRAW = "draw"


class Spot(NamedTuple):
    mover: int
    name: object


class Graph(Game):
    """`ways` gives each spot's mover and where he may go, and `ends` each last spot's winner."""

    slug = name = "graph"
    read_step = events = fields = build = board = pieces = None

    def __init__(self, ways, ends, players=2, open_ended=True):
        super().__init__()
        self.ways, self.ends, self.open_ended = ways, ends, open_ended
        self.players = ("North", "East", "South")[:players]

    def spot(self, name):
        return Spot(0 if name in self.ends else self.ways[name][0], name)

    def start(self):
        return self.spot(next(iter(self.ways)))

    def legal_steps(self, position):
        return [] if position.name in self.ends else list(self.ways[position.name][1])

    def check(self, position, step):
        assert step in self.legal_steps(position)

    def apply(self, position, step):
        return self.spot(step)

    def outcome(self, position):
        if position.name not in self.ends:
            return None
        winner, sides = self.ends[position.name], max(2, len(self.players))
        return Outcome.draw("", "", sides) if winner == DRAW else Outcome.win(winner, "", "", sides)

    def write_position(self, position):
        return str(position.name)


def random_game(game, seed, most_steps=10_000):
    """Its steps, and its positions from the start."""
    rng, steps, positions = Random(seed), [], [game.start()]
    while len(steps) < most_steps and (legal := game.legal_steps(positions[-1])):
        steps.append(rng.choice(legal))
        positions.append(game.apply(positions[-1], steps[-1]))
    return steps, positions


def minimax(game):
    """A function that gives a position's result, and the steps that keep it, with no pruning."""

    @cache
    def outcome(position):
        ends = [outcome(game.apply(position, step)) for step in game.legal_steps(position)]
        return game.outcome(position) or max(ends, key=lambda end: end.shares[position.mover])

    def solve(position):
        result = outcome(position).result
        steps = sorted(game.legal_steps(position))
        return result, [s for s in steps if outcome(game.apply(position, s)).result == result]

    return solve

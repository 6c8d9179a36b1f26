"""Games drawn as graphs, random positions of the real games, and a plain minimax to check with."""

from functools import cache
from random import Random
from typing import NamedTuple

from archive.engine import CHANCE, Game, Outcome

DRAW = "draw"


class Spot(NamedTuple):
    mover: int
    name: object


class Graph(Game):
    """`ways` gives each spot's mover and where he may go, and `ends` the side that wins at each."""

    slug = name = "graph"
    read_step = fields = build = board = pieces = None

    def __init__(self, ways, ends, players=2, open_ended=True, sides=None):
        super().__init__()
        self.ways, self.ends, self.open_ended = ways, ends, open_ended
        self.players = ("North", "East", "South", "West")[:players]
        self.sides = sides or self.sides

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
        side, seats = self.ends[position.name], len(self.seats)
        return Outcome.shared(range(seats) if side == DRAW else self.sides[side], "", "", seats)

    def events(self, before, step, after):
        return []

    def write_position(self, position):
        return str(position.name)


def random_game(game, seed, most_steps=10_000):
    """Its steps, and its positions from the start."""
    rng, steps, positions = Random(seed), [], [game.start()]
    while len(steps) < most_steps and (legal := game.legal_steps(positions[-1])):
        dealing = positions[-1].mover == CHANCE
        steps.append(game.sample_chance(positions[-1], rng) if dealing else rng.choice(legal))
        positions.append(game.apply(positions[-1], steps[-1]))
    return steps, positions


@cache
def minimax(game):
    """A function that gives a position's result, and the steps that keep it, with no pruning."""

    @cache
    def outcome(position):
        ends = [outcome(game.apply(position, step)) for step in game.legal_steps(position)]
        if not ends:
            return game.outcome(position)
        return max(ends, key=lambda end: end.shares[position.mover]) if ends[1:] else ends[0]

    @cache
    def solve(position):
        result = outcome(position).result
        steps = sorted(game.legal_steps(position))
        return result, [s for s in steps if outcome(game.apply(position, s)).result == result]

    return solve

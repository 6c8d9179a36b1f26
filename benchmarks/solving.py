"""Solving VASSALS endgames: the result, and every step that keeps it."""

import time
from collections.abc import Iterator
from functools import reduce
from itertools import count, islice
from random import Random
from statistics import median

from archive.analysis import judge
from archive.games import load_game
from benchmarks.corpus import random_steps
from benchmarks.figure import Figure, at_most

PILES = 18
POSITIONS = 20


def figures() -> Iterator[Figure]:
    game, times = load_game("vassals"), []
    # Each step leaves one pile fewer.
    openings = (random_steps(game, Random(seed), 32 - PILES) for seed in count())
    positions = (reduce(game.apply, steps, game.start()) for steps in openings)
    for position in islice(filter(game.legal_steps, positions), POSITIONS):
        began = time.perf_counter()
        if not judge(game, position, seconds=600).exact:
            raise RuntimeError(f"not solved: {game.write_position(position)}")
        times.append(time.perf_counter() - began)
    work = f"Solve VASSALS with {PILES} piles left, median of {POSITIONS}"
    yield at_most(work, median(times), 1, " s", f"slowest {max(times):.2g} s")

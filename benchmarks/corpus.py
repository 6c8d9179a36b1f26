"""Seeded records to measure with: random legal games, with notes of made-up words."""

from itertools import accumulate
from random import Random

from archive.engine import AnyGame, Step
from archive.games import load_game

# As in a language, the word of rank n is 1/n as common as the first.
WORDS = [f"word{rank}" for rank in range(1, 20_001)]
_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
COMMON_WORD, RARE_WORD = WORDS[0], WORDS[9_999]


def random_steps(game: AnyGame, rng: Random, most: int) -> list[Step]:
    position, steps = game.start(), list[Step]()
    while len(steps) < most and (legal := game.legal_steps(position)):
        steps.append(rng.choice(legal))
        position = game.apply(position, steps[-1])
    return steps


def note(rng: Random) -> str:
    return " ".join(rng.choices(WORDS, cum_weights=_WEIGHTS, k=12))


def annotated_record(number: int) -> tuple[str, list[str]]:
    """The text of a record of exactly 60 steps, and its ten notes."""
    rng = Random(number)
    game = load_game(("chain-reaction", "lines-of-action")[number % 2])
    steps: list[Step] = []
    while len(steps) < 60:
        steps = random_steps(game, rng, 60)
    notes = [note(rng) for _ in range(10)]
    for index, text in enumerate(notes):
        steps[index * 6] += f" {{{text} [%by Benchmark] [%at 2026-01-01T12:00:00Z]}}"
    return f'[Game "{game.slug}"]\n[Title "Game {number}"]\n\n{" ".join(steps)} *\n', notes

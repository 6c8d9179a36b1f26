"""The computer against a random player: seeded games of each board game, with sides alternating.

Run `python -m benchmarks.strength [GAME...]`. It exits with 1 if a game falls short of the target.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from archive.analysis.self_play import computer, play_game
from archive.engine import AnyGame, Outcome, Position, Step
from archive.games import all_games, load_game

GAMES = 100
TARGET = 0.95
# Positions a turn. A second on the site buys many times as many.
NODES = 1000


class Strength(NamedTuple):
    game: str
    games: int
    wins: int
    losses: int

    @property
    def meets_target(self) -> bool:
        return self.wins >= TARGET * self.games


def against_random(game: AnyGame, side: int, rng: Random, nodes: int) -> Outcome | None:
    think = computer(game, rng, nodes)

    def player(position: Position, history: Sequence[Position]) -> Sequence[Step]:
        if position.mover == side:
            return think(position, history)
        return [rng.choice(game.legal_steps(position))]

    return play_game(game, player, most_turns=1000).outcome


def measure(
    slugs: Iterable[str] = (), games: int = GAMES, nodes: int = NODES
) -> Iterator[Strength]:
    """By default, of every game that has no deal. An unfinished game is not a win."""
    for slug in slugs or [slug for slug, game in all_games().items() if not game.deal_size]:
        game, wins, losses = load_game(slug), 0, 0
        for seed in range(games):
            side = seed % len(game.players)
            outcome = against_random(game, side, Random(seed), nodes)
            if outcome and outcome.winner is not None:
                wins += outcome.winner == side
                losses += outcome.winner != side
        yield Strength(game.slug, games, wins, losses)


def main() -> None:
    print(f"Against a random player, at {NODES} positions a turn")
    short = False
    for each in measure(sys.argv[1:]):
        verdict = "" if each.meets_target else "  BELOW TARGET"
        score = f"won {each.wins} of {each.games}, lost {each.losses}"
        print(f"{each.game:<18}{score}{verdict}", flush=True)
        short |= not each.meets_target
    sys.exit(short)


if __name__ == "__main__":
    main()

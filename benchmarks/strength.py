"""The computer against a random player: seeded games of each board game, with sides alternating."""

from collections.abc import Iterator, Sequence
from random import Random

from archive.analysis.self_play import computer, play_game
from archive.engine import AnyGame, Position, Step
from archive.games import all_games, load_game
from benchmarks.figure import Figure

GAMES = 100
TARGET = 95
# Positions a turn. A second on the site buys many times as many.
NODES = 1000


def figures() -> Iterator[Figure]:
    for slug, kind in all_games().items():
        if not kind.deal_size:
            scores = [against_random(load_game(slug), seed) for seed in range(GAMES)]
            wins, losses = scores.count(1), scores.count(-1)
            work = f"{kind.name} against a random player"
            measured = f"won {wins} of {GAMES}, lost {losses}"
            yield Figure(work, measured, f"at least {TARGET}", wins >= TARGET)


def against_random(game: AnyGame, seed: int, nodes: int = NODES) -> int:
    """1 for the computer's win, -1 for its loss, and 0 for a draw or an unfinished game."""
    rng, side = Random(seed), seed % len(game.players)
    think = computer(game, rng, nodes)

    def player(position: Position, history: Sequence[Position]) -> Sequence[Step]:
        if position.mover == side:
            return think(position, history)
        return [rng.choice(game.legal_steps(position))]

    outcome = play_game(game, player, most_turns=1000).outcome
    if not outcome or outcome.winner is None:
        return 0
    return 1 if outcome.winner == side else -1

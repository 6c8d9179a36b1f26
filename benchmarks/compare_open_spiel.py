"""Checks LINES OF ACTION's legal steps and results against OpenSpiel's, over random games.

For development only: it needs the `peers` extra. Run `python -m benchmarks.compare_open_spiel`.
OpenSpiel ends a game on a repeated position, when a player has no move, and at its move limit.
We play on, so a game is compared only as far as that.
"""

import random
from collections import Counter
from importlib import import_module
from typing import Any

import click

from archive.engine import PASS
from archive.games import load_game

GAME = load_game("lines-of-action")


def compare(theirs: Any, chooser: random.Random) -> tuple[int, str]:
    """Plays one game in both engines. Gives the positions compared, and how the game ended."""
    ours, seen = GAME.start(), []
    while not theirs.is_terminal():
        actions = {theirs.action_to_string(action): action for action in theirs.legal_actions()}
        if differing := set(GAME.legal_steps(ours)) ^ set(actions):
            raise click.ClickException(f"{GAME.write_position(ours)}: {sorted(differing)} differ")
        seen.append(ours)
        step = chooser.choice(sorted(actions))
        ours = GAME.play(ours, step)
        theirs.apply_action(actions[step])

    outcome = GAME.outcome(ours)
    if outcome and [2 * share - 1 for share in outcome.shares] == theirs.returns():
        return len(seen), "the same result"
    if not outcome:
        if GAME.legal_steps(ours) == [PASS]:
            return len(seen), "OpenSpiel stops: no move"
        if any(earlier.owned == ours.owned for earlier in seen):
            return len(seen), "OpenSpiel stops: repetition"
        if len(seen) >= theirs.get_game().max_game_length():
            return len(seen), "OpenSpiel stops: move limit"
    raise click.ClickException(f"{GAME.write_position(ours)}: OpenSpiel gives {theirs.returns()}")


@click.command(help=__doc__)
@click.option("--games", default=1000, type=click.IntRange(1), show_default=True)
@click.option("--seed", default=1965, show_default=True)
def main(games: int, seed: int) -> None:
    # By name, so that type checking does not need it installed.
    peer = import_module("pyspiel").load_game("lines_of_action")
    chooser = random.Random(seed)
    results = [compare(peer.new_initial_state(), chooser) for _ in range(games)]
    positions = sum(count for count, _ in results)
    click.echo(f"The legal steps agree in all {positions:,} positions of {games:,} games.")
    for ending, count in Counter(ending for _, ending in results).most_common():
        click.echo(f"{count:>7,}  {ending}")


if __name__ == "__main__":
    main()

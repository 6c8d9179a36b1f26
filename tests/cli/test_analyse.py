import json
from functools import cache
from random import Random

import pytest

from archive.analysis.time_limit import BRIEF_SECONDS, LONG_SECONDS, seconds_for
from archive.games import load_game


@pytest.fixture(scope="module")
def whole_game():
    """The positions and steps of a random game of VASSALS."""
    game, rng = load_game("vassals"), Random(1)
    positions, steps = [game.start()], []
    while legal := game.legal_steps(positions[-1]):
        steps.append(rng.choice(legal))
        positions.append(game.apply(positions[-1], steps[-1]))
    return game, positions, steps


@cache
def minimax(game, position):
    if outcome := game.outcome(position):
        return outcome.shares[0]
    values = [minimax(game, game.apply(position, step)) for step in game.legal_steps(position)]
    return (min if position.mover else max)(values)


def analyse(run, steps, *more):
    return run("analyse", "-", "--game", "vassals", *more, stdin=" ".join(steps)).stdout


def test_perft_prints_only_the_count(run):
    assert run("perft", "lines-of-action", 2).stdout == "1244\n"
    assert run("perft", "vassals", 0).stdout == "1\n"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["perft", "chess", 1], "no game “chess”"),
        (["perft", "vassals", 1, "--rules", "a=b"], "no option “a”"),
        (["perft", "vassals", "deep"], "DEPTH"),
        (["selfplay", "vassals", "--games", 0], "--games"),
        (["analyse", "-", "--seconds", "nan"], "--seconds"),
    ],
)
def test_bad_arguments(run, args, message):
    result = run(*args)
    assert result.exit_code != 0
    assert message in result.stderr


def test_an_ending_is_exact_and_agrees_with_minimax(run, whole_game):
    game, positions, steps = whole_game
    position = positions[-7]
    value = minimax(game, position)
    best = [
        s for s in game.legal_steps(position) if minimax(game, game.apply(position, s)) == value
    ]
    expected = {"exact": True, "result": f"{value}-{1 - value}", "best": sorted(best)}
    assert json.loads(analyse(run, steps[:-6], "--json")) == expected
    assert f"Proven: {expected['result']}" in analyse(run, steps[:-6])
    assert "The game is over" in analyse(run, steps)


def test_an_opening_is_an_estimate(run, whole_game):
    game, positions, steps = whole_game
    answer = json.loads(analyse(run, steps[:1], "--json", "--seconds", 0.1))
    assert (answer["exact"], answer["result"], len(answer["best"])) == (False, None, 1)
    assert answer["best"][0] in game.legal_steps(positions[1])
    assert "An estimate" in analyse(run, steps[:1], "--seconds", 0.1)


def test_only_a_proof_within_reach_gets_long(whole_game):
    game, positions, _ = whole_game
    assert seconds_for(game, positions[12]) == LONG_SECONDS
    for other in map(load_game, ("vassals", "chain-reaction", "go-connection", "play-off")):
        assert seconds_for(other, other.start()) == BRIEF_SECONDS


def test_selfplay_repeats_for_a_seed(run):
    args = ("selfplay", "sudden-death", "--games", 2, "--seed", 7)
    assert "2 games" in run(*args).stdout
    report = json.loads(run(*args, "--json").stdout)
    assert (report["seed"], sum(report["results"].values())) == (7, 2)
    assert json.loads(run(*args, "--json").stdout) == report

import json

import pytest

from archive.analysis import Cancelled, Review, review
from archive.engine import IllegalStep
from archive.games import all_games, load_game
from tests.analysis.playthings import minimax, random_game

LITTLE = {"seconds": None, "nodes": 8000}


def test_every_change_of_a_proven_result_is_marked_with_a_better_line():
    game, marked = load_game("vassals"), 0
    solve = minimax(game)
    for seed in range(12):
        steps, positions = (each[21:] for each in random_game(game, seed))
        found = review(game, positions[0], steps, seconds=None)
        results = [solve(position)[0] for position in positions]
        assert list(found.results) == results
        changes = [n for n in range(1, len(results)) if results[n] != results[n - 1]]
        assert [remark.step for remark in found.remarks] == changes
        for remark in found.remarks:
            assert remark.proven
            assert remark.better[0] in solve(positions[remark.step - 1])[1]
            assert steps[remark.step - 1] in remark.text
        marked += len(changes)
    assert marked


def test_a_large_swing_is_labelled_as_an_estimate():
    game = load_game("chain-reaction", "target=6")
    start = game.read_position("turn=white e7=W,W a8=B b8=B c8=B")
    (remark,) = review(game, start, ["e7-e5"], **LITTLE).remarks
    assert remark.better[0].endswith("9")
    assert (remark.step, remark.proven) == (1, False)
    assert "estimate" in remark.text


@pytest.mark.parametrize("slug", sorted(all_games()))
def test_any_game_is_reviewed_and_survives_json(slug):
    game, told = load_game(slug), []
    steps, positions = random_game(game, 2, 30)
    found = review(game, game.start(), steps, progress=lambda *each: told.append(each), **LITTLE)
    assert Review.from_json(json.loads(json.dumps(found.as_json()))) == found
    assert len(found.values) == len(found.results) == len(positions)
    assert all(-1 <= value <= 1 for value in found.values)
    assert told == [(done, len(positions)) for done in range(len(positions) + 1)]
    for remark in found.remarks:
        position = positions[remark.step - 1]
        for step in remark.better:
            position = game.play(position, step)


def test_a_game_longer_than_the_budget_still_gets_every_value():
    game = load_game("focus")
    steps, _ = random_game(game, 0, 2500)
    assert len(review(game, game.start(), steps, **LITTLE).values) == len(steps) + 1


def test_a_game_with_no_steps_is_reviewed():
    game = load_game("blitz")
    found = review(game, game.start(), [], **LITTLE)
    assert (found.results, found.remarks) == ((None,), ())


def test_cancelling_stops_it():
    game, told = load_game("vassals"), []
    with pytest.raises(Cancelled):
        review(
            game,
            game.start(),
            random_game(game, 0)[0],
            progress=lambda done, total: told.append(done),
            cancelled=lambda: len(told) >= 3,
        )
    assert told == [0, 1, 2]


def test_an_illegal_step_is_refused():
    game = load_game("vassals")
    with pytest.raises(IllegalStep):
        review(game, game.start(), ["a1-h4"])


def test_an_estimate_says_what_is_proven_after_the_step():
    game = load_game("vassals")
    steps, positions = (each[12:] for each in random_game(game, 4))
    found = review(game, positions[0], steps, **LITTLE)
    [remark] = (each for each in found.remarks if each.step == 5)
    assert not remark.proven
    assert remark.text.endswith("After h1-g2, it has proven a win for Red.")
    assert found.results[4:6] == (None, "0-1")

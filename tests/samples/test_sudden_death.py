"""What the samples, the rules page and the trials say of SUDDEN DEATH."""

import pytest

from archive.analysis import winning_steps
from tests.analysis.figures import check_commentary, proven, reports, within
from tests.samples.claims import legal, verdict
from tests.samples.positions import place, replay_of


def test_the_second_player_wins_and_needs_longest_against_b3():
    assert proven("sudden-death")[0] == "0-1"
    game, start = place("sudden-death/1 0")
    slow = [
        s for s in game.legal_steps(start) if winning_steps(game, game.play(start, s), 11) == []
    ]
    assert slow == ["@b3"]
    assert winning_steps(game, game.play(start, "@b3"), 12) == ["@a4"]
    assert len(replay_of("sudden-death/1").main_line[1:]) == 24


@pytest.mark.parametrize(
    ("where", "found"),
    [("1 1", ("0-1", "@a4", 13)), ("1 3", ("0-1", "a4-b4", 2)), ("1 11", ("0-1", "a2-a1", 3))],
)
def test_only_moves(where, found):
    assert verdict(f"sudden-death/{where}") == found


@pytest.mark.parametrize(
    ("where", "safe"),
    [
        ("1 2", ["b3-b2", "b3-c3"]),
        ("1 3", ["a4-b4"]),
        ("1 6", ["c2-c1"]),
        ("1 11", ["a2-a1"]),
        ("1 16", ["c3-c4"]),
        ("1 22", []),
        ("2 3", ["a4-b4"]),
    ],
)
def test_the_moves_that_do_not_lose_at_once(where, safe):
    steps = legal(f"sudden-death/{where}")
    assert [s for s in steps if not winning_steps(*place(f"sudden-death/{where} {s}"), 1)] == safe


def test_the_trials_bear_out_their_commentary():
    runs = reports("sudden-death")
    claims = {
        "more than nine games in ten": within(runs, "Black wins", 0.91, 1),
    }
    check_commentary("sudden-death", claims)

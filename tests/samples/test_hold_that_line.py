"""What the samples, the rules page and the trials say of HOLD THAT LINE."""

import pytest

from tests.analysis.figures import check_commentary, proven, reports, within
from tests.samples.claims import legal, verdict, written
from tests.samples.positions import place


def test_the_first_player_wins_with_24_of_76_openings():
    result, best = proven("hold-that-line")
    assert (result, len(best), len(legal("hold-that-line/1 0"))) == ("1-0", 24, 76)
    assert {"b2-c3", "a1-d4"} <= set(best)


@pytest.mark.parametrize(
    ("where", "found"),
    [
        ("1 2", ("1-0", "b3-a2 c3-b4 c3-c2", 12)),
        ("1 6", ("1-0", "c4-d4", 7)),
        ("1 8", ("1-0", "d4-d3", 5)),
        ("1 10", ("1-0", "d3-d2", 4)),
        ("2 1", ("0-1", "c3-d4", 15)),
    ],
)
def test_winning_lines(where, found):
    assert verdict(f"hold-that-line/{where}") == found


@pytest.mark.parametrize(
    ("where", "free", "lines"),
    [
        ("1 7", "a2 a3 a4 b4 d1 d2 d3", "a1-a2 a1-a3 a1-a4 d4-d1 d4-d2 d4-d3"),
        ("1 11", "a4 b4 d1", "a3-a4 a3-b4 d2-d1"),
        ("1 13", "d1", "d2-d1"),
        ("2 6", "b1 b3 c1 c2 d1 d2 d3", "a3-b3 a4-b3"),
    ],
)
def test_what_is_left(where, free, lines):
    game, position = place(f"hold-that-line/{where}")
    assert set(game.field.dots) - set(position.dots) == set(free.split())
    assert written(f"hold-that-line/{where}") == lines


def test_the_trials_bear_out_their_commentary():
    runs = reports("hold-that-line")
    claims = {
        "about nine lines": within(runs, "Steps a game", 8.5, 9.5),
        "six games in ten": within(runs, "First wins", 0.55, 0.65),
    }
    check_commentary("hold-that-line", claims)

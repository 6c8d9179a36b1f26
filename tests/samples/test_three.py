"""What the samples and the trials say of THREE."""

import pytest

from tests.analysis.figures import check_commentary, reports, within
from tests.samples.claims import written
from tests.samples.positions import place


@pytest.mark.parametrize(
    ("where", "red", "blue"),
    [
        ("1 10", "", ""),
        ("1 11", "", "c3"),
        ("1 13", "c4", "c3"),
        ("1 17", "c3 c4", "c3"),
        ("1 18", "c3 c4", ""),
        ("1 20", "c4", "c3"),
        ("1 21", "c4", "c2 c3 d3"),
        ("2 6", "b3", ""),
        ("2 10", "b2 b3 c3", ""),
    ],
)
def test_threes(where, red, blue):
    position = place(f"three/{where}").position
    assert [position.threes(player) for player in (0, 1)] == [red.split(), blue.split()]


@pytest.mark.parametrize(
    ("number", "dot"), [(4, "c3"), (7, "b3"), (9, "c3"), (17, "c3"), (19, "c3")]
)
def test_straight_lines(number, dot):
    assert place(f"three/1 {number}").position.due == (dot,)


def test_blue_has_a_pick_still_to_lay():
    assert place("three/1 20").position.mover == 1
    assert "x" not in written("three/1 20")


def test_six_picks_win():
    assert place("three/2 10").position.in_hand(0) == 3


def test_the_trials_bear_out_their_commentary():
    runs = reports("three")
    claims = {
        "three games in four": within(runs, "Red wins", 0.7, 0.8),
        "about eight captures": within(runs, "Captures a game", 7.5, 8.5),
        "no game was drawn": within(runs, "Draws", 0, 0),
    }
    check_commentary("three", claims)

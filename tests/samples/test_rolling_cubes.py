"""What the samples and the trials say of Rolling Cubes."""

import pytest

from archive.analysis import judge
from tests.analysis.figures import check_commentary, level, reports, within
from tests.samples.positions import place, replay_of


def roll(where, origin, target):
    """The colour that would come up, the colour that it would meet, and whether it captures."""
    game, position = place(f"rolling-cubes/{where}")
    origin, target = game.grid.index[origin], game.grid.index[target]
    colours = position.rolled(origin, target).top + position.cube(target).top
    return colours, position.can_capture(origin, target)


@pytest.mark.parametrize(
    ("where", "origin", "target", "found"),
    [
        ("1 12", "f5", "f6", ("YR", False)),
        ("1 12", "f6", "f5", ("VG", False)),
        ("1 18", "b3", "b4", ("VG", False)),
        ("1 18", "b4", "b3", ("YR", False)),
        ("1 18", "c3", "c4", ("VG", False)),
        ("1 18", "c4", "c3", ("YR", False)),
        ("1 40", "b3", "a3", ("BY", False)),
        ("1 42", "b4", "c4", ("OG", True)),
        ("2 15", "h3", "h2", ("OO", False)),
        ("2 16", "f5", "e5", ("BV", True)),
    ],
)
def test_what_would_come_up(where, origin, target, found):
    assert roll(where, origin, target) == found


@pytest.mark.parametrize(
    ("number", "square", "top"), [(1, "f3", "R"), (3, "f4", "V"), (5, "f5", "G"), (19, "h5", "O")]
)
def test_tops(number, square, top):
    game, position = place(f"rolling-cubes/1 {number}")
    assert position.cube(game.grid.index[square]).top == top


@pytest.mark.parametrize("where", ["1 40", "2 14"])
def test_black_is_proven_to_win(where):
    assert judge(*place(f"rolling-cubes/{where}"), seconds=None, nodes=10_000).proven == "0-1"


def test_white_has_left_home_and_captures_once():
    assert min(square.rank for square in place("rolling-cubes/1 38").position.owned[0]) == 2
    assert sum("x" in ply.step for ply in replay_of("rolling-cubes/1").record.line) == 1


def test_the_trials_bear_out_their_commentary():
    runs = reports("rolling-cubes")
    claims = {
        "Neither side": level(runs),
        "fewer than two captures": within(runs, "Captures a game", 0, 1.99),
    }
    check_commentary("rolling-cubes", claims)

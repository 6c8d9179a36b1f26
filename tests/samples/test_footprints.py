"""What the samples and the trials say of FOOTPRINTS."""

import pytest

from tests.analysis.figures import check_commentary, leads, reports
from tests.samples.claims import verdict, written
from tests.samples.positions import place

DRAW = "1/2-1/2"


@pytest.mark.parametrize(
    ("where", "found"),
    [
        ("1 8", ("1-0", "e2-c2", 5)),
        ("1 10", ("1-0", "c2-d4", 6)),
        ("1 11", (DRAW, "c2-d4", 5)),
        ("1 12", ("1-0", "c2-d4", 4)),
        ("1 14", ("1-0", "f3-g1", 2)),
        ("1 16", ("1-0", "g1-g4", 2)),
        ("2 2", (DRAW, "c3-a3 c3-b5 c3-c1 c3-e2 c3-e4", 5)),
        ("2 6", (DRAW, "c3-b5 c3-e2", 3)),
    ],
)
def test_best_segments(where, found):
    assert verdict(f"footprints/{where}") == found


def test_the_network_and_the_marks():
    game, _ = place("footprints/1 0")
    assert (len(game.ways), len(game.segments)) == (14, 22)
    assert len(game.ways["e5"]) == len(game.ways["b5"]) == 4


def test_the_mistake_on_the_small_network_loses():
    assert verdict("footprints/2 7")[0] == "0-1"
    assert written("footprints/2 9") == "e2-c1"


@pytest.mark.parametrize(
    ("where", "score"),
    [("1 21", (0, 0)), ("1 22", (1, 0)), ("2 10", (0, 0)), ("2 11", (0, 10)), ("2 13", (0, 12))],
)
def test_scores_once_a_player_is_stuck(where, score):
    game, position = place(f"footprints/{where}")
    assert (position.alone, game.score(position)) == (True, score)


def test_where_play_ends():
    assert place("footprints/1 21").position.trails[1].ends == ("a1", "g4")
    game, end = place("footprints/2 13")
    assert len(end.used) == len(game.segments)


def test_the_trials_bear_out_their_commentary():
    runs = reports("footprints")
    claims = {
        "wins most games": leads(runs, "Red"),
        "changes no result": runs[0].results == runs[1].results,
    }
    check_commentary("footprints", claims)

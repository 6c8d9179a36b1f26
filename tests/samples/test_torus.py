"""What is said of TORUS in its samples' notes and its computer trials, put to the engine."""

from tests.analysis.figures import STEPS, check_commentary, figure, level, reports, within
from tests.samples.claims import legal, safe, squares, threats, told, winning

WHITE, BLACK = 0, 1


def test_the_second_ring():
    assert "diagonal holds 2 pieces. It captures" in told("torus/1 1")
    assert [len(squares("torus/1 4", side).split()) for side in (WHITE, BLACK)] == [6, 6]
    assert "rank holds 1 piece" in told("torus/1 5")
    assert {"e4", "e6", "g6"} <= set(squares("torus/1 15", WHITE).split())
    assert "torus round f5" in told("torus/1 17 b6-b7 h5-g4")
    assert safe("torus/1 17") == {"d5-f5"}
    assert squares("torus/1 21", WHITE) == "d5 e4 e6 f5 g3 g6"
    assert legal("torus/1 21")
    assert not safe("torus/1 21")
    assert "torus round e5" in told("torus/1 23")


def test_down_to_three():
    assert [len(squares("torus/2 4", side).split()) for side in (WHITE, BLACK)] == [6, 6]
    assert "a5xd8" not in threats("torus/2 6")
    assert "a5xd8" in threats("torus/2 8")
    assert "f3xf5" in legal("torus/2 13")
    assert "White has 4 left" in told("torus/2 14")
    assert not safe("torus/2 14")
    assert winning("torus/2 15") == {"a5xd8"}


def test_the_trials_bear_out_their_commentary():
    runs = both, captures = reports("torus")
    claims = {
        "about a third": within([both], "Share of wins that are by a torus", 0.28, 0.38),
        "about 33 moves": within([both], STEPS, 32.5, 33.5),
        "more than twice": figure(captures, STEPS).mean > 2 * figure(both, STEPS).mean,
        "Neither side": level(runs),
    }
    check_commentary("torus", claims)

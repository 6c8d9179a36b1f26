"""What is said of FIELD OF ACTION in its samples' notes and computer trials, put to the engine."""

from tests.analysis.figures import STEPS, check_commentary, figure, level, reports, within
from tests.samples.claims import legal, lost, refused_by, safe, squares, threats, told

BLACK, WHITE = 0, 1
ALONE, NINE = "field-of-action/1", "field-of-action/2"


def test_left_all_alone():
    assert "2 neighbours. It captures" in told(f"{ALONE} 1")
    assert "1 neighbour. It captures" in told(f"{ALONE} 5")
    assert lost(f"{ALONE} 5", WHITE) == (5, 7, 8)
    assert lost(f"{ALONE} 9", WHITE) == (2, 5, 7, 8, 11)
    assert refused_by(f"{ALONE} 21", "a1-a2") == "5"
    assert lost(f"{ALONE} 25", WHITE)[:4] == (2, 3, 4, 5)
    assert "taking White's 1, as with b4xc5" in told(f"{ALONE} 25")
    assert not safe(f"{ALONE} 25")
    assert squares(f"{ALONE} 26", WHITE) == "a1 b4 f5 h4"
    assert threats(f"{ALONE} 26") == []
    assert "White has no move" in told(f"{ALONE} 27")


def test_the_missing_nine():
    assert lost(f"{NINE} 7", WHITE) == lost(f"{NINE} 8", BLACK) == (5, 6, 7, 8)
    assert "taking White's 9, as with h3xh2" in told(f"{NINE} 7")
    assert "rejoins" in told(f"{NINE} 13")
    assert "b7xd7" not in legal(f"{NINE} 17")
    assert "taking Black's 9, as with b7xd7" in told(f"{NINE} 18")
    assert safe(f"{NINE} 20")
    assert "e8-f7" not in safe(f"{NINE} 20")
    assert "1 neighbour. It captures Black's 9. White wins" in told(f"{NINE} 22")
    assert lost(f"{NINE} 21", BLACK) == (2, 5, 6, 7, 8, 10, 11)


def test_the_trials_bear_out_their_commentary():
    runs = stuck, free = reports("field-of-action")
    claims = {
        "about 27 moves": within([stuck], STEPS, 26.5, 27.5),
        "more than twice": figure(free, STEPS).mean > 2 * figure(stuck, STEPS).mean,
        "Neither side": level(runs),
    }
    check_commentary("field-of-action", claims)

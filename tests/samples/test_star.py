"""What is said of STAR in its samples' notes and its computer trials, put to the engine."""

from tests.analysis.figures import STEPS, check_commentary, level, reports, within
from tests.samples.claims import legal, refused_by, safe, told, winning


def test_the_fourth_corner():
    assert "pins e5" in told("star/1 3")
    assert "takes off partner Red's e5" in told("star/1 4")
    assert refused_by("star/1 4", "@e5") == "3"
    assert "pins d6" in told("star/1 7")
    assert winning("star/1 9 @a1") == {"f6-e7"}
    assert safe("star/1 9") == {"@e7", "@g7"}
    assert "takes off partner Orange's d6" in told("star/1 9 @e7")
    assert [refused_by("star/1 10", step) for step in ("f6-e7", "@e7")] == ["6", "3"]
    assert winning("star/1 11 @a1") >= {"@e3", "@e7"}
    assert not safe("star/1 11")
    assert refused_by("star/1 11", "@e7") == "3"
    assert "takes off partner Red's d4" in told("star/1 12")
    assert "Green's f6. Blue and Green surround Orange's piece on d6" in told("star/1 13")


def test_a_row_has_corners_too():
    assert len(legal("star/2 5")) == 32
    assert set(legal("star/2 5")) - safe("star/2 5") == {"@d3"}
    assert "pins e4" in told("star/2 6")
    assert "surround Red's row on c3 and d3" in told("star/2 7")


def test_the_trials_bear_out_their_commentary():
    runs = reports("star")
    claims = {
        "over 200 moves": within(runs, STEPS, 200, 300),
        "neither pair": level(runs),
        "nearly always a single piece": within(runs, "Pieces in the surrounded row", 1, 1.1),
    }
    check_commentary("star", claims)

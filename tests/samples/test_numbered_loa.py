"""What is said of Numbered L.O.A. in its samples' notes and computer trials, put to the engine."""

from tests.analysis.figures import STEPS, check_commentary, figure, reports, within
from tests.samples.claims import legal, lost, safe, told

WHITE, BLACK = 0, 1
TWELVE, STROKE = "numbered-loa/1", "numbered-loa/2"


def test_hunting_the_twelve():
    assert lost(f"{TWELVE} 8", WHITE) == lost(f"{TWELVE} 8", BLACK) == ()
    assert "diagonal holds 2 pieces" in told(f"{TWELVE} 9")
    assert lost(f"{TWELVE} 17", BLACK) == (3, 5, 6, 7, 10, 11, 13, 15)
    assert lost(f"{TWELVE} 31", BLACK) == (3, 5, 6, 7, 10, 11, 13, 14, 15, 16)
    assert "taking Black's 12, as with e5xe2" in told(f"{TWELVE} 33")
    assert "captures Black's 9" in told(f"{TWELVE} 35")
    assert "taking Black's 8, as with d3xa3" in told(f"{TWELVE} 35")
    assert "as with d5xd1" in told(f"{TWELVE} 37")
    assert (len(legal(f"{TWELVE} 37")), safe(f"{TWELVE} 37")) == (6, set())
    assert "having captured Black's 9 to 16" in told(f"{TWELVE} 39")


def test_three_at_a_stroke():
    assert (lost(f"{STROKE} 10", WHITE), len(lost(f"{STROKE} 10", BLACK))) == ((9,), 1)
    assert lost(f"{STROKE} 12", WHITE) == (6, 7, 9, 10)
    assert "taking White's 8, as with f1xh3" in told(f"{STROKE} 12")
    assert not safe(f"{STROKE} 12")
    assert "having captured White's 6 to 10" in told(f"{STROKE} 14")


def test_the_trials_bear_out_their_commentary():
    runs = first, smaller = reports("numbered-loa")
    taken = [figure(run, "Pieces captured") for run in runs]
    claims = {
        "over 140 moves": within(runs, STEPS, 140, 300),
        "one game in ten": all(run.unfinished["length"] > run.games / 10 for run in runs),
        "no shorter": figure(smaller, STEPS).mean >= figure(first, STEPS).mean,
        "fewer captures": taken[1].high < taken[0].low,
    }
    check_commentary("numbered-loa", claims)

"""What the notes on the samples of EQUAL, and the commentary on its self-play, assert."""

import pytest

from tests.analysis.figures import check_commentary, reports, within
from tests.samples.positions import place


@pytest.mark.parametrize(
    ("where", "highest"),
    [
        ("equal/1 1", [61, 65]),
        ("equal/1 4", [94, 98]),
        ("equal/1 7", [84, 86]),
        ("equal/2 1", []),
        ("equal/2 5", [45, 54]),
    ],
)
def test_the_two_highest_scores_of_each_deal(where, highest):
    assert list(place(where).position.equations)[-2:] == highest


@pytest.mark.parametrize(
    ("where", "score"),
    [("equal/1 6", (158, 159)), ("equal/1 9", (244, 243)), ("equal/2 8", (42, 54, 54))],
)
def test_the_totals(where, score):
    assert place(where).position.score == score


def test_the_commentary():
    runs = reports("equal")
    claims = {
        "every game is drawn": within(runs, "Draws", 1, 1),
        "in the seventies": within(runs, "The best score in a deal", 70, 79.9),
        "about thirteen": within(runs, "Different scores that a deal allows", 12, 14),
    }
    check_commentary("equal", claims)

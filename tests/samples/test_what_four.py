"""What the samples, the rules page and the trials say of WHAT FOUR?."""

import pytest

from archive.analysis import winning_steps
from tests.analysis.figures import check_commentary, level, proven, reports, within
from tests.samples.claims import legal, verdict, written
from tests.samples.positions import place


def test_the_first_player_wins_with_8_of_128_openings():
    result, best = proven("what-four")
    assert (result, len(best), len(legal("what-four/1 0"))) == ("1-0", 8, 128)
    assert "c6-d1" in best


def test_with_1_to_16_he_wins_in_five_lines():
    assert winning_steps(*place("what-four/2 0"), 2) == []
    assert "c6-d1" in winning_steps(*place("what-four/2 0"), 3)
    assert written("what-four/2 1") == "d1-a3 d1-f4"


@pytest.mark.parametrize(
    ("number", "best", "choices"),
    [(4, "a2-a3", 2), (6, "a4-b1", 2), (10, "e1-f2 e1-f5", 4), (16, "f4-f3", 2)],
)
def test_winning_lines(number, best, choices):
    assert verdict(f"what-four/1 {number}") == ("1-0", best, choices)


@pytest.mark.parametrize(("sample", "numbers"), [(1, (7, 8, 12, 13, 14, 15)), (2, (2, 3, 4))])
def test_forced_lines(sample, numbers):
    assert all(len(legal(f"what-four/{sample} {n}")) == 1 for n in numbers)


def test_the_right_side_opens_again():
    assert written("what-four/1 9") == "d1-e1 d1-e6 d1-f4"


def test_the_trials_bear_out_their_commentary():
    runs = reports("what-four")
    claims = {
        "are level": level(reports("what-four", multiple="4")),
        "about twelve lines": within(runs[:1], "Steps a game", 11.5, 12.5),
        "about six": within(reports("what-four", boxes="once"), "Steps a game", 5.5, 6.5),
        "five lines or fewer": within(
            [run for run in runs if run.rules["multiple"] != "4"], "Steps a game", 1, 5
        ),
    }
    check_commentary("what-four", claims)

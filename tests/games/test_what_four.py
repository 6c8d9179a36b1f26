from itertools import combinations, pairwise

import pytest

from archive.engine import BadOption, BadPosition
from archive.engine.dots import segment
from archive.engine.perft import perft
from archive.games import load_game
from archive.games.what_four.ring import curve
from archive.games.what_four.state import BOXES, crossers
from tests.games.playing import after, ending, refusal
from tests.games.solving import agrees_with_the_rules

GAME = load_game("what-four")


def test_counts():
    counts = [perft(GAME, GAME.start(), depth) for depth in range(1, 6)]
    assert counts == [128, 896, 4_420, 16_544, 51_798]


@pytest.mark.parametrize("numbers", ["1,2,3", "0" + ",4" * 15, "100" + ",4" * 15, "1" + ",1" * 15])
def test_2_bad_numbers_are_refused(numbers):
    with pytest.raises(BadOption):
        load_game("what-four", f"numbers={numbers}")


def test_3_another_multiple_may_be_agreed():
    assert "29 + 23 = 52, which is not a multiple of 5" in refusal(
        load_game("what-four", "multiple=5"), "", "b6-d6"
    )


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("b6-c6", "29 + 5 = 34, which is not a multiple of 4 (rule 3)"),
        ("b6-b6", "another box (rule 3)"),
        ("c6-d1 c6-d6", "where the last one ended, at d1 (rule 4)"),
        ("c6-d1 d1-f4 f4-a3", "it would cross c6-d1 (rule 5)"),
        ("c6-d1 d1-c6", "already joined (rule 6)"),
    ],
)
def test_refusals(steps, words):
    assert words in refusal(GAME, "", steps)


def test_6_coming_back_is_an_option():
    steps = "c6-d1 d1-f4 f4-d6 d6-c6"
    assert after(GAME, "", steps).boxes[-1] == "c6"
    assert "c6 has already been reached" in refusal(load_game("what-four", "boxes=once"), "", steps)


def test_7_the_last_line_wins():
    assert ending(GAME, "", "f3-e1 e1-f2") == ("0-1", "7")


def test_one_click_means_a_line_from_the_last_box():
    position = after(GAME, "", "c6-d1")
    assert [GAME.step_meant(position, [box]) for box in ("f4", "f5", "d1")] == [
        "d1-f4",
        "d1-f5",
        None,
    ]


@pytest.mark.parametrize("path", ["b6", "b6,c3", "b6,c6", "c6,d1,f4,a3"])
def test_a_path_that_is_set_up_keeps_the_rules(path):
    with pytest.raises(BadPosition):
        GAME.read_position(f"path={path}")


def test_lines_that_do_not_alternate_do_not_cross_on_the_page():
    def strokes(line):
        _, x, y, stroke = curve(*line)
        return list(pairwise(complex(x + across, y + down) for across, down in stroke.bends))

    def parts(stroke, ends):
        start, way = stroke[0], (stroke[1] - stroke[0]).conjugate()
        return ((ends[0] - start) * way).imag * ((ends[1] - start) * way).imag < 0

    drawn = {line: strokes(line) for line in (segment(*pair) for pair in combinations(BOXES, 2))}
    # Every other line is one of these, turned or mirrored.
    for line in (line for line in drawn if {"b6", "c6"} & set(line)):
        for other in (each for each in drawn.keys() - crossers(line) if not set(each) & set(line)):
            assert not any(parts(a, b) and parts(b, a) for a in drawn[line] for b in drawn[other])


@pytest.mark.parametrize("rules", ["", "boxes=once", "multiple=3"])
def test_the_solver_agrees_with_the_rules(rules):
    assert agrees_with_the_rules(load_game("what-four", rules), 40, 4)

import pytest

from archive.engine import BadOption, BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal
from tests.games.solving import agrees_with_the_rules

GAME = load_game("hold-that-line")


def test_counts():
    assert [perft(GAME, GAME.start(), depth) for depth in (1, 2, 3, 4)] == [
        76,
        1_128,
        13_368,
        125_440,
    ]


def test_1_the_field_has_three_to_six_dots_a_side():
    assert len(load_game("hold-that-line", "size=6").board().spots) == 36
    with pytest.raises(BadOption, match="from 3 to 6"):
        load_game("hold-that-line", "size=7")


def test_2_the_first_line_is_read_and_clicked_either_way():
    assert GAME.read_step(GAME.start(), "d1-a4") == "a4-d1"
    assert GAME.paths(GAME.start(), "a4-d1") == [("a4", "d1"), ("d1", "a4")]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("a1-b3", "along a rank, file or diagonal (rule 2)"),
        ("a1-a1", "to another dot"),
        ("a1-a3 a2-b2", "an end of the path, a1 or a3 (rule 3)"),
        ("a1-a3 b3-a3", "an end of the path"),
        ("a1-a3 a3-a2", "already been on a2 (rule 4)"),
        ("b1-b3 b3-c2 c2-a2", "already been on b2 (rule 4)"),
        ("b1-c2 c2-c1 c1-a3", "cross the path between c1 and b2 (rule 4)"),
    ],
)
def test_refusals(steps, words):
    assert words in refusal(GAME, "", steps)


def test_3_a_line_may_go_straight_on():
    assert (
        GAME.write_position(after(GAME, "", "a2-a3 a3-a4 a2-a1 a4-b4"))
        == "turn=first path=a1,a4,b4"
    )


def test_4_a_dead_end_is_told():
    assert caption(GAME, "path=b1,b2,a2", "a2-a1").endswith("can now go on only from b1.")


def test_5_the_last_line_loses():
    assert ending(GAME, "", "b1-b4 b4-d4 b1-d3 d3-c3") == ("1-0", "5")


def test_a_path_is_found_from_either_end():
    one, other = (GAME.read_position(f"path={path}") for path in ("a1,a4,c2", "c2,b3,a4,a1"))
    assert GAME.search_key(one) == GAME.search_key(other)


@pytest.mark.parametrize("path", ["a1", "a1,e5", "a1,b3", "a1,a3,a2", "b1,c2,c1,b2"])
def test_a_path_that_is_set_up_keeps_the_rules(path):
    with pytest.raises(BadPosition):
        GAME.read_position(f"path={path}")


@pytest.mark.parametrize("size", [3, 4])
def test_the_solver_agrees_with_the_rules(size):
    assert agrees_with_the_rules(load_game("hold-that-line", f"size={size}"), 20, 3)

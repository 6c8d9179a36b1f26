import pytest

from archive.engine import BadOption, BadPosition, UnreadableStep
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("star")
SMALL = load_game("star", "size=5")
BLUE_AND_GREEN, RED_AND_ORANGE = ("1/2-0-1/2-0", "7"), ("0-1/2-0-1/2", "7")


def test_the_counts():
    assert [perft(GAME, GAME.start(), depth) for depth in (1, 2, 3)] == [64, 4032, 236_096]


def test_each_size_has_its_own_board():
    large = load_game("star", "size=12")
    assert [len(game.legal_steps(game.start())) for game in (SMALL, large, GAME)] == [25, 144, 64]
    assert large.write_position(after(large, "", "@L12 @j10")) == "turn=green l12=B j10=R"
    with pytest.raises(UnreadableStep, match="f1 is not on the board"):
        SMALL.read_step(SMALL.start(), "@f1")
    with pytest.raises(BadOption, match="from 5 to 12"):
        load_game("star", "size=13")


@pytest.mark.parametrize(
    ("position", "step", "message"),
    [
        ("d4=R", "@d4", "there is already a piece on d4 (rule 2)"),
        ("d4=B", "@e5", "corner to corner with Blue's own d4 (rule 3)"),
        ("d4=G", "@d5", "side by side with partner Green's d4 (rule 3)"),
        ("d4=G", "d4-d5", "Blue has no piece on d4 (rule 5)"),
        ("d4=B", "d4-d6", "a piece moves to a neighbouring square (rule 5)"),
        ("d4=B d5=R", "d4-d5", "there is already a piece on d5 (rule 5)"),
        ("d4=B c3=R e5=O", "d4-d5", "the enemies on c3 and e5 pin the piece on d4 (rule 6)"),
        ("", "pass", "(rule 8)"),
    ],
)
def test_refusals(position, step, message):
    assert refusal(GAME, position, step).endswith(message)


def test_placing_takes_off_every_partner_at_its_corners_and_moving_takes_none():
    assert "takes off partner Green's c3 and e5" in caption(GAME, "c3=G e5=G", "@d4")
    assert GAME.write_position(after(GAME, "d3=B e5=G", "d3-d4")) == "turn=red d4=B e5=G"


@pytest.mark.parametrize(
    ("position", "step", "result"),
    [
        ("d4=R c5=G e5=G c3=G", "@e3", BLUE_AND_GREEN),
        ("turn=green c4=R d4=R e4=R b5=B f5=B b3=B", "@f3", BLUE_AND_GREEN),
        ("d3=O d4=O c2=B e2=B c5=B", "@e5", BLUE_AND_GREEN),
        # Part of a longer row.
        ("c4=R d4=R e4=R b5=B e5=B b3=B", "@e3", BLUE_AND_GREEN),
        # A row of two colours, a broken row, and a piece on the edge.
        ("c4=R d4=O b5=B e5=B b3=B", "@e3", None),
        ("c4=R e4=R b5=B f5=B b3=B", "@f3", None),
        ("a4=R b5=B", "@b3", None),
        # Walking into it.
        ("c3=R c5=R e3=O e5=O", "@d4", RED_AND_ORANGE),
        # Both at once: the new piece is surrounded, and is the fourth corner of e5.
        ("c3=R c5=R e3=O e5=O d6=G f6=G f4=G", "@d4", BLUE_AND_GREEN),
        ("turn=red c3=B c5=B e3=G e5=G d6=O f6=O f4=O", "@d4", RED_AND_ORANGE),
    ],
)
def test_surrounding(position, step, result):
    assert ending(GAME, position, step) == result


def test_four_passes_on_a_full_board_are_a_draw():
    rows = zip("12345", "BGROB", strict=True)
    full = " ".join(f"{file}{rank}={token}" for rank, token in rows for file in "abcde")
    assert ending(SMALL, full, "pass pass pass") is None
    assert ending(SMALL, full, "pass pass pass pass") == ("1/4-1/4-1/4-1/4", "8")
    with pytest.raises(BadPosition, match="Orange can move, so cannot have passed"):
        SMALL.read_position("passes=1")


def test_one_click_on_an_empty_square_means_a_placing():
    position = after(GAME, "d4=B")
    assert [GAME.step_meant(position, [spot]) for spot in ("e5", "d4")] == ["@e5", None]

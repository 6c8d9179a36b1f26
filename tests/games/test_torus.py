import pytest

from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, ending, refusal

GAME = load_game("torus")
CAPTURES = load_game("torus", "goal=extermination")
SIDES, CORNERS = "c3=W b4=W d4=W c5=W", "b3=W d3=W b5=W d5=W"
BLACK = "e7=B f7=B g6=B h5=B"


def test_the_counts():
    assert [perft(GAME, GAME.start(), depth) for depth in (1, 2, 3)] == [24, 544, 13_832]


def test_the_start_is_marked_as_ours_and_another_can_be_entered():
    assert "reconstruction" in GAME.board().caveat
    twelve = " ".join(f"{file}{rank}=W" for file in "bcdefg" for rank in (2, 3))
    assert GAME.legal_steps(after(GAME, f"{twelve} {BLACK}"))


@pytest.mark.parametrize(
    ("position", "step", "message"),
    [
        ("", "a3-c3", "White has no piece on a3 (rule 3)"),
        ("", "c1-c2", "the file holds 2 pieces, so the move is 2 squares, not 1 (rule 3)"),
        (f"b4=W c4=B c1=W d1=W e1=W {BLACK}", "b4-d4", "it cannot pass Black on c4 (rule 4)"),
        (f"b4=W d4=W c1=W e1=W {BLACK}", "b4-d4", "White's own piece is on d4 (rule 4)"),
        ("", "pass", "(rule 8)"),
    ],
)
def test_refusals(position, step, message):
    assert refusal(GAME, position, step).endswith(message)


@pytest.mark.parametrize(
    ("white", "wins"),
    [
        (SIDES, True),
        (CORNERS, True),
        (f"{SIDES} e3=W", True),
        (f"{SIDES} e4=W f4=W", False),
        (f"{SIDES} c4=W", False),
        (f"{SIDES} c4=B", False),
        # These are the corners of b2, but for a1, which is cut away.
        ("c1=W a3=W c3=W c2=W", False),
    ],
)
def test_a_torus_rings_an_empty_square_and_the_rest_touch_it(white, wins):
    assert ending(GAME, f"turn=black {white} {BLACK}") == (("1-0", "6") if wins else None)
    assert ending(CAPTURES, f"turn=black {white} {BLACK}") is None


@pytest.mark.parametrize(("turn", "result"), [("black", "1-0"), ("white", "0-1")])
def test_the_side_that_moved_is_tested_first(turn, result):
    assert ending(GAME, f"turn={turn} {SIDES} f5=B e6=B g6=B f7=B") == (result, "6")


def test_taking_the_only_straggler_gives_the_other_side_its_torus():
    position = "c2=W b7=W d8=W g2=W c4=B f5=B e6=B g6=B f7=B"
    assert ending(GAME, position, "c2xc4") == ("0-1", "6")


@pytest.mark.parametrize("game", [GAME, CAPTURES])
def test_three_pieces_lose(game):
    position = "c4=W c2=W d2=W f2=W e4=B c6=B d7=B f6=B"
    assert ending(game, position, "c4xe4") == ("1-0", "7")


def test_a_player_who_is_walled_in_passes():
    walls = "b2 c2 d2 e2 f2 g2".replace(" ", "=B ")
    position = after(GAME, f"c1=W d1=W e1=W f1=W {walls}=B")
    assert GAME.legal_steps(position) == ["pass"]
    assert GAME.play(position, "pass").mover == 1

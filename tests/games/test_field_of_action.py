import pytest

from archive.engine import BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("field-of-action")
FREE = load_game("field-of-action", "isolated=free")
LONE = "b4=B4 f3=B8 g4=W5 f5=W10"


def test_the_counts():
    assert [perft(GAME, GAME.start(), depth) for depth in (1, 2, 3)] == [36, 1284, 46_992]


def test_the_start_is_marked_as_ours():
    assert "reconstruction" in GAME.board().caveat
    assert {"b1=B1", "b8=B12", "a7=W1", "h7=W12"} <= set(GAME.write_position(GAME.start()).split())


@pytest.mark.parametrize(
    ("game", "position", "step", "message"),
    [
        (GAME, "", "a2-c2", "Black has no piece on a2 (rule 3)"),
        (GAME, "", "c1-d3", "along a rank, file or diagonal (rule 3)"),
        (GAME, "", "c1-c2", "has 2 neighbours, so the move is 2 squares, not 1 (rule 3)"),
        (GAME, "", "c1-e1", "Black's own piece is on e1 (rule 4)"),
        (GAME, LONE, "b4-e4", "has no neighbour, so it cannot move (rule 5)"),
        (FREE, LONE, "b4-d4", "at least two other pieces round it (rule 5)"),
        (FREE, LONE, "b4xg4", "at least two other pieces round it (rule 5)"),
        # The square that it leaves is not one of the two.
        (FREE, "b4=B4 d4=B8 e4=W5 f5=W10", "b4-c4", "(rule 5)"),
    ],
)
def test_refusals(game, position, step, message):
    assert refusal(game, position, step).endswith(message)


def test_a_freed_piece_goes_any_distance_over_anything():
    position = after(FREE, f"{LONE} h5=W1")
    assert {"b4-e4", "b4-f4", "b4-h4"} <= set(FREE.legal_steps(position))


def test_a_run_is_warned_of_and_then_wins():
    position = "c4=B4 c2=B8 b1=B12 d4=W6 e4=W3 f5=W10"
    assert "threatens to win by taking White's 3" in caption(GAME, position, "c2-c3")
    assert "threatens" not in caption(GAME, f"{position} h8=W1", "c2-c3")
    assert ending(GAME, position, "c2-c3 f5-f6 c4xe4") == ("1-0", "6")


def test_a_player_with_no_move_loses():
    assert ending(GAME, "d4=B4 b2=B8 e5=W5 g6=W10", "d4-c3") == ("1-0", "6")


def test_captured_numbers_are_laid_out_in_order_on_the_captors_side():
    shown = {str(piece): piece for piece in GAME.pieces(after(GAME, "", "c1xa3 h3xf1 b1xa2"))}
    five, six, other = (shown[f"{each} captured"] for each in ("white 5", "white 6", "black 5"))
    assert (five.x, five.y) == (six.x - 50, six.y)
    assert other.x == five.x
    assert other.y < five.y


@pytest.mark.parametrize(
    ("text", "message"),
    [("a1=B1 h8=W1", "Both sides have lost 5"), ("a1=B1 a2=B1", "more than once")],
)
def test_bad_positions(text, message):
    with pytest.raises(BadPosition, match=message):
        GAME.read_position(text)

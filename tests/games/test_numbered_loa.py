import pytest

from archive.engine import BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("numbered-loa")
SMALL = load_game("numbered-loa", "version=1965-01-15")
SERIES = "b3=W6 f2=W12 d3=B3 d5=B9 b6=B6 f6=B12"
# These leave White room only on files g and h; and with three more, none at all.
SCATTERED = "b2=W1 b5=W2 b7=W3 e2=W4 e5=W5 e7=W6"
NO_ROOM = f"{SCATTERED} h2=W7 h5=W8 h7=W9"
BLACK_LAID = "a1=B1 c1=B4 d1=B7"


def test_the_counts():
    assert [perft(GAME, GAME.start(), depth) for depth in (1, 2)] == [260, 50_936]
    assert [perft(SMALL, SMALL.start(), depth) for depth in (1, 2)] == [336, 97_136]


@pytest.mark.parametrize(
    ("position", "steps", "message"),
    [
        ("", "a1-d1", "White still has a line to lay; try @a1-a4 (rule 2)"),
        ("", "@a1-b4", "along a rank, file or diagonal (rule 2)"),
        ("", "@a1-e1", "a line has 4 pieces, not 5 (rule 2)"),
        ("", "@a1-d1 @b1-b4", "on empty squares, unlike b1 (rule 2)"),
        ("", "@a1-d1 @a8-d8 @e2-h2", "it would touch White's own line on d1 (rule 3)"),
        ("", "@a1-c1", "there is room for a line of 4, such as @a1-a4 (rule 4)"),
        ("", "@a1", "(rule 4)"),
        ("", "pass", "White has room to lay @a1-a4 (rule 4)"),
        (SERIES, "@a1-d1", "now the pieces move (rule 5)"),
        (SERIES, "b3xd3xd6", "the file holds 2 pieces, so the move is 2 squares, not 3 (rule 5)"),
        (SERIES, "b3xd3-e3", "there is no enemy on e3 (rule 6)"),
        (SERIES, "b3-b5xd5", "there is no enemy on b5 (rule 6)"),
        (
            "b3=W6 f2=W12 d3=B4 d5=B7 f6=B12",
            "b3xd3xd5",
            "the capture on d3 has already won (rule 6)",
        ),
        (SERIES, "pass", "(rule 9)"),
    ],
)
def test_refusals(position, steps, message):
    assert refusal(GAME, position, steps).endswith(message)


@pytest.mark.parametrize(
    ("word", "step"),
    [("@A1D1", "@a1-d1"), ("b3-d3-d5", "b3xd3xd5"), ("B3:D3:D5", "b3xd3xd5"), ("b3d3", "b3xd3")],
)
def test_steps_as_people_type_them(word, step):
    assert GAME.read_step(after(GAME, SERIES), word) == step


def test_a_short_line_before_the_fourth_loses_its_own_highest_numbers():
    # Black's pieces cut those two files into blocks of four.
    position = f"{SCATTERED} g3=B1 h3=B2 g6=B3 h6=B4 a1=B5 hand=6,6"
    assert "so 9 counts as captured" in caption(SMALL, position, "@g7-g8")
    later = after(SMALL, position, "@g7-g8 @c3-c5 @h1-h2")
    assert {"g8=W8", "h1=W10", "h2=W11"} <= set(SMALL.write_position(later).split())
    assert later.armies[0].lost == (9, 12)


def test_with_no_room_a_player_passes_and_the_whole_line_is_captured():
    position = f"{NO_ROOM} {BLACK_LAID} hand=3,3"
    assert SMALL.legal_steps(after(SMALL, position)) == ["pass"]
    assert "so 10, 11 and 12 count as captured" in caption(SMALL, position, "pass")
    assert after(SMALL, position, "pass").armies[0].lost == (10, 11, 12)


def test_a_players_own_short_line_can_lose_the_game():
    # White has lost 9 to 12, and has no room for his last line.
    white = f"{SCATTERED} h2=W7 h5=W8"
    black = "g7=B1 h7=B4 g8=B7 h8=B10"
    assert ending(GAME, f"{white} {black} hand=4,4") is None
    assert ending(GAME, f"{white} {black} hand=4,4", "pass") == ("0-1", "7")


def test_a_series_may_stop_and_is_then_ended_by_a_button():
    position = after(GAME, SERIES)
    assert GAME.paths(position, "b3xd3") == [("b3", "d3", "stop"), ("b3", "d3", "d3")]
    assert GAME.path(position, "b3xd3xd5") == ("b3", "d3", "d5")
    assert GAME.motions(position, "b3xd3") == [("b3", "d3")]
    assert GAME.step_meant(GAME.start(), ["a1", "c1"]) == "@a1-c1"


def test_a_threat_by_a_series_is_announced():
    position = "b2=W6 g2=W12 d3=B14 f5=B4 a7=B7 h6=B11"
    assert "taking Black's 4, as with b3xd3xf5" in caption(GAME, position, "b2-b3")


def test_pieces_that_are_set_up_on_the_empty_board_leave_the_hand():
    drafted = GAME.read_position("turn=black a1=W1 b1=W2 c1=W3 d1=W4 hand=16,16")
    assert drafted == after(GAME, "", "@a1-d1")


def test_a_player_with_no_move_passes():
    position = after(GAME, "a1=W6 h8=W12 a2=B1 b1=B4 b2=B7 g7=B10 g8=B13 h7=B16")
    assert GAME.legal_steps(position) == ["pass"]


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (GAME, "hand=12,16", "the hands cannot be 12 and 16 on White's turn"),
        (GAME, "hand=15,15", "Lines of 4 are laid in turn"),
        (GAME, "a1=W1 hand=16,16", "cannot be 15 and 16"),
        (SMALL, "a1=W13", "cannot hold"),
    ],
)
def test_bad_positions(game, text, message):
    with pytest.raises(BadPosition, match=message):
        game.read_position(text)

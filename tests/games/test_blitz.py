import pytest

from archive.engine import BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("blitz")
THREE = "d1=W d2=W d3=W"
HEMMED_IN = "a4=W a3=B a5=B b3=B b4=B b5=B"


def steps_from(position, rear):
    return {step for step in GAME.legal_steps(after(GAME, position)) if step.startswith(rear)}


@pytest.mark.parametrize(("depth", "count"), [*enumerate([60, 3600, 269278], 1)])
def test_counts(depth, count):
    assert perft(GAME, GAME.start(), depth) == count


def test_a_line_slides_up_to_its_own_length():
    along_the_file = {step for step in steps_from(THREE, "d1") if step[3] == "d"}
    assert along_the_file == {"d1-d4", "d1-d5", "d1-d6"}
    assert after(GAME, THREE, "d1-d5") == after(GAME, "turn=black d3=W d4=W d5=W")


def test_a_lone_piece_steps_eight_ways():
    targets = {step[3:] for step in steps_from("d4=W", "d4")}
    assert targets == {"c3", "c4", "c5", "d3", "d5", "e3", "e4", "e5"}


def test_the_front_of_a_line_moves_alone():
    assert after(GAME, THREE, "d2-d5") == after(GAME, "turn=black d1=W d4=W d5=W")


def test_every_piece_of_the_line_glides():
    assert GAME.motions(after(GAME, THREE), "d1-d5") == [("d1", "d3"), ("d2", "d4"), ("d3", "d5")]


def test_a_longer_line_captures_one_piece_and_stops():
    position = f"{THREE} d5=B d6=B d8=B"
    assert after(GAME, position, "d1xd5") == after(GAME, "turn=black d3=W d4=W d5=W d6=B d8=B")
    assert caption(GAME, position, "d1xd5") == (
        "White slides the line of 3 on d1–d3 as far as d5. It captures Black's piece there."
    )


@pytest.mark.parametrize(
    ("position", "step", "message"),
    [
        ("", "d7-d6", "White has no piece on d7 (rule 2)"),
        ("", "d2-e4", "a line must slide along a rank, file or diagonal (rule 2)"),
        ("", "d1-d2", "name the rearmost moving piece, then where the head lands (rule 2)"),
        (THREE, "d1-d7", "with 3 pieces moving, the most is 3 squares, not 4 (rule 2)"),
        (f"{THREE} d4=B", "d1-d5", "it cannot jump d4 (rule 2)"),
        (f"{THREE} d5=W", "d1-d6", "it cannot jump d5 (rule 2)"),
        (THREE, "d2-d6", "with 2 pieces moving, the most is 2 squares, not 3 (rule 3)"),
        (f"{THREE} d5=B d6=B", "d2xd5", "not longer than the line of 2 that it meets (rule 4)"),
        ("d4=W d5=B", "d4xd5", "not longer than the line of 1 that it meets (rule 4)"),
        ("d8=W a1=B e4=W", "d8-d7", "the piece on d8 is frozen (rule 6)"),
        ("d8=W d7=W a1=B", "d7-d8", "the piece on d8 is frozen, and blocks (rule 6)"),
        ("d3=W d2=W d1=B a8=W", "d3xd1", "the piece on d1 is frozen, and blocks (rule 6)"),
        ("", "pass", "White can move, such as a1-a3 (rule 7)"),
    ],
)
def test_refusals(position, step, message):
    assert refusal(GAME, position, step).endswith(message)


def test_an_unanswered_arrival_wins():
    position = "c7=W f3=B"
    assert ending(GAME, position, "c7-c8") is None
    assert caption(GAME, position, "c7-c8").endswith("Black has one move to do the same.")
    assert ending(GAME, position, "c7-c8 f3-f2") == ("1-0", "5")
    assert ending(GAME, "c3=W f2=B", "c3-c4 f2-f1 c4-c5") == ("0-1", "5")


def test_an_answered_arrival_lets_play_go_on():
    position = "c7=W a2=W f2=B h7=B"
    assert caption(GAME, position, "c7-c8 f2-f1").endswith("That answers White, and play goes on.")
    assert ending(GAME, position, "c7-c8 f2-f1 a2-a3 h7-h6") is None


def test_a_frozen_piece_does_not_lengthen_a_line():
    assert "d4xd2" in steps_from("d4=W d3=W d2=B d1=B a8=W", "d4")


def test_frozen_pieces_are_told_apart():
    spoken = [str(piece) for piece in GAME.pieces(after(GAME, "a8=W b1=W h1=B g8=B"))]
    assert [text for text in spoken if "frozen" in text] == ["a8 is frozen", "h1 is frozen"]


def test_a_player_with_no_move_passes_and_a_move_ends_the_run_of_passes():
    assert GAME.legal_steps(after(GAME, HEMMED_IN)) == ["pass"]
    assert ending(GAME, "a8=W h1=B e5=B", "pass e5-e4 pass") is None


def test_two_passes_draw_unless_an_arrival_is_unanswered():
    assert ending(GAME, "a8=W h1=B", "pass") is None
    assert ending(GAME, "a8=W h1=B", "pass pass") == ("1/2-1/2", "7")
    assert ending(GAME, "turn=black a8=W b8=W h1=B passes=1", "pass") == ("1-0", "5")


def test_a_player_who_can_move_cannot_have_passed():
    with pytest.raises(BadPosition, match="Black can move"):
        GAME.read_position("d4=W e6=B passes=1")


def test_an_advanced_piece_is_valued_more():
    assert GAME.evaluate(after(GAME, "d6=W e7=B"), 0) > 0

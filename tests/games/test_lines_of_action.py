import pytest

from archive.engine import BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("lines-of-action")
MODERN = load_game("lines-of-action", "colours=modern")
HEMMED_IN = "a1=W h8=W a2=B b1=B b2=B g8=B g7=B h7=B"
BOTH_JOIN = "a4=W d5=W c4=B g7=B g8=B"


@pytest.mark.parametrize(("depth", "count"), [*enumerate([36, 1244, 44952, 1563208], 1)])
def test_counts(depth, count):
    assert perft(GAME, GAME.start(), depth) == count


def test_white_starts_on_the_first_and_last_ranks():
    white = [f"{file}{rank}=W" for file in "bcdefg" for rank in (1, 8)]
    black = [f"{file}{rank}=B" for file in "ah" for rank in range(2, 8)]
    assert GAME.start() == after(GAME, " ".join(["turn=white", *white, *black]))


def test_modern_colours_only_rename_the_sides():
    assert (MODERN.players, MODERN.colours) == (("Black", "White"), ("black", "white"))
    assert GAME.players == ("White", "Black")
    assert MODERN.write_position(MODERN.start()).startswith("turn=black b1=B")
    assert MODERN.legal_steps(MODERN.start()) == GAME.legal_steps(GAME.start())
    assert MODERN.search_key(MODERN.start()) == GAME.search_key(GAME.start())
    assert caption(MODERN, "", "b1-b3").startswith("Black moves")


def test_a_piece_moves_as_far_as_its_whole_line_has_pieces():
    steps = GAME.legal_steps(after(GAME, "d4=W d8=W a4=B h4=B"))
    from_d4 = {step[3:] for step in steps if step.startswith("d4")}
    assert from_d4 == {"d2", "d6", "a4", "g4", "c3", "c5", "e3", "e5"}


@pytest.mark.parametrize(
    ("position", "step", "message"),
    [
        ("", "a2-c2", "White has no piece on a2 (rule 2)"),
        ("", "b1-c3", "a piece must move along a rank, file or diagonal (rule 2)"),
        ("", "b1-b1", "a piece must move along a rank, file or diagonal (rule 2)"),
        ("", "b1-b4", "the file holds 2 pieces, so the move is 2 squares, not 3 (rule 2)"),
        ("a1=W h8=W b1=B f5=B", "a1-c1", "it cannot pass Black on b1 (rule 3)"),
        ("a1=W h8=W b1=B f5=B", "a1-d1", "so the move is 2 squares, not 3 (rule 2)"),
        ("a1=W c1=W b7=B f5=B", "a1-c1", "White's own piece is on c1 (rule 3)"),
        ("", "pass", "White can move, such as b1-b3 (rule 6)"),
    ],
)
def test_refusals(position, step, message):
    assert refusal(GAME, position, step).endswith(message)


def test_a_piece_passes_its_own_colour_and_captures_where_it_lands():
    position = "a1=W b1=W a8=W d1=B f5=B h8=B"
    assert after(GAME, position, "a1xd1") == after(GAME, "turn=black b1=W a8=W d1=W f5=B h8=B")
    assert caption(GAME, position, "a1xd1") == (
        "White moves from a1 to d1: the rank holds 3 pieces. "
        "It captures a piece, and Black has 2 left."
    )


def test_the_board_decides_whether_a_step_is_written_as_a_capture():
    words = ["c1-a3", "C1A3", "b1xb3", "PASS"]
    steps = [GAME.read_step(GAME.start(), word) for word in words]
    assert steps == ["c1xa3", "c1xa3", "b1-b3", "pass"]


def test_one_group_wins_with_diagonal_contact():
    position = "d4=W e5=W f2=W f8=B a7=B"
    assert ending(GAME, position) is None
    assert ending(GAME, position, "f2-f4") == ("1-0", "4")


def test_opposite_edges_do_not_touch():
    assert ending(GAME, "h1=W a2=W c5=B f7=B") is None


@pytest.mark.parametrize("rest", ["g7=B", "g7=B g8=B"])
def test_a_capture_that_joins_only_the_opponent_loses(rest):
    assert ending(GAME, f"a4=W h1=W c4=B {rest}", "a4xc4") == ("0-1", "4")


def test_joining_both_sides_wins_for_the_mover_or_draws():
    assert ending(GAME, BOTH_JOIN, "a4xc4") == ("1-0", "5")
    assert ending(GAME, "turn=black a4=B d5=B c4=W g7=W g8=W", "a4xc4") == ("0-1", "5")
    assert ending(load_game(GAME.slug, "both=draw"), BOTH_JOIN, "a4xc4") == ("1/2-1/2", "5")


def test_a_player_with_no_move_passes():
    assert GAME.legal_steps(after(GAME, HEMMED_IN)) == ["pass"]
    assert after(GAME, HEMMED_IN, "pass") == after(GAME, f"turn=black {HEMMED_IN}")


def test_repetition_does_not_end_the_game():
    assert after(GAME, "", "b1-b3 h2-f2 b3-b1 f2-h2 " * 4) == GAME.start()


def test_each_side_needs_a_piece():
    with pytest.raises(BadPosition, match="Black needs 1 to 12 pieces, not 0"):
        GAME.read_position("a1=W")


def test_a_closer_side_is_valued_more():
    position = after(GAME, "d4=W e5=W e3=W c6=W a1=B h8=B a8=B h2=B")
    assert GAME.evaluate(position, 0) == -GAME.evaluate(position, 1) > 0


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("appendix_E_game1", ("0-1", "4")),
        ("appendix_F_game1_incomplete", None),
        ("appendix_F_game2", ("1-0", "4")),
        ("shortest_game", ("1-0", "4")),
    ],
)
def test_real_games_reach_their_results(shared, name, result):
    words = (shared / "cases" / "loa-games" / f"{name}.txt").read_text().split()
    assert ending(GAME, "", " ".join(word for word in words if word[0].isalpha())) == result

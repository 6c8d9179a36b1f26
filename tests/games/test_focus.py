import pytest

from archive.engine import BadPosition, UnreadableStep
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("focus")


@pytest.mark.parametrize(("depth", "count"), [*enumerate([68, 4460, 299912], 1)])
def test_counts(depth, count):
    assert perft(GAME, GAME.start(), depth) == count


def test_the_start_is_pairs_of_pieces_with_red_to_move():
    text = GAME.write_position(GAME.start())
    assert text.startswith("turn=red b2=G c2=G d2=R e2=R f2=G g2=G b3=R c3=R d3=G")
    assert text.count("=R") == text.count("=G") == 18


def test_the_corners_are_cut_away():
    assert sorted(GAME.legal_steps(after(GAME, "b2=R g7=G"))) == ["b2-b3", "b2-c2"]
    with pytest.raises(UnreadableStep, match="b1 is not on the board"):
        GAME.read_step(GAME.start(), "b2-b1")


def test_the_top_pieces_move_as_far_as_their_number_over_anything():
    assert after(GAME, "c4=R,G,R d4=G e4=G", "c4-e4") == after(
        GAME, "turn=green c4=R d4=G e4=G,G,R"
    )


def test_a_stack_belongs_to_the_colour_on_top():
    position = "c4=G,R f6=R,G"
    assert {step[:2] for step in GAME.legal_steps(after(GAME, position))} == {"c4"}
    assert {step[:2] for step in GAME.legal_steps(after(GAME, position, "c4-c5"))} == {"c4", "f6"}
    assert caption(GAME, position, "c4-c5").endswith("That leaves Green on top at c4.")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("b2-b3", "Green is on top of the stack on b2 (rule 2)"),
        ("c1-c2", "there is no stack on c1 (rule 3)"),
        ("b3-c4", "pieces must move along a rank or file (rule 3)"),
        ("b3-b3", "pieces must move along a rank or file (rule 3)"),
        ("b3-b5", "a move of 2 squares takes 2 pieces, and b3 has only 1 (rule 3)"),
        ("@c4", "Red has no reserve (rule 5)"),
    ],
)
def test_refusals(step, message):
    assert refusal(GAME, "", step).endswith(message)


def test_what_comes_off_the_bottom_is_reserved_or_captured():
    position = "b4=R,R,R e4=G,R,G,R,G g6=G"
    assert after(GAME, position, "b4-e4") == after(
        GAME, "turn=green e4=R,G,R,R,R g6=G reserves=1,0 captures=2,0"
    )
    assert caption(GAME, position, "b4-e4") == (
        "Red moves 3 pieces from b4 to e4, on Green's stack of 5. "
        "Red takes 1 piece from the bottom into reserve. Red captures 2 pieces from the bottom."
    )


def test_a_reserve_goes_on_any_square_and_may_shed_a_piece():
    position = "turn=green e4=R,G,R,R,R g6=R reserves=0,2"
    assert len(GAME.legal_steps(after(GAME, position))) == 52
    assert after(GAME, position, "@e4") == after(
        GAME, "e4=G,R,R,R,G g6=R reserves=0,1 captures=0,1"
    )
    assert GAME.path(after(GAME, position), "@e4") == ("reserve_green", "e4")


def test_a_player_who_cannot_move_loses():
    assert ending(GAME, "c4=R d4=G", "c4-d4") == ("1-0", "6")
    assert ending(GAME, "c4=R d4=G reserves=0,1", "c4-d4") is None
    assert ending(GAME, "c4=R d4=G reserves=0,1", "c4-d4 @d4") == ("0-1", "6")


def test_a_colour_has_eighteen_pieces():
    with pytest.raises(BadPosition, match="Red has 19 pieces"):
        GAME.read_position("c4=R d4=G reserves=9,0 captures=0,9")


def test_a_search_ignores_captures_but_not_reserves():
    plain, captures, reserves = (
        GAME.search_key(after(GAME, f"c4=R d4=G {extra}"))
        for extra in ("", "captures=1,0", "reserves=1,0")
    )
    assert plain == captures != reserves


def test_covering_a_stack_is_valued():
    covered, beside = (after(GAME, "c4=R d4=G g6=G", step) for step in ("c4-d4", "c4-c5"))
    assert GAME.evaluate(covered, 0) > GAME.evaluate(beside, 0)

import pytest

from archive.engine import BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("three")
RHOMBUS = "d4_e4=R e4_e5=R d5_e5=B d4_d5=B"
# Eight picks that make no three, for each player.
EIGHT_RED = "a1_a2=R a2_a3=R a3_a4=R a1_b1=R b1_c1=R c1_d1=R d1_e2=R c4_d4=R"
EIGHT_BLUE = "g4_g5=B g5_g6=B g6_g7=B f7_g7=B e7_f7=B d7_e7=B c6_d7=B d4_d5=B"
TWO_THREES = "d4_e4=R e4_e5=R d4_e5=R d3_d4=R e4_f4=R"


def text(position, steps):
    return GAME.write_position(after(GAME, position, steps))


def test_counts():
    assert [perft(GAME, GAME.start(), depth) for depth in (1, 2, 3)] == [90, 8_010, 704_880]


def test_a_space_is_read_and_clicked_from_either_end_or_itself():
    start = GAME.start()
    assert {GAME.read_step(start, word) for word in ("@e4-d4", "D4E4")} == {"@d4-e4"}
    assert GAME.paths(start, "@d4-e4") == [("d4_e4",), ("d4", "e4"), ("e4", "d4")]
    taken = after(GAME, "", "@d4-e4")
    clicks = (["d4_e4"], ["e4", "d4"], ["d4"])
    assert [GAME.step_meant(taken, spots) for spots in clicks] == ["@d4-e4", "@d4-e4", None]


@pytest.mark.parametrize(
    ("position", "steps", "words"),
    [
        ("", "@d4-e3", "two neighbouring dots (rule 1)"),
        ("", "@d4-e4 @e4-d4", "already has a pick (rule 3)"),
        (RHOMBUS, "@d4-e5", "encloses that space (rule 4)"),
        (RHOMBUS, "xd4-d5", "no capture is due (rule 5)"),
        (RHOMBUS, "@c4-d4 @a1-a2", "must first take one of Blue's picks at d4 (rule 5)"),
        (RHOMBUS, "@c4-d4 xd5-e5", "must take one of Blue's picks at d4 (rule 5)"),
        (RHOMBUS, "@c4-d4 xd4-d5 xd5-e5", "only one capture a turn (rule 5)"),
    ],
)
def test_refusals(position, steps, words):
    assert words in refusal(GAME, position, steps)


def test_4_a_ring_encloses_every_space_inside_it():
    five_sides = "e4_e5=R d5_e5=B c4_d5=R c3_c4=B c3_d3=R"
    assert "encloses 6 empty spaces" in caption(GAME, five_sides, "@d3-e4")


def test_4_a_broken_ring_encloses_nothing():
    assert "@d4-e5" in GAME.legal_steps(after(GAME, RHOMBUS, "@c4-d4 xd4-d5"))


def test_4_the_edge_closes_no_ring():
    assert "@a1-b2" in GAME.legal_steps(after(GAME, "a2_b2=R b1_b2=B"))


def test_5_lines_at_both_ends_give_a_choice_of_both():
    position = after(GAME, "c4_d4=R e4_f4=R d4_d5=B e3_e4=B", "@d4-e4")
    assert GAME.legal_steps(position) == ["xd4-d5", "xe3-e4"]


def test_5_a_line_with_nothing_to_take_does_not_use_the_capture():
    assert "due=e4" in text("c4_d4=R e3_e4=B", "@d4-e4 @e4-f4")


def test_5_the_second_line_of_a_turn_takes_nothing():
    assert text("c4_d4=R d4_d5=B e3_e4=B", "@d4-e4 xd4-d5 @e4-f4").startswith("turn=blue")


def test_6_the_winning_pick_captures_nothing():
    assert ending(GAME, f"{TWO_THREES} e5_e6=B", "@e5-f6") == ("1-0", "6")
    assert "due" not in text(f"{TWO_THREES} e5_e6=B", "@e5-f6")


def test_6_a_dot_on_the_edge_makes_no_three():
    assert after(GAME, "a1_a2=R a1_b1=R", "@a1-b2").threes(0) == []


def test_7_a_capture_comes_before_going_out():
    assert "out" not in text(f"{EIGHT_RED} d4_d5=B", "@d4-e4")
    assert text(f"{EIGHT_RED} d4_d5=B", "@d4-e4 xd4-d5").endswith("out=red")


def test_7_who_is_out_stays_out_and_the_other_plays_on_in_turns():
    position = f"turn=blue {EIGHT_RED} d4_e4=R d4_d5=B out=red"
    alone = after(GAME, position, "@d3-d4 xd4-e4 @c3-d4 @d4-e5")
    assert (alone.mover, alone.in_hand(0), GAME.legal_steps(alone)) == (1, 1, ["xc4-d4"])


def test_7_both_out_is_a_draw():
    assert ending(GAME, f"{EIGHT_RED} {EIGHT_BLUE}", "@b2-b3 @f5-f6") == ("1/2-1/2", "7")


@pytest.mark.parametrize(
    "position",
    [
        f"{EIGHT_RED} b2_b3=R",
        f"turn=blue {EIGHT_RED} b2_b3=R b3_b4=R out=red",
        "out=red",
        "out=green",
        "laid=2",
        "laid=1 due=d4",
        "captured=yes",
    ],
)
def test_a_bad_position_is_refused(position):
    with pytest.raises(BadPosition):
        GAME.read_position(position)

from functools import reduce

import pytest

from archive.engine import BadOption, BadPosition, IllegalStep, UnreadableStep
from archive.engine.perft import perft
from archive.games import load_game

JUNE = load_game("chain-reaction")
AUGUST = load_game("chain-reaction", "version=1965-08-11")
# All three lines out of a1 are blocked.
CORNER = "a2=W a3=B b1=W c1=B b2=W c3=B"
FULL_RANK = "a1=W b1=W c1=W d1=W e1=W f1=W g1=W h1=B"
# A goal, a re-entry on d1, and a chain back to the seventh rank.
BACK_AGAIN = "c7=W,W d1=W d3=W d5=B d7=B", "c7-c9 @d1 d1-d3 d3-d5 d5-d7"
FIRST_TURN_WIN = """
    a1-b2 b2-d4 c3-e5 d4-d2 d2-f4 e3-e5 e5-e7 e7-e9 @e1 e1-c1 c1-e1 d1-d3 d3-f5 e4-g6 f5-d7 e6-c8
    d7-b9 @d1 c8-c6 c7-c9 @d1 d1-d3 d2-f2 f2-d2 e2-c4 d3-b5 c4-c6 c6-e8 e8-g6 g6-e8 f7-h9 @e1 e1-c3
    d2-b4 c3-c5 c5-a5 b5-d7 d7-f9 @d1 e8-c6 c6-e8 d7-d9 @e1 d8-d6 d6-b4 b4-d6 c5-a5 a5-a7 a7-a9 @e1
    e1-g3 g3-e1 f2-f4 f4-f6 f6-f8 f8-d6 d6-f8 e7-c9 @d1 d1-f3 f3-d1 e2-c4 c4-e2 d3-b5 b5-d7 d7-f5
    f5-d7 e6-e8 e8-e6 e7-e9 @d1 d1-f3 e2-c4 c4-e6 e6-c4 d5-d7 d7-b9
"""


def with_rules(rules):
    return load_game("chain-reaction", rules)


def reach(text, steps="", game=JUNE):
    return reduce(game.play, steps.split(), game.read_position(text) if text else game.start())


def leads(text, steps, expected, game=JUNE):
    written = game.write_position(reach(text, steps, game))
    assert written == game.write_position(game.read_position(expected))


def legal(text, steps="", game=JUNE):
    return set(game.legal_steps(reach(text, steps, game)))


def told(text, step, game=JUNE):
    events = game.events(reach(text, "", game), step, reach(text, step, game))
    return [(event.kind, event.clause) for event in events]


def squares(game, colour):
    return {piece.spot for piece in game.pieces(game.start()) if str(piece.shape) == colour}


def marks(game):
    return {cell.spot: cell.mark for cell in game.board().cells if cell.mark}


@pytest.mark.parametrize(("game", "fifth"), [(JUNE, 88_505), (AUGUST, 86_955)])
def test_counts(game, fifth):
    counts = [perft(game, game.start(), depth) for depth in range(1, 6)]
    assert counts == [28, 124, 1_519, 10_245, fifth]


def test_1_each_side_has_two_marked_squares_and_white_starts():
    assert marks(JUNE) == {"d1": "white", "e1": "white", "d8": "black", "e8": "black"}
    assert JUNE.mover_name(JUNE.start()) == "White"


@pytest.mark.parametrize(
    ("setup", "white"),
    [
        ("checkers", "a1 c1 e1 g1 b2 d2 f2 h2 a3 c3 e3 g3"),
        ("two-rows", "b1 c1 d1 e1 f1 g1 b2 c2 d2 e2 f2 g2"),
        ("block", "c1 d1 e1 f1 c2 d2 e2 f2 c3 d3 e3 f3"),
    ],
)
def test_2_blacks_set_up_is_whites_turned_half_round_and_is_a_reconstruction(setup, white):
    game = with_rules(f"setup={setup}")
    black = white.translate(str.maketrans("abcdefgh123", "hgfedcba876"))
    assert squares(game, "white") == set(white.split())
    assert squares(game, "black") == set(black.split())
    assert "reconstruction" in game.board().caveat


def test_3_a_free_move_tops_a_neighbour_of_either_colour():
    assert legal("d4=W d3=W e5=B f4=B") == {"d4-d3", "d3-d4", "d4-e5"}
    leads("d4=W e5=B", "d4-e5", "turn=white e5=B,W")


def test_4_a_pile_breaks_in_eight_directions_bottom_piece_first():
    assert legal("d4=B,W") == {f"d4-{s}" for s in ("b2", "d2", "f2", "b4", "f4", "b6", "d6", "f6")}
    leads("d4=B,W", "d4-f6", "turn=black e5=B f6=W")


def test_4_one_square_may_be_occupied_but_not_both():
    leads("d4=B,W d6=B", "d4-d6", "turn=white d5=B d6=B,W")
    leads("d4=W,W d5=B", "d4-d6", "turn=white d5=B,W d6=W")
    assert "d4-d6" not in legal("d4=W,W d5=B d6=B")


def test_5_a_pile_topped_by_the_opponent_is_handed_over_in_mid_chain():
    leads("b4=W c4=W e4=B e5=W", "b4-c4 c4-e4 e4-e6", "turn=black d4=W e5=W,B e6=W")
    assert told("e4=B,W e5=W", "e4-e6") == [("break", "4"), ("hand-over", "5")]


def test_6_a_goal_scores_1_for_either_side():
    leads("c7=B,W", "c7-e9", "turn=white d8=B score=1,0 entering=e9 barred=yes")
    leads("turn=black c2=W,B", "c2-a0", "turn=black b1=W score=0,1 entering=a0 barred=yes")


def test_6_no_piece_leaves_the_board_in_another_way():
    assert legal("b7=B,W") == {"b7-b9", "b7-d9", "b7-d7", "b7-d5", "b7-b5"}
    assert legal("a8=B,W") == {"a8-c8", "a8-c6", "a8-a6"}
    assert legal("a2=B,W") == {"a2-a4", "a2-c4", "a2-c2"}


def test_7_one_goal_a_turn_unless_the_other_reading_is_chosen():
    either = legal(*BACK_AGAIN, with_rules("goals=any"))
    assert either - legal(*BACK_AGAIN) == {"d7-b9", "d7-d9", "d7-f9"}


def test_7_the_bar_lifts_once_the_opponent_has_had_a_step():
    assert "e7-e9" in legal("d5=B,W d6=W e7=B barred=yes", "d5-d7 d6-f8")


def test_8_the_scorer_re_enters_at_once_on_a_marked_square():
    assert legal("c7=B,W d1=B", "c7-c9") == {"@d1", "@e1"}
    leads("c7=B,W d1=B", "c7-c9 @e1", "turn=black c8=B d1=B e1=W score=1,0")
    leads("c7=B,W d1=B", "c7-c9 @d1", "turn=white c8=B d1=B,W score=1,0 barred=yes")


def test_9_with_a_pile_on_the_board_the_marked_square_must_be_empty():
    assert legal("c7=B,W c8=W d1=W", "c7-c9") == {"@e1"}
    leads("c7=B,W c8=W d1=W", "c7-c9 @e1", "turn=black c8=W,B d1=W e1=W score=1,0")


def test_10_a_goal_that_makes_a_pile_with_both_marks_taken_is_a_foul():
    taken = "c8=B d1=W e1=B"
    end = "d1=W e1=B score=-4,0 held=1,0"
    leads(f"c7=W,W {taken}", "c7-c9", f"turn=white c8=B,W {end} barred=yes")
    leads(f"c7=B,W {taken}", "c7-c9", f"turn=black c8=B,B {end}")
    assert told(f"c7=W,W {taken}", "c7-c9") == [("goal", "6"), ("foul", "10"), ("pile", "5")]
    assert legal(f"c7=W,W {taken}", "c7-e9") == {"@d1", "@e1"}


def test_11_a_forced_break_onto_two_pieces_is_a_foul():
    assert legal(f"a1=B,W {CORNER}") == {"a1-a3", "a1-c1", "a1-c3"}
    rest = "a2=W a3=B b1=W c1=B c3=B score=-5,0 held=1,0"
    leads(f"a1=B,W {CORNER}", "a1-c3", f"turn=black b2=W,B {rest}")
    leads(f"a1=W,W {CORNER}", "a1-c3", f"turn=white b2=W,W {rest}")
    assert told(f"a1=B,W {CORNER}", "a1-c3")[0] == ("foul", "11")


def test_11_nobody_is_forced_who_has_a_goal_even_one_that_fouls():
    hemmed = "a7=W,W a6=B a5=B b6=B c5=B b7=B c7=B a8=B b8=B d1=W e1=W"
    assert legal(hemmed) == {"a7-a9", "a7-c9"}
    assert legal(f"{hemmed} barred=yes") == {"a7-a5", "a7-c5", "a7-c7"}


def test_12_a_held_piece_goes_back_in_place_of_the_next_free_move():
    assert legal("d1=B d2=W held=2,0") == {"@d1", "@e1"}
    leads("d1=B held=2,0", "@e1", "turn=black d1=B e1=W held=1,0")
    leads("d1=B held=2,0", "@d1", "turn=white d1=B,W held=1,0")
    assert "@d1" not in legal("d4=B,W held=1,0")


@pytest.mark.parametrize(
    ("score", "result"), [("9,8", "1-0"), ("12,11", "1-0"), ("9,9", None), ("8,0", None)]
)
def test_13_ten_points_and_a_lead_of_two_win_with_no_re_entry(score, result):
    outcome = JUNE.outcome(reach(f"c7=B,W score={score}", "c7-c9"))
    assert (outcome and outcome.result) == result


def test_13_a_foul_can_give_the_opponent_the_game():
    assert JUNE.outcome(reach(f"a1=B,W {CORNER} score=10,10", "a1-c3")).result == "0-1"


def test_14_a_player_with_no_free_move_passes():
    assert legal("a1=W d6=B e6=B") == {"pass"}
    leads("a1=W d6=B e6=B", "pass", "turn=black a1=W d6=B e6=B")
    assert told("a1=W d6=B e6=B", "pass") == [("pass", "14")]


def test_15_a_chain_may_come_round_again():
    start = "d4=W,W d2=W c4=W e5=W g7=B"
    loop = "d4-b4 c4-a4 b4-d2 d2-b4 c3-e5 e5-c3 d4-b4 b4-d4 c4-a4 a4-c4 b4-d2 c3-e5 "
    leads(start, loop * 4, start)


def test_a_the_free_move_is_one_of_five_steps():
    start, four = "a1=W b1=W d1=W f1=W f3=W f5=B", "a1-b1 b1-d1 d1-f1 f1-f3"
    leads(start, four, "turn=white c1=W e1=W f2=W f3=W,W f5=B steps=4", AUGUST)
    assert legal(start, four) - legal(start, four, AUGUST) == {"f3-f1", "f3-f5"}


def test_a_a_turn_ends_with_no_pile_the_opponents_pile_or_a_goal():
    leads("d4=B,W steps=1", "d4-d6", "turn=black d5=B d6=W", AUGUST)
    leads("d4=B,W d5=W steps=1", "d4-d6", "turn=black d5=W,B d6=W", AUGUST)
    leads("c7=B,W steps=1", "c7-c9 @a1", "turn=black a1=W c8=B score=1,0", AUGUST)


def test_b_a_free_move_from_the_opponents_half_bars_a_goal():
    assert "c7-c9" in legal("c4=W c5=W c7=B", "c4-c5 c5-c7", AUGUST)
    assert "c7-c9" not in legal("b5=W c5=W c7=B", "b5-c5 c5-c7", AUGUST)
    assert "c2-c0" in legal("turn=black c5=B c4=B c2=W", "c5-c4 c4-c2", AUGUST)
    assert "c2-c0" not in legal("turn=black b4=B c4=B c2=W", "b4-c4 c4-c2", AUGUST)


def test_b_a_pile_left_by_the_opponent_has_no_bar_and_all_five_steps():
    start = "turn=black b4=B c4=W c6=W c7=B"
    leads(start, "b4-c4 c4-c6 c6-c8", "turn=white c5=W c7=B,W c8=B", AUGUST)
    assert "c7-e9" in legal(start, "b4-c4 c4-c6 c6-c8", AUGUST)


def test_c_a_scoring_piece_re_enters_on_any_empty_square_of_the_back_rank():
    assert legal("c7=B,W a1=W d1=B", "c7-c9", AUGUST) == {f"@{file}1" for file in "bcefgh"}
    assert not marks(AUGUST)


def test_c_a_goal_may_leave_the_opponent_a_pile_but_not_the_scorer():
    assert "c7-c9" not in legal("c7=W,W c8=B", "", AUGUST)
    leads("c7=B,W c8=W", "c7-c9 @h1", "turn=black h1=W c8=W,B score=1,0", AUGUST)


def test_d_re_entry_is_not_one_of_the_five_steps():
    leads("c7=B,W steps=4", "c7-c9 @a1", "turn=black a1=W c8=B score=1,0", AUGUST)


def test_d_with_a_full_back_rank_the_piece_is_held_at_no_cost():
    leads(f"c7=B,W {FULL_RANK}", "c7-c9", f"turn=black c8=B {FULL_RANK} score=1,0 held=1,0", AUGUST)
    assert ("held", "D") in told(f"c7=B,W {FULL_RANK}", "c7-c9", AUGUST)


@pytest.mark.parametrize(("pile", "barred"), [("W,W", {"d4-d6", "d4-f4"}), ("B,W", {"d4-d6"})])
def test_e_the_fifth_step_may_not_leave_the_movers_colour_on_top(pile, barred):
    fourth, fifth = (legal(f"d4={pile} d6=B e4=B steps={n}", "", AUGUST) for n in (3, 4))
    assert fourth - fifth == barred


def test_f_with_no_legal_break_there_is_one_foul_and_the_turn_ends():
    rest = "turn=black a2=W a3=B b1=W c1=B c3=B score=-5,0"
    leads(f"a1=B,W {CORNER}", "a1-c3", f"{rest} b2=W,B held=1,0", AUGUST)
    leads(f"a1=W,W {CORNER}", "a1-c3", f"{rest} b2=W held=2,0", AUGUST)
    assert told(f"a1=W,W {CORNER}", "a1-c3", AUGUST)[0] == ("foul", "F")


def test_f_the_fifth_step_can_force_a_foul_whose_bottom_piece_stays_on_an_empty_square():
    far = "a3=B c1=B c3=B"
    leads(f"a1=W,W {far} steps=4", "a1-c3", f"turn=black b2=W {far} score=-5,0 held=1,0", AUGUST)


def test_f_a_held_piece_goes_anywhere_on_the_back_rank_as_the_first_step_with_no_bar():
    assert legal("a1=B held=1,0", "", AUGUST) == {f"@{file}1" for file in "abcdefgh"}
    leads("a1=B held=1,0", "@a1", "turn=white a1=B,W steps=1", AUGUST)


def test_with_any_number_of_goals_white_wins_before_black_has_a_step():
    game = with_rules("goals=any")
    position = game.start()
    for step in FIRST_TURN_WIN.split():
        assert game.mover_name(position) == "White"
        position = game.play(position, step)
    assert game.outcome(position).reason == "White wins, 10 to 0."
    with pytest.raises(IllegalStep, match=r"d7-b9: .* \(rule 7\)"):
        reach("", FIRST_TURN_WIN)


def test_the_marks_can_be_moved_and_blacks_turn_half_round():
    game = with_rules("marks=c2,a1")
    assert legal("c7=B,W", "c7-c9", game) == {"@a1", "@c2"}
    assert legal("turn=black c2=W,B", "c2-c0", game) == {"@h8", "@f7"}


def test_the_target_and_the_penalty_can_be_changed():
    game = with_rules("target=2 penalty=1")
    assert game.outcome(reach("c7=B,W score=1,0", "c7-c9", game)).result == "1-0"
    assert game.score(reach(f"a1=B,W {CORNER}", "a1-c3", game)) == (-1, 0)


@pytest.mark.parametrize(
    "rules",
    [
        *("target=0", "target=100", "penalty=-1", "marks=d1", "marks=d1,d1", "marks=d1,e9"),
        *("version=1965-08-11 goals=any", "version=1965-08-11 marks=a1,b1"),
    ],
)
def test_bad_options(rules):
    with pytest.raises(BadOption):
        with_rules(rules)


@pytest.mark.parametrize(
    ("game", "text", "steps", "message"),
    [
        (JUNE, "", "b6-a7", "White has no piece on b6 (rule 3)"),
        (JUNE, "", "c3-d4", "there is no piece on d4 to land on (rule 3)"),
        (JUNE, "", "c3-b2 e3-d2", "no free move while White must break the pile on b2 (rule 3)"),
        (JUNE, "", "c3-b2 b2-b5", "its top piece going two squares in a line (rule 4)"),
        (JUNE, "d4=W,W d5=B d6=B", "d4-d6", "both d5 and d6 are occupied (rule 4)"),
        (JUNE, "c2=B,W", "c2-c0", "only over the opponent's end (rule 6)"),
        (JUNE, "c7=B,W barred=yes", "c7-c9", "already been a goal in this turn (rule 7)"),
        (JUNE, "c7=B,W", "c7-c9 @a1", "must re-enter the scoring piece on d1 or e1 (rule 8)"),
        (JUNE, "c7=B,W c8=W d1=W", "c7-c9 @d1", "there is a pile on c8 (rule 9)"),
        (JUNE, "a1=W a2=B held=1,0", "a1-a2", "must put back a held piece on d1 or e1 (rule 12)"),
        (JUNE, "c7=B,W score=9,0", "c7-c9 @d1", "the game has ended, 1-0 (rule 13)"),
        (JUNE, "", "pass", "White has a free move (rule 14)"),
        (AUGUST, "c6=W c7=B", "c6-c7 c7-c9", "opponent's half, so it cannot score (rule B)"),
        (AUGUST, "c7=W,W c8=B", "c7-c9", "own piece would top a pile on c8 (rule C)"),
        (AUGUST, "c7=B,W a1=W", "c7-c9 @a1", "re-enters on an empty square (rule C)"),
        (AUGUST, "d4=W,W d6=B steps=4", "d4-d6", "topped by the mover's colour (rule E)"),
        (AUGUST, "a8=B held=1,0", "@a2", "put back a held piece on the back rank (rule F)"),
    ],
)
def test_refusals(game, text, steps, message):
    with pytest.raises(IllegalStep) as refusal:
        reach(text, steps, game)
    assert str(refusal.value).endswith(message)


@pytest.mark.parametrize(
    ("word", "step"), [("C3xB2", "c3-b2"), ("c2a0", "c2-a0"), ("d1", "@d1"), ("Pass", "pass")]
)
def test_steps_as_typed(word, step):
    assert JUNE.read_step(JUNE.start(), word) == step


@pytest.mark.parametrize("word", ["e9-e7", "e7-e10", "@e9", "i1-h1"])
def test_unreadable_steps(word):
    with pytest.raises(UnreadableStep):
        JUNE.read_step(JUNE.start(), word)


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (JUNE, "a1=W", "Black has 0 pieces"),
        (JUNE, "a1=W a8=B held=12,0", "White has 13 pieces"),
        (JUNE, "a1=B,W b1=B,W", "never more than one pile"),
        (JUNE, "a1=B,B,W", "the most is 2"),
        (JUNE, "turn=white a1=W,B", "must be Black's turn"),
        (JUNE, "a1=W a8=B barred=yes", "a new turn begins"),
        (JUNE, "c8=B,W d1=W e1=W entering=d9", "nowhere to re-enter"),
        (AUGUST, "c8=B,W entering=d9", "may not top a pile"),
        (AUGUST, "d4=B,W steps=5", "ends with its fifth step"),
    ],
)
def test_bad_positions(game, text, message):
    with pytest.raises(BadPosition, match=message):
        game.read_position(text)

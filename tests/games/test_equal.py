from random import Random

import pytest

from archive.analysis import play_turn, review, wins_within
from archive.engine import ONLOOKER, BadPosition, UnreadableStep
from archive.games import load_game
from tests.games.playing import after, ending, refusal

GAME, THREE = load_game("equal"), load_game("equal", "players=3")
DEAL = "deal:A,3,5,5,6,J"
SIXTY, BEST = "(5-1)x5x3=60", "5x(3+10)=65"


def test_sacksons_cards_allow_twelve_scores():
    *equations, last = GAME.legal_steps(after(GAME, "", DEAL))
    scores = [int(each.partition("=")[2]) for each in equations]
    assert (scores, last) == ([1, 3, 5, 6, 10, 13, 15, 30, 50, 60, 61, 65], "pass")


def test_1_a_deal_is_read_in_any_order_and_has_four_of_a_rank_at_most():
    assert GAME.read_step(GAME.start(), "deal:0,6,5,5,3,1") == DEAL
    assert refusal(GAME, "", "deal:5,5,5,5,5,6").endswith("four cards of a rank (rule 1)")
    with pytest.raises(UnreadableStep):
        after(GAME, "", "deal:A,3,5,5,6,Q")


def test_1_a_ten_stays_together_but_a_10_may_be_an_ace_and_a_jack():
    assert refusal(GAME, "", "deal:2,3,4,5,6,10 1+2+3+4+50=6").endswith("together (rule 1)")
    assert after(GAME, "", "deal:A,2,2,2,10,J 10+10+2=22").written == ("10+10+2=22",)


@pytest.mark.parametrize(
    ("equation", "message"),
    [
        ("(5+1)x5x3=60", "its left side comes to 90, not 60 (rule 2)"),
        ("1/(5+5)x3=60", "its left side comes to 3/10, not 60 (rule 2)"),
        ("5x13=65", "but leaves out 0 (rule 2)"),
        ("(5-1)x5x3x1=60", "but has no card for 1 (rule 2)"),
        ("3(5-1)x5=60", "even before or after a bracket (rule 3)"),
        ("-1x5+35=60", "between two things (rule 3)"),
        ("((5-1)x5x3=60", "do not pair up (rule 3)"),
        ("13/(5-5)=60", "divides by 0 (rule 3)"),
        ("60=(5-1)x5x3", "at least one operation (rule 3)"),
        ("(5-1)x5x3=(60)", "one or two digits (rule 4)"),
        ("5x61=305", "one or two digits (rule 4)"),
        ("5x13+0=65", "after another number (rule 5)"),
        ("05x13=65", "after another number (rule 5)"),
    ],
)
def test_2_to_5_refusals(equation, message):
    assert refusal(GAME, "", f"{DEAL} {equation}").endswith(message)


def test_3_signs_are_read_as_typed_and_the_players_brackets_are_kept():
    assert GAME.read_step(GAME.start(), "((5−1)*5)×3÷1=60") == "((5-1)x5)x3/1=60"


def test_3_negative_numbers_may_arise_on_the_way():
    assert GAME.score(after(GAME, "", "deal:A,2,2,6,8,8 (1-8)x(2-6)=28 pass")) == (28, 0)


def test_6_and_7_scores_are_added_when_the_last_has_written():
    assert GAME.score(after(GAME, "", f"{DEAL} {SIXTY}")) == (0, 0)
    assert GAME.score(after(GAME, "", f"{DEAL} {SIXTY} pass")) == (60, 0)
    assert ending(THREE, "", f"{DEAL} {BEST} {SIXTY} {BEST}") == ("1/2-0-1/2", "7")
    assert ending(load_game("equal", "deals=2"), "", f"{DEAL} {SIXTY} pass") is None


def test_7_an_equation_is_unseen_until_all_have_written():
    dealt, written, over = (after(GAME, "", f"{DEAL} {s}") for s in ("", SIXTY, f"{SIXTY} pass"))
    for viewer in (1, ONLOOKER):
        assert "First: has written" in map(str, GAME.pieces_seen(written, viewer))
        assert GAME.events_seen(dealt, SIXTY, written, viewer)[0].text == "First writes, unseen."
        assert [GAME.conceals(dealt, now, viewer) for now in (written, over)] == [True, False]
    assert "First: (5 − 1) × 5 × 3 = 60" in map(str, GAME.pieces_seen(written, 0))


def test_an_equation_is_built_by_clicking_cards_and_signs():
    keypad = GAME.keypad(after(GAME, "", DEAL))
    texts = {key.spot or key.label: key.text for key in keypad.keys}
    clicks = ["card_3", "×", "(", "card_2", "+", "card_1", "card_6", ")", "=", "card_5", "card_4"]
    assert keypad.joint.join(texts[click] for click in clicks) == BEST


def test_the_computer_finds_the_best_score_in_any_seat_even_when_it_has_lost():
    behind = "turn=second cards=A,3,5,5,6,J written=pass deals=1 score=99,0"
    match = load_game("equal", "deals=2")
    for position in (after(match, "", DEAL), after(match, behind)):
        assert play_turn(match, position, [], Random(0)) == [BEST]


def test_any_winning_equation_is_accepted_and_a_review_shows_a_missed_one():
    assert wins_within(GAME, after(GAME, "", f"{DEAL} {SIXTY}"), "(10+3)x5=65", 1)
    (remark,) = review(GAME, GAME.start(), [DEAL, SIXTY, BEST], seconds=None, nodes=500).remarks
    assert (remark.step, remark.better) == (2, (BEST,))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("turn=first cards=A,3,5", "Six cards"),
        ("turn=second cards=A,3,5,5,6,J", "turn=first"),
        ("turn=second cards=A,3,5,5,6,J written=1+1", "once each"),
        ("turn=second cards=A,3,5,5,6,J written=1/0", "a left side"),
        ("turn=first cards=A,3,5,5,6,J deals=1", "scored already"),
    ],
)
def test_an_impossible_position_is_refused(text, message):
    with pytest.raises(BadPosition, match=message):
        GAME.read_position(text)

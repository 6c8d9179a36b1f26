from functools import cache, reduce

import pytest

from archive.engine import CHANCE, BadPosition, IllegalStep, UnreadableStep
from archive.engine.perft import perft
from archive.engine.scene import Card
from archive.games import load_game

GAME = load_game("play-off")
FIRST, SECOND = 0, 1
# First plays 7 and 9, and is then stuck. Second plays 2 and 8, and 9, 6 and 3 alone.
HAND = "deal:1,1,5 7 2 9 8 9 6 3"


def after(steps):
    return reduce(GAME.play, steps.split(), GAME.start())


def told(steps):
    *earlier, step = steps.split()
    events = GAME.events(after(" ".join(earlier)), step, after(steps))
    return [(event.clause, event.text) for event in events]


def cards(steps):
    return {p.spot: str(p.shape) for p in GAME.pieces(after(steps)) if isinstance(p.shape, Card)}


def test_counts():
    counts = [perft(GAME, GAME.start(), depth) for depth in range(1, 6)]
    assert counts == [990, 1_881, 3_573, 6_091, 10_426]


def test_1_three_cards_of_the_other_suits_start_the_row_and_both_hands_are_open():
    assert GAME.start().mover == CHANCE
    shown = cards("deal:7,1,7")
    assert [shown[f"row_{n}"] for n in (1, 2, 3)] == ["7♣", "A♣", "7♦"]
    assert len(set(shown.values())) == 23


@pytest.mark.parametrize(
    ("deal", "legal"),
    [("3,4,8", ["2", "5"]), ("2,4,6", ["2", "10"]), ("10,1,10", ["1"]), ("9,9,10", ["8", "9"])],
)
def test_2_a_card_ends_as_the_sum_of_the_last_two_or_three_does(deal, legal):
    assert GAME.legal_steps(after(f"deal:{deal}")) == legal


def test_2_players_alternate_and_the_caption_gives_the_sum():
    assert [after(f"deal:3,4,8 {steps}").mover for steps in ("", "5", "5 3")] == [0, 1, 0]
    assert told("deal:3,4,8 5") == [("2", "First adds the 5: 3 + 4 + 8 = 15.")]
    assert told("deal:3,4,7 1") == [("2", "First adds the ace: 4 + 7 = 11.")]


def test_3_the_first_who_cannot_play_loses_and_the_winner_goes_on():
    assert after("deal:1,1,5 7 2 9 8").mover == SECOND
    assert told("deal:1,1,5 7 2 9 8")[1] == (
        "3",
        "The row takes the 7 or 9, so First cannot play, and loses the hand.",
    )


def test_3_the_loser_stays_out_though_he_now_has_a_card_that_fits():
    position = after("deal:1,1,5 7 2 9 8 9")
    assert "first_6" in cards("deal:1,1,5 7 2 9 8 9")
    assert (position.mover, GAME.legal_steps(position)) == (SECOND, ["6", "7"])


def test_4_only_the_winner_scores_the_product_once_he_has_finished():
    assert GAME.score(after(HAND.removesuffix(" 3"))) == (0, 0)
    assert GAME.score(after(HAND)) == (0, 2 * 5)
    assert told(HAND)[1] == ("4", "Second can add no more, and scores 2 × 5 = 10.")


def test_5_the_other_player_begins_the_second_hand_from_the_same_starters():
    assert after(HAND).mover == SECOND
    assert cards(HAND) == cards("deal:1,1,5")


@pytest.mark.parametrize(
    ("steps", "score", "result"),
    [
        (f"{HAND} 7 2 9 8 9 6 3", (10, 10), "1/2-1/2"),
        ("deal:5,10,10 10 10 5 5 10 10", (4, 1), "1-0"),
        ("deal:2,3,5 8 6 4 10 10 4 10 5 5 10", (4, 9), "0-1"),
    ],
)
def test_5_the_higher_total_wins_and_equal_totals_draw(steps, score, result):
    assert (GAME.score(after(steps)), GAME.outcome(after(steps)).result) == (score, result)


def test_6_the_variations_are_not_played():
    assert not {"8", "4"} & set(GAME.legal_steps(after("deal:3,4,8")))


def test_with_best_play_the_starter_wins_the_hand_from_296_deals():
    @cache
    def first_wins(position):
        if any(score := GAME.score(position)):
            return score[FIRST] > 0
        results = (first_wins(GAME.apply(position, s)) for s in GAME.legal_steps(position))
        return any(results) if position.mover == FIRST else all(results)

    assert sum(first_wins(after(deal)) for deal in GAME.legal_steps(GAME.start())) == 296


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("7", "7: three cards must first be dealt to start the row (rule 1)"),
        ("deal:4,4,4", "deal:4,4,4: the starters' two suits have no three cards alike (rule 1)"),
        (
            "deal:3,4,8 9",
            "9: 4 + 8 = 12 and 3 + 4 + 8 = 15, so the row takes only the 2 or 5 (rule 2)",
        ),
        ("deal:1,1,5 7 2 7", "7: First has already played the 7 in this hand (rule 2)"),
        (
            f"{HAND} deal:1,2,3",
            "deal:1,2,3: the starters have been dealt, and serve for both hands (rule 5)",
        ),
        ("deal:4,10,10 10 10 10 10 4", "4: the game has ended, 1/2-1/2 (rule 5)"),
    ],
)
def test_refusals(steps, message):
    with pytest.raises(IllegalStep) as refusal:
        after(steps)
    assert str(refusal.value) == message


def test_an_ace_is_read_as_1_and_a_deal_keeps_its_order():
    assert GAME.read_step(GAME.start(), "a") == "1"
    assert GAME.read_step(GAME.start(), "Deal:10,A,3") == "deal:10,1,3"


@pytest.mark.parametrize("word", ["0", "11", "pass", "deal:1,2", "deal:1,2,3,4", "deal:1,2,11"])
def test_unreadable_steps(word):
    with pytest.raises(UnreadableStep):
        GAME.read_step(GAME.start(), word)


def test_a_position_gives_the_rows_by_suit():
    text = "turn=first starters=1,1,5 earlier=7S,2H,9S,8H,9H,6H,3H row=7H"
    assert GAME.write_position(after(f"{HAND} 7")) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("turn=first", "turn=chance"),
        ("starters=1,2", "Three cards start the row"),
        ("starters=4,4,4", "no three cards alike"),
        ("starters=1,1,5 row=7C", "spades and hearts"),
        ("starters=1,1,5 row=7S,7S", "7S more than once"),
        ("starters=1,1,5 row=7H", "it is First's turn"),
        ("turn=second starters=1,1,5 row=8S", "takes only the 6 or 7"),
        ("turn=first starters=1,1,5 row=7S", "turn=second"),
        ("turn=second starters=1,1,5 earlier=7S", "the whole first hand"),
    ],
)
def test_bad_positions(text, message):
    with pytest.raises(BadPosition, match=message):
        GAME.read_position(text)


def test_a_card_is_one_click_and_travels_to_the_end_of_the_row():
    assert GAME.path(GAME.start(), "deal:3,7,10") == ("3", "7", "10")
    assert GAME.path(after("deal:1,1,5 7"), "2") == ("second_2",)
    assert GAME.motions(after("deal:1,1,5 7"), "2") == [("second_2", "row_5")]
    assert cards("deal:1,1,5 7 2")["row_5"] == "2♥"

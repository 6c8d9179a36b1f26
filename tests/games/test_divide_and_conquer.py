from functools import reduce
from random import Random

import pytest

from archive.engine import CHANCE, BadPosition, IllegalStep, Played, UnreadableStep
from archive.engine.perft import perft
from archive.games import load_game

GAME = load_game("divide-and-conquer")
BY_COUNT = load_game("divide-and-conquer", "lead=count")
FIRST, SECOND = 0, 1
DEAL = "deal:3,5,12,20"
# Second's 6 is about to take First's 5, for 7 points.
LAST_TRICK = "turn=second second=6 led=5 tricks=20,16,12,4,3,18"


def after(steps, game=GAME):
    return reduce(game.play, steps.split(), game.start())


def told(steps, game=GAME):
    *earlier, step = steps.split()
    events = game.events(after(" ".join(earlier), game), step, after(steps, game))
    return " ".join(event.text for event in events)


def test_counts():
    counts = [perft(GAME, GAME.start(), depth) for depth in range(1, 6)]
    assert counts == [70, 280, 1_120, 3_360, 10_080]


def test_1_each_player_gets_four_of_the_eight_cards():
    assert {str(piece) for piece in GAME.pieces(after(DEAL)) if piece.spot} == {
        "first 3: 3 (3 pts)",
        "second 4: 4 (4 pts)",
        "first 5: 5 (3 pts)",
        "second 6: 6 (4 pts)",
        "first 12: 12 (1 pt)",
        "second 16: 16 (4 pts)",
        "second 18: 18 (4 pts)",
        "first 20: 20 (6 pts)",
    }


def test_2_nothing_shows_firsts_card_until_second_has_played():
    start, cards = after(DEAL), ["3", "5", "12", "20"]
    hidden = [GAME.play(start, card) for card in cards]
    assert GAME.hides(start)
    assert len({tuple(GAME.pieces(position)) for position in hidden}) == 1
    assert {told(f"{DEAL} {card}") for card in cards} == {"First plays a card face down."}
    assert not any(GAME.motions(start, card) for card in cards)
    assert {GAME.sample_world(hidden[0], Random(seed)) for seed in range(20)} == set(hidden)
    assert [GAME.conceals(start, hidden[0], viewer) for viewer in (FIRST, SECOND)] == [False, True]
    assert not GAME.conceals(start, after(f"{DEAL} 5 18"), SECOND)
    assert told(f"{DEAL} 5 18").startswith("The cards are shown: First's 5 and Second's 18.")


def test_2_the_taker_leads_to_the_next_trick_in_the_open():
    assert after(f"{DEAL} 5 18").mover == SECOND
    assert after(f"{DEAL} 20 18").mover == FIRST
    assert not GAME.hides(after(f"{DEAL} 20 18"))
    led = after(f"{DEAL} 20 18 5")
    assert GAME.sees_all(led)
    assert "trick 2 first: 5 (3 pts)" in map(str, GAME.pieces(led))


def test_3_the_higher_card_takes_the_trick_unless_the_lower_divides_it():
    dividing = {(3, 6), (3, 12), (3, 18), (4, 12), (4, 16), (4, 20), (5, 20), (6, 12), (6, 18)}
    for deal in GAME.legal_steps(GAME.start()):
        for first in GAME.legal_steps(after(deal)):
            for second in GAME.legal_steps(after(f"{deal} {first}")):
                low, high = sorted((int(first), int(second)))
                best = low if (low, high) in dividing else high
                taker = FIRST if best == int(first) else SECOND
                assert after(f"{deal} {first} {second}").mover == taker


def test_4_the_taker_scores_both_counting_values():
    assert GAME.score(after(f"{DEAL} 20 16")) == (6 + 4, 0)
    assert told(f"{DEAL} 20 16 12 4") == (
        "Second answers the 12 with the 4. 4 divides 12, so Second takes the trick. "
        "It scores 1 + 4 = 5."
    )


@pytest.mark.parametrize(
    ("score", "result"),
    [("50,42", "1-0"), ("49,43", "0-1"), ("52,57", "0-1"), ("49,42", None), ("58,51", None)],
)
def test_4_a_deal_is_played_out_and_then_the_higher_score_wins_from_50(score, result):
    position = GAME.read_position(f"{LAST_TRICK} score={score}")
    assert GAME.outcome(position) is None
    outcome = GAME.outcome(GAME.play(position, "6"))
    assert (outcome and outcome.result) == result


def test_4_another_deal_opens_as_the_first_did():
    ended = GAME.play(GAME.read_position(f"{LAST_TRICK} score=17,5"), "6")
    assert ended.mover == CHANCE
    dealt = GAME.play(ended, DEAL)
    assert (dealt.mover, GAME.hides(dealt), GAME.score(dealt)) == (FIRST, True, (17, 12))


def test_5_the_higher_counting_total_leads_face_up():
    # 3 + 3 + 1 + 6 = 13 of the 29, and 3 + 4 + 4 + 4 = 15.
    assert after(DEAL, BY_COUNT).mover == SECOND
    assert after("deal:3,4,6,16", BY_COUNT).mover == FIRST
    assert not BY_COUNT.hides(after("deal:3,4,6,16", BY_COUNT))
    assert told(DEAL, BY_COUNT).endswith("Second's hand counts 16 to 13, and so leads.")
    assert told("deal:3,4,6,16 6", BY_COUNT) == "First leads the 6."


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("12", "12: the cards must first be dealt (rule 1)"),
        ("deal:3,5,5,20", "deal:3,5,5,20: there is only one 5 (rule 1)"),
        (f"{DEAL} 4", "4: it is First's turn, and First holds 3, 5, 12 and 20 (rule 1)"),
        (f"{DEAL} 5 18 3", "3: it is Second's turn, and Second holds 4, 6 and 16 (rule 1)"),
        (f"{DEAL} {DEAL}", f"{DEAL}: this deal must first be played out (rule 4)"),
    ],
)
def test_refusals(steps, message):
    with pytest.raises(IllegalStep) as refusal:
        after(steps)
    assert str(refusal.value) == message


def test_a_deal_is_read_in_any_order():
    assert GAME.read_step(GAME.start(), "deal:20,3,12,5") == DEAL


@pytest.mark.parametrize("word", ["7", "A", "deal:3,5,12", "deal:3,4,5,6,12", "deal:3,5,7,20"])
def test_unreadable_steps(word):
    with pytest.raises(UnreadableStep):
        GAME.read_step(GAME.start(), word)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("turn=first", "First has no card to play"),
        ("first=3,7", "not “7”"),
        ("first=3,4,5,6 second=6,16,18,20", "6 more than once"),
        ("first=3,4,5 second=6,12,16,18,20", "First has 3 cards"),
        ("turn=chance first=3", "played out"),
        ("turn=chance led=3", "led is one card"),
        ("tricks=3,4,5", "two cards for each trick"),
        (f"{LAST_TRICK} score=16,5", "First's score must include 17"),
        ("turn=second first=3,4,5,6 second=12,16,18,20", "First leads"),
        ("turn=first first=3,12,20 second=4,6,16 tricks=5,18 score=0,7", "Second leads"),
    ],
)
def test_bad_positions(text, message):
    with pytest.raises(BadPosition, match=message):
        GAME.read_position(text)


def test_a_card_is_one_click_and_travels_to_its_trick():
    assert GAME.path(GAME.start(), DEAL) == ("3", "5", "12", "20")
    assert GAME.motions(after(f"{DEAL} 5 18"), "6") == [("second_6", "trick_2_second")]


def test_figures_count_the_tricks_taken_by_dividing():
    played, position = [], GAME.start()
    for step in [DEAL, "20", "16", "12", "4", "18", "3", "5", "6"]:
        played.append(Played(position, step, position := GAME.play(position, step)))
    assert GAME.figures(played)["Share of tricks taken by dividing"] == [0, 1, 1, 0]


@pytest.mark.parametrize("steps", ["", f"{DEAL} 5 18 4 3 6 12 16 20"])
def test_a_deal_is_chosen_by_clicking_the_cards_where_they_lie(steps):
    position = after(steps)
    lying = {piece.spot: piece.shape.rank for piece in GAME.pieces(position) if piece.spot}
    assert {key.spot: key.text for key in GAME.keypad(position).keys} == lying

from random import Random

import pytest

from archive.analysis import hint, judge, play_turn
from archive.engine import ONLOOKER, BadPosition, GameError, UnreadableStep
from archive.engine.perft import perft
from archive.games import load_game
from archive.games.elections.state import GRID, PACK, taker
from archive.records.replay import Replay
from archive.records.text.reader import read_record
from tests.games.playing import after, caption, ending, refusal

DRAWN, OPEN, ANY = (load_game("elections", f"hands={h}") for h in ("drawn", "open", "unrecorded"))
# The suits in turn, from the ace up.
DEAL = "deal:" + ",".join(PACK)


def full(cards):
    """A finished layout, from a1 along each rank."""
    return " ".join(f"{square}={card}" for square, card in zip(GRID.squares, cards, strict=True))


def test_counts():
    assert [perft(game, after(game, "", DEAL), 1) for game in (DRAWN, OPEN)] == [192, 48]
    assert perft(ANY, ANY.start(), 1) == 2304
    with pytest.raises(GameError, match="more steps to choose from than can be counted"):
        perft(DRAWN, DRAWN.start(), 1)


def test_1_the_pack_has_no_kings_and_each_card_once():
    with pytest.raises(UnreadableStep, match="no kings"):
        after(ANY, "", "KS@a1")
    assert refusal(DRAWN, "", DEAL.replace("2S", "AS")).endswith("has A♠ only once (rule 1)")


@pytest.mark.parametrize("word", ["10h@c3", "T♥@C3", "10H-c3"])
def test_a_step_is_read_as_people_type_it(word):
    assert ANY.read_step(ANY.start(), word) == "10H@c3"


def test_2_a_turn_lays_a_card_from_the_hand_and_draws():
    assert after(DRAWN, "", f"{DEAL} 2S@c3").hands[0] == ("AS", "5H", "3S", "4S")
    assert refusal(DRAWN, "", f"{DEAL} 5S@c3").endswith("is A♠, 2♠, 3♠ and 4♠ (rule 2)")
    assert refusal(ANY, "", "2S@c3 2S@c4").endswith("already lies on c3 (rule 2)")
    assert refusal(DRAWN, "", "AS@a1").endswith("must first be dealt (rule 2)")


def test_2_a_player_sees_only_his_own_hand_and_his_own_draws():
    dealt = after(DRAWN, "", DEAL)
    seen = [str(piece) for piece in DRAWN.pieces_seen(dealt, 1)]
    assert {"hearts 1: 5♠", "spades 1: a card face down"} <= set(seen)
    assert sum("face down" in str(piece) for piece in DRAWN.pieces_seen(dealt, ONLOOKER)) == 16
    replay = Replay(read_record(f"{DEAL} 1. 2S@c3 5S@c4", game="elections"))
    _, deal, first, second = replay.main_line
    assert (replay.is_secret(deal, 0), replay.is_secret(first, 1)) == (True, False)
    assert replay.events(first, 0)[0].text == "Spades lays the 2♠ on c3, and draws the 5♥."
    assert replay.events(first, 1)[0].text == "Spades lays the 2♠ on c3."
    assert (first.label, second.label) == ("1. Spades 2S@c3", "1. Hearts 5S@c4")


def test_2_the_computer_never_uses_a_card_that_it_cannot_see():
    position, limits = after(DRAWN, "", f"{DEAL} 2S@c3 5S@c4"), {"seconds": None, "nodes": 700}
    worlds = {DRAWN.sample_world(position, Random(seed)) for seed in range(4)}
    assert len(worlds) == 4
    assert len({play_turn(DRAWN, each, [], Random(0), **limits)[0] for each in worlds}) == 1
    assert len({(judge(DRAWN, w, **limits), hint(DRAWN, w, **limits)) for w in worlds}) == 1


def test_3_a_card_lies_beside_another_on_an_empty_square():
    assert refusal(ANY, "", "2S@c3 3S@d4").endswith("a card already laid (rule 3)")
    assert refusal(ANY, "", "2S@c3 3S@c3").endswith("the 2♠ lies on c3 (rule 3)")
    assert DRAWN.step_meant(after(DRAWN, "", f"{DEAL} 2S@c3"), ["hearts_1", "h6"]) == "5S@h6"


def test_4_court_cards_count_ten_and_an_ace_one():
    told = caption(ANY, "", "QS@a1 9H@b1 AS@a2 AH@b2")
    assert told.endswith("That fills the set a1-b2: Spades takes it with 11.")


@pytest.mark.parametrize(
    ("totals", "suit"),
    [
        ((9, 9, 3, 0), 2),
        ((9, 9, 3, 3), None),
        ((9, 9, 9, 1), 3),
        ((9, 9, 0, 0), None),
        ((5, 5, 5, 0), None),
    ],
)
def test_5_tied_suits_drop_out_and_an_absent_one_takes_nothing(totals, suit):
    assert taker(totals) == suit


def test_6_columns_rows_and_sets_are_worth_two_three_and_one():
    # Each suit has two whole columns and three sets. Every row is tied four ways.
    cards = [PACK[file // 2 * 12 + rank * 2 + file % 2] for rank in range(6) for file in range(8)]
    assert ANY.score(after(ANY, full(cards))) == (7, 7, 7, 7)
    assert ending(ANY, full(cards)) == ("1-0-0-0", "7")
    assert ANY.score(after(ANY, "", "QS@a1")) == (0, 0, 0, 0)


def test_7_those_whom_no_set_tells_apart_share_the_win():
    # Each set has the four cards of one rank.
    cards = [
        PACK[(rank % 2 * 2 + file % 2) * 12 + rank // 2 * 4 + file // 2]
        for rank in range(6)
        for file in range(8)
    ]
    assert ending(ANY, full(cards)) == ("1/4-1/4-1/4-1/4", "7")


def test_8_an_open_row_is_played_in_order_with_one_click():
    assert refusal(OPEN, "", f"{DEAL} 2S@a1").endswith("Spades' row is the A♠ (rule 8)")
    dealt = after(OPEN, "", DEAL)
    assert OPEN.paths(dealt, "AS@a1") == [("spades_1", "a1"), ("a1",)]
    assert OPEN.pieces_seen(dealt, ONLOOKER) == OPEN.pieces(dealt)


@pytest.mark.parametrize(
    ("game", "text", "message"),
    [
        (ANY, "turn=spades a1=AS", "it is turn=hearts"),
        (ANY, "turn=diamonds a1=AS b2=2S", "joined"),
        (ANY, "turn=hearts a1=AS pack=AS", "more than once"),
        (DRAWN, "turn=hearts a1=AS", "spades must have 4 cards"),
        (DRAWN, "turn=chance a1=AS", "Before the deal"),
    ],
)
def test_an_impossible_position_is_refused(game, text, message):
    with pytest.raises(BadPosition, match=message):
        game.read_position(text)

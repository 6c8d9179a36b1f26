from itertools import product

import pytest

from archive.engine import BadPosition, IllegalStep, UnreadableStep
from archive.engine.perft import perft
from archive.games import load_game

GAME = load_game("vassals")
RANKS = ["A", "2", "3", "4", "7", "8", "9", "10"]


def legal(text):
    return set(GAME.legal_steps(GAME.read_position(text)))


def after(text, step):
    return GAME.write_position(GAME.play(GAME.read_position(text), step))


def test_counts():
    assert [perft(GAME, GAME.start(), depth) for depth in (1, 2, 3)] == [52, 2_664, 120_070]


def test_1_every_card_has_its_own_face_in_the_high_deck():
    assert len({piece.shape.alias for piece in GAME.pieces(GAME.start()) if piece.spot}) == 32


def test_2_the_layout():
    shown = {piece.spot: str(piece.shape) for piece in GAME.pieces(GAME.start())}
    assert [" ".join(shown[file + rank] for file in "abcdefgh") for rank in "4321"] == [
        "7♥ 8♥ 9♥ 10♥ 10♦ 9♦ 8♦ 7♦",
        "4♥ 3♥ 2♥ A♥ A♦ 2♦ 3♦ 4♦",
        "4♠ 3♠ 2♠ A♠ A♣ 2♣ 3♣ 4♣",
        "7♠ 8♠ 9♠ 10♠ 10♣ 9♣ 8♣ 7♣",
    ]


def test_3_a_card_comes_from_either_side_and_lands_on_the_movers():
    assert legal("turn=black c1=9C c2=9S c3=9H c4=9D") == {"c1-c2", "c2-c1", "c3-c2"}
    assert legal("turn=red c1=9C c2=9S c3=9H c4=9D") == {"c4-c3", "c3-c4", "c2-c3"}


def test_4_numbers_are_equal_one_apart_or_11_together():
    neighbours = [("A", "2"), ("2", "3"), ("3", "4"), ("7", "8"), ("8", "9"), ("9", "10")]
    elevens = [("A", "10"), ("2", "9"), ("3", "8"), ("4", "7")]
    for one, other in product(RANKS, RANKS):
        matched = one == other or {one, other} in map(set, neighbours + elevens)
        assert ("a3-a2" in legal(f"a2={one}S a3={other}H")) == matched


@pytest.mark.parametrize(
    ("origin", "blockers"),
    [("g2", "c2 d2 e2 f2"), ("b4", "b3"), ("d4", "c2 d2 b3 c3 d3 b4 c4"), ("a1", "b1 a2")],
)
def test_5_only_a_card_in_the_line_or_the_rectangle_blocks_a_move(origin, blockers):
    others = {file + rank for file in "abcdefgh" for rank in "1234"} - {origin, "b2"}
    blocking = {s for s in others if f"{origin}-b2" not in legal(f"b2=9S {origin}=9H {s}=4C")}
    assert blocking == set(blockers.split())


def test_6_a_pile_goes_on_top_whole_and_has_its_top_cards_number():
    assert after("a1=8S,7S,4S b1=2C,3C", "a1-b1") == "turn=red b1=2C,3C,8S,7S,4S"
    assert not legal("a1=8S,4S b1=8C")


def test_7_the_game_ends_when_the_mover_is_stuck_whatever_the_other_could_do():
    cards = "b1=8S,9S d1=10S g4=2D,3D,4D"
    assert GAME.outcome(GAME.read_position(f"turn=black {cards}")) is None
    outcome = GAME.outcome(GAME.read_position(f"turn=red {cards}"))
    assert outcome.result == "0-1"
    assert outcome.reason == "Red cannot move. Red wins with the biggest pile, 3 cards to 2."


def test_7_equal_biggest_piles_tie_however_many_other_cards_there_are():
    position = GAME.read_position("turn=red b1=8S,9S d1=10S e1=10C g4=3D,4D")
    assert GAME.outcome(position).result == "1/2-1/2"


def test_8_black_starts_and_a_side_with_no_pile_counts_0():
    assert GAME.mover_name(GAME.start()) == "Black"
    assert GAME.outcome(GAME.read_position("turn=red a1=7S")).reason.endswith("1 card to 0.")


@pytest.mark.parametrize("word", ["D3xD2", "d3d2", "AH-AS", "A♥-A♠", "ahas", "1h:1s", "A♥\ufe0fA♤"])
def test_a_step_names_squares_or_top_cards(word):
    assert GAME.read_step(GAME.start(), word) == "d3-d2"


def test_a_ten_has_two_digits_or_is_t():
    assert GAME.read_step(GAME.start(), "10c-10s") == GAME.read_step(GAME.start(), "TCTS")
    assert GAME.read_step(GAME.start(), "10c10s") == "e1-d1"


@pytest.mark.parametrize(
    ("word", "message"),
    [("AS-AC", "A♠ is under A♥ on d2"), ("5H-4H", "5♥ is not on the table"), ("d5-d4", "d5 is")],
)
def test_unreadable_steps(word, message):
    with pytest.raises(UnreadableStep, match=message):
        GAME.read_step(GAME.play(GAME.start(), "d3-d2"), word)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("h4-d2", "there is no card on h4 (rule 3)"),
        ("d2-d2", "a pile must move to another place (rule 3)"),
        ("d2-d3", "d3 is not on Black's side (rule 3)"),
        ("d2-d1", "there is no card on d1 to land on (rule 4)"),
        ("a2-d2", "7♠ and A♠ are not equal, one apart, or 11 together (rule 4)"),
        ("e2-c2", "the line between them holds d2 (rule 5)"),
        ("d3-c2", "the rectangle also holds c3 and d2 (rule 5)"),
    ],
)
def test_refusals_give_the_first_clause_broken(step, message):
    with pytest.raises(IllegalStep) as refusal:
        after("a2=7S c2=2S d2=AS e2=AC c3=2H d3=AH", step)
    assert str(refusal.value) == f"{step}: {message}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no cards"),
        ("a1=5S", "a1 cannot hold “5S”"),
        ("a1=7S b1=7S", "7S more than once"),
        ("a5=7S", "neither a spot nor a field"),
        ("turn=white a1=7S", "turn is black or red"),
    ],
)
def test_bad_positions(text, message):
    with pytest.raises(BadPosition, match=message):
        GAME.read_position(text)


def test_a_search_ignores_the_order_of_buried_cards_but_not_their_number():
    keys = [GAME.search_key(GAME.read_position(f"a1={p}")) for p in ("7S,8S,9S", "8S,7S,9S", "9S")]
    assert keys[0] == keys[1] != keys[2]

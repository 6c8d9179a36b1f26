from random import Random

import pytest

from archive.analysis import play_turn, winning_steps
from archive.engine import BadPosition, UnreadableStep
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal
from tests.samples.positions import place

GAME, SIDES_ALONE = load_game("topography"), load_game("topography", "links=four")


def regions(steps, game=GAME):
    return game.score(after(game, "", steps))[0]


def test_counts():
    assert [perft(GAME, GAME.start(), depth) for depth in (1, 2, 3)] == [28, 12_936, 349_272]


@pytest.mark.parametrize(
    ("top", "dominoes", "corner"), [(6, 28, "l12"), (9, 55, "p16"), (12, 91, "t20")]
)
def test_1_and_2_each_set_has_its_grid(top, dominoes, corner):
    game = load_game("topography", f"set={top}")
    assert len(game.legal_steps(game.start())) == dominoes
    assert game.board().cells[-1].spot == corner
    with pytest.raises(UnreadableStep):
        after(game, "", f"deal:0,{top + 1}")


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("deal:2,5 @f6-g6 deal:5,2", "only 2-5 is already down (rule 1)"),
        ("@f6-g6", "must first be drawn (rule 2)"),
        ("deal:2,5 deal:1,1", "the 2-5 must first be laid (rule 2)"),
        ("deal:2,5 @f6-g7", "two squares that lie side by side (rule 2)"),
        ("deal:2,5 @f6-g6 deal:1,2 @g6-g7", "already lies on g6 (rule 2)"),
        ("deal:2,5 @f6-g6 deal:1,2 @h7-h8", "with a domino that is down (rule 2)"),
    ],
)
def test_refusals(steps, message):
    assert refusal(GAME, "", steps).endswith(message)


def test_2_a_double_is_read_and_clicked_either_way_round():
    drawn = after(GAME, "", "deal:3,3")
    assert GAME.read_step(drawn, "@b1-a1") == "@a1-b1"
    assert GAME.paths(drawn, "@a1-b1") == [("a1", "b1"), ("b1", "a1")]
    assert GAME.read_step(after(GAME, "", "deal:4,3"), "B1-A1") == "@b1-a1"


def test_2_with_no_room_left_the_game_is_lost():
    game = load_game("topography")
    crowded = after(game, "", "deal:0,0 @a1-b1 deal:0,1")._replace(covered=game.grid.squares)
    assert (game.outcome(crowded).result, game.legal_steps(crowded)) == ("0-1", [])


def test_3_only_a_difference_of_one_links_and_six_is_not_next_to_blank():
    assert [regions(f"deal:{tile} @f6-g6") for tile in ("2,3", "3,3", "2,4", "0,6")] == [1, 2, 2, 2]
    assert caption(GAME, "", "deal:3,3 @f6-g6 deal:4,5 @f7-g7").endswith("so far are linked.")


def test_3_the_last_domino_wins_or_loses():
    game, position = place("topography/1 55")
    text = game.write_position(position)
    assert ending(game, text, "@k3-j3") == ("1-0", "3")
    assert ending(game, text, "@l9-l10") == ("0-1", "3")
    winning = winning_steps(game, position, 1)
    assert play_turn(game, position, [], Random(0), seconds=None, nodes=1)[0] in winning


def test_4_corners_link_and_two_such_steps_may_cross():
    crossing = "deal:1,4 @f6-g6 deal:2,5 @g7-f7"
    assert (regions(crossing), regions(crossing, SIDES_ALONE)) == (2, 4)


def test_regions_are_told_apart_in_words():
    pieces = map(str, GAME.pieces(after(GAME, "", "deal:2,4 @f6-g6 deal:0,1")))
    assert {"f6: 2 pips, region A", "g6: 4 pips, region B", "26 still face down"} <= set(pieces)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("turn=chance squares=a1,b1,a3 pips=1,2,3", "two for each domino"),
        ("turn=chance squares=a1,b1,a3,b3 pips=1,2,3,4", "side by side"),
        ("turn=chance squares=a1,b1,a2,b2 pips=1,2,2,1", "already down"),
        ("turn=chance squares=a1,a1", "once at most"),
        ("turn=player squares=a1,b1 pips=1,2", "with a domino drawn"),
    ],
)
def test_an_impossible_position_is_refused(text, message):
    with pytest.raises(BadPosition, match=message):
        GAME.read_position(text)

from functools import reduce
from random import Random

import pytest

from archive.engine import BadOption, BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("footprints")
_, NETWORK = GAME.offers
# A triangle with a tail.
KITE = "network=a1-a3,a1-c1,a3-c1,c1-e1,e1-g1"


def test_counts():
    counts = [perft(GAME, GAME.start(), depth) for depth in range(1, 7)]
    assert counts == [14, 196, 616, 1_848, 8_480, 37_120]


def test_1_a_network_is_stored_in_one_order_and_drawn_as_it_is():
    game = load_game("footprints", "network=C1-A1,a3-a1,c1-a3")
    assert game.options["network"] == "a1-a3,a1-c1,a3-c1"
    assert set(game.board().spots) == {"a1", "a3", "c1", "a1_a3", "a1_c1", "a3_c1"}
    assert (game.board().caveat, "that we drew" in GAME.board().caveat) == ("", True)


@pytest.mark.parametrize(
    ("network", "words"),
    [
        ("a1-a2,a2-a3", "3 to 80 segments, not 2"),
        ("a1-a2,a2-a3,a3-j3", "from a1 to i9"),
        ("a1-a2,a2-a3,a3-a3", "two points"),
        ("a1-a2,a2-a3,a2-a1", "a1-a2 twice"),
        ("a1-b2,a2-b1,a1-a2", "unlike a1-b2 and a2-b1"),
        ("a1-a3,a2-b2,a1-b2", "unlike a1-a3 and a2-b2"),
        ("a1-a3,a1-a2,a1-b1", "unlike a1-a3 and a1-a2"),
        ("a1-a2,a2-a3,c1-c2", "one piece"),
    ],
)
def test_1_a_bad_network_is_refused(network, words):
    with pytest.raises(BadOption, match=words):
        load_game("footprints", f"network={network}")


def test_1_random_networks_are_valid_and_differ():
    networks = {NETWORK.random(Random(seed)) for seed in range(8)}
    assert len(networks) == 8
    assert all(NETWORK.accept(each) == each and each.count(",") == 21 for each in networks)


def test_1_a_network_is_drawn_by_clicking():
    def drawn(clicks):
        return NETWORK.sketch.value(reduce(NETWORK.sketch.click, clicks.split(), ""))

    assert drawn("a1 a3 c1 a1") == "a1-a3,a1-c1,a3-c1"
    assert drawn("a1 a3 a3 c1 e1") == "a1-a3,c1-e1"
    assert drawn("a1 a3 c1 a3") == "a1-a3"


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("d4-e5", "must first mark a junction (rule 2)"),
        ("@d4 @d4 @e5", "already marked a junction (rule 2)"),
        ("@d4 @d4 d4-g4", "no segment joins d4 to g4 (rule 3)"),
        ("@d4 @a1 d4-e5 a1-a4 b5-a7", "Red's trail ends at d4 and e5 (rule 3)"),
        ("@d4 @e5 d4-e5 e5-d4", "already been used (rule 4)"),
    ],
)
def test_refusals(steps, words):
    assert words in refusal(GAME, "", steps)


def test_3_a_segment_between_a_trails_ends_is_two_steps():
    position = after(GAME, "", "@a1 @g7 a1-c2 g7-g4 c2-d1 g4-g1")
    assert GAME.paths(position, "a1-d1") == [("a1", "d1")]
    assert GAME.paths(position, "d1-e2") == [("d1", "e2"), ("d1_e2",)]
    assert [GAME.play(position, step).trails[0].ends for step in ("a1-d1", "d1-a1")] == [
        ("d1", "d1"),
        ("a1", "a1"),
    ]
    assert [GAME.step_meant(position, [spot]) for spot in ("a1_d1", "c2_d1")] == [None, "d1-c2"]


@pytest.mark.parametrize(("scoring", "score"), [("plain", (0, 2)), ("ten", (0, 11))])
def test_5_only_segments_after_the_stuck_players_turn_score(scoring, score):
    game, steps = load_game("footprints", f"scoring={scoring} {KITE}"), "@g1 @c1 g1-e1 c1-e1"
    assert caption(game, "", steps).endswith("Red has no segment, and is stuck.")
    assert game.score(after(game, "", steps)) == (0, 0)
    assert game.score(after(game, "", f"{steps} c1-a1 a1-a3")) == score
    assert ending(game, "", f"{steps} c1-a1 a1-a3 a3-c1") == ("0-1", "6")


def test_6_no_score_is_a_draw():
    game = load_game("footprints", "network=a1-b1,b1-c1,c1-d1")
    assert ending(game, "", "@a1 @d1 a1-b1 d1-c1 b1-c1") == ("1/2-1/2", "6")


@pytest.mark.parametrize(
    ("position", "words"),
    [
        ("a1=R d4=R g7=B", "one mark"),
        ("a1_a4=RB", "Only a junction"),
        ("a1_a4=R d4_e5=R g7=B", "one trail"),
        ("a1_c2=R a1_d1=R c2_d1=R g7=B", "closed"),
        ("a1_a4=R", "needs a mark"),
        ("a1=R g7=B alone=yes", "not stuck"),
        ("a1=R g7=B points=2", "alone has points"),
        ("f3=R f3_g1=B f3_g4=B", "Red is stuck"),
    ],
)
def test_a_bad_position_is_refused(position, words):
    with pytest.raises(BadPosition, match=words):
        GAME.read_position(position)

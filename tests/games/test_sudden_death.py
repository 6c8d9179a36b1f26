from random import Random

import pytest

from archive.engine import BadOption, BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, ending, refusal

GAME = load_game("sudden-death")
(COLOURS,) = GAME.offers


def test_counts():
    counts = [perft(GAME, GAME.start(), depth) for depth in range(1, 7)]
    assert counts == [16, 212, 635, 1_542, 4_008, 10_298]


def test_2_only_our_colouring_is_called_a_reconstruction():
    other = load_game("sudden-death", "colours=rrrr,rrrr,rrrr,rrrb")
    assert "reconstruction" in GAME.board().caveat
    assert (other.board().caveat, other.board().spots["d1"].text) == ("", "B")


@pytest.mark.parametrize(
    "colours", ["RRRR,RRRR,RRRR,RRRR", "RBVB,VGOO,GYYY", "RBVB,VGOO,GYYY,RGRX"]
)
def test_2_a_bad_colouring_is_refused(colours):
    with pytest.raises(BadOption):
        load_game("sudden-death", {"colours": colours})


def test_2_a_colouring_is_painted_by_clicking_or_made_at_random():
    assert COLOURS.sketch.click(COLOURS.default, "c4") == "RBRB,VGOO,GYYY,RGRO"
    assert set(COLOURS.accept(COLOURS.random(Random(1)))) == set("ROYGBV,")


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("b3-c3", "must first put his token on the board (rule 3)"),
        ("@b3 @a2", "White stands on green, so Black needs another colour (rule 3)"),
        ("@b3 @a4 @c3", "already on the board (rule 3)"),
        ("@b3 @a4 a4-a3", "White's token is on b3 (rule 4)"),
        ("@b3 @a4 b3-c2", "one square along a rank or file (rule 4)"),
    ],
)
def test_refusals(steps, words):
    assert words in refusal(GAME, "", steps)


def test_5_the_square_or_its_colour_wins():
    assert ending(GAME, "", "@b4 @c4 b4xc4") == ending(GAME, "", "@a3 @c1 a3-a4") == ("1-0", "5")
    assert GAME.write_position(after(GAME, "", "@b4 @c4 b4-c4")) == "turn=black c4=W,B"


def test_repetition_ends_nothing():
    assert ending(GAME, "", "@b3 @a4" + " b3-b2 a4-b4 b2-b3 b4-a4" * 3) is None


def test_every_squares_colour_is_read_out():
    spoken = [str(piece) for piece in GAME.pieces(after(GAME, "", "@b3")) if piece.spot]
    assert len(spoken) == 16
    assert {"b3: white stone on green", "c4: violet"} <= set(spoken)


@pytest.mark.parametrize("text", ["a1=B", "turn=white a1=W", "turn=black", "a1=W b1=W"])
def test_a_position_needs_its_tokens(text):
    with pytest.raises(BadPosition):
        GAME.read_position(text)

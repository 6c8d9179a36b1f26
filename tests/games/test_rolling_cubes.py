import pytest

from archive.engine import BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from archive.games.rolling_cubes import CIRCLE, beats
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("rolling-cubes")
WHITE, BLACK = "W:YGBRO", "B:YROGB"


def test_counts():
    assert [perft(GAME, GAME.start(), depth) for depth in (1, 2, 3, 4)] == [14, 196, 3_248, 53_824]


def test_2_each_cube_starts_facing_its_opponent():
    spoken = {str(piece) for piece in GAME.pieces(GAME.start())}
    assert "b2: white cube, yellow on top, green north, blue east, red south, orange west" in spoken
    assert "g7: black cube, yellow on top, red north, orange east, green south, blue west" in spoken
    assert len(GAME.kit.tokens) == 2 * 24


def test_2_a_position_may_have_cubes_that_are_coloured_otherwise():
    assert "d5=W:GRYVO" in GAME.write_position(after(GAME, f"d4=w:rbygo h8={BLACK}", "d4-d5"))


@pytest.mark.parametrize(
    ("target", "cube"), [("d5", "RYBVO"), ("e4", "OGYRV"), ("d3", "GVBYO"), ("c4", "BGVRY")]
)
def test_3_the_face_behind_comes_up(target, cube):
    position = after(GAME, f"d4={WHITE} h8={BLACK}", f"d4-{target}")
    assert f"{target}=W:{cube}" in GAME.write_position(position)


@pytest.mark.parametrize(
    ("position", "step", "words"),
    [
        ("", "b7-b6", "White has no cube on b7 (rule 3)"),
        ("", "b2-c3", "next square along a rank or file (rule 3)"),
        ("", "b2-c2", "already has a cube on c2 (rule 3)"),
        (f"d4={WHITE} c4={BLACK}", "d4xc4", "bring up blue, which does not beat yellow (rule 4)"),
    ],
)
def test_refusals(position, step, words):
    assert words in refusal(GAME, position, step)


def test_4_the_colour_after_the_roll_captures():
    assert caption(GAME, f"d4={WHITE} d5={BLACK}", "d4xd5").endswith(
        "Red beats yellow, and captures."
    )


def test_5_each_colour_beats_the_next_three():
    beaten = {one: "".join(other for other in CIRCLE if beats(one, other)) for one in CIRCLE}
    assert beaten == {"Y": "GBV", "G": "BVR", "B": "VRO", "V": "YRO", "R": "YGO", "O": "YGB"}


def test_6_the_home_row_is_an_option():
    position = f"d6={WHITE} a5={BLACK}"
    assert ending(GAME, position, "d6-d7") is None
    assert ending(GAME, position, "d6-d7 a5-a4 d7-d8") == ("1-0", "6")
    assert ending(load_game("rolling-cubes", "home=start"), position, "d6-d7") == ("1-0", "6")


def test_7_no_cube_or_no_move_loses():
    assert ending(GAME, f"d4={WHITE} d5={BLACK}", "d4xd5") == ("1-0", "7")
    # Tipping north brings up red, east orange, and south green: none beats itself.
    assert ending(GAME, f"a3={WHITE} a4=B:RVOYB b3=B:OVGYR a2=B:GYOVB") == ("0-1", "7")


@pytest.mark.parametrize(
    "text",
    ["d4=W", "d4=X:YGBRO", "d4=W:YYBRO", "d4=W:YGBROV", f"d4={WHITE}", f"d8={WHITE} a5={BLACK}"],
)
def test_a_bad_position_is_refused(text):
    with pytest.raises(BadPosition):
        GAME.read_position(text)

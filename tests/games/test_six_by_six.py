import pytest

from archive.engine import BadPosition
from archive.engine.perft import perft
from archive.games import load_game
from tests.games.playing import after, caption, ending, refusal

GAME = load_game("six-by-six")
STUCK = "a1=S0 b1=C0 a2=C1 c3=C2 circle=c3"
# Each player is shut into his corner.
CORNERS = "a2=S1 b1=S0 f5=C1 f6=C1 square=a1 circle=f6"


@pytest.mark.parametrize(("depth", "count"), [*enumerate([36, 1260, 11760, 106560], 1)])
def test_counts(depth, count):
    assert perft(GAME, GAME.start(), depth) == count


def test_each_player_chooses_the_others_start():
    assert after(GAME, "", "@c3 @e5") == after(GAME, "turn=square c3=C0 e5=S0")
    assert caption(GAME, "", "@c3") == "Square chooses c3 as Circle's start."


def test_a_move_writes_its_distance():
    assert after(GAME, "", "@c3 @e5 e5-a5") == after(
        GAME, "turn=circle c3=C0 e5=S0 a5=S4 square=a5"
    )
    assert caption(GAME, "", "@c3 @e5 e5-a5") == (
        "Square moves from e5 to a5, and writes 4. Square now leads in row 5 and column a."
    )


def test_an_even_number_of_marks_of_either_player_may_be_passed():
    steps = GAME.legal_steps(after(GAME, "a1=S1 c1=S0 e1=C0 square=a1"))
    assert {step for step in steps if step.endswith("1")} == {"a1-b1", "a1-f1"}


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("a1-a2", "Square must first choose where Circle starts (rule 1)"),
        ("@c3 pass", "Circle must first choose where Square starts (rule 1)"),
        ("@c3 @c3", "c3 is already Circle's start (rule 1)"),
        ("@c3 @a3 @f6", "both starting cells have been chosen (rule 1)"),
        ("@c3 @a3 c3-c4", "Square's last cell is a3, not c3 (rule 2)"),
        ("@c3 @a3 a3-b4", "a move must go along a row or column (rule 2)"),
        ("@c3 @a3 a3-c3", "c3 is already marked (rule 2)"),
        ("@c3 @a3 a3-e3", "it passes an odd number of marked cells: c3 (rule 3)"),
        ("@c3 @a3 pass", "Square can move, such as a3-a4 (rule 4)"),
    ],
)
def test_refusals(steps, message):
    assert refusal(GAME, "", steps).endswith(message)


def test_a_stuck_player_passes_until_a_new_mark_frees_him():
    assert GAME.legal_steps(after(GAME, STUCK)) == ["pass"]
    assert GAME.legal_steps(after(GAME, STUCK, "pass c3-c4")) == ["pass"]
    assert GAME.legal_steps(after(GAME, STUCK, "pass c3-c1")) == ["a1-d1", "a1-e1", "a1-f1"]
    assert caption(GAME, STUCK, "pass c3-c1").endswith("The new mark frees Square.")


@pytest.mark.parametrize(
    ("marks", "result", "reason"),
    [
        ("a1=S5 e6=C1", "0-1", "Circle wins on the rows and columns, 4 to 3."),
        ("a1=S1 e6=C0 a6=C2", "0-1", "Circle wins on the rows and columns, 3 to 2."),
        ("a1=S2 e6=C0", "1-0", "tied, 3 each. Square wins on the diagonals, 1 to 0."),
        ("a1=S1 e6=C0", "1/2-1/2", "The diagonals are tied, 0 each. It is a draw."),
    ],
    ids=["diagonals wait for a tie", "a level line is nobody's", "tie-break", "draw"],
)
def test_the_lines_decide_when_neither_can_move(marks, result, reason):
    position = f"{CORNERS} {marks}"
    assert ending(GAME, position) == (result, "5")
    assert GAME.outcome(after(GAME, position)).reason.endswith(reason)


def test_the_scene_gives_both_totals_of_a_line():
    spoken = {str(piece) for piece in GAME.pieces(after(GAME, "a1=S3 e1=C2"))}
    assert {"row 1: Square 3", "row 1: Circle 2", "diagonal a1–f6: Square 3"} <= spoken


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ("a1=S0 a2=S1 f6=C0", "Name one of Square's marks"),
        ("a1=S0 f6=C0 circle=a1", "Name one of Circle's marks"),
        ("a1=S0 f6=C0 circle=z9", "circle is one cell"),
        ("a1=S0 a2=S0 f6=C0 square=a1", "more than one 0"),
        ("a1=S0", "Each player needs a mark"),
        ("turn=circle", "Each player needs a mark"),
    ],
)
def test_impossible_sheets_are_refused(position, message):
    with pytest.raises(BadPosition, match=message):
        GAME.read_position(position)


def test_leading_in_lines_is_valued():
    assert GAME.evaluate(after(GAME, "b2=S4 e5=C0"), 0) > 0

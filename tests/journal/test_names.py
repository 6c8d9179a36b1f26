import pytest

from archive.journal import load_catalogue
from archive.journal.diary import read_page
from archive.journal.names import Names

HEADER = "TUESDAY 11 FEBRUARY 1964 42nd day - 324 days to come\n"


def names(body):
    return Names(read_page(HEADER + body), load_catalogue().game_names)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("three lines make a Star, in focus", []),
        ("Played THREE, then <u>star</u>.", [("three", [2]), ("star", [2])]),
        ("a Chain Reaction, and skedoodle", [("chain-reaction", [2]), ("skedoodle", [2])]),
        ("Played CHAIN\nREACTION", [("chain-reaction", [2, 3])]),
        ("Played VAS-\nSALS and PLAY-\nOFF", [("vassals", [2, 3]), ("play-off", [3, 4])]),
        ("Played CHAIN REAC- TION", [("chain-reaction", [2])]),
        ("STAR-\nTED late", []),
        ("L.O.A., LOA or L. O. A.", [("lines-of-action", [2])] * 3),
        ("COLUMNS is now BLITZ's name", [("blitz", [2])] * 2),
        ("LINES OF\nACTION, not LINES\nOF FIRE", [("lines-of-action", [2, 3])]),
        ("DIVIDE AND CONQUER", [("divide-and-conquer", [2])]),
        ("BB & FOCUS\nVASSALS", [("focus", [2]), ("vassals", [3])]),
        ("THREE BLIND MICE", []),
        ("at the chain. Reaction was", []),
    ],
)
def test_mentions(body, expected):
    assert [(found.name, list(found.lines)) for found in names(body).mentions()] == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("GAME IDEA. SWITCHBACK. BB & I played FOCUS.", ["SWITCHBACK"]),
        ("Tried <u>Peg Ladder</u>, then PEG\nLAD-\nDER again", ["PEG LADDER"] * 2),
        ("PEG LADDER\nSWITCHBACK", ["PEG LADDER", "SWITCHBACK"]),
        ("Played FOCUS & CATS & DOGS", ["CATS & DOGS"]),
        ("Read THREE BLIND MICE", ["THREE BLIND MICE"]),
        ("[DIAGRAM AT LEFT: a GRID]", []),
        ("THIS IS A WHOLE SENTENCE IN CAPITALS TODAY", []),
    ],
)
def test_titles(body, expected):
    assert [found.name for found in names(body).titles()] == expected

import random

import pytest

from archive.records.edit.alignment import carry_ids, graft
from archive.records.edit.sequences import matching
from archive.records.model import Record
from archive.records.text.reader import read_record
from archive.records.text.writer import write_record

# Four steps of LINES OF ACTION that come back to the start.
ROUND = "b1-b3 h2-f2 b3-b1 f2-h2 "


def stored(text, game="vassals"):
    """With the ids 1, 2, 3... in the order of the text."""
    record = read_record(text, game=game)
    carry_ids(Record(game), record, 1)
    return record


def ids(record):
    return " ".join(ply.id for ply in record.plies())


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("a1-b1 a4-b4 h1-g1", "b1-a1 a4-b4 h1-g1", "x 2 3"),
        ("a1-b1 a4-b4 h1-g1 h4-g4", "h1-g1 a4-b4 a1-b1 h4-g4", "3 2 1 4"),
        ("a1-b1 a4-b4", "h1-g1 h4-g4 a1-b1 a4-b4", "x y 1 2"),
        ("h1-g1 h4-g4 a1-b1 a4-b4", "a1-b1 a4-b4", "3 4"),
        ("d3-d2 (a1-b1 a4-b4) e2-e3", "a1-b1 (d3-d2 e2-e3) a4-b4", "2 1 4 3"),
        ("a1-b1 a4-b4 (h4-g4 h1-g1)", "b1-a1 a4-b4 (h4-g4 h1-g1)", "x 2 3 4"),
        ("a1-b1 a4-b4 (h4-g4 h1-g1)", "b1-a1 b4-a4 (h4-g4 h1-g1)", "x y 3 4"),
        ("d3-d2 (a1-b1 a4-b4 (h4-g4))", "d3-d2 (b1-a1 a4-b4 (h4-g4))", "1 x 3 4"),
        ("d3-d2 (d3-d2 e2-e3)", "d3-d2 (d3-d2 e2-e3)", "1 2 3"),
    ],
)
def test_ids_follow_their_steps(old, new, expected):
    record = read_record(new, game="vassals")
    counter = carry_ids(stored(old), record, int("x", 36))
    assert ids(record) == expected
    assert counter == int("x", 36) + expected.count("x") + expected.count("y")


def test_ids_that_a_record_has_are_not_given_again():
    record = read_record("a1-b1 (a1-b1)", game="vassals")
    record.line[0].variations[0][0].id = "1"
    assert carry_ids(stored("a1-b1"), record, 36) == 37
    assert ids(record) == "10 1"


def test_repeated_positions():
    game = "lines-of-action"
    old = stored(ROUND * 2 + "c1-c3", game)
    new = read_record(ROUND + "g1-g3 h2-f2 g3-g1 f2-h2 c1-c3", game=game)
    carry_ids(old, new, int("x", 36))
    assert ids(new) == "1 2 3 4 x 6 y 8 9"


@pytest.mark.parametrize("kinds", [4, 10**9])
def test_long_sequences_keep_nearly_everything(kinds):
    rng = random.Random(1)
    old = [rng.randrange(kinds) for _ in range(5000)]
    new = [-1, *old[:2000], -2, -3, *old[2001:-1], -4]
    pairs = matching(old, new)
    assert all(old[i] == new[j] for i, j in pairs)
    assert [j for _, j in pairs] == sorted({j for _, j in pairs})
    assert len(pairs) >= 4990


@pytest.mark.parametrize(
    ("own", "theirs", "release", "expected"),
    [
        ("a1-b1 a4-b4 (h4-g4!)", "3", "a1-b1 b4-a4", "1. a1-b1 b4-a4 (1... h4-g4!)"),
        ("a1-b1 a4-b4 (h4-g4)", "3", "b1-a1 a4-b4", "1. b1-a1 (1. a1-b1 h4-g4) 1... a4-b4"),
        ("a1-b1 a4-b4 (h4-g4)", "3", "a1-b1", "1. a1-b1 (1. a1-b1 h4-g4)"),
        (
            "a1-b1 a4-b4 (h4-g4 h1-g1)",
            "34",
            "a1-b1 h4-g4 d3-d2",
            "1. a1-b1 h4-g4 2. d3-d2 (2. h1-g1)",
        ),
        ("a1-b1 (a1-b1 h4-g4)", "23", "a1-b1", "1. a1-b1 (1. a1-b1 h4-g4)"),
        ("a1-b1 (a1-b1 h4-g4)", "23", "a1-b1 a4-b4", "1. a1-b1 (1. a1-b1 h4-g4) 1... a4-b4"),
    ],
)
def test_users_variations_survive_a_release(own, theirs, release, expected):
    own, onto = stored(own), read_record(release, game="vassals")
    carry_ids(own, onto, 100)
    grafted = graft(own, onto, set(theirs))
    assert write_record(grafted).endswith(f"\n{expected} *\n")
    named = ids(grafted).split()
    assert set(theirs) <= set(named)
    assert len(named) == len(set(named))

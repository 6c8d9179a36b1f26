"""What the notes on the samples of ELECTIONS, and the commentary on its self-play, assert."""

import pytest

from archive.games.elections.state import GROUPS, PLAYERS, taker
from tests.analysis.figures import check_commentary, reports, within
from tests.samples.positions import place, replay_of

NAMED = {group.name.removeprefix("the set "): group for group in GROUPS}


@pytest.mark.parametrize(
    ("where", "mover", "name", "totals", "suit"),
    [
        ("elections/1 8", "Diamonds", "c5-d6", (9, 13, 0, 8), "Hearts"),
        ("elections/1 12", "Diamonds", "column c", (6, 8, 2, 20), "Clubs"),
        ("elections/1 21", "Clubs", "e3-f4", (0, 9, 9, 5), "Clubs"),
        ("elections/1 26", "Spades", "row 5", (10, 23, 7, 11), "Hearts"),
        ("elections/1 39", "Hearts", "row 3", (2, 9, 18, 18), "Hearts"),
        ("elections/1 49", "Clubs", "column a", (7, 2, 6, 7), "Diamonds"),
        ("elections/2 18", "Spades", "row 5", (2, 0, 27, 27), "Spades"),
        ("elections/2 47", "Hearts", "a1-b2", (8, 11, 0, 8), "Hearts"),
    ],
)
def test_who_fills_a_group_and_who_takes_it(where, mover, name, totals, suit):
    position, group = place(where).position, NAMED[name]
    assert PLAYERS[position.mover - 1] == mover
    assert group.squares <= position.covered
    assert (position.totals(group), PLAYERS[taker(totals)]) == (totals, suit)


def test_the_hands_and_the_pack():
    assert place("elections/1 1").position.hands[0] == ("4S", "6S", "JC", "QH")
    assert [len(place(f"elections/1 {n}").position.pack) for n in (32, 33)] == [1, 0]
    assert replay_of("elections/1").main_line[33].turn_label == "8. Clubs"
    assert [row[0] for row in place("elections/2 1").position.hands[:2]] == ["7S", "4H"]


def test_the_endings():
    game, position = place("elections/1 48")
    assert game.legal_steps(position) == ["7S@a1"]
    assert place("elections/1 49").position.points() == (10, 13, 14, 9)
    game, position = place("elections/2 49")
    assert position.points() == (12, 12, 10, 12)
    assert game.outcome(position).reason.endswith(
        "Hearts wins by the higher total in the set a1-b2."
    )


def test_the_trials_bear_out_their_commentary():
    runs = reports("elections")
    claims = {
        "No seat": all(seat.low < 1 / 4 < seat.high for run in runs for seat in run.outcomes[:4]),
        "about 14": within(runs, "The winner's points", 13, 14.5),
        "of the 46 points": sum(group.worth for group in GROUPS) == 46,
        "one game in five": within(runs, "Share of games that need the tie-break", 0.15, 0.25),
    }
    check_commentary("elections", claims)

import pytest

from archive.journal.pot import Payment, Player, PotError, settle


def test_the_lowest_pays_the_highest_and_the_last_receiver_takes_the_pot():
    result = settle([Player("A", 12), Player("B", 7), Player("C", 3)], "B")
    assert (result.pot, result.pot_winner) == (3, "B")
    assert result.payments == (Payment("C", "A", 9),)
    assert result.net == {"A": 8, "B": 2, "C": -10}


def test_with_ties_every_lowest_pays_every_highest():
    result = settle([Player("A", 6), Player("B", 6), Player("C", 2), Player("D", 2)], "A")
    assert len(result.payments) == 4
    assert result.net == {"A": 11, "B": 7, "C": -9, "D": -9}


def test_level_players_pay_nothing():
    assert settle([Player("A", 5), Player("B", 5)], "A").payments == ()


def test_those_dealt_out_lose_only_the_ante():
    out = [Player("C", dealt_out=True), Player("D", 20, dealt_out=True)]
    result = settle([Player("A", 9), Player("B", 5), *out], "B")
    assert result.net == {"A": 3, "B": -1, "C": -1, "D": -1}


@pytest.mark.parametrize(
    ("players", "last", "reason"),
    [
        ([Player("A")], "A", "at least two"),
        ([Player("A"), Player(" ")], "A", "needs a name"),
        ([Player("A"), Player("A")], "A", "More than one"),
        ([Player("A"), Player("B", -1)], "A", "fewer than no cards"),
        ([Player("A"), Player("B", dealt_out=True)], "A", "must be even"),
        ([Player("A"), Player("B")], "Z", "which of the players"),
        ([Player("A", 0, True), Player("B", 0, True), Player("C")], "A", "was dealt out"),
    ],
)
def test_impossible_hands_are_refused(players, last, reason):
    with pytest.raises(PotError, match=reason):
        settle(players, last)

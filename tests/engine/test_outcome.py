import pytest

from archive.engine import Outcome


@pytest.mark.parametrize(
    ("outcome", "result", "winner"),
    [
        (Outcome.win(0, "1", "Won."), "1-0", 0),
        (Outcome.win(1, "1", "Won."), "0-1", 1),
        (Outcome.draw("1", "Drawn."), "1/2-1/2", None),
        (Outcome.win(1, "1", "Won.", players=4), "0-1-0-0", 1),
        (Outcome.draw("1", "Drawn.", players=3), "1/3-1/3-1/3", None),
    ],
)
def test_a_result_lists_each_players_share(outcome, result, winner):
    assert (outcome.result, outcome.winner) == (result, winner)


@pytest.mark.parametrize(
    ("result", "winners"),
    [("0-1", (1,)), ("1/2-1/2", ()), ("1/2-0-1/2-0", (0, 2)), ("1/4-1/4-1/4-1/4", ())],
)
def test_winners_are_those_with_a_share_unless_all_have_one(result, winners):
    assert Outcome.read(result).winners == winners
    assert not winners or Outcome.shared(winners, "", "", result.count("-") + 1).result == result

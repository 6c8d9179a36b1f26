"""EQUAL's steps hold brackets, signs and what could be a result."""

import pytest

from archive.games import all_games
from archive.records.text.reader import read_record, read_records
from archive.records.text.writer import write_record

pytestmark = pytest.mark.skipif("equal" not in all_games(), reason="EQUAL has no engine")

DEAL, SIXTY, BEST = "deal:A,3,5,5,6,J", "(5-1)x5x3=60", "5x(3+10)=65"


def steps(line):
    return [[ply.step, *map(steps, ply.variations)] if ply.variations else ply.step for ply in line]


@pytest.mark.parametrize(
    "text",
    [
        f"1. {SIXTY} {BEST}",
        f"1.{SIXTY} {BEST} 0-1",
        f"1 {SIXTY}, {BEST}",
        f"1) {SIXTY}! {{Good.}} {BEST}",
        '"(5 − 1) × 5 * 3 = 60" “5 x (3 + 10) = 65”',
        "\n(5 - 1) x 5 x 3 = 60\n5 x ( 3 + 10 ) = 65\n",
    ],
)
def test_equations_are_read_as_typed(text):
    record = read_record(f"{DEAL} {text}", game="equal")
    assert (steps(record.line), record.result) == ([DEAL, SIXTY, BEST], "0-1")


def test_only_a_surplus_bracket_opens_a_variation():
    record = read_record(
        f"{DEAL} {BEST} ({SIXTY}) (1. {SIXTY} pass) {SIXTY} ({BEST})", game="equal"
    )
    assert steps(record.line) == [DEAL, [BEST, [SIXTY], [SIXTY, "pass"]], [SIXTY, [BEST]]]
    assert read_record(write_record(record)) == record


def test_an_equation_may_begin_like_a_result():
    record = read_record("deal:A,A,2,2,3,4 1/2-1/2+4=3 pass", game="equal", keep_as_written=True)
    assert steps(record.line)[1:] == ["1/2-1/2+4=3", "pass"]
    assert read_record(write_record(record)) == record


def test_a_false_equation_is_refused_without_giving_away_a_true_one():
    [reading] = read_records(f"{DEAL} (5+1)x5x3=60", game="equal")
    assert "comes to 90" in reading.error.message
    assert "legal step" not in reading.error.message


def test_three_players_may_share_a_win():
    text = f'[Rules "players=3"] {DEAL} {SIXTY} {BEST} {BEST} 0-½-½'
    assert read_record(text, game="equal").result == "0-1/2-1/2"

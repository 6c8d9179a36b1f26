"""What is refused, where, and why."""

import pytest

from archive.games import load_game
from archive.records.model import MAX_DEPTH, MAX_NOTE, MAX_STEPS
from archive.records.text.reader import RecordError, read_record, read_records

TAG = '[Game "vassals"]\n'
LAST_MOVE = TAG + '[Position "turn=black a1=7S b1=8S"]\n'


def refusal(text, **settings):
    with pytest.raises(RecordError) as caught:
        read_record(text, **settings)
    return caught.value.problem


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("d3-d2\nhello e2-e3", 3, "“hello” is not a step"),
        ("my best game\n1. d3-d2", 2, "“my” is not a step"),
        ("d3-d2 e2-e9", 2, "e9 is not on the board"),
        ("d3-d2 42", 2, "“42” is not a step"),
        ("d3-d2 {a\n{b} e2-e3", 2, "never closed"),
        ("d3-d2\n(a1-b1\na4-b4 *", 3, "not closed"),
        ("d3-d2 (a1-b1\n", 2, "not closed"),
        ("Turn,Red,Black\n1,e2-e3,d3-d2", 2, "put the columns as Turn, Black, Red"),
        ("Black,Red,Turn\nd3-d2,e2-e3,1", 2, "put the columns as Turn, Black, Red"),
        ("[Red Ben\nd3-d2", 2, "neither a step nor a tag"),
        ('[AsWritten "yes"] a1-h4 7 2. a1-b1', 2, "“7” is not a step"),
        ("d3-d2 )", 2, "closes no variation"),
        ("d3-d2 }", 2, "closes no note"),
        ("d3-d2 ({only a note})", 2, "no steps"),
        ("(d3-d2)", 2, "alternative to the step before"),
        ("! d3-d2", 2, "follows no step"),
        ("d3-d2 !!!", 2, "not a glyph"),
        ("d3-d2! ?", 2, "two glyphs"),
        ("d3-d2 *\ne2-e3", 3, "after the result"),
        ("d3-d2 1-0 resigns", 2, "after the result"),
        ("d3-d2 1-1", 2, "not a result"),
        ("deal:1,2,3", 2, "has no deal"),
        ('[Result "1-0"]\nd3-d2 0-1', 3, "the Result tag says 1-0"),
        ('[Result "0-1-0-0"]', 2, "not a result"),
        ('[Rules "size=9"]', 2, "no option “size”"),
        ('[Position "a1=ZZ"]', 2, "cannot hold"),
        ('[Origin "recoded"]', 2, "Did you mean recorded?"),
        ('[AsWritten "maybe"]', 2, "yes or no"),
        ('[Date "1965.02.29"]', 2, "no such date"),
        ('[Date "6/7/1965"]', 2, "1965.06.07 or 1965.07.06"),
        ('[Date "6/17/65"]', 2, "the year in full"),
        ('[Date "about 1965"]', 2, "cannot be read"),
        ('[Title "a]\n[Red "b"]', 2, "not closed"),
        ('[Red "a"]\n[red "b"]', 3, "given twice"),
        ("d3-d2 *\n" + TAG, 3, "A second record"),
    ],
)
def test_refused_with_line_and_cause(text, line, cause):
    problem = refusal(TAG + text)
    assert cause in problem.message
    assert (problem.line, problem.illegal) == (line, False)


@pytest.mark.parametrize("text", ["", " \n", "Dear Sid, how are you?", "{}"])
def test_text_with_no_record(text):
    (reading,) = read_records(text)
    assert "no record" in reading.error.message


def test_the_game_must_be_known():
    assert "names no game" in refusal("1. d3-d2").message
    assert "Did you mean vassals?" in refusal("1. d3-d2", game="vasals").message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deal:3,7 5 6", "exactly 3 cards"),
        ("deal:3,7,10,4 1. 5", "exactly 3 cards"),
        ("deal:3 7\n5 6", "exactly 3 cards"),
        ("deal:3,7,10 7 4.", "a step or a turn number"),
        ("deal:3,7,10\n1;5;7\n2;3;4", "turn numbers or steps"),
    ],
)
def test_doubt_among_bare_numbers(text, cause):
    assert cause in refusal(text, game="play-off").message


def test_an_illegal_step_gives_its_rule_and_the_steps_like_it():
    (reading,) = read_records(TAG + "d3-d2 e2-e3\na1-c1 f3-e3")
    error = reading.error
    assert (error.line, error.step, error.clause, error.illegal) == (3, 3, "4", True)
    assert "(rule 4). The legal steps most like it are a1-b1, " in error.message
    assert [ply.step for ply in reading.record.line] == ["d3-d2", "e2-e3"]


def test_a_bad_variation_leaves_the_main_line_whole():
    (reading,) = read_records(TAG + "d3-d2 (a1-h4) e2-e3")
    assert reading.error.message.startswith("In a variation, a1-h4")
    assert [(ply.step, ply.variations) for ply in reading.record.line] == [
        ("d3-d2", []),
        ("e2-e3", []),
    ]


def test_the_end_of_the_game():
    assert read_record(LAST_MOVE + "a1-b1 *").result == "1-0"
    assert "the game has ended" in refusal(LAST_MOVE + "a1-b1 b1-a1").message
    assert refusal(LAST_MOVE + "a1-b1\n0-1").line == 4
    assert refusal(LAST_MOVE + '[Result "0-1"]\na1-b1 *').line == 3


def test_says_which_options_would_make_it_legal():
    usual = load_game("chain-reaction")
    other = load_game("chain-reaction", "version=1965-06-17 goals=any")
    text = "a1-b2 b2-d4 c3-e5 d4-d2 d2-f4 e3-e5 e5-e7 e7-e9 @e1 e1-c1 c1-e1 d1-d3 d3-f5 e4-g6 "
    text += "f5-d7 e6-c8 d7-b9 @d1 c8-c6 c7-c9 @d1"
    problem = refusal(text, game=usual.slug)
    assert load_game(usual.slug, problem.legal_under).options == other.options
    assert f"it is legal under {problem.legal_under}" in problem.message
    assert refusal(text + " a1-h8", game=usual.slug).legal_under == ""


@pytest.mark.parametrize("bad", ["oops", "d3-d2 {oops", "d3-d2 (", "a1-h4 *", '[Date "x"] *'])
def test_reading_goes_on_after_a_bad_record(bad):
    first, second = read_records(f"{TAG}{bad}\n{TAG}d3-d2 {{fine}} *")
    assert (first.error.line, second.error, second.line) == (2, None, 3)


def nested(depth):
    return TAG + '[AsWritten "yes"] a1-h4 ' + "a (b " * depth + ")" * depth


def test_limits():
    assert read_record(nested(MAX_DEPTH))
    assert "100 deep" in refusal(nested(MAX_DEPTH + 1)).message
    assert read_record(TAG + "{" + "\\{" * MAX_NOTE + "}")
    assert "20,000 characters" in refusal(TAG + "{" + "a" * (MAX_NOTE + 1) + "}").message
    assert "too long" in refusal(TAG + '[Title "' + "a" * (MAX_NOTE + 1) + '"]').message
    longest = TAG + "a1-h4 " * MAX_STEPS
    assert len(read_record(longest, keep_as_written=True).line) == MAX_STEPS
    assert "20,000 steps" in refusal(longest + "a1-h4", keep_as_written=True).message

import pytest

from archive.engine import BadOption, Option, read_options, write_options
from archive.engine.options import resolve, variants, whole_number

OFFERS = (
    Option("version", "Version", "1", "old", {"old": "Old", "new": "New"}),
    Option("goals", "Goals", "2", "one", {"one": "One", "any": "Any"}, None, {"version": "old"}),
    Option("target", "Target", "3", "10", read=whole_number("target", 1, 99)),
)


def test_defaults_fill_in_and_values_become_canonical():
    assert resolve(OFFERS, {"target": "07"}) == {"version": "old", "goals": "one", "target": "7"}


def test_an_option_that_does_not_apply_is_left_out():
    assert resolve(OFFERS, {"version": "new", "goals": "one"}) == {"version": "new", "target": "10"}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"gaols": "any"}, "There is no option “gaols”. Did you mean goals?"),
        ({"goals": "7"}, "goals cannot be “7”. Choose from one or any."),
        ({"version": "new", "goals": "any"}, "goals applies only with version=old."),
        ({"target": "100"}, "target is a number from 1 to 99, not “100”."),
        ({"target": "٣"}, "target is a number from 1 to 99, not “٣”."),
    ],
)
def test_refusals(given, message):
    with pytest.raises(BadOption) as refusal:
        resolve(OFFERS, given)
    assert str(refusal.value) == message


def test_a_game_with_no_options_says_so():
    with pytest.raises(BadOption, match="This game has none"):
        resolve((), {"target": "5"})


def test_variants_are_the_distinct_combinations_with_the_default_first():
    written = [write_options(values) for values in variants(OFFERS)]
    assert written == ["version=old goals=one", "version=old goals=any", "version=new"]
    assert variants(()) == [{}]


@pytest.mark.parametrize(
    "text",
    [
        "version=1965-06-17 marks=d1,e1",
        "  Version = 1965\N{EN DASH}06\N{EN DASH}17;\tMARKS=D1, E1 ",
        "version=1965-06-17, marks=d1,e1 marks=d1,e1",
    ],
)
def test_options_as_typed(text):
    assert read_options(text) == {"version": "1965-06-17", "marks": "d1,e1"}


@pytest.mark.parametrize(("text", "message"), [("goals", "name=value"), ("a=1 a=2", "twice")])
def test_unreadable_options(text, message):
    with pytest.raises(BadOption, match=message):
        read_options(text)

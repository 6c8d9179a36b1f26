import pytest

from archive.analysis import load_evidence
from archive.engine.options import variants
from archive.games import all_games

SCORING, TURNS = "Share of turns that score", "Turns a game"


def reports(slug, **rules):
    runs = load_evidence(slug).runs
    found = [run.report for run in runs if rules.items() <= run.report.rules.items()]
    assert found
    return found


def within(reports, label, low, high):
    return all(low <= each.figure(label).mean <= high for each in reports)


def leads(reports, side):
    return all(each.figure(f"{side} wins").low > 0.5 for each in reports)


def level(reports):
    return all(a.low < b.high and b.low < a.high for a, b, *_ in (r.outcomes for r in reports))


def chain_reaction():
    slug = "chain-reaction"
    june, any_goals = reports(slug, goals="one"), reports(slug, goals="any")
    august = reports(slug, version="1965-08-11")
    turns = [(a.figure(TURNS), b.figure(TURNS)) for a, b in zip(june, august, strict=True)]
    return {
        "two turns in three": within(june, SCORING, 0.62, 0.72),
        "two in five": within(august, SCORING, 0.35, 0.45),
        "about six steps": within(june, "Steps a turn", 5.5, 6.5),
        "to about four": within(august, "Steps a turn", 3.5, 4.5),
        "takes more turns": all(a.high < b.low for a, b in turns),
        "more than once": all(each.figure("Goals a turn").low > 1 for each in any_goals),
        "fewer than 16 turns": all(each.figure(TURNS).high < 16 for each in any_goals),
        "Black wins most": leads(reports(slug, goals="one", setup="checkers"), "Black"),
        "White from the two rows": leads(reports(slug, goals="one", setup="two-rows"), "White"),
        "In August neither": level(august),
        "No game had a foul": within(reports(slug), "Fouls a game", 0, 0),
    }


def claims(slug):
    """Whether the figures bear out each phrase of the commentary."""
    runs = reports(slug)
    return {
        "chain-reaction": chain_reaction,
        "vassals": lambda: {
            "Neither side": level(runs),
            "ties are rare": within(runs, "Draws", 0, 0.05),
            "about half": within(runs, "Cards in the biggest pile", 14, 18),
        },
        "play-off": lambda: {
            "about a third": within(runs, "Share of hands won by their starter", 0.28, 0.38),
            "about half": within(runs, "Draws", 0.45, 0.55),
        },
        "six-by-six": lambda: {
            "two games in three": within(runs, "Circle wins", 0.61, 0.72),
            "about 30": within(runs, "Cells marked", 29, 31),
        },
        "blitz": lambda: {
            "about 21 steps": within(runs, "Steps a game", 20, 22),
            "Black wins most": leads(runs, "Black"),
        },
        "focus": lambda: {
            "More than a quarter": runs[0].unfinished["length"] > runs[0].games / 4,
            "Neither side": level(runs),
        },
        "lines-of-action": lambda: {
            "same results": all(each.results == runs[0].results for each in runs),
            "and length": len({each.figure("Steps a game") for each in runs}) == 1,
            "both sides joined": within(reports(slug, both="draw"), "Draws", 0, 0),
            "about 33 steps": within(runs, "Steps a game", 32, 34),
        },
        "divide-and-conquer": lambda: {
            "three or four deals": within(runs, "Deals a game", 3, 4),
            "neither side": level(reports(slug, lead="count")),
            "First wins most": leads(reports(slug, lead="simultaneous"), "First"),
        },
        "go-connection": lambda: {"Every game was won": set(runs[0].results) <= {"1-0", "0-1"}},
    }[slug]()


SHIPPED = [slug for slug in sorted(all_games()) if load_evidence(slug)]


@pytest.mark.parametrize("slug", SHIPPED)
def test_the_figures_bear_out_the_commentary(slug):
    checked = claims(slug)
    said = [each.text for each in load_evidence(slug).commentary if not each.inference]
    assert [phrase for phrase, holds in checked.items() if not holds] == []
    assert all(phrase in " ".join(said) for phrase in checked)
    assert all(any(phrase in text for phrase in checked) for text in said)


@pytest.mark.parametrize("slug", SHIPPED)
def test_every_choice_of_every_option_has_a_run(slug):
    for variant in variants(all_games()[slug].offers):
        for name, value in variant.items():
            assert sum(reports(slug, **{name: value})[0].results.values()) >= 40
    evidence = load_evidence(slug)
    assert len(evidence.charts()["Steps a game"]) == len(evidence.runs)


def test_why_sackson_revised_is_marked_as_our_inference():
    commentary = load_evidence("chain-reaction").commentary
    assert [each.inference for each in commentary if "Sackson" in each.text] == [True]


def test_a_design_without_figures_has_no_evidence():
    assert load_evidence("../journal/people") is None

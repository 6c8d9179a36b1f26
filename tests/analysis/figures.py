"""Asking the bundled self-play runs whether they bear out what is said of them."""

import re

from click.testing import CliRunner

from archive.analysis import load_evidence
from archive.cli import main

STEPS = "Steps a game"


def figure(report, label):
    return {each.label: each for each in (*report.outcomes, *report.figures)}[label]


def reports(slug, **rules):
    runs = load_evidence(slug).runs
    found = [run.report for run in runs if rules.items() <= run.report.rules.items()]
    assert found
    return found


def within(reports, label, low, high):
    return all(low <= figure(each, label).mean <= high for each in reports)


def leads(reports, side):
    return all(figure(each, f"{side} wins").low > 0.5 for each in reports)


def level(reports):
    return all(a.low < b.high and b.low < a.high for a, b, *_ in (r.outcomes for r in reports))


def proven(slug):
    """The result, and the openings that keep it, as the commentary's own command prints them."""
    (command,) = (each.command for each in load_evidence(slug).commentary if each.command)
    words = command.removeprefix("echo '*' | sackson-archive ").split()
    said = CliRunner().invoke(main, words, "*", catch_exceptions=False).stdout
    result, steps = re.search(r"Proven: (\S+) .* Every step that keeps it: (.*)", said).groups()
    return result, steps.split()


def check_commentary(slug, claims):
    """`claims` has a phrase from each sentence of fact, with whether the figures bear it out."""
    comments = load_evidence(slug).commentary
    said = [each.text for each in comments if not (each.inference or each.command)]
    assert [phrase for phrase, holds in claims.items() if not holds] == []
    assert all(phrase in " ".join(said) for phrase in claims)
    assert all(any(phrase in text for phrase in claims) for text in said)

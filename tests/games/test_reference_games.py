"""Whole games, with their legal steps, from an independent implementation of the same rules."""

import json
import re
from pathlib import Path

import pytest

from archive.engine import CHANCE
from archive.games import load_game

FILES = sorted((Path(__file__).parent / "data").glob("*.json"))
CASES = [case for file in FILES for case in json.loads(file.read_text())]


def listed(game, position):
    """As the cases have them: None for a big deal, and an equation by its right side alone."""
    if position.mover == CHANCE and not game.outcome(position):
        return game.legal_steps(position) if game.lists_every_step(position) else None
    return game.legal_steps(position)


def briefly(steps):
    return sorted(re.sub(".*=", "=", step) for step in steps)


@pytest.mark.parametrize("case", CASES, ids=[f"{c['game']}-{n}" for n, c in enumerate(CASES)])
def test_the_engine_agrees(case):
    game = load_game(case["game"], case["rules"])
    positions = [game.start()]
    for step in case["steps"].split():
        assert game.read_step(positions[-1], step) == step
        positions.append(game.play(positions[-1], step))

    lists = [listed(game, each) for each in positions]
    assert [None if each is None else len(each) for each in lists] == case[
        "legal_count_after_n_steps"
    ]
    for played, legal in case["legal_after_n_steps"].items():
        assert briefly(lists[int(played)]) == legal.split()
    outcome, score = game.outcome(positions[-1]), game.score(positions[-1])
    assert (outcome.result if outcome else "*") == case["result"]
    assert (score and list(score)) == case["score"]

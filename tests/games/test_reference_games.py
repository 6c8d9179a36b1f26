"""Whole games, with their legal steps, from an independent implementation of the same rules."""

import json
from pathlib import Path

import pytest

from archive.games import load_game

CASES = json.loads((Path(__file__).parent / "data" / "positions.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=[f"{c['game']}-{n}" for n, c in enumerate(CASES)])
def test_the_engine_agrees(case):
    game = load_game(case["game"], case["rules"])
    positions = [game.start()]
    for step in case["steps"].split():
        assert game.read_step(positions[-1], step) == step
        positions.append(game.play(positions[-1], step))

    assert [len(game.legal_steps(each)) for each in positions] == case["legal_count_after_n_steps"]
    for played, legal in case["legal_after_n_steps"].items():
        assert sorted(game.legal_steps(positions[int(played)])) == legal.split()
    outcome, score = game.outcome(positions[-1]), game.score(positions[-1])
    assert (outcome.result if outcome else "*") == case["result"]
    assert (score and list(score)) == case["score"]

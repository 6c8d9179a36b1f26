"""What every game must do, under every option. A new game is picked up without being listed."""

import random
import re
from functools import cache

import pytest

from archive.engine import CHANCE, BadPosition, IllegalStep, UnreadableStep, write_options
from archive.engine.options import variants
from archive.engine.scene import COLOURS
from archive.games import all_games, find_game, load_game
from archive.journal import load_catalogue

GAMES = [
    load_game(slug, rules) for slug, kind in all_games().items() for rules in variants(kind.offers)
]
pytestmark = pytest.mark.parametrize("game", GAMES, ids=repr)


@cache
def random_play(game):
    """Some 300 seeded steps, as (before, step, after), starting again when a game ends."""
    chooser, played, position = random.Random(1965), [], game.start()
    while len(played) < 300:
        if steps := game.legal_steps(position):
            step = chooser.choice(sorted(steps))
            played.append((position, step, game.play(position, step)))
        position = played[-1][2] if steps else game.start()
    return played


def positions(game):
    return [game.start(), *(after for _, _, after in random_play(game))]


def clauses(game):
    return {clause.id for clause in load_catalogue().designs[game.slug].clauses}


def test_it_is_found_by_slug_and_name_and_its_options_round_trip(game):
    assert find_game(game.name.lower()) is find_game(game.slug.upper()) is type(game)
    assert load_game(game.slug, write_options(game.options)).options == game.options
    assert {option.clause for option in game.offers} <= clauses(game)


def test_listed_steps_play_and_read_as_themselves(game):
    for position in positions(game)[::7]:
        steps = game.legal_steps(position)
        assert len(set(steps)) == len(steps)
        for step in steps[:150]:
            assert game.read_step(position, step) == game.read_step(position, step.upper()) == step
            assert game.play(position, step) == game.apply(position, step)


def test_other_steps_are_refused_with_a_clause(game):
    seen = sorted({step for position in positions(game) for step in game.legal_steps(position)})
    chooser, known, refused = random.Random(1964), clauses(game), 0
    for position in positions(game):
        legal = set(game.legal_steps(position))
        for word in chooser.sample(seen, min(len(seen), 25)):
            step = game.read_step(position, word)
            if step not in legal:
                with pytest.raises(IllegalStep) as refusal:
                    game.play(position, step)
                assert refusal.value.clause in known
                refused += 1
    assert refused


@pytest.mark.parametrize("word", ["", "hello", "z99-z98", "@", "deal:", "-", "٣", "9" * 5000])
def test_nonsense_is_unreadable(game, word):
    for position in positions(game)[:3]:
        with pytest.raises(UnreadableStep):
            game.read_step(position, word)


def test_the_game_is_over_exactly_when_there_are_no_steps(game):
    for position in positions(game):
        outcome = game.outcome(position)
        assert (outcome is None) == bool(game.legal_steps(position))
        assert outcome is None or (sum(outcome.shares) == 1 and outcome.clause in clauses(game))
        assert position.mover == CHANCE or 0 <= position.mover < len(game.players)


def test_every_step_is_told_in_sentences_that_name_clauses(game):
    known = clauses(game)
    for played in random_play(game):
        events = game.events(*played)
        assert events
        assert all(event.clause in known and event.text.endswith(".") for event in events)


def test_positions_round_trip_through_one_line_of_text(game):
    for position in positions(game):
        text = game.write_position(position)
        assert re.fullmatch(r"turn=\w+( \w+=[^\s\"\\\]]+)*", text)
        assert {game.read_position(text)} == {position}
        assert game.search_key(game.read_position(text)) == game.search_key(position)


def test_a_damaged_position_is_refused_or_can_be_played(game):
    chooser = random.Random(1963)
    for position in positions(game)[::3]:
        fields = game.write_position(position).split()
        donor = game.write_position(chooser.choice(positions(game))).split()
        mixed = dict(field.split("=") for field in [*fields, *chooser.choices(donor, k=2)])
        del mixed[chooser.choice(list(mixed))]
        try:
            damaged = game.read_position(write_options(mixed))
        except BadPosition:
            continue
        steps = game.legal_steps(damaged)
        assert bool(steps) == (game.outcome(damaged) is None)
        for step in steps[:5]:
            assert game.pieces(game.play(damaged, step))


def test_an_empty_position_can_be_drawn_while_it_is_set_up(game):
    assert isinstance(game.pieces(game.draft_position("")), list)


def test_the_scene_fits_its_board(game):
    board = game.board()
    spots = [cell.spot for cell in board.cells if cell.spot]
    assert len(set(spots)) == len(spots)
    assert all(re.fullmatch(r"[a-z0-9_]+", spot) for spot in spots)
    assert len(game.colours) == len(game.players)
    assert set(game.colours) <= set(COLOURS)
    for before, step, after in random_play(game)[::5]:
        assert all(0 < p.x < board.width and 0 < p.y < board.height for p in game.pieces(after))
        assert {spot for motion in game.motions(before, step) for spot in motion} <= set(spots)


def test_clicks_tell_every_legal_step_apart(game):
    for position in positions(game)[::7]:
        paths = [game.path(position, step) for step in game.legal_steps(position)]
        beginnings = {path[:length] for path in paths for length in range(len(path))}
        assert len(set(paths)) == len(paths)
        assert not beginnings & set(paths)


def test_evaluations_are_in_range(game):
    for position in positions(game)[::7]:
        assert position in game.lookalikes(position)
        if not game.outcome(position):
            assert all(-1 <= game.evaluate(position, p) <= 1 for p in range(len(game.players)))


def test_its_rules_have_diagrams_that_the_engine_can_play(game):
    clauses = load_catalogue().designs[game.slug].clauses
    diagrams = [diagram for clause in clauses for diagram in clause.diagrams]
    assert diagrams
    for diagram in diagrams:
        shown = load_game(game.slug, diagram.rules)
        position = shown.read_position(diagram.position) if diagram.position else shown.start()
        for step in f"{diagram.after} {diagram.step}".split():
            position = shown.play(position, step)

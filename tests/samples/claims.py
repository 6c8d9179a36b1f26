"""Questions that the notes of several games' samples put to the engine."""

from archive.analysis import judge
from archive.engine import IllegalStep
from tests.samples.positions import place, replay_of


def _wins(game, position):
    outcomes = {
        step: game.outcome(game.apply(position, step)) for step in game.legal_steps(position)
    }
    return {step for step, end in outcomes.items() if end and position.mover in end.winners}


def legal(where):
    game, position = place(where)
    return game.legal_steps(position)


def written(where):
    """The legal steps as one string."""
    return " ".join(sorted(legal(where)))


def verdict(where):
    """The result with best play, the steps that keep it, and how many steps there are."""
    judgement = judge(*place(where), seconds=None, nodes=200_000)
    assert judgement.exact
    return judgement.result, " ".join(judgement.best), len(legal(where))


def winning(where):
    """The steps that win at once."""
    return _wins(*place(where))


def safe(where):
    """The steps after which the next player cannot win at once."""
    game, position = place(where)
    return {step for step in legal(where) if not _wins(game, game.apply(position, step))}


def threats(where):
    """The legal steps, were it the other player's turn."""
    game, position = place(where)
    _, *fields = game.write_position(position).split()
    turn = f"turn={game.players[1 - position.mover]}"
    return game.legal_steps(game.read_position(" ".join([turn, *fields])))


def refused_by(where, step):
    """The clause that forbids a step, if one does."""
    game, position = place(where)
    try:
        game.play(position, step)
    except IllegalStep as refusal:
        return refusal.clause
    return None


def told(where):
    """The caption of the step that led here."""
    sample, number, *steps = where.split()
    if steps:
        before, step = place(where.rpartition(" ")[0]), steps[-1]
    else:
        before = place(f"{sample} {int(number) - 1}")
        step = replay_of(sample).main_line[int(number)].ply.step
    game, after = place(where)
    end = game.outcome(after)
    events = game.events(before.position, step, after)
    return " ".join([*(event.text for event in events), end.reason if end else ""])


def squares(where, player):
    return " ".join(place(where).position.owned[player].names)


def lost(where, player):
    """In a game with numbered pieces."""
    return place(where).position.armies[player].lost

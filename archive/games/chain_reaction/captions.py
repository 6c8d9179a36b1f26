"""What a step did, in sentences."""

from archive.engine import PASS, Event, Step
from archive.engine.words import counted
from archive.games.chain_reaction.rules import Rules
from archive.games.chain_reaction.state import BREAKS, FREE_MOVES, NAMES, NOWHERE, Break, State


def events(game: Rules, before: State, step: Step, after: State) -> list[Event]:
    player = game.mover_name(before)
    if step == PASS:
        return [Event("pass", "14", f"{player} has no free move, and passes.")]
    if step in FREE_MOVES:
        origin, target = (NAMES[square] for square in FREE_MOVES[step])
        events = [Event("free move", "3", f"{player} puts {origin} on {target}, making a pile.")]
        if after.barred:
            text = f"It began in the opponent's half, so {player} cannot score in this turn."
            events.append(Event("barred", "B", text))
        return events
    if step in BREAKS:
        events = _break_events(game, before, BREAKS[step], after)
    elif before.entering:
        text = f"{player} re-enters the scoring piece on {step[1:]}."
        events = [Event("re-entry", "C" if game.august else "8", text)]
    else:
        text = f"{player} puts a held piece back on {step[1:]}."
        events = [Event("put back", "F" if game.august else "12", text)]
    if after.entering or game.winner(after) is not None:
        return events
    return [*events, _who_goes_on(game, before, after)]


def _break_events(game: Rules, before: State, laid: Break, after: State) -> list[Event]:
    player, pile, near = game.mover_name(before), NAMES[laid.pile], NAMES[laid.near]
    taken_off = after.held[before.mover] - before.held[before.mover]
    cost = f"it costs {game.penalty}, and {player} takes {counted(taken_off, 'piece')} off"
    if laid.scorer is None and taken_off:
        text = f"{player} has no fair break from {pile}. That is a foul: {cost}."
        return [Event("foul", "F" if game.august else "11", text)]
    if laid.scorer is None:
        text = f"{player} breaks the pile on {pile} onto {near} and {NAMES[laid.far]}."
        return [Event("break", "4", text)]
    events = [Event("goal", "6", f"Goal! {player} breaks from {pile} over the end, scoring 1.")]
    if taken_off and game.august:
        events.append(Event("held", "D", f"The back rank is full, so {player} holds the piece."))
    elif taken_off:
        text = f"With a pile on {near} and both marked squares taken, it is a foul: {cost}."
        events.append(Event("foul", "10", text))
    return events


def _who_goes_on(game: Rules, before: State, after: State) -> Event:
    player = game.mover_name(after)
    if after.pile == NOWHERE:
        return Event("turn ends", "5", f"There is no pile, so it is {player}'s turn.")
    tops = f"{player} tops the pile on {NAMES[after.pile]}"
    if after.mover == before.mover:
        return Event("pile", "5", f"{tops}, and goes on.")
    return Event("hand-over", "5", f"{tops}, and so takes over the chain.")

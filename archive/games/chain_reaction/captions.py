"""What a step did, in sentences."""

from collections.abc import Iterator

from archive.engine import Event, Step
from archive.engine.words import counted
from archive.games.chain_reaction.rules import Rules
from archive.games.chain_reaction.state import BREAKS, FREE_MOVES, Break, State


class Captions(Rules):
    def move_events(self, before: State, step: Step, after: State) -> Iterator[Event]:
        player = self.mover_name(before)
        if step in FREE_MOVES:
            origin, target = FREE_MOVES[step]
            yield Event("free move", "3", f"{player} puts {origin} on {target}, making a pile.")
            if after.barred:
                text = f"It began in the opponent's half, so {player} cannot score in this turn."
                yield Event("barred", "B", text)
            return
        if step in BREAKS:
            yield from self._break_events(before, BREAKS[step], after)
        elif before.entering:
            text = f"{player} re-enters the scoring piece on {step[1:]}."
            yield Event("re-entry", "C" if self.august else "8", text)
        else:
            text = f"{player} puts a held piece back on {step[1:]}."
            yield Event("put back", "F" if self.august else "12", text)
        if not after.entering and self.winner(after) is None:
            yield self._who_goes_on(before, after)

    def _break_events(self, before: State, laid: Break, after: State) -> Iterator[Event]:
        player, (_, pile, near, far, _) = self.mover_name(before), laid
        taken_off = after.held[before.mover] - before.held[before.mover]
        cost = f"it costs {self.penalty}, and {player} takes {counted(taken_off, 'piece')} off"
        if far and taken_off:
            text = f"{player} has no fair break from {pile}. That is a foul: {cost}."
            yield Event("foul", "F" if self.august else "11", text)
        elif far:
            yield Event("break", "4", f"{player} breaks the pile on {pile} onto {near} and {far}.")
        else:
            yield Event("goal", "6", f"Goal! {player} breaks from {pile} over the end, scoring 1.")
            if taken_off and self.august:
                yield Event("held", "D", f"The back rank is full, so {player} holds the piece.")
            elif taken_off:
                text = f"With a pile on {near} and both marked squares taken, it is a foul: {cost}."
                yield Event("foul", "10", text)

    def _who_goes_on(self, before: State, after: State) -> Event:
        player = self.mover_name(after)
        if not after.pile:
            return Event("turn ends", "5", f"There is no pile, so it is {player}'s turn.")
        tops = f"{player} tops the pile on {after.pile}"
        if after.mover == before.mover:
            return Event("pile", "5", f"{tops}, and goes on.")
        return Event("hand-over", "5", f"{tops}, and so takes over the chain.")

"""What a step did, in sentences."""

from archive.engine import CHANCE, PASS, Event, Step
from archive.engine.words import listed
from archive.games.equal.rules import Rules, shown, worth
from archive.games.equal.state import Table


class Captions(Rules):
    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        if before.mover == CHANCE:
            return [Event("deal", "1", f"The cards are {listed(after.cards)}.")]
        player = self.mover_name(before)
        if step == PASS:
            events = [Event("pass", "6", f"{player} has no equation, and passes.")]
        else:
            events = [Event("equation", "2", f"{player} writes {shown(step)}.")]
        if after.mover == CHANCE:
            scores = zip(self.players, map(worth, after.written), strict=True)
            text = listed(f"{name} scores {points}" for name, points in scores)
            events.append(Event("score", "6", f"{text}."))
        return events

    def events_seen(self, before: Table, step: Step, after: Table, viewer: int) -> list[Event]:
        if self.conceals(before, after, viewer):
            return [Event("hidden equation", "7", f"{self.mover_name(before)} writes, unseen.")]
        return self.events(before, step, after)

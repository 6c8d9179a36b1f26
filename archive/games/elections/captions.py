"""What a step did, in sentences."""

from collections.abc import Iterator, Sequence

from archive.engine import CHANCE, Event, Step
from archive.engine.cards import shown
from archive.games.elections.rules import Rules, laying
from archive.games.elections.state import GROUPS, PLAYERS, SEATS, Table, taker


class Captions(Rules):
    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        return list(self._events(before, step, after, SEATS))

    def events_seen(self, before: Table, step: Step, after: Table, viewer: int) -> list[Event]:
        return list(self._events(before, step, after, [viewer]))

    def _events(
        self, before: Table, step: Step, after: Table, face_up: Sequence[int]
    ) -> Iterator[Event]:
        if before.mover == CHANCE:
            if self.hands == "open":
                yield Event("deal", "8", "Each suit is shuffled, and laid in a face-up row.")
            else:
                yield Event("deal", "2", "Each player is dealt four cards.")
            return
        (card, square), player = laying(step), self.mover_name(before)
        draws = before.pack and before.mover in face_up
        drawing = f", and draws the {shown(before.pack[0])}" if draws else ""
        yield Event("card", "2", f"{player} lays the {shown(card)} on {square}{drawing}.")
        for group in GROUPS:
            if square in group.squares and group.squares <= after.covered:
                sums = after.totals(group)
                seat, full = taker(sums), f"That fills {group.name}"
                if seat is None:
                    yield Event("group", "5", f"{full}, and ties leave it to nobody.")
                elif sums[seat] < max(sums):
                    text = f"{full}: a tie at {max(sums)} gives it to {PLAYERS[seat]}"
                    yield Event("group", "5", f"{text}, with {sums[seat]}.")
                else:
                    yield Event(
                        "group", "4", f"{full}: {PLAYERS[seat]} takes it with {sums[seat]}."
                    )

"""What a step did, in sentences."""

from archive.engine import CHANCE, Event, Step
from archive.games.topography.rules import Rules, tile_name
from archive.games.topography.state import Table


class Captions(Rules):
    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        if before.mover == CHANCE:
            return [Event("deal", "2", f"The {tile_name(after.drawn)} is drawn.")]
        (one, other), (low, high) = after.squares[-2:], before.drawn
        events = [Event("domino", "2", f"The {low} is laid on {one}, and the {high} on {other}.")]
        was, now = len(before.regions), len(after.regions)
        if now == 1:
            events.append(Event("regions", "3", "All the numbers so far are linked."))
        elif now < was:
            events.append(Event("regions", "3", f"That joins {was} regions into {now}."))
        else:
            still = "still" if now == was else "now"
            events.append(Event("regions", "3", f"There are {still} {now} separate regions."))
        return events

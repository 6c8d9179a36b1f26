"""What a step did, in sentences."""

from archive.engine import Event, Step
from archive.engine.dots import ends_of
from archive.games.what_four.rules import Rules
from archive.games.what_four.state import Route


class Captions(Rules):
    def events(self, before: Route, step: Step, after: Route) -> list[Event]:
        origin, target = ends_of(step)
        total = self.shown_sum(origin, target)
        text = f"{self.mover_name(before)} joins {origin} to {target}: {total}."
        events = [Event("line", "4" if before.boxes else "3", text)]
        if target in before.boxes:
            events.append(Event("return", "6", f"The line comes back to {target}."))
        return events

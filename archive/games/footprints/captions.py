"""What a step did, in sentences."""

from archive.engine import Event, Step
from archive.engine.dots import ends_of
from archive.games.footprints.rules import Rules
from archive.games.footprints.state import Sheet


class Captions(Rules):
    def events(self, before: Sheet, step: Step, after: Sheet) -> list[Event]:
        name, other = self.mover_name(before), self.players[1 - before.mover]
        if step[0] == "@":
            return [Event("mark", "2", f"{name} marks {step[1:]}.")]
        origin, target = ends_of(step)
        events = [Event("segment", "3", f"{name} colours the segment from {origin} to {target}.")]
        if before.alone:
            text = f"It scores {self.worth(before)}, for {after.points} in all."
            events.append(Event("score", "5", text))
        elif after.alone:
            events.append(Event("stuck", "5", f"{other} has no segment, and is stuck."))
        return events

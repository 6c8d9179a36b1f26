"""What a step did, in sentences."""

from archive.engine import Event, Step
from archive.engine.dots import ends_of
from archive.games.hold_that_line.rules import Rules
from archive.games.hold_that_line.state import Path


class Captions(Rules):
    def events(self, before: Path, step: Step, after: Path) -> list[Event]:
        name, (origin, target) = self.mover_name(before), ends_of(step)
        if before.dots:
            events = [Event("line", "3", f"{name} extends the path from {origin} to {target}.")]
        else:
            events = [Event("line", "2", f"{name} draws the first line, {origin} to {target}.")]
        was_open, is_open = self.open_ends(before), self.open_ends(after)
        if len(is_open) == 1 and len(was_open) > 1:
            events.append(Event("dead end", "4", f"The path can now go on only from {is_open[0]}."))
        return events

"""What a step did, in sentences."""

from collections.abc import Iterator

from archive.engine import Event, Step
from archive.engine.cards import shown
from archive.games.vassals.rules import Rules
from archive.games.vassals.state import GRID, SIDES, Table


class Captions(Rules):
    def move_events(self, before: Table, step: Step, after: Table) -> Iterator[Event]:
        origin, target = GRID.squares_in(step)
        moved, under = before.piles[origin], before.piles[target]
        what = shown(moved[-1])
        if len(moved) > 1:
            what = f"the pile of {len(moved)} topped by {what}"
        if origin not in SIDES[before.mover]:
            action = f"takes {what} from {self.players[after.mover]}'s side"
        else:
            action = f"moves {what}"
        gap = abs(before.number(origin) - before.number(target))
        why = {0: "the numbers are equal", 1: "the numbers are one apart"}.get(gap, "they make 11")
        landing = f"onto {shown(under[-1])} on {target}"
        yield Event("move", "4", f"{self.mover_name(before)} {action} {landing}: {why}.")
        if origin.file != target.file and origin.rank != target.rank:
            yield Event("rectangle", "5", "It crosses an empty rectangle.")
        yield Event("pile", "6", f"The pile has {len(after.piles[target])} cards.")

"""What a step did, in sentences."""

from collections.abc import Iterator

from archive.engine import Event, Step
from archive.engine.dots import ends_of
from archive.engine.words import counted, listed
from archive.games.three.rules import Rules
from archive.games.three.state import Table


class Captions(Rules):
    def events(self, before: Table, step: Step, after: Table) -> list[Event]:
        return list(self._events(before, step, after))

    def _events(self, before: Table, step: Step, after: Table) -> Iterator[Event]:
        mover, other, space = before.mover, 1 - before.mover, step[1:]
        name, enemy = self.players[mover], self.players[other]
        if step[0] == "x":
            yield Event("capture", "5", f"{name} sends {enemy}'s pick on {space} back.")
        else:
            yield Event("lay", "3", f"{name} lays a pick on {space}.")
        if made := [at for at in after.threes(mover) if at not in before.threes(mover)]:
            yield Event("three", "6", f"That makes a three at {listed(made, 'and at')}.")
        if lost := [at for at in before.threes(other) if at not in after.threes(other)]:
            yield Event("three lost", "6", f"{enemy} loses the three at {listed(lost, 'and at')}.")
        if after.due:
            text = f"It makes a straight line at {listed(after.due)}, so a capture is due."
            yield Event("straight", "5", text)
        if shut := before.open_spaces - after.open_spaces - {ends_of(step)}:
            yield Event("ring", "4", f"A ring now encloses {counted(len(shut), 'empty space')}.")
        if mover in after.out and not after.has_won(mover):
            yield Event("out", "7", f"{name} has all nine picks down, and is out.")

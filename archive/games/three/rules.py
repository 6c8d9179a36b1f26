"""The clauses: what may be played, and what it does."""

from collections.abc import Collection

from archive.engine import Game, IllegalStep, Outcome, Step
from archive.engine.dots import Segment, ends_of, read_line, segment
from archive.engine.words import listed
from archive.games.three.hexagon import AROUND, DOTS, SPACES
from archive.games.three.state import Table


def write(sign: str, space: Segment) -> Step:
    return f"{sign}{space[0]}-{space[1]}"


LAYINGS = {space: write("@", space) for space in SPACES}


def layings(spaces: Collection[Segment]) -> list[Step]:
    return [step for space, step in LAYINGS.items() if space in spaces]


class Rules(Game[Table]):
    slug = "three"
    name = "THREE"
    players = ("Red", "Blue")
    colours = ("red", "blue")

    def start(self) -> Table:
        return Table(0)

    def legal_steps(self, position: Table) -> list[Step]:
        if position.is_over:
            return []
        if position.due:
            return [write("x", space) for space in position.captives(position.due)]
        return layings(position.open_spaces)

    def read_step(self, position: Table, word: str) -> Step:
        """Without a sign, it is whichever is due: a capture, or else a pick to lay."""
        sign = word[:1].lower().replace("×", "x")
        if sign not in ("@", "x"):
            sign, word = "x" if position.due else "@", f" {word}"
        return write(sign, segment(*read_line(word[1:], DOTS, "@d4-e4 or xd4-d5")))

    def check(self, position: Table, step: Step) -> None:
        space, name = ends_of(step), self.mover_name(position)
        other, due = self.players[1 - position.mover], listed(position.due, "or")
        if space[1] not in AROUND[space[0]]:
            raise IllegalStep(step, "a space joins two neighbouring dots", "1")
        if step[0] == "x":
            if not due:
                had = position.captured
                reason = "there is only one capture a turn" if had else "no capture is due"
                raise IllegalStep(step, reason, "5")
            if space not in position.captives(position.due):
                raise IllegalStep(step, f"{name} must take one of {other}'s picks at {due}", "5")
        elif space in position.own | position.enemy:
            raise IllegalStep(step, "that space already has a pick", "3")
        elif space not in position.open_spaces:
            raise IllegalStep(step, "a closed ring of picks encloses that space", "4")
        elif due:
            raise IllegalStep(step, f"{name} must first take one of {other}'s picks at {due}", "5")

    def apply(self, position: Table, step: Step) -> Table:
        return (position.capture if step[0] == "x" else position.lay)(ends_of(step))

    def outcome(self, position: Table) -> Outcome | None:
        for player, name in enumerate(self.players):
            if position.has_won(player):
                reason = f"{name} has threes at {listed(position.threes(player))}, and wins."
                return Outcome.win(player, "6", reason)
        if position.is_over:
            return Outcome.draw("7", "Both players are out, so it is a draw.")
        return None

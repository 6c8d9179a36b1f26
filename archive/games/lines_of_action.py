"""LINES OF ACTION, by Claude Soucie: bring all your pieces together."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from archive.engine import (
    PASS,
    BadPosition,
    Event,
    Fields,
    IllegalStep,
    Kit,
    Option,
    Outcome,
    Played,
    Step,
)
from archive.engine.grid import Grid
from archive.engine.grid_game import GridGame, write_move
from archive.engine.squares import Squares
from archive.engine.words import counted

# Clause 1.
START = ("b1 c1 d1 e1 f1 g1 b8 c8 d8 e8 f8 g8", "a2 a3 a4 a5 a6 a7 h2 h3 h4 h5 h6 h7")
PIECES = 12


class State(NamedTuple):
    mover: int
    # The mover's pieces, and the other side's.
    own: Squares
    enemy: Squares

    @property
    def owned(self) -> tuple[Squares, Squares]:
        return (self.enemy, self.own) if self.mover else (self.own, self.enemy)


class LinesOfAction(GridGame[State]):
    slug = "lines-of-action"
    name = "LINES OF ACTION"
    players = ("White", "Black")
    colours = ("white", "black")
    offers = (
        Option(
            "both",
            "A move that joins up both sides",
            "5",
            "mover",
            {"mover": "Wins for the mover", "draw": "Is a draw, as in tournaments"},
        ),
        Option(
            "colours",
            "Colours",
            "1",
            "diary",
            {"diary": "The diary's: White starts", "modern": "Today's: Black starts"},
            warning="The record names its players but not its colours. We have taken the "
            "diary's, in which White starts. Records from elsewhere have Black start: for "
            "those, add colours=modern to the Rules tag.",
        ),
    )
    open_ended = True
    kit = Kit({"W": "White piece", "B": "Black piece"})
    grid = Grid(8, 8)
    pass_clause = "6"

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        if self.options["colours"] == "modern":
            self.players, self.colours = self.players[::-1], self.colours[::-1]

    def start(self) -> State:
        return State(0, *map(self.grid.named, START))

    def moves(self, position: State) -> Iterator[Step]:
        """Clauses 2 and 3."""
        _, own, enemy = position
        occupied = own | enemy
        for origin in own:
            for ray in filter(None, origin.rays.values()):
                distance = len(origin.routes[ray[0]].line & occupied)
                if distance <= len(ray):
                    target = ray[distance - 1]
                    if target not in own and not origin.routes[target].between.meets(enemy):
                        yield write_move(origin, target, target in enemy)

    def check_move(self, position: State, step: Step) -> None:
        mover, own, enemy = position
        origin, target = self.grid.squares_in(step)
        if origin not in own:
            raise self.no_piece(position, step, origin, "2")
        route = origin.routes.get(target)
        if route is None:
            raise IllegalStep(step, "a piece must move along a rank, file or diagonal", "2")
        count = len(route.line & (own | enemy))
        if count != route.distance:
            holds = f"the {route.line_name} holds {counted(count, 'piece')}"
            reason = f"{holds}, so the move is {counted(count, 'square')}, not {route.distance}"
            raise IllegalStep(step, reason, "2")
        if route.between.meets(enemy):
            reason = f"it cannot pass {self.players[1 - mover]} on {route.between & enemy}"
            raise IllegalStep(step, reason, "3")
        if target in own:
            raise IllegalStep(step, f"{self.players[mover]}'s own piece is on {target}", "3")

    def apply(self, position: State, step: Step) -> State:
        """Clause 3: an enemy on the landing square is captured."""
        mover, own, enemy = position
        if step == PASS:
            return State(1 - mover, enemy, own)
        origin, target = self.grid.squares_in(step)
        return State(1 - mover, enemy - target, own.moved(origin, target))

    def outcome(self, position: State) -> Outcome | None:
        """Clause 4."""
        waiting, own, enemy = position
        if enemy.is_one_group():
            if own.is_one_group():
                return self._both_joined(1 - waiting)
            return self._joined(1 - waiting, len(enemy))
        return self._joined(waiting, len(own)) if own.is_one_group() else None

    def _joined(self, winner: int, count: int) -> Outcome:
        how = f"one group of {count} pieces" if count > 1 else "a lone piece, which is a group"
        return Outcome.win(winner, "4", f"{self.players[winner]} wins with {how}.")

    def _both_joined(self, moved: int) -> Outcome:
        """Clause 5."""
        if self.options["both"] == "draw":
            return Outcome.draw("5", "Both sides are joined up: a draw.")
        reason = f"Both sides are joined up, and {self.players[moved]} wins for making the move."
        return Outcome.win(moved, "5", reason)

    def move_events(self, before: State, step: Step, after: State) -> Iterator[Event]:
        name, (origin, target) = self.mover_name(before), self.grid.squares_in(step)
        route = origin.routes[target]
        why = f"the {route.line_name} holds {counted(route.distance, 'piece')}"
        yield Event("move", "2", f"{name} moves from {origin} to {target}: {why}.")
        if target in before.enemy:
            left = f"{self.mover_name(after)} has {len(after.own)} left"
            yield Event("capture", "3", f"It captures a piece, and {left}.")

    def build(self, mover: int, fields: Fields) -> State:
        sides = self.read_owned(fields)
        return State(mover, sides[mover], sides[1 - mover])

    def verify(self, position: State) -> None:
        for name, side in zip(self.players, position.owned, strict=True):
            if not 1 <= len(side) <= PIECES:
                raise BadPosition(f"{name} needs 1 to {PIECES} pieces, not {len(side)}.")

    def search_key(self, position: State) -> str:
        """The mover's pieces come first, as stored notes have hashed them."""
        return f"{position.mover} {position.own.bits:x} {position.enemy.bits:x}"

    def status(self, position: State, player: int) -> str:
        side = position.owned[player]
        groups = counted(len(list(side.groups(diagonal=True))), "group")
        return f"{self.players[player]} · {counted(len(side), 'piece')} in {groups}"

    def evaluate(self, position: State, player: int) -> float:
        sides = position.owned
        return math.tanh((_scatter(sides[1 - player]) - _scatter(sides[player])) / 2)

    def figures(self, played: Sequence[Played[State]]) -> dict[str, list[float]]:
        end = played[-1].after
        outcome = self.outcome(end)
        winner = outcome.winner if outcome else None
        return {
            "Captures": [sum("x" in each.step for each in played)],
            "Passes": [sum(each.step == PASS for each in played)],
            "Pieces in the winning group": [] if winner is None else [len(end.owned[winner])],
        }


def _scatter(pieces: Squares) -> float:
    """How much further the pieces lie from their centre than they would if packed in a square."""
    count = len(pieces)
    across = up = squared = 0
    for square in pieces:
        across += square.file
        up += square.rank
        squared += square.file**2 + square.rank**2
    radius = math.sqrt(squared * count - across * across - up * up) / count
    return radius - math.sqrt((count - 1) / 6)

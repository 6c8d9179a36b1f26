"""LINES OF ACTION, by Claude Soucie: bring all your pieces together."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from archive.engine import (
    PASS,
    BadPosition,
    Event,
    Fields,
    Game,
    IllegalStep,
    Kit,
    Option,
    Outcome,
    Played,
    Step,
)
from archive.engine.grid import ALL_EIGHT, Grid, line_name, mask_of, reverse, squares_of
from archive.engine.layout import LINE_HEIGHT, Layout
from archive.engine.notation import move_squares, read_move, write_move
from archive.engine.scene import Board, Piece
from archive.engine.words import counted, listed

GRID = Grid(8, 8)
NAMES = GRID.names
NEIGHBOURS = GRID.neighbours(diagonal=True)
LAYOUT = Layout(GRID, top=LINE_HEIGHT)

# Clause 1.
FIRST_SIDE = GRID.mask("b1 c1 d1 e1 f1 g1 b8 c8 d8 e8 f8 g8")
SECOND_SIDE = GRID.mask("a2 a3 a4 a5 a6 a7 h2 h3 h4 h5 h6 h7")
PIECES = 12


class Route(NamedTuple):
    """The straight way from one square to another."""

    target: int
    distance: int
    # The squares on the way, and those of the whole line from edge to edge.
    between: int
    line: int
    line_name: str


def _headings(origin: int) -> Iterator[list[Route]]:
    """For each direction with room to move, its routes, the shortest first."""
    rays = {direction: GRID.ray(origin, direction) for direction in ALL_EIGHT}
    for direction, ray in rays.items():
        line, name = mask_of([origin, *ray, *rays[reverse(direction)]]), line_name(direction)
        routes, between = [], 0
        for distance, target in enumerate(ray, 1):
            routes.append(Route(target, distance, between, line, name))
            between |= 1 << target
        if routes:
            yield routes


HEADINGS = [list(_headings(origin)) for origin in GRID.squares]
ROUTES = [{route.target: route for routes in each for route in routes} for each in HEADINGS]


class State(NamedTuple):
    mover: int
    # The mover's pieces, and the other side's.
    own: int
    enemy: int

    @property
    def sides(self) -> tuple[int, int]:
        return (self.enemy, self.own) if self.mover else (self.own, self.enemy)


def moves(state: State) -> Iterator[Step]:
    """Clauses 2 and 3."""
    _, own, enemy = state
    occupied = own | enemy
    for origin in squares_of(own):
        for routes in HEADINGS[origin]:
            distance = (routes[0].line & occupied).bit_count()
            if distance <= len(routes):
                route = routes[distance - 1]
                if not route.between & enemy and not own >> route.target & 1:
                    yield write_move(GRID, origin, route.target, enemy)


def is_one_group(pieces: int) -> bool:
    """Clause 4. Asked at every step, so it follows a single group, piece by piece."""
    frontier = pieces & -pieces
    apart = pieces ^ frontier
    while frontier:
        square = frontier.bit_length() - 1
        touching = NEIGHBOURS[square] & apart
        apart ^= touching
        frontier ^= touching | 1 << square
    return not apart


class LinesOfAction(Game[State]):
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

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        if self.options["colours"] == "modern":
            self.players, self.colours = self.players[::-1], self.colours[::-1]
        self.tokens = [player[0] for player in self.players]

    def start(self) -> State:
        return State(0, FIRST_SIDE, SECOND_SIDE)

    def legal_steps(self, position: State) -> list[Step]:
        """Clause 6: with no move, a pass."""
        return [] if self.outcome(position) else list(moves(position)) or [PASS]

    def read_step(self, position: State, word: str) -> Step:
        if word.lower() == PASS:
            return PASS
        origin, target = read_move(GRID, word, "b1-b3, f1xh3 or pass")
        return write_move(GRID, origin, target, position.enemy)

    def check(self, position: State, step: Step) -> None:
        mover, own, enemy = position
        if step == PASS:
            if move := next(moves(position), None):
                raise IllegalStep(step, f"{self.players[mover]} can move, such as {move}", "6")
            return
        origin, target = move_squares(GRID, step)
        if not own >> origin & 1:
            raise IllegalStep(step, f"{self.players[mover]} has no piece on {NAMES[origin]}", "2")
        route = ROUTES[origin].get(target)
        if route is None:
            raise IllegalStep(step, "a piece must move along a rank, file or diagonal", "2")
        count = (route.line & (own | enemy)).bit_count()
        if count != route.distance:
            holds = f"the {route.line_name} holds {counted(count, 'piece')}"
            reason = f"{holds}, so the move is {counted(count, 'square')}, not {route.distance}"
            raise IllegalStep(step, reason, "2")
        if blockers := route.between & enemy:
            reason = f"it cannot pass {self.players[1 - mover]} on {listed(GRID.named(blockers))}"
            raise IllegalStep(step, reason, "3")
        if own >> target & 1:
            raise IllegalStep(step, f"{self.players[mover]}'s own piece is on {NAMES[target]}", "3")

    def apply(self, position: State, step: Step) -> State:
        """Clause 3: an enemy on the landing square is captured."""
        mover, own, enemy = position
        if step == PASS:
            return State(1 - mover, enemy, own)
        origin, target = move_squares(GRID, step)
        landing = 1 << target
        return State(1 - mover, enemy & ~landing, own ^ 1 << origin | landing)

    def outcome(self, position: State) -> Outcome | None:
        """Clause 4."""
        waiting, own, enemy = position
        if is_one_group(enemy):
            if is_one_group(own):
                return self._both_joined(1 - waiting)
            return self._joined(1 - waiting, enemy)
        return self._joined(waiting, own) if is_one_group(own) else None

    def _joined(self, winner: int, pieces: int) -> Outcome:
        count = pieces.bit_count()
        how = f"one group of {count} pieces" if count > 1 else "a lone piece, which is a group"
        return Outcome.win(winner, "4", f"{self.players[winner]} wins with {how}.")

    def _both_joined(self, moved: int) -> Outcome:
        """Clause 5."""
        if self.options["both"] == "draw":
            return Outcome.draw("5", "Both sides are joined up: a draw.")
        reason = f"Both sides are joined up, and {self.players[moved]} wins for making the move."
        return Outcome.win(moved, "5", reason)

    def events(self, before: State, step: Step, after: State) -> list[Event]:
        name = self.mover_name(before)
        if step == PASS:
            return [Event("pass", "6", f"{name} has no move, and passes.")]
        origin, target = move_squares(GRID, step)
        route = ROUTES[origin][target]
        why = f"the {route.line_name} holds {counted(route.distance, 'piece')}"
        text = f"{name} moves from {NAMES[origin]} to {NAMES[target]}: {why}."
        events = [Event("move", "2", text)]
        if before.enemy >> target & 1:
            left = f"{self.mover_name(after)} has {after.own.bit_count()} left"
            events.append(Event("capture", "3", f"It captures a piece, and {left}."))
        return events

    def fields(self, position: State) -> dict[str, object]:
        return GRID.write_sides(position.sides, self.tokens)

    def build(self, mover: int, fields: Fields) -> State:
        sides = GRID.read_sides(fields, self.kit, self.tokens)
        return State(mover, sides[mover], sides[1 - mover])

    def verify(self, position: State) -> None:
        for name, side in zip(self.players, position.sides, strict=True):
            if not 1 <= side.bit_count() <= PIECES:
                raise BadPosition(f"{name} needs 1 to {PIECES} pieces, not {side.bit_count()}.")

    def search_key(self, position: State) -> str:
        """The same whatever the sides are called."""
        return f"{position.mover} {position.own:x} {position.enemy:x}"

    def board(self) -> Board:
        return LAYOUT.board(LAYOUT.chequered)

    def pieces(self, position: State) -> list[Piece]:
        pieces, texts = [], []
        for name, colour, side in zip(self.players, self.colours, position.sides, strict=True):
            pieces += [LAYOUT.stack(square, colour) for square in squares_of(side)]
            groups = counted(_count_groups(side), "group")
            texts.append(f"{name} · {counted(side.bit_count(), 'piece')} in {groups}")
        return pieces + LAYOUT.player_lines(texts, self.colours, position.mover)

    def evaluate(self, position: State, player: int) -> float:
        sides = position.sides
        return math.tanh((_scatter(sides[1 - player]) - _scatter(sides[player])) / 2)

    def figures(self, played: Sequence[Played[State]]) -> dict[str, list[float]]:
        start, end = played[0].before, played[-1].after
        captures = (start.own | start.enemy).bit_count() - (end.own | end.enemy).bit_count()
        outcome = self.outcome(end)
        winner = outcome.winner if outcome else None
        return {
            "Captures": [captures],
            "Passes": [sum(each.step == PASS for each in played)],
            "Pieces in the winning group": (
                [] if winner is None else [end.sides[winner].bit_count()]
            ),
        }


def _count_groups(pieces: int) -> int:
    return sum(1 for _ in GRID.groups(pieces, diagonal=True))


def _scatter(pieces: int) -> float:
    """How much further the pieces lie from their centre than they would if packed in a square."""
    count = pieces.bit_count()
    across = up = squared = 0
    for square in squares_of(pieces):
        rank, file = divmod(square, GRID.files)
        across += file
        up += rank
        squared += file * file + rank * rank
    radius = math.sqrt(squared * count - across * across - up * up) / count
    return radius - math.sqrt((count - 1) / 6)

"""HOLD THAT LINE, by Sid Sackson: lengthen one path over the dots, and leave its last line."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from archive.engine import (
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
from archive.engine.dots import (
    Dot,
    dots_along,
    ends_of,
    line_between,
    read_line,
    segment,
    sheet,
    sheet_layout,
)
from archive.engine.game import Prover
from archive.engine.options import whole_number
from archive.engine.scene import Board, Pencil, Piece
from archive.engine.words import listed, quoted
from archive.games.hold_that_line.path import Field, Path, is_straight, middle
from archive.games.hold_that_line.solver import Solver


class HoldThatLine(Game[Path]):
    slug = "hold-that-line"
    name = "HOLD THAT LINE"
    players = ("First", "Second")
    colours = ("blue", "red")
    offers = (Option("size", "Dots to a side (3 to 6)", "1", "4", read=whole_number("size", 3, 6)),)
    kit = Kit(
        extras={"path": "the path's ends and corners in order, such as a1,a4,c2"}, route="path"
    )

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        size = int(self.options["size"])
        self.field = Field(size)
        self.layout = sheet_layout(size, size)
        self._board = sheet(self.layout, self.field.dots)

    def start(self) -> Path:
        return Path(0)

    def legal_steps(self, position: Path) -> list[Step]:
        return [f"{origin}-{target}" for origin, target in self.field.lines(position)]

    def read_step(self, position: Path, word: str) -> Step:
        """Only the first line may be written either way round."""
        line = read_line(word, self.field.dots, "a1-a4")
        return "-".join(line if position.dots else segment(*line))

    def check(self, position: Path, step: Step) -> None:
        origin, target = ends_of(step)
        if position.dots and origin not in position.ends:
            ends = listed(position.ends, "or")
            raise IllegalStep(step, f"a line starts from an end of the path, {ends}", "3")
        if not is_straight(origin, target):
            reason = "a line goes to another dot, along a rank, file or diagonal"
            raise IllegalStep(step, reason, "3" if position.dots else "2")
        if fault := _meeting(position, origin, target):
            raise IllegalStep(step, fault, "4")

    def apply(self, position: Path, step: Step) -> Path:
        return position.extended(*ends_of(step))._replace(mover=1 - position.mover)

    def outcome(self, position: Path) -> Outcome | None:
        """Clause 5."""
        if any(self.field.lines(position)):
            return None
        winner, loser = self.mover_name(position), self.players[1 - position.mover]
        reason = f"{loser} has drawn the last possible line, so {winner} wins."
        return Outcome.win(position.mover, "5", reason)

    def events(self, before: Path, step: Step, after: Path) -> list[Event]:
        name, (origin, target) = self.mover_name(before), ends_of(step)
        if before.dots:
            events = [Event("line", "3", f"{name} extends the path from {origin} to {target}.")]
        else:
            events = [Event("line", "2", f"{name} draws the first line, {origin} to {target}.")]
        was_open, is_open = self._open_ends(before), self._open_ends(after)
        if len(is_open) == 1 and len(was_open) > 1:
            events.append(Event("dead end", "4", f"The path can now go on only from {is_open[0]}."))
        return events

    def _open_ends(self, path: Path) -> list[Dot]:
        return sorted({origin for origin, _ in self.field.lines(path)})

    def fields(self, position: Path) -> dict[str, object]:
        return {"path": position.corners}

    def build(self, mover: int, fields: Fields) -> Path:
        corners = [word.lower() for word in fields.words("path")]
        for corner in corners:
            if corner not in self.field.dots:
                raise BadPosition(f"The path cannot go through {quoted(corner)}, which is no dot.")
        path = Path(mover, tuple(corners[:1]))
        for origin, target in pairwise(corners):
            if not is_straight(origin, target):
                raise BadPosition(f"{origin}-{target} is not along a rank, file or diagonal.")
            if fault := _meeting(path, origin, target):
                raise BadPosition(f"The path cannot go from {origin} to {target}: {fault}.")
            path = path.extended(origin, target)
        return path

    def verify(self, position: Path) -> None:
        if len(position.dots) == 1:
            raise BadPosition("A path needs a second dot.")

    def search_key(self, position: Path) -> str:
        either_way = min(position.dots, position.dots[::-1])
        return self.write_position(position._replace(dots=either_way))

    def board(self) -> Board:
        return self._board

    def pieces(self, position: Path) -> list[Piece]:
        spots, colour = self._board.spots, self.colours[position.mover]
        lines = [
            line_between(spots[one], spots[other], spoken=f"a line from {one} to {other}")
            for one, other in pairwise(position.corners)
        ]
        ring = Pencil("", "circle", colour, current=True, spoken="an end of the path")
        ends = [Piece(end, spots[end].x, spots[end].y, ring) for end in position.ends]
        return lines + ends + self.layout.player_lines(self.players, self.colours, position.mover)

    def prompt(self, position: Path) -> str:
        if not position.dots:
            return "Draw a straight line between any two dots"
        return f"Draw a straight line from {listed(self._open_ends(position), 'or')}"

    def paths(self, position: Path, step: Step) -> list[tuple[str, ...]]:
        line = ends_of(step)
        return [line] if position.dots else [line, line[::-1]]

    def motions(self, position: Path, step: Step) -> list[tuple[str, str]]:
        """What is drawn stays where it is."""
        return []

    def evaluate(self, position: Path, player: int) -> float:
        """To have a choice of lines is to have a choice of who draws the last."""
        choices = sum(1 for _ in self.field.lines(position))
        return (choices - 2) / (choices + 20) * (1 if player == position.mover else -1)

    def prover(self) -> Prover[Path]:
        return Solver(self, self.field)

    def figures(self, played: Sequence[Played[Path]]) -> dict[str, list[float]]:
        return {"Dots left untouched": [len(self.field.dots) - len(played[-1].after.dots)]}


def _meeting(path: Path, origin: Dot, target: Dot) -> str:
    """Clause 4: where a new line would meet the path, if it would."""
    crossings = path.middles
    for one, other in pairwise([origin, *dots_along(origin, target)]):
        if other in path.dots:
            return f"the path has already been on {other}"
        if middle(one, other) in crossings:
            return f"the line would cross the path between {one} and {other}"
    return ""

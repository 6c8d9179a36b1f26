"""The clauses: what may be played, and what it does."""

from collections.abc import Mapping
from itertools import pairwise

from archive.engine import Game, IllegalStep, Option, Outcome, Step
from archive.engine.dots import Dot, dots_along, ends_of, read_line, segment
from archive.engine.options import whole_number
from archive.engine.words import listed
from archive.games.hold_that_line.state import Field, Path, is_straight, middle


class Rules(Game[Path]):
    slug = "hold-that-line"
    name = "HOLD THAT LINE"
    players = ("First", "Second")
    colours = ("blue", "red")
    offers = (Option("size", "Dots to a side (3 to 6)", "1", "4", read=whole_number("size", 3, 6)),)

    def __init__(self, options: Mapping[str, str] | None = None) -> None:
        super().__init__(options)
        self.size = int(self.options["size"])
        self.field = Field(self.size)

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
        if fault := meeting(position, origin, target):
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

    def open_ends(self, path: Path) -> list[Dot]:
        return sorted({origin for origin, _ in self.field.lines(path)})


def meeting(path: Path, origin: Dot, target: Dot) -> str:
    """Clause 4: where a new line would meet the path, if it would."""
    crossings = path.middles
    for one, other in pairwise([origin, *dots_along(origin, target)]):
        if other in path.dots:
            return f"the path has already been on {other}"
        if middle(one, other) in crossings:
            return f"the line would cross the path between {one} and {other}"
    return ""

"""A position as the fields of a Position tag."""

from itertools import pairwise

from archive.engine import BadPosition, Fields, Kit
from archive.engine.dots import read_route
from archive.games.hold_that_line.rules import Rules, meeting
from archive.games.hold_that_line.state import Path, is_straight


class PositionText(Rules):
    kit = Kit(
        extras={"path": "the path's ends and corners in order, such as a1,a4,c2"}, route="path"
    )

    def fields(self, position: Path) -> dict[str, object]:
        return {"path": position.corners}

    def build(self, mover: int, fields: Fields) -> Path:
        corners = read_route(fields, self.field.dots)
        path = Path(mover, tuple(corners[:1]))
        for origin, target in pairwise(corners):
            if not is_straight(origin, target):
                raise BadPosition(f"{origin}-{target} is not along a rank, file or diagonal.")
            if fault := meeting(path, origin, target):
                raise BadPosition(f"The path cannot go from {origin} to {target}: {fault}.")
            path = path.extended(origin, target)
        return path

    def verify(self, position: Path) -> None:
        if len(position.dots) == 1:
            raise BadPosition("A path needs a second dot.")

    def search_key(self, position: Path) -> str:
        either_way = min(position.dots, position.dots[::-1])
        return self.write_position(position._replace(dots=either_way))

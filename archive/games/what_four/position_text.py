"""A position as the fields of a Position tag."""

from itertools import pairwise

from archive.engine import BadPosition, Fields, IllegalStep, Kit
from archive.engine.dots import read_route
from archive.games.what_four.rules import Rules
from archive.games.what_four.state import BOXES, Route


class PositionText(Rules):
    kit = Kit(extras={"path": "the boxes reached, in order, such as b6,d6,f4"}, route="path")

    def fields(self, position: Route) -> dict[str, object]:
        return {"path": position.boxes}

    def build(self, mover: int, fields: Fields) -> Route:
        boxes = read_route(fields, BOXES)
        for reached, line in enumerate(pairwise(boxes), 1):
            try:
                self.check(Route(mover, tuple(boxes[:reached])), "-".join(line))
            except IllegalStep as error:
                raise BadPosition(f"The path cannot have {error}.") from None
        return Route(mover, tuple(boxes))

    def verify(self, position: Route) -> None:
        if len(position.boxes) == 1:
            raise BadPosition("A path needs a second box.")

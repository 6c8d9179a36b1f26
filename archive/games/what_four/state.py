"""The ring of boxes, which lines cross, and a position."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from archive.engine.dots import Dot, Segment, segment

# Clause 1, clockwise.
BOXES = (
    *("b6", "c6", "d6", "e6"),
    *("f5", "f4", "f3", "f2"),
    *("e1", "d1", "c1", "b1"),
    *("a2", "a3", "a4", "a5"),
)


class Route(NamedTuple):
    mover: int
    # The boxes in the order in which the lines have reached them.
    boxes: tuple[Dot, ...] = ()

    @property
    def lines(self) -> list[Segment]:
        return [segment(*pair) for pair in pairwise(self.boxes)]


@cache
def crossers(line: Segment) -> frozenset[Segment]:
    """Clause 5: the lines with one end strictly on each side of this one."""
    low, high = sorted(map(BOXES.index, line))
    one_side, other_side = BOXES[low + 1 : high], BOXES[high + 1 :] + BOXES[:low]
    return frozenset(segment(one, other) for one in one_side for other in other_side)

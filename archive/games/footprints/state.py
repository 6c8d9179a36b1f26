"""A position: the players' trails, and the score."""

from collections import Counter
from typing import NamedTuple

from archive.engine.dots import Dot, Segment, segment

RED, BLUE = 0, 1


class Trail(NamedTuple):
    segments: frozenset[Segment] = frozenset()
    # In order. Both are his mark until he draws, and there are none until he marks.
    ends: tuple[Dot, ...] = ()

    @classmethod
    def of(cls, segments: frozenset[Segment], mark: Dot | None) -> "Trail":
        """An open trail's ends can be told from its segments. A closed one needs a mark."""
        meeting = Counter(end for each in segments for end in each)
        odd = tuple(sorted(junction for junction, count in meeting.items() if count % 2))
        return cls(segments, odd or ((mark, mark) if mark else ()))

    def extended(self, origin: Dot, target: Dot) -> "Trail":
        """Clause 3."""
        other_end = self.ends[self.ends[0] == origin]
        return Trail(self.segments | {segment(origin, target)}, segment(other_end, target))


class Sheet(NamedTuple):
    mover: int
    trails: tuple[Trail, ...] = (Trail(), Trail())
    # Whether the mover's opponent is stuck, and what the mover has scored since.
    alone: bool = False
    points: int = 0

    @property
    def own(self) -> Trail:
        return self.trails[self.mover]

    @property
    def used(self) -> frozenset[Segment]:
        return self.trails[RED].segments | self.trails[BLUE].segments

    def with_own(self, trail: Trail) -> "Sheet":
        return self._replace(
            trails=(self.trails[RED], trail) if self.mover else (trail, self.trails[BLUE])
        )

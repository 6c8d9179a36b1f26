"""A position of THREE, and the clauses that act on it."""

from collections import Counter
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from archive.engine.dots import Dot, Segment
from archive.games.three.hexagon import INNER_DOTS, SPACES_AT, open_spaces, straight_on

# Clauses 1, 3 and 6.
PICKS, PICKS_A_TURN, THREES_TO_WIN = 9, 2, 3


@lru_cache(maxsize=4096)
def meetings(picks: frozenset[Segment]) -> dict[Dot, int]:
    """How many of these picks meet at each dot that is not on the edge, where any do."""
    counts = Counter(chain.from_iterable(picks))
    return {at: counts[at] for at in INNER_DOTS if at in counts}


class Table(NamedTuple):
    mover: int
    picks: tuple[frozenset[Segment], ...] = (frozenset(), frozenset())
    # The turn so far: how many picks it has laid, and whether it has had its capture.
    laid: int = 0
    captured: bool = False
    # The dots at which the mover must now capture.
    due: tuple[Dot, ...] = ()
    out: frozenset[int] = frozenset()

    @property
    def own(self) -> frozenset[Segment]:
        return self.picks[self.mover]

    @property
    def enemy(self) -> frozenset[Segment]:
        return self.picks[1 - self.mover]

    @property
    def open_spaces(self) -> frozenset[Segment]:
        return open_spaces(self.own | self.enemy)

    def in_hand(self, player: int) -> int:
        return PICKS - len(self.picks[player])

    def threes(self, player: int) -> list[Dot]:
        """Clause 6."""
        return [at for at, picks in meetings(self.picks[player]).items() if picks >= 3]

    def has_won(self, player: int) -> bool:
        return len(self.threes(player)) >= THREES_TO_WIN

    @property
    def is_over(self) -> bool:
        return len(self.out) == 2 or self.has_won(0) or self.has_won(1)

    def captives(self, dots: tuple[Dot, ...]) -> list[Segment]:
        """Clause 5: the enemy's picks at these dots."""
        return sorted({space for at in dots for space in SPACES_AT[at]} & self.enemy)

    def lay(self, space: Segment) -> "Table":
        """Clauses 3 and 5. The winning pick captures nothing (clause 6)."""
        table = self._with(self.mover, self.own | {space})._replace(laid=self.laid + 1)
        if not (self.captured or table.has_won(self.mover)):
            straight = (at for at in space if straight_on(space, at) in self.own)
            if due := tuple(at for at in straight if self.captives((at,))):
                return table._replace(due=due)
        return table._go_on()

    def capture(self, space: Segment) -> "Table":
        """Clause 5."""
        table = self._with(1 - self.mover, self.enemy - {space})
        return table._replace(captured=True, due=())._go_on()

    def _with(self, player: int, picks: frozenset[Segment]) -> "Table":
        return self._replace(picks=(self.picks[0], picks) if player else (picks, self.picks[1]))

    def _go_on(self) -> "Table":
        """Clauses 3 and 7: a turn ends with its second pick, or with the player's last."""
        mover, other = self.mover, 1 - self.mover
        if self.laid < PICKS_A_TURN and self.in_hand(mover):
            return self
        out = self.out if self.in_hand(mover) else self.out | {mover}
        return Table(mover if other in out else other, self.picks, out=out)

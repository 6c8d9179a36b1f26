"""THREE, by Arthur and Wald Amberstone: make three toothpicks meet at each of three dots."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from archive.engine import Played, Step
from archive.engine.dots import Segment, segment
from archive.games.three.captions import Captions
from archive.games.three.hexagon import AROUND, INNER_DOTS, SPACES
from archive.games.three.position_text import PositionText
from archive.games.three.rules import layings
from archive.games.three.scene import Scene
from archive.games.three.state import PICKS, THREES_TO_WIN, Table, meetings

# The spaces near the middle, where clause 3 would have play start.
MIDDLE = frozenset(space for space in SPACES if set(space) <= {"d4", *AROUND["d4"]})


class Three(Captions, PositionText, Scene):
    def promising_steps(self, position: Table) -> list[Step]:
        """A pick is of use at an inner dot that another of the player's touches, or to begin."""
        if not position.due:
            touched = meetings(position.own).keys()
            near = {s for s in position.open_spaces if not touched.isdisjoint(s)}
            if useful := near or MIDDLE & position.open_spaces:
                return layings(useful)
        return self.legal_steps(position)

    def evaluate(self, position: Table, player: int) -> float:
        return math.tanh((_prospects(position, player) - _prospects(position, 1 - player)) / 6)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        return {"Captures a game": [sum(each.step[0] == "x" for each in played)]}


def _prospects(table: Table, player: int) -> float:
    """Better the fewer picks he needs for a win, and bad if he has not that many left."""
    needed = _picks_needed(table.picks[player])
    if player in table.out or needed > table.in_hand(player):
        return -8
    return (table.in_hand(player) - needed) / 4 - needed


@lru_cache(maxsize=4096)
def _picks_needed(picks: frozenset[Segment]) -> int:
    """At best, if nothing is in the way. A pick between two of the three dots serves both."""
    counts = meetings(picks)
    likeliest = sorted(INNER_DOTS, key=lambda at: -counts.get(at, 0))[:4]
    least = PICKS
    for dots in combinations(likeliest, THREES_TO_WIN):
        lacking = {at: max(0, 3 - counts.get(at, 0)) for at in dots}
        shared = 0
        for one, other in combinations(dots, 2):
            joinable = other in AROUND[one] and segment(one, other) not in picks
            if joinable and lacking[one] and lacking[other]:
                lacking[one] -= 1
                lacking[other] -= 1
                shared += 1
        least = min(least, shared + sum(lacking.values()))
    return least

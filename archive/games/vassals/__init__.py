"""VASSALS, by Arthur and Wald Amberstone: gather the biggest pile on your own side."""

import math
from collections.abc import Sequence

from archive.engine import Played
from archive.engine.game import Prover
from archive.games.vassals.captions import Captions
from archive.games.vassals.endgame import Endgame
from archive.games.vassals.position_text import PositionText
from archive.games.vassals.scene import Scene
from archive.games.vassals.state import Table


class Vassals(Captions, PositionText, Scene):
    def prover(self) -> Prover[Table]:
        return Endgame().can_force_win

    def evaluate(self, position: Table, player: int) -> float:
        lead = position.biggest_pile(player) - position.biggest_pile(1 - player)
        return math.tanh(lead / 8)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        end = played[-1].after
        return {"Cards in the biggest pile": [max(map(len, end.piles))]}

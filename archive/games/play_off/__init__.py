"""PLAY-OFF, by Sid Sackson: add to a row by the last digit of a sum, and outlast the opponent."""

import math
from collections.abc import Sequence

from archive.engine import Played
from archive.games.play_off.captions import Captions
from archive.games.play_off.position_text import PositionText
from archive.games.play_off.rules import finished_rows, worth
from archive.games.play_off.scene import Scene
from archive.games.play_off.state import Table


class PlayOff(Captions, PositionText, Scene):
    def evaluate(self, position: Table, player: int) -> float:
        score = list(self.score(position))
        if position.alone:
            score[position.mover] += worth(position.row)
        return math.tanh((score[player] - score[1 - player]) / 30)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        rows = finished_rows(played[-1].after)
        return {
            "Cards added in a hand": [len(row) for row in rows],
            "Points for a hand": [worth(row) for row in rows],
            "Share of hands won by their starter": [
                float(row[0].player == row[-1].player) for row in rows
            ],
        }

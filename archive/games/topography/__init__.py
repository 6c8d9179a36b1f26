"""TOPOGRAPHY, by Sid Sackson: lay dominoes so that steps of one link all their numbers."""

import math
from collections.abc import Sequence

from archive.engine import Played, Step
from archive.games.topography.captions import Captions
from archive.games.topography.position_text import PositionText
from archive.games.topography.rules import write_laying
from archive.games.topography.scene import Scene
from archive.games.topography.state import Table


class Topography(Captions, PositionText, Scene):
    def promising_steps(self, position: Table) -> list[Step]:
        if position.covered:
            return self.legal_steps(position)
        # The first domino leaves most room in the middle.
        middle = self.grid.at[self.grid.files // 2 - 1, self.grid.ranks // 2 - 1]
        return [write_laying(position, middle, other) for other in middle.beside]

    def evaluate(self, position: Table, player: int) -> float:
        """A stray region is a risk, and the more so the fewer halves could still link it up."""
        if not self.diagonal:
            # There is no win to play for, only fewer regions.
            return -len(position.regions) / (2 * len(self.tiles))
        # In bits, since it is asked of every way to lay every domino.
        spread, free = self.grid.spread_bits, ~position.covered.bits
        regions = sorted((region.bits for region in position.regions), key=int.bit_count)
        bridges, openings, risk = [0] * len(regions), [0] * len(regions), 0.0
        for number in self.numbers:
            if not (to_come := len(self.numbers) + 1 - len(position.numbers[number])):
                continue
            steps = position.one_step_from(number).bits
            reaches = [spread(region & steps, True) & free for region in regions]
            once = twice = 0
            for reach in reaches:
                once, twice = once | reach, twice | (once & reach)
            for index, reach in enumerate(reaches[:-1]):
                bridges[index] += to_come * min(2, (reach & twice).bit_count())
                openings[index] += to_come * min(3, reach.bit_count())
            risk += 0.1 * to_come / (1 + once.bit_count())
        for bridging, opening in zip(bridges[:-1], openings, strict=False):
            risk += 0.3 + 0.6 * math.exp(-bridging / 6) + 3 / (1 + opening)
        return (1.5 - risk) / (1.5 + risk)

    def figures(self, played: Sequence[Played[Table]]) -> dict[str, list[float]]:
        return {
            "Regions at the end": [len(played[-1].after.regions)],
            "Most regions at one time": [max(len(each.after.regions) for each in played)],
        }

"""WHAT FOUR?, by Claude Soucie: join boxes whose sum 4 divides, and draw the last line."""

from collections.abc import Sequence

from archive.engine import Played
from archive.engine.game import Prover
from archive.games.what_four.captions import Captions
from archive.games.what_four.position_text import PositionText
from archive.games.what_four.scene import Scene
from archive.games.what_four.solver import Solver
from archive.games.what_four.state import Route


class WhatFour(Captions, PositionText, Scene):
    def evaluate(self, position: Route, player: int) -> float:
        """The more lines the mover has to choose from, the likelier that one of them wins."""
        choices = sum(1 for _ in self.lines(position))
        return (choices - 1) / (choices + 8) * (1 if player == position.mover else -1)

    def prover(self) -> Prover[Route]:
        return Solver(self, self.partners, self.options["boxes"] == "once")

    def figures(self, played: Sequence[Played[Route]]) -> dict[str, list[float]]:
        return {"Boxes reached": [len(set(played[-1].after.boxes))]}

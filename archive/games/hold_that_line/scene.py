"""How a position looks, and how a step is clicked."""

from functools import cached_property
from itertools import pairwise

from archive.engine import Step
from archive.engine.dots import ends_of, line_between, sheet, sheet_layout
from archive.engine.layout import Layout
from archive.engine.scene import Board, Pencil, Piece, lay
from archive.engine.words import listed
from archive.games.hold_that_line.rules import Rules
from archive.games.hold_that_line.state import Path


class Scene(Rules):
    pieces_travel = False

    @cached_property
    def layout(self) -> Layout:
        return sheet_layout(self.size, self.size)

    @cached_property
    def _board(self) -> Board:
        return sheet(self.layout, self.field.dots)

    def board(self) -> Board:
        return self._board

    def pieces(self, position: Path) -> list[Piece]:
        spots, colour = self._board.spots, self.colours[position.mover]
        lines = [
            line_between(spots[one], spots[other], spoken=f"a line from {one} to {other}")
            for one, other in pairwise(position.corners)
        ]
        ring = Pencil("", "circle", colour, current=True, spoken="an end of the path")
        ends = [lay(spots[end], ring) for end in position.ends]
        return lines + ends + self.layout.player_lines(self.players, self.colours, position.mover)

    def prompt(self, position: Path) -> str:
        if not position.dots:
            return "Draw a straight line between any two dots"
        return f"Draw a straight line from {listed(self.open_ends(position), 'or')}"

    def paths(self, position: Path, step: Step) -> list[tuple[str, ...]]:
        line = ends_of(step)
        return [line] if position.dots else [line, line[::-1]]

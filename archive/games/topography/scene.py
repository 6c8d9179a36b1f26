"""How a position looks, and how a step is clicked."""

from collections.abc import Sequence
from functools import cached_property

from archive.engine import CHANCE, Key, Keypad, Step
from archive.engine.cards import deal_keypad
from archive.engine.layout import MARGIN, Layout
from archive.engine.scene import Board, Counter, Domino, Piece
from archive.engine.words import counted
from archive.games.topography.rules import Rules, tile_name
from archive.games.topography.state import Table

# Room above the grid for the domino in hand.
HEADER = 140


class Scene(Rules):
    pieces_travel = False

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.grid, top=HEADER)

    def board(self) -> Board:
        layout = self.layout
        size = layout.right + MARGIN, layout.bottom + MARGIN
        return Board(*size, layout.cells("paper"), labels=layout.labels(), flips=False, frame="red")

    def pieces(self, position: Table) -> list[Piece]:
        # The oldest region comes first, so that a region keeps its tint as it grows.
        order = {square: index for index, square in enumerate(position.squares)}
        regions = sorted(position.regions, key=lambda region: min(map(order.__getitem__, region)))
        tints = {square: tint for tint, region in enumerate(regions, 1) for square in region}
        pieces = []
        for index, (square, pips) in enumerate(zip(position.squares, position.pips, strict=True)):
            other = position.squares[min(index ^ 1, len(position.squares) - 1)]
            towards = (other.file - square.file, square.rank - other.rank)
            half = Domino(pips, towards if other in square.beside else (0, 0), tints[square])
            pieces.append(self.layout.piece(square, half))
        middle, y = (self.layout.left + self.layout.right) // 2, HEADER // 2
        left = Counter(f"{len(self.face_down(position))} still face down", 44)
        pieces.append(Piece("", middle - 360, y, left))
        pieces.append(Piece("", middle + 360, y, Counter(counted(len(regions), "region"), 44)))
        if position.drawn:
            pieces.append(Piece("", middle, y, Counter("", spoken="To be laid")))
        for pips, way in zip(position.drawn, (1, -1), strict=False):
            pieces.append(Piece("", middle - 50 * way, y, Domino(pips, (way, 0))))
        return pieces

    def prompt(self, position: Table) -> str:
        if position.mover == CHANCE:
            return "Draw a domino"
        low, high = position.drawn
        if low == high:
            return f"Lay the {tile_name(position.drawn)}: choose its two squares"
        return f"Lay the {low}-{high}: choose a square for the {low}, then one for the {high}"

    def keypad(self, position: Table) -> Keypad | None:
        keys = (Key(str(number), str(number), times=2) for number in self.numbers)
        return deal_keypad(keys, self.deal_size) if position.mover == CHANCE else None

    def paths(self, position: Table, step: Step) -> list[tuple[str, ...]]:
        path = self.path(position, step)
        return [path, path[::-1]] if len(set(position.drawn)) == 1 else [path]

    def step_meant(self, position: Table, spots: Sequence[str]) -> Step | None:
        return super().step_meant(position, spots) if len(spots) > 1 else None

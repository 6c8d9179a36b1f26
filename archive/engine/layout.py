"""Where a grid's squares are in a scene."""

from collections.abc import Callable
from dataclasses import dataclass

from archive.engine.grid import Grid
from archive.engine.scene import Cell, Label, Piece, Shape, Tone

# Room for the coordinates.
MARGIN = 40


@dataclass(frozen=True)
class Layout:
    grid: Grid
    left: int = MARGIN
    top: int = MARGIN
    cell_width: int = 100
    cell_height: int = 100

    @property
    def right(self) -> int:
        return self.left + self.grid.files * self.cell_width

    @property
    def bottom(self) -> int:
        return self.top + self.grid.ranks * self.cell_height

    def x(self, file: int) -> int:
        return self.left + file * self.cell_width + self.cell_width // 2

    def y(self, rank: int) -> int:
        return self.bottom - rank * self.cell_height - self.cell_height // 2

    def centre(self, square: int) -> tuple[int, int]:
        return self.x(self.grid.file(square)), self.y(self.grid.rank(square))

    def chequered(self, square: int) -> Tone:
        return "light" if (self.grid.file(square) + self.grid.rank(square)) % 2 else "dark"

    def cells(self, tone: Tone | Callable[[int], Tone]) -> tuple[Cell, ...]:
        return tuple(
            Cell(
                name,
                *self.centre(square),
                self.cell_width,
                self.cell_height,
                tone(square) if callable(tone) else tone,
            )
            for name, square in self.grid.index.items()
        )

    def labels(self, below: int = 0) -> tuple[Label, ...]:
        """Ranks at the left and files underneath, `below` further down than usual."""
        files, ranks = range(self.grid.files), range(self.grid.ranks)
        foot = self.bottom + below + MARGIN // 2
        return (
            *(Label(self.grid.names[file][0], self.x(file), foot) for file in files),
            *(Label(str(rank + 1), self.left - MARGIN // 2, self.y(rank)) for rank in ranks),
        )

    def piece(self, square: int, shape: Shape) -> Piece:
        return Piece(self.grid.names[square], *self.centre(square), shape)
